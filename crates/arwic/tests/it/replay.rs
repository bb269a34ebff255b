//! Watching a recording in the real window.

use crate::support::Home;
use crate::window::Window;

#[test]
fn a_replay_ends_goes_back_pauses_and_explains_a_world_that_it_lacks() {
    let home = Home::new();
    // A first visit puts the world in the cache, so the server does not send it on the second.
    Window::play(&home, &["demo", "--fresh"]).quit();
    let window = Window::play(&home, &["demo", "--fresh", "--record", "visit.pcap"]);
    window.chat("On the record");
    window.wait_for("says, \"On the record\"");
    window.quit();

    let window = Window::open(&home, &["play", "--replay", "visit.pcap"]);
    window.click("16×");
    window.wait_for("The end,");
    window.wait_for("says, \"On the record\"");
    window.wait_for("Tile ");
    window.picture("replay");
    let [left, top, width, _] = window.wait_for("Position in the recording");
    window.drag((left + width - 4, top + 6), (left - 20, top + 6));
    window.wait_for("0:00 of");
    window.wait_for("Play");
    assert_eq!(window.find("On the record"), None);
    let [left, top, width, _] = window.wait_for("Position in the recording");
    window.point_at((left + width - 2, top + 6));
    window.input(&["click", "1"]);
    window.click("Watch again");
    window.wait_for("Watch again");
    window.wait_for("says, \"On the record\"");
    assert_eq!(window.find("pawn on a grid"), None);
    window.quit();

    std::fs::remove_dir_all(home.path().join("cache/arwic")).unwrap();
    let window = Window::open(&home, &["play", "--replay", "visit.pcap"]);
    window.wait_for("pawn on a grid");
}
