//! Each failure and timeout of a command that the player gives is shown exactly once.

use super::harness::{Harness, keys};
use arwic_client::{Command, Failure};
use egui::Key;
use std::time::Duration;

/// Waits for the reason to show, and asserts that it shows once, even after more time.
#[track_caller]
fn assert_shown_once(game: &mut Harness, reason: &str) {
    game.wait_for(reason);
    game.pass(Duration::from_secs(1));
    assert_eq!(game.count(reason), 1, "{reason}");
}

#[test]
fn a_buttons_command_that_times_out_says_so() {
    let mut game = Harness::in_world();
    game.record().server_is_deaf = true;
    game.click("Fight");
    game.pass(Duration::from_secs(60));
    assert_shown_once(&mut game, &Failure::TimedOut.to_string());
}

#[test]
fn a_typed_command_that_times_out_says_so() {
    let mut game = Harness::in_world();
    game.record().server_is_deaf = true;
    game.type_at_once("/drop Arrow\n");
    game.pass(Duration::from_secs(60));
    assert_shown_once(&mut game, &Failure::TimedOut.to_string());
}

#[test]
fn the_clients_own_refusal_shows_for_a_key_and_for_a_line_on_any_tab() {
    let mut game = Harness::in_world();
    game.click("Combat");
    game.type_at_once("/leave\n");
    assert_shown_once(&mut game, "You have no fellowship.");

    game.type_at_once("/select me\nf");
    assert_shown_once(&mut game, "You cannot use yourself.");
}

#[test]
fn the_servers_refusal_shows_once_each_time_for_a_key_and_for_a_line() {
    const REASON: &str = "Wield some arrows first.";
    let mut game = Harness::in_world();
    game.type_at_once("/wield Bow\n");
    game.pass(Duration::from_secs(2));
    game.press(Key::Z);
    assert_shown_once(&mut game, REASON);

    game.type_at_once("/combat\n");
    game.pass(Duration::from_secs(60));
    assert_eq!([game.count(REASON), game.count(&Failure::TimedOut.to_string())], [2, 0]);
}

#[test]
fn a_refusal_at_the_character_list_shows() {
    let mut game = Harness::in_world();
    game.click("Menu");
    game.click("Log off");
    game.click("New character");
    game.click_and("Name field", keys("ada"));
    game.click("Create");
    assert_shown_once(&mut game, "Another character has that name.");
}

#[test]
fn a_plugins_failure_is_left_to_the_plugin() {
    let mut game = Harness::in_world();
    game.record().server_is_deaf = true;
    game.record().plugin_commands.push(Command::SetCombatMode { mode: None });
    game.pass(Duration::from_secs(60));
    let timed_out =
        |event: &_| matches!(event, arwic_client::Event::Done { outcome: Err(Failure::TimedOut), .. });
    assert!(game.record().plugin_events.iter().any(timed_out));
    assert_eq!(game.count(&Failure::TimedOut.to_string()), 0);
}
