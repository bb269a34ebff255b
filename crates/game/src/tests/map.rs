//! The map's window.

use super::harness::Harness;
use egui::Key;
use std::time::Duration;

#[test]
fn the_map_opens_by_its_key_and_marks_where_the_player_died() {
    let mut game = Harness::in_world();
    game.press(Key::M);
    assert_eq!((game.count("World map"), game.count("Your corpse")), (1, 0));
    game.type_at_once("/die\n");
    game.click("Yes");
    game.pass(Duration::from_secs(22));
    game.wait_for("Your corpse: ");
    game.click("Map");
    game.press(Key::Escape);
    assert_eq!(game.count("World map"), 0);
}
