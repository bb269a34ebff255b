//! Opening and closing windows, and the commands that panels give.

use super::harness::Harness;
use egui::Key;

#[test]
fn windows_open_by_key_button_and_event_and_escape_backs_out_one_step_at_a_time() {
    let mut game = Harness::in_world();
    let open =
        |game: &Harness| ["Burden", "To spend", "Examined", "Log off"].map(|text| game.count(text) > 0);
    game.press(Key::I);
    game.click("Self");
    game.type_at_once("/select Trader\nx");
    game.wait_for("Examined");
    assert_eq!(open(&game), [true, true, true, false]);
    game.click("Pack");
    assert_eq!(open(&game), [false, true, true, false]);

    game.press(Key::Escape);
    assert!(open(&game) == [false; 4] && game.session().selection().is_some());
    game.press(Key::Escape);
    assert!(open(&game) == [false; 4] && game.session().selection().is_none());
    game.press(Key::Escape);
    assert_eq!(open(&game), [false, false, false, true]);
    game.click("Options and keys");
    assert!(open(&game) == [false; 4] && game.count("View distance") == 1);
}
