//! Turns the pointer and the keys over the map into actions.

use crate::action::{Action, CameraMove, Input};
use crate::command::{Command, command_for};
use crate::state::State;
use crate::tools::TOOLS;
use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Ui};
use glam::{Vec2, vec2};
use std::time::Duration;

/// Seconds between the dabs of a brush that is held still.
const REPEAT_INTERVAL: f64 = 0.12;
/// Points a second that the arrow keys move the picture by.
const PAN_SPEED: f32 = 700.0;

#[derive(Default)]
pub(crate) struct MapInput {
    /// When a repeating brush is next applied, by egui's clock.
    next_dab: f64,
    /// Whether a menu was open after the last frame: the click that closes it is not for the map.
    was_in_menu: bool,
    /// Whether the keys that are down were pressed with Ctrl. The S of Ctrl+S may come up last, and must not pan.
    is_in_shortcut: bool,
}

impl MapInput {
    /// Reads one frame's input. `area` is the map's picture. Keys are read only if `has_keyboard`.
    pub(crate) fn read(
        &mut self,
        ui: &Ui,
        area: &Response,
        has_keyboard: bool,
        state: &State,
        actions: &mut Vec<Action>,
    ) {
        let size = pixel(ui, area, area.rect.max).round().max(Vec2::ONE).as_uvec2();
        actions.push(Action::Camera(CameraMove::Resize { size, scale: ui.pixels_per_point() }));
        self.read_events(ui, area, has_keyboard, actions);
        read_camera_pointer(ui, area, state, actions);
        self.read_camera_keys(ui, has_keyboard, actions);
        self.repeat_brush(ui, state, actions);

        let (pointer, shift) = ui.input(|input| (input.pointer.latest_pos(), input.modifiers.shift));
        actions.push(Action::Input(Input::Hover {
            pixel: pointer.map(|at| pixel(ui, area, at)),
            is_over_map: pointer.is_some_and(|at| is_over_map(ui, area, at)),
            shift,
        }));
        self.was_in_menu = ui.ctx().any_popup_open();
    }

    /// Goes through the events in order, so that a slow frame loses no part of a stroke.
    fn read_events(&mut self, ui: &Ui, area: &Response, has_keyboard: bool, actions: &mut Vec<Action>) {
        let is_panning = ui.input(|input| input.key_down(Key::Space));
        for event in ui.input(|input| input.events.clone()) {
            let input = match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                    if !is_over_map(ui, area, pos) || is_panning || self.was_in_menu {
                        continue;
                    }
                    self.next_dab = ui.input(|input| input.time) + 3.0 * REPEAT_INTERVAL;
                    // The next frame is the first to see the gesture, and so to start the repeats.
                    ui.request_repaint();
                    Input::Press { pixel: pixel(ui, area, pos), modifiers }
                }
                Event::PointerButton { button: PointerButton::Primary, .. } | Event::WindowFocused(false) => {
                    Input::Release
                }
                Event::PointerMoved(pos) => Input::Move(pixel(ui, area, pos)),
                event if has_keyboard => {
                    let Some(input) = keyboard_input(event) else { continue };
                    // The panels were laid out before this key took effect.
                    ui.request_repaint();
                    input
                }
                _ => continue,
            };
            actions.push(Action::Input(input));
        }
    }

    fn read_camera_keys(&mut self, ui: &Ui, has_keyboard: bool, actions: &mut Vec<Action>) {
        let held = |keys: &[Key]| f32::from(ui.input(|input| keys.iter().any(|&key| input.key_down(key))));
        let direction = vec2(
            held(&[Key::A, Key::ArrowLeft]) - held(&[Key::D, Key::ArrowRight]),
            held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]),
        );
        let turn = held(&[Key::E]) - held(&[Key::Q]);
        self.is_in_shortcut = ui.input(|input| {
            // In a slow frame, Ctrl may have gone down and up again, so the events are asked too.
            let is_shortcut =
                |event: &Event| matches!(event, Event::Key { modifiers, .. } if modifiers.command);
            input.modifiers.command
                || input.events.iter().any(is_shortcut)
                || (self.is_in_shortcut && !input.keys_down.is_empty())
        });
        if has_keyboard && !self.is_in_shortcut && (direction != Vec2::ZERO || turn != 0.0) {
            let seconds =
                ui.input(|input| input.stable_dt.min(0.1) * if input.modifiers.shift { 3.0 } else { 1.0 });
            actions.push(Action::Camera(CameraMove::Pan(
                direction * PAN_SPEED * ui.pixels_per_point() * seconds,
            )));
            actions.push(Action::Camera(CameraMove::Orbit(vec2(turn * 90.0 * seconds, 0.0))));
            ui.request_repaint();
        }
    }

    fn repeat_brush(&mut self, ui: &Ui, state: &State, actions: &mut Vec<Action>) {
        if state.workbench.gesture().is_none() || !state.tools().repeats() {
            return;
        }
        let now = ui.input(|input| input.time);
        if now >= self.next_dab {
            self.next_dab = now + REPEAT_INTERVAL;
            actions.push(Action::Input(Input::Repeat));
        }
        ui.request_repaint_after(Duration::from_secs_f64(REPEAT_INTERVAL));
    }
}

fn keyboard_input(event: Event) -> Option<Input> {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => key_binding(key, modifiers),
        Event::Cut => Some(Input::Shortcut(Command::Cut)),
        Event::Copy => Some(Input::Shortcut(Command::Copy)),
        Event::Paste(text) => Some(Input::Paste(text)),
        _ => None,
    }
}

fn key_binding(key: Key, modifiers: Modifiers) -> Option<Input> {
    match TOOLS.iter().find(|info| info.key == key && !modifiers.command) {
        Some(info) => Some(Input::ToolKey(info.tool)),
        None => command_for(key, modifiers).map(Input::Shortcut),
    }
}

fn read_camera_pointer(ui: &Ui, area: &Response, state: &State, actions: &mut Vec<Action>) {
    let (shift, space) = ui.input(|input| (input.modifiers.shift, input.key_down(Key::Space)));
    let dragged = vec2(area.drag_delta().x, area.drag_delta().y);
    let is_right_drag = area.dragged_by(PointerButton::Secondary);
    if is_right_drag && !state.view.isometric && !shift {
        actions.push(Action::Camera(CameraMove::Orbit(dragged * 0.3)));
    } else if is_right_drag || area.dragged_by(PointerButton::Middle) || (area.dragged() && space) {
        actions.push(Action::Camera(CameraMove::Pan(dragged * ui.pixels_per_point())));
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
    if let Some(at) = area.hover_pos().filter(|_| factor != 1.0) {
        actions.push(Action::Camera(CameraMove::Zoom { factor, about: pixel(ui, area, at) }));
    }
}

/// The pixel of the map's picture at a point of the window.
fn pixel(ui: &Ui, area: &Response, at: Pos2) -> Vec2 {
    vec2(at.x - area.rect.min.x, at.y - area.rect.min.y) * ui.pixels_per_point()
}

/// Whether a point of the window is on the map's picture, with no menu or dialog over it.
fn is_over_map(ui: &Ui, area: &Response, at: Pos2) -> bool {
    area.rect.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the view pans after a frame in which S went down with `modifiers`, which are already up again.
    fn pans(modifiers: Modifiers) -> bool {
        let press = Event::Key { key: Key::S, physical_key: None, pressed: true, repeat: false, modifiers };
        let context = egui::Context::default();
        let mut input = MapInput::default();
        let mut actions = Vec::new();
        for events in [vec![press], Vec::new()] {
            let frame = egui::RawInput { events, ..Default::default() };
            let mut output = context.run_ui(frame, |ui| input.read_camera_keys(ui, true, &mut actions));
            output.textures_delta.clear();
        }
        !actions.is_empty()
    }

    #[test]
    fn the_s_of_a_shortcut_does_not_pan_even_if_no_frame_saw_ctrl_held() {
        assert!(pans(Modifiers::NONE));
        assert!(!pans(Modifiers::COMMAND));
    }
}
