//! The whole stack on a virtual clock.

use crate::support::{PASSWORD, is_line, server};
use arwic_client::{Cause, Command, Event, Options, State};
use arwic_net::Conditions;
use arwic_net::sim::Simulation;
use arwic_protocol::{ClientMessage, Direction, GameAction, PlayerOptions, WindowSettings, Wire, queue};
use arwic_server::Operation;
use arwic_wire::TextForm;
use std::time::Duration;

const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// Logs in, waits until the session is in the world or has failed, and returns its index.
fn arrive(sim: &mut Simulation, account: &str, password: &str) -> usize {
    let index = sim.join(Options::new(account), password);
    assert!(sim.run_until(secs(60), |sim| !sim.session(index).is_arriving()));
    index
}

fn two_players(seed: u64) -> Simulation {
    let mut sim = Simulation::new(server(|options| options.max_players = 2), Conditions::default(), seed);
    for account in ["ann", "bob"] {
        let index = arrive(&mut sim, account, PASSWORD);
        assert_eq!(sim.session(index).state(), State::InWorld);
    }
    sim.run_for(secs(1));
    sim
}

#[test]
fn our_server_is_sent_retails_form_of_text_and_reads_aces_too() {
    let mut sim = two_players(0);
    assert_eq!(sim.session(0).text_form(), TextForm::Windows1252);
    sim.session_mut(0).type_line("/tell bob Zoë’s café");
    for (form, text) in [(TextForm::Windows1252, "olé"), (TextForm::Utf8, "voilà")] {
        let tell = GameAction::Tell { text: text.into(), target: "bob".into() };
        sim.inject(
            0,
            queue::ACTION,
            &ClientMessage::Action { sequence: 0, action: tell }.to_bytes_with(form),
        );
    }
    sim.run_for(secs(2));
    for text in ["Zoë’s café", "olé", "voilà"] {
        assert!(sim.events(1).iter().any(|event| is_line(event, text)), "{text}");
    }
}

/// The name's length is the code of a space, so it reads as one more character of the line.
#[test]
fn a_tell_in_retails_form_arrives_although_it_is_utf8_too() {
    let mut sim = Simulation::new(server(|_| {}), Conditions::default(), 0);
    let name = "b".repeat(32);
    let [ann, listener] = ["ann", &name].map(|account| arrive(&mut sim, account, PASSWORD));
    sim.session_mut(ann).type_line(&format!("/tell {name} CAFÉ’S"));
    sim.run_for(secs(2));
    assert!(sim.events(listener).iter().any(|event| is_line(event, "CAFÉ’S")));
}

#[test]
fn our_server_keeps_the_options_that_come_before_a_window_layout_in_an_unknown_form() {
    let mut sim = two_players(0);
    let mut options = PlayerOptions { windows: Some(WindowSettings::default()), ..PlayerOptions::default() };
    options.set(arwic_protocol::CharacterOption::APPEAR_OFFLINE, true);
    let save = ClientMessage::Action { sequence: 0, action: GameAction::SetCharacterOptions(options.into()) };
    sim.inject(0, queue::ACTION, &[save.to_bytes(), vec![0xFF; 8]].concat());
    sim.run_for(secs(1));
    sim.session_mut(0).close();
    sim.run_for(secs(10));
    let ann = arrive(&mut sim, "ann", PASSWORD);
    assert!(sim.session(ann).player().option(arwic_client::PlayerOption::AppearOffline));
}

#[test]
fn twenty_lines_are_heard_once_and_in_order_at_30_percent_loss() {
    for seed in 0..5 {
        let mut sim = two_players(seed);
        sim.set_conditions(Conditions {
            blackouts: true,
            ..Conditions::bad(0.3, Duration::from_millis(100))
        });
        let lines = Vec::from_iter((1..=20).map(|n| format!("line {n}")));
        for text in lines.clone() {
            sim.session_mut(0).command(Command::Say { text });
            sim.run_for(secs(1));
        }
        sim.run_for(secs(20));
        let heard = sim.events(1).iter().filter_map(|event| match event {
            Event::Chat(line) if line.from.is_some() => Some(line.text.clone()),
            _ => None,
        });
        assert_eq!(Vec::from_iter(heard), lines, "seed {seed}");
    }
}

#[test]
fn a_hello_whose_only_packet_is_lost_is_heard_within_5_s() {
    let (mut sim, mut lost) = (two_players(0), false);
    sim.set_filter(move |_, _, datagram| {
        !datagram.windows(5).any(|text| text == b"hello") || std::mem::replace(&mut lost, true)
    });
    sim.session_mut(0).command(Command::Say { text: "hello".into() });
    assert!(sim.run_until(secs(5), |sim| sim.events(1).iter().any(|event| is_line(event, "hello"))));
    assert_eq!(sim.stats(0).resent, 1);
}

#[test]
fn a_silent_player_holds_its_slot_for_60_s_and_is_told_why_it_ended() {
    let mut sim = two_players(0);
    sim.set_filter(|index, _, _| index != 0);
    sim.run_for(secs(50));
    assert!(
        sim.session(0)
            .failure()
            .is_some_and(|ending| ending.cause == Cause::Lost && ending.reason.contains("silent"))
    );
    let early = arrive(&mut sim, "cyd", PASSWORD);
    assert_eq!(sim.session(early).failure().map(|ending| ending.cause), Some(Cause::ServerFull));
    sim.run_for(secs(11));
    let late = arrive(&mut sim, "cyd", PASSWORD);
    assert_eq!(sim.session(late).state(), State::InWorld);
}

#[test]
fn a_silent_second_port_is_named() {
    let mut sim = Simulation::new(server(|_| {}), Conditions::default(), 0);
    let is_response = |datagram: &[u8]| datagram[6] == 8;
    sim.set_filter(move |_, direction, datagram| direction == Direction::ToClient || !is_response(datagram));
    let index = arrive(&mut sim, "ann", PASSWORD);
    assert!(sim.session(index).failure().unwrap().reason.contains("port 9001 stayed silent"));
}

#[test]
fn each_of_an_operators_refusals_reaches_the_player_as_a_sentence() {
    let ban = Operation::Ban { account: "ann".into(), seconds: 3600, reason: "rude".into() };
    let cases = [
        (Operation::Who, "ann", "wrong", "password"),
        (ban, "ann", PASSWORD, "banned"),
        (Operation::Close, "ann", PASSWORD, "closed"),
        (Operation::NewAccounts(false), "cyd", PASSWORD, "account"),
    ];
    for (operation, account, password, word) in cases {
        let mut sim = two_players(0);
        sim.session_mut(0).close();
        sim.run_for(secs(3));
        let now = sim.now();
        sim.server_mut().operate(now, operation).unwrap();
        let index = arrive(&mut sim, account, password);
        let ending = sim.session(index).failure().expect(word);
        assert!(ending.cause.is_refusal() && ending.reason.contains(word), "{ending:?}");
        assert_eq!(sim.session(1).state(), State::InWorld);
    }
}
