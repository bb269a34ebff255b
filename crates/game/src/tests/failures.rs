//! Each failure and timeout of a command that the player gives is shown exactly once.

use super::harness::Harness;
use arwic_client::{Command, Failure};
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
