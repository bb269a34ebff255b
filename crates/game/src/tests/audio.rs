//! What the player hears of the demo, by the samples that the fake sound card is given.

use super::fakes::SAMPLE_RATE;
use super::harness::Harness;
use arwic_client::{Command, Keys, MoveCommand};
use egui::Key;
use std::time::Duration;

/// The largest sample in so many seconds of what is playing. The game does not move on meanwhile.
fn peak(game: &Harness, seconds: f32) -> f32 {
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
    game.record().speaker.as_mut().unwrap().fill(&mut samples, 2);
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// A player in the world, with every sound played to its end.
fn in_silence(settings: &str) -> Harness {
    let mut game = Harness::in_world_with(&format!("[sound]\n{settings}"));
    game.pass(Duration::ZERO);
    peak(&game, 6.0);
    assert_eq!(peak(&game, 0.1), 0.0);
    game
}

fn walk(game: &mut Harness) {
    // Cues come only from models that have been loaded.
    game.run_until("the models", |game| game.game.canvas().scene().stats().loading == 0);
    game.game
        .online()
        .unwrap()
        .command(Command::Move(MoveCommand::Hold(Keys { forward: true, ..Keys::default() })));
    game.pass(Duration::ZERO);
    game.pass(Duration::ZERO);
}

#[test]
fn steps_the_land_and_the_interface_each_follow_their_own_volume() {
    let mut game = in_silence("ambient = 0.0\ninterface = 0.0");
    game.click("Pack");
    game.pass(Duration::from_secs(5));
    assert_eq!(peak(&game, 2.0), 0.0);
    walk(&mut game);
    assert!(peak(&game, 0.5) > 0.02);

    let mut game = in_silence("effects = 0.0\nambient = 0.0");
    walk(&mut game);
    assert_eq!(peak(&game, 0.5), 0.0);
    game.click("Pack");
    assert!(peak(&game, 0.5) > 0.02);

    let mut game = in_silence("effects = 0.0\ninterface = 0.0");
    game.pass(Duration::from_secs(5));
    assert!(peak(&game, 2.0) > 0.005);
}

#[test]
fn the_servers_sounds_and_the_players_own_failures_are_heard() {
    let mut game = in_silence("ambient = 0.0\ninterface = 0.0");
    let apple = game.session().inventory().next().unwrap().id;
    game.record().plugin_commands.push(Command::Drop { item: apple, amount: None });
    game.pass(Duration::from_secs(3));
    assert!(peak(&game, 1.0) > 0.02);

    let mut game = in_silence("ambient = 0.0\neffects = 0.0");
    let mistake = Command::Use { object: arwic_wire::ObjectId(0x7FFF_FFFF) };
    game.record().plugin_commands.push(mistake.clone());
    game.pass(Duration::from_secs(1));
    assert_eq!(peak(&game, 1.0), 0.0);
    game.game.online().unwrap().command(mistake);
    game.pass(Duration::from_secs(1));
    assert!(peak(&game, 1.0) > 0.02);
}

#[test]
fn with_no_sound_card_the_game_says_so_once_and_plays_on() {
    const NOTICE: &str = "There is no sound: the fake has no card.";
    let mut game = Harness::start();
    game.record().lacks_sound_card = true;
    game.wait_for(NOTICE);
    game.run_until("the notice to go", |game| game.count(NOTICE) == 0);
    let mut game = game.enter_world();
    assert_eq!(game.count(NOTICE), 0);

    game.press(Key::O);
    game.click("Sound");
    assert_eq!(game.count(NOTICE), 1);
    game.record().lacks_sound_card = false;
    game.click("Try again");
    assert_eq!(game.count(NOTICE), 0);
    assert!(peak(&game, 2.0) > 0.005);

    game.click("Play while another window is in front");
    assert!(game.record().settings.as_ref().unwrap().contains("in_background = false"));
}

#[test]
fn a_card_that_stops_is_started_again_but_not_for_ever() {
    let mut game = Harness::start();
    game.pass(Duration::ZERO);
    for _ in 0..8 {
        assert!(game.record().speaker.take().is_some());
        game.pass(Duration::ZERO);
        assert_eq!(game.count("no sound"), 0);
    }
    game.record().speaker = None;
    game.wait_for("There is no sound: the fake's card is unplugged.");
}
