//! A system that has only OpenGL.

use crate::support::{Home, eventually};
use crate::window::Window;
use std::process::Command;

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
