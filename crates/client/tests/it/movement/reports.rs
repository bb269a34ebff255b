//! What the player's own movement sends, and when.

use super::rig::{PLAYER, Rig, assert_near, at};
use arwic_client::{Failure, MoveCommand, Options};
use arwic_protocol::{GameAction, MotionState, MoveSequences, MovementKind, ServerMessage, Wire};
use arwic_wire::Motion;
use std::time::Duration;

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect()
}

#[test]
fn entering_reports_once_and_standing_still_sends_nothing() {
    let mut rig = Rig::entering(Options::new("ada"), at(100.0, 2.0));
    rig.run_for(50.0);
    assert_eq!(rig.story(), "0.00 state, 0.00 position, 0.00 arrived");
}

#[test]
fn each_change_of_keys_or_gait_is_one_state_in_the_words_that_ace_reads() {
    let (running, walking) = (1.5_f32.to_bits(), 1.0_f32.to_bits());
    let mut rig = Rig::new();
    for (keys, expected) in [
        ("forward", vec![0x00D, 2, 0x4500_0005, 2]),
        ("forward walk", vec![0x00D, 1, 0x4500_0005, 1]),
        ("backward", vec![0x00D, 2, 0x4500_0006, 2]),
        ("left", vec![0x061, 2, 0x6500_0010, 2]),
        ("turn-left", vec![0x501, 2, 0x6500_000E, running]),
        ("turn-right walk", vec![0x501, 1, 0x6500_000D, walking]),
        ("forward turn-right", vec![0x50D, 2, 0x4500_0005, 2, 0x6500_000D, running]),
        ("forward backward", vec![0x001, 2]),
    ] {
        rig.hold(keys);
        rig.run_for(0.1);
        rig.hold(keys);
        assert_eq!(words(&rig.only_state().motion.to_bytes()), expected, "{keys}");
    }
}

#[test]
fn a_new_stance_is_reported_and_a_gesture_is_the_only_listed_command() {
    let mut rig = Rig::new();
    rig.motion(PLAYER, Motion::MAGIC.number(), MovementKind::State(MotionState::default()));
    rig.run_for(0.1);
    assert_eq!(words(&rig.only_state().motion.to_bytes()), [0x003, 2, 0x8000_0049]);
    rig.command(MoveCommand::Perform(Motion::DRUDGE_DANCE));
    let dance = rig.only_state().motion.commands;
    assert!(matches!(dance[..], [item] if item.motion == 0x151 && item.speed == 1.0), "{dance:?}");
    rig.hold("forward");
    assert_eq!(words(&rig.only_state().motion.to_bytes()), [0x00F, 2, 0x8000_0049, 0x4500_0005, 2]);
}

#[test]
fn a_position_follows_a_second_after_any_report_and_at_once_in_a_new_cell() {
    let mut rig = Rig::new();
    rig.run_for(0.5);
    // At 4 m/s from y = 2, the cell ends after 5.5 s.
    rig.hold("forward");
    rig.run_for(6.7);
    rig.hold("");
    rig.run_for(10.0);
    let story = rig.story().replace(" position", "").replace("6.01", "6.00").replace("7.01", "7.00");
    assert_eq!(story, "0.50 state, 1.50, 2.50, 3.50, 4.50, 5.50, 6.00, 7.00, 7.20 state, 8.20");
    assert_eq!((rig.position().cell.0, rig.position().frame.origin.z), (0xA9B4_0022, 94.005));
}

#[test]
fn a_stalled_caller_covers_the_same_ground_and_reports_the_way() {
    let [mut smooth, mut stalled] = [Rig::new(), Rig::new()];
    smooth.hold("forward turn-right");
    stalled.hold("forward turn-right");
    smooth.run_for(3.0);
    stalled.now = Duration::from_millis(2990);
    stalled.run_for(0.01);
    assert_near(smooth.position().distance(&stalled.position()), 0.0, 0.01);
    assert_eq!(stalled.story(), "0.00 state, 3.00 position, 3.00 position, 3.00 position");
}

#[test]
fn the_run_rate_comes_from_the_skill_and_the_burden() {
    let mut rig = Rig::new();
    assert_eq!(rig.session.run_rate(), 1.0);
    for (quickness, ranks, burden, rate) in [
        (100, 100, 11_250, 2.375),
        (100, 100, 16_875, 1.6875),
        (100, 100, 30_000, 1.0),
        (100, 699, 0, 3.19945),
        (100, 700, 0, 4.5),
    ] {
        rig.describe(quickness, ranks, burden);
        assert_near(rig.session.run_rate(), rate, 1e-4);
    }
    for (keys, metres) in
        [("forward", 18.0), ("forward walk", 3.12), ("backward walk", 2.028), ("left walk", 1.56)]
    {
        let before = rig.position();
        rig.hold(keys);
        rig.run_for(1.0);
        assert_near(rig.position().distance(&before), metres, 0.01);
    }
}

#[test]
fn a_standing_jump_charges_flies_and_lands_without_a_report_from_the_air() {
    let mut rig = Rig::new();
    rig.describe(100, 0, 0);
    let jump = rig.command(MoveCommand::Jump { extent: Some(1.0) });
    rig.run_for(1.0 + 0.507);
    assert_near(rig.position().frame.origin.z - 94.005, 1.261, 0.01);
    let again = rig.command(MoveCommand::ChargeJump);
    assert!(matches!(rig.finish(again), Err(Failure::Invalid(_))));
    assert_eq!(rig.finish(jump), Ok(()));
    assert_near(rig.now.as_secs_f32(), 2.014, 0.02);
    rig.run_for(3.0);
    assert_eq!(
        (rig.story().as_str(), rig.position()),
        ("0.00 cancel, 0.00 charge, 1.00 jump", at(100.0, 2.0))
    );
}

#[test]
fn a_running_jump_keeps_its_momentum_and_reports_its_landing() {
    let mut rig = Rig::new();
    rig.describe(0, 0, 0);
    rig.command(MoveCommand::Face { heading: 90.0 });
    rig.hold("forward");
    rig.command(MoveCommand::ChargeJump);
    let jump = rig.command(MoveCommand::Jump { extent: Some(1.0) });
    let Some((_, GameAction::Jump(sent))) = rig.take_sent().pop() else { panic!("no jump") };
    assert_eq!((sent.velocity.x, sent.velocity.y, sent.to_bytes().len()), (0.0, 4.0, 56));
    rig.hold("");
    rig.finish(jump).unwrap();
    assert_eq!(rig.story(), "0.00 state, 1.02 position");
    assert_near(rig.position().frame.origin.x, 104.08, 0.05);
}

#[test]
fn an_echo_corrects_nothing_and_a_forced_position_is_obeyed_and_acknowledged() {
    let mut rig = Rig::new();
    rig.hold("forward");
    rig.run_for(0.5);
    rig.place(PLAYER, at(100.0, 2.0));
    assert_near(rig.position().frame.origin.y, 4.0, 0.01);

    rig.numbers(PLAYER).force_position = 3;
    rig.place(PLAYER, at(110.0, 10.0));
    assert_eq!(rig.position(), at(110.0, 10.0));
    rig.take_sent();
    rig.hold("");
    let echoed = MoveSequences { instance: 0x5A, server_control: 0, teleport: 0, force_position: 3 };
    assert_eq!(rig.only_state().sequences, echoed);
}

#[test]
fn every_teleport_is_answered_from_its_destination_and_ends_a_jump() {
    let mut rig = Rig::new();
    let jump = rig.command(MoveCommand::Jump { extent: None });
    rig.take_sent();
    for teleport in 1..=2 {
        rig.hear(ServerMessage::PlayerTeleport { teleport_sequence: teleport });
        rig.numbers(PLAYER).teleport = teleport;
        let there = at(50.0 * f32::from(teleport), 70.0);
        rig.place(PLAYER, there);
        let sent = rig.take_sent();
        let [
            (_, GameAction::MoveToState(state)),
            (_, GameAction::AutonomousPosition { position, .. }),
            (_, last),
        ] = &sent[..]
        else {
            panic!("{sent:?}")
        };
        assert_eq!((state.position, state.sequences.teleport, *position), (there, teleport, there));
        assert_eq!(*last, GameAction::LoginComplete);
        rig.run_for(0.1);
    }
    assert_eq!(rig.finish(jump), Err(Failure::Cancelled));
}

#[test]
fn the_dead_do_not_move() {
    let mut rig = Rig::new();
    rig.hold("forward");
    let dead = MotionState { forward: Some(Motion::DEAD.number()), ..MotionState::default() };
    rig.motion(PLAYER, 0, MovementKind::State(dead));
    rig.take_sent();
    rig.hold("forward");
    rig.run_for(3.0);
    assert_eq!((rig.story().as_str(), rig.position()), ("", at(100.0, 2.0)));
}
