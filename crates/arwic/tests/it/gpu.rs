//! A graphics device that fails. Only a debug build can make it do so.

use crate::support::{Home, eventually};
use crate::window::{Window, centre};
use arwic_terrain::{Map, Point};
use std::fs::File;

const FAULTS: [(&str, &str); 2] =
    [("lose", "the graphics device was lost"), ("exhaust", "ran out of memory")];

/// Opens a window in which F9 causes `fault`. Its standard error is no terminal, as under a launcher.
fn open(home: &Home, args: &[&str], fault: &str) -> Window {
    home.draw_cheaply();
    let log = File::create(home.path().join("log")).unwrap();
    Window::open_command(home, home.arwic(args).env("ARWIC_GPU_FAULT", fault).stderr(log))
}

/// Closes the message, and checks that the same words are on standard error and in the file.
fn dismiss(home: &Home, mut window: Window, cause: &str) {
    assert_eq!(window.program.finish(), Some(1));
    // The message draws only on input, so the pointer goes there before anything waits for a frame.
    window.point_at(centre(window.wait_for("Close")));
    window.picture("gpu-failure");
    window.display.xdotool(&["click", "1"]);
    let search = || window.display.xdotool(&["search", "--name", "Arwic"]);
    eventually("the message to close", || search().is_empty().then_some(()));
    let read = |path| std::fs::read_to_string(home.path().join(path)).unwrap();
    let log = read("log");
    assert!(log.lines().last().unwrap().contains(cause) && !log.contains("panicked"), "{log}");
    assert!(read("data/arwic/gpu-failure.txt").contains(cause));
}

#[test]
fn a_failed_gpu_logs_the_player_off_and_says_why() {
    let home = Home::new();
    let (_server, address) = home.serve(&[]);
    assert_eq!(home.bot(&address, "ada").finish(), Some(0));
    for (fault, cause) in FAULTS {
        let window = open(&home, &["play", &address, "--account", "ada"], fault);
        window.click("Enter the world");
        window.wait_for("Radar");
        window.display.xdotool(&["key", "F9"]);
        window.wait_for(cause);
        window.wait_for("You have been logged off");
        home.assert_logged_off(&address, "ada");
        dismiss(&home, window, cause);
    }
}

#[test]
fn a_failed_gpu_keeps_even_a_stroke_that_the_editor_had_not_finished() {
    for (fault, cause) in FAULTS {
        let home = Home::new();
        home.stdout(&["map", "new", "a.map", "64", "64"]);
        let window = open(&home, &["edit", "a.map"], fault);
        window.point_at(window.spot("Map view"));
        window.input(&["mousedown", "1"]);
        eventually("the ground to rise", || window.find("Z 0  grass").is_none().then_some(()));
        window.display.xdotool(&["key", "F9"]);
        window.wait_for(cause);
        window.display.xdotool(&["mouseup", "1"]);
        let recovered = Map::load(home.path().join("a.map.recovery")).unwrap();
        assert!(recovered.z(Point::new(32, 32)).unwrap().get() > 0);
        dismiss(&home, window, cause);
    }
}
