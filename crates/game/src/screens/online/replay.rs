//! A replay's controls, and what shows while its player is not in the world.

use crate::input::{Action, Bindings};
use crate::screens::card::{card, title};
use crate::widgets::{clock, out_of_the_way};
use arwic_client::{Session, State};
use arwic_net::{Playback, PlaybackControl};
use arwic_ui::theme;
use egui::{Align2, Button, Slider, Ui, Vec2, vec2};
use std::time::Duration;

const WIDTH: f32 = 316.0;
/// Between the chat and the toolbar, or between the vitals and the radar.
const PLACES: [(Align2, Vec2); 3] = [
    (Align2::CENTER_BOTTOM, Vec2::ZERO),
    (Align2::LEFT_TOP, vec2(222.0, 0.0)),
    (Align2::LEFT_TOP, vec2(0.0, 132.0)),
];
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
const SKIP: Duration = Duration::from_secs(10);
const NO_WORLD: &str = "The ground and the models are not in this capture, so every object is a pawn on a grid. \
                        For a capture of an ACE server, name your DAT files with --dats.";

#[derive(Default)]
pub(super) struct ReplayBar {
    /// The second that the slider is being dragged to. The seek waits for its release, since going back is slow.
    dragged_to: Option<f64>,
}

impl ReplayBar {
    /// Returns what the player asked for. `keys` is `None` while a text field has the keyboard.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        playback: Playback,
        keys: Option<&Bindings>,
    ) -> Vec<PlaybackControl> {
        let mut controls = Vec::new();
        let pressed = |action| keys.is_some_and(|keys| ui.input(|input| keys.pressed(input, action)));
        let mut toggles = pressed(Action::Jump);
        let has_ended = playback.position == playback.length;
        out_of_the_way(ui, "replay", &PLACES, |ui| {
            ui.set_width(WIDTH);
            if session.state() == State::InWorld && session.place().is_none() {
                ui.colored_label(theme::GOLD, NO_WORLD);
            }
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 4.0;
            ui.horizontal(|ui| self.timeline(ui, playback, &mut controls));
            ui.horizontal(|ui| {
                let label = if has_ended {
                    "Watch again"
                } else if playback.is_paused {
                    "Play"
                } else {
                    "Pause"
                };
                toggles |= ui.add_sized([92.0, 20.0], Button::new(label)).clicked();
                for speed in SPEEDS {
                    if ui.selectable_label(playback.speed == speed, format!("{speed}×")).clicked() {
                        controls.push(PlaybackControl::Speed(speed));
                    }
                }
            });
        });
        if toggles && has_ended {
            controls.extend([PlaybackControl::Seek(Duration::ZERO), PlaybackControl::Pause(false)]);
        } else if toggles || has_ended && !playback.is_paused {
            controls.insert(0, PlaybackControl::Pause(!playback.is_paused));
        }
        if pressed(Action::TurnLeft) {
            controls.push(PlaybackControl::Seek(playback.position.saturating_sub(SKIP)));
        } else if pressed(Action::TurnRight) {
            controls.push(PlaybackControl::Seek(playback.position + SKIP));
        }
        controls
    }

    fn timeline(&mut self, ui: &mut Ui, playback: Playback, controls: &mut Vec<PlaybackControl>) {
        let length = playback.length.as_secs_f64();
        let mut second = self.dragged_to.unwrap_or(playback.position.as_secs_f64());
        ui.spacing_mut().slider_width = WIDTH - 110.0;
        let slider =
            Slider::new(&mut second, 0.0..=length).show_value(false).smart_aim(false).trailing_fill(true);
        let slider = ui.add(slider).accessible_name("Position in the recording");
        let click = ui.input(|input| input.pointer.latest_pos().filter(|_| input.pointer.primary_clicked()));
        if slider.is_pointer_button_down_on() {
            self.dragged_to = Some(second);
        } else if let Some(click) = click.filter(|_| slider.contains_pointer()) {
            // A slider misses a press and a release that come in one frame.
            let share = egui::remap_clamp(click.x, slider.rect.x_range().shrink(6.0), 0.0..=1.0);
            self.dragged_to.get_or_insert(length * f64::from(share));
        }
        if !slider.is_pointer_button_down_on()
            && let Some(second) = self.dragged_to.take()
        {
            let position = if second < length { Duration::from_secs_f64(second) } else { playback.length };
            controls.push(PlaybackControl::Seek(position));
        }
        if second < length {
            ui.label(format!(" {} of {}", clock(second.floor()), clock(length.floor())));
        } else {
            ui.colored_label(theme::GOLD, format!(" The end, {}", clock(length.floor())));
        }
    }
}

/// Takes the place of the screens on which a live player would choose something.
pub(super) fn outside_the_world(ui: &Ui, session: &Session) {
    let what = match (session.failure(), session.state()) {
        (Some(ending), _) => ending.to_string(),
        (None, State::CharacterSelect) => "The player is at the character list.".into(),
        (None, State::EnteringWorld) => "The player is entering the world.".into(),
        (None, State::Handshaking) => "The player is logging in.".into(),
        (None, _) => "The connection has closed.".into(),
    };
    card(ui, "outside the world", 340.0, |ui| {
        title(ui, "Replay", 20.0);
        ui.vertical_centered(|ui| ui.label(what));
    });
}
