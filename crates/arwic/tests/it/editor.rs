//! `arwic edit` in a real window.

use crate::support::{Home, eventually};
use crate::window::{Window, centre};
use arwic_terrain::{Map, Point};

/// An editor on a flat map, whose view has 32,32 in its middle.
fn flat() -> (Home, Window) {
    let home = Home::new();
    home.stdout(&["map", "new", "a.map", "64", "64"]);
    let window = Window::open(&home, &["edit", "a.map"]);
    (home, window)
}

/// The pixel of a point of that map.
fn pixel(window: &Window, x: i64, y: i64, z: i64) -> (i64, i64) {
    let (left, top) = centre(window.wait_for("Map view"));
    (left + 22 * (x - y), top + 22 * (x + y - 64) - 4 * z)
}

fn click(window: &Window, x: i64, y: i64, z: i64) {
    window.point_at(pixel(window, x, y, z));
    window.input(&["click", "1"]);
}

fn expect_z(window: &Window, x: i64, y: i64, z: i64) {
    window.point_at(pixel(window, x, y, z));
    window.wait_for(&format!("x {x}  y {y}  Z {z}  grass"));
}

fn saved(home: &Home, window: &Window) -> Map {
    window.key("ctrl+s");
    window.wait_for("No changes");
    Map::load(home.path().join("a.map")).unwrap()
}

#[test]
fn raise_lower_set_hover_undo_save_and_reopen() {
    let (home, mut window) = flat();
    expect_z(&window, 32, 32, 0);
    click(&window, 32, 32, 0);
    expect_z(&window, 32, 32, 2);
    window.click("Lower");
    window.drag(pixel(&window, 36, 28, 0), pixel(&window, 39, 28, 0));
    expect_z(&window, 38, 28, -2);
    window.key("3");
    click(&window, 32, 32, 2);
    expect_z(&window, 32, 32, 0);
    window.key("ctrl+z");
    expect_z(&window, 32, 32, 2);
    window.key("ctrl+z");
    window.key("ctrl+shift+z");
    window.wait_for("Unsaved changes");

    let map = saved(&home, &window);
    let heights = [(32, 32), (32, 34), (32, 35), (36, 28), (41, 28)]
        .map(|(x, y)| map.z(Point::new(x, y)).unwrap().get());
    assert_eq!(heights, [2, 2, 0, -2, -2]);
    window.display.xdotool(&["key", "ctrl+q"]);
    assert_eq!(window.program.finish(), Some(0));
    assert!(!home.path().join("a.map.recovery").exists());
    expect_z(&Window::open(&home, &["edit", "a.map"]), 38, 28, -2);
}

#[test]
fn a_crash_leaves_a_recovery_file_and_closing_asks() {
    let (home, window) = flat();
    click(&window, 32, 32, 0);
    eventually("the recovery file", || home.path().join("a.map.recovery").exists().then_some(()));
    window.program.signal("KILL");

    let mut window = Window::open(&home, &["edit", "a.map"]);
    window.click("Recover");
    expect_z(&window, 32, 32, 2);
    window.key("ctrl+q");
    window.wait_for("Save your changes?");
    window.click("Cancel");
    window.wait_until_gone("Save your changes?");
    window.key("ctrl+q");
    window.point_at(window.spot("Discard"));
    window.display.xdotool(&["click", "1"]);
    assert_eq!(window.program.finish(), Some(0));
    assert_eq!(Map::load(home.path().join("a.map")).unwrap(), Map::new(64, 64).unwrap());
    assert!(!home.path().join("a.map.recovery").exists());
}

#[test]
fn a_new_map_gets_a_named_chest_a_start_and_a_pasted_copy() {
    let home = Home::new();
    let window = Window::open(&home, &["edit", "a.map"]);
    window.click("Create");
    window.key("9");
    window.click("Search kinds");
    window.type_text("chest\n");
    window.click("chest");
    click(&window, 32, 32, 0);
    window.point_at({
        let (x, y) = window.spot("name");
        (x + 70, y)
    });
    window.input(&["click", "1"]);
    window.type_text("Old 1 #\n");
    window.key("ctrl+c");
    window.key("ctrl+v");
    click(&window, 35, 32, 0);
    window.key("h");
    click(&window, 30, 34, 0);
    let text = saved(&home, &window).to_text();
    let chests = "[objects]\nchest 64 64 name=\"Old 1 #\"\nchest 67 64 name=\"Old 1 #\"\n";
    assert!(text.contains("start 62 66\n") && text.contains(chests), "{}", &text[..300]);
}

#[test]
fn a_damaged_map_is_refused_before_any_window() {
    let home = Home::new();
    std::fs::write(home.path().join("a.map"), "arwic-map 1\nsize 2 2\n").unwrap();
    assert!(home.error(&["edit", "a.map"], 1).contains("is the file cut?"));
}
