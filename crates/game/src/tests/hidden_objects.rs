//! Objects that the server hides from the UI.

use super::harness::Harness;
use egui::Key;
use std::time::Duration;

#[test]
fn neither_the_keys_nor_the_radar_reach_an_object_that_is_hidden_from_the_ui() {
    for is_hidden in [false, true] {
        let mut game = Harness::start();
        game.record().hides_from_ui = is_hidden;
        game.click("Play the demo world");
        game.wait_for("Radar");
        game.pass(Duration::from_secs(5));
        game.press(Key::N);
        assert_eq!(game.session().selection().is_none(), is_hidden, "by key");
        game.press(Key::Escape);
        // The chest and the trader are so near that their blips are at the radar's centre.
        game.click("Radar");
        assert_eq!(game.session().selection().is_none(), is_hidden, "on the radar");
    }
}
