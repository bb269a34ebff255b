//! Keys that all arrive in one frame, as they do when a frame is slow.

use super::harness::Harness;
use arwic_protocol::CombatMode;
use std::time::Duration;

#[test]
fn lines_typed_within_one_frame_reach_the_chat_whole_and_press_no_game_key() {
    let mut game = Harness::in_world();
    let start = game.session().position();
    // As game keys, these letters would move, draw the weapon and open windows.
    game.type_at_once("\nwiz cab\n/say second\n\nthird\n");
    game.wait_for("says, \"third\"");
    game.pass(Duration::from_secs(2));
    assert_eq!([game.count("says, \"wiz cab\""), game.count("says, \"second\"")], [1, 1]);
    assert_eq!(game.session().position(), start);
    assert_eq!(game.session().player().combat_mode(), CombatMode::NON_COMBAT);
    assert_eq!(game.count("Burden"), 0);
}

#[test]
fn a_game_key_straight_after_a_line_is_a_game_key() {
    let mut game = Harness::in_world();
    game.type_at_once("\nhello\ni");
    game.wait_for("Burden");
    game.wait_for("says, \"hello\"");
}

#[test]
fn the_up_arrow_brings_back_the_last_line() {
    let mut game = Harness::in_world();
    game.type_at_once("\nhello\n\n");
    game.press(egui::Key::ArrowUp);
    game.type_at_once(" again\n");
    game.wait_for("says, \"hello again\"");
}
