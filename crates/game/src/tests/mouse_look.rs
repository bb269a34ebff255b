//! The pointer is held while the mouse turns the view, and only then.

use super::harness::Harness;
use arwic_client::Command;
use egui::{CursorGrab, Event, PointerButton, pos2};

fn right_button(pressed: bool) -> Vec<Event> {
    let button = PointerButton::Secondary;
    vec![Event::PointerButton { pos: pos2(640.0, 300.0), button, pressed, modifiers: Default::default() }]
}

fn start_looking(game: &mut Harness) {
    game.frame(vec![Event::PointerMoved(pos2(640.0, 300.0))]);
    game.frame(right_button(true));
    game.frame(vec![Event::PointerMoved(pos2(700.0, 300.0))]);
    game.frame(Vec::new());
}

#[test]
fn the_pointer_is_confined_where_it_can_be_and_locked_where_it_cannot() {
    let mut game = Harness::in_world();
    for (refused, held) in [
        (None, CursorGrab::Confined),
        (Some(CursorGrab::Locked), CursorGrab::Confined),
        (Some(CursorGrab::Confined), CursorGrab::Locked),
    ] {
        game.refuse_grab(refused);
        start_looking(&mut game);
        assert_eq!(game.grab(), held);
        game.frame(right_button(false));
        assert_eq!(game.grab(), CursorGrab::None);
    }
}

#[test]
fn the_pointer_is_let_go_when_the_world_goes_in_the_middle_of_a_look() {
    let mut game = Harness::in_world();
    start_looking(&mut game);
    assert_ne!(game.grab(), CursorGrab::None);
    game.record().plugin_commands.push(Command::LogOff);
    game.wait_for("New character");
    assert_eq!(game.grab(), CursorGrab::None);
}
