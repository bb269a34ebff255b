//! A graphics device that fails, and a system that has only OpenGL.

use crate::support::{Home, eventually};
use crate::window::{Window, centre};
use arwic_terrain::{Map, Point};
use std::fs::File;
use std::process::Command;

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
        // An account whose client had not said goodbye would be refused as in use.
        assert_eq!(home.bot(&address, "ada").finish(), Some(0));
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

/// The Vulkan loader looks for the system's drivers in these folders.
fn without_vulkan(command: &mut Command) -> &mut Command {
    command.env("XDG_DATA_DIRS", "/none").env_remove("VK_ICD_FILENAMES").env_remove("VK_DRIVER_FILES")
}

#[test]
fn opengl_draws_only_where_there_is_no_vulkan() {
    let home = Home::new();
    home.stdout(&["map", "new", "a.map", "40", "40"]);
    home.draw_cheaply();
    let args = ["play", "--map", "a.map", "--view", "iso"];
    let window = Window::open_command(&home, without_vulkan(&mut home.arwic(&args)));
    window.wait_for("Radar");
    window.key("F3");
    window.wait_for(", Gl");
    eventually("grass to show", || {
        let [red, green, blue] = window.picture("opengl").get_pixel(540, 360).0;
        (green > red && green > blue).then_some(())
    });
    window.quit();
    Window::open(&home, &args).wait_for(", Vulkan");
}

/// These files have so few terrain images that OpenGL would not take them for an array as they are.
#[test]
fn opengl_draws_the_same_land_as_vulkan() {
    let home = crate::dat::with_dats();
    let [opengl, vulkan] = ["gl", "vulkan"].map(|backend| {
        let args = ["render", "--dats", ".", "--landblock", "0102", "--size", "160x100", "--out", "a.png"];
        assert!(home.arwic(&args).env("WGPU_BACKEND", backend).output().unwrap().status.success());
        image::open(home.path().join("a.png")).unwrap().to_rgb8()
    });
    let unlike = opengl.iter().zip(vulkan.iter()).filter(|(one, other)| one.abs_diff(**other) > 16).count();
    assert!(unlike < opengl.len() / 100, "{unlike} of {} values differ", opengl.len());
}
