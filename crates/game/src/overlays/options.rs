//! The options: display, mouse, sound and keys.

use super::key_editor::KeyEditor;
use super::sound_options;
use crate::input::Bindings;
use crate::quality::{Quality, TARGET_RATE};
use crate::settings::{MOUSE_SPEEDS, Settings, UI_SCALES, VIEW_DISTANCES, View, WORLD_SCALES};
use crate::sound::Sounds;
use crate::widgets::{self, WindowPlaces};
use egui::{Button, Grid, Slider, Ui};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Display,
    Sound,
    Keys,
}

#[derive(Default)]
pub(crate) struct OptionsWindow {
    is_open: bool,
    tab: Tab,
    keys: KeyEditor,
}

impl OptionsWindow {
    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(crate) fn open(&mut self) {
        self.is_open = true;
    }

    pub(crate) fn toggle(&mut self) {
        self.is_open = !self.is_open;
    }

    /// While a rebinding waits for a key, consumes the frame's input.
    pub(crate) fn capture_key(&mut self, ui: &Ui, bindings: &mut Bindings) {
        if !self.is_open || self.tab != Tab::Keys {
            self.keys = KeyEditor::default();
        }
        self.keys.capture(ui, bindings);
    }

    /// `auto` is the quality that a software renderer has chosen.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        settings: &mut Settings,
        auto: Option<Quality>,
        sounds: &mut Sounds,
    ) {
        let Self { is_open, tab, keys } = self;
        widgets::window(ui, "Options", is_open, [0.5, 0.15], |ui| {
            widgets::set_width(ui, 420.0);
            widgets::tabs(
                ui,
                tab,
                [(Tab::Display, "Display and mouse"), (Tab::Sound, "Sound"), (Tab::Keys, "Keys")],
            );
            match tab {
                Tab::Display => display(ui, settings, auto),
                Tab::Sound => sound_options::show(ui, &mut settings.sound, sounds),
                Tab::Keys => keys.show(ui, &mut settings.keys),
            }
        });
    }
}

fn display(ui: &mut Ui, settings: &mut Settings, auto: Option<Quality>) {
    Grid::new("display").show(ui, |ui| {
        ui.label("View");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut settings.view, View::Perspective, "3D");
            ui.selectable_value(&mut settings.view, View::Isometric, "Isometric");
        });
        ui.end_row();

        // These are buttons because a slider would move from under the pointer as the interface changed size.
        ui.label("Interface size");
        ui.horizontal(|ui| {
            for (name, step) in [("Smaller", -1.0), ("Larger", 1.0)] {
                let scale = ((settings.ui_scale * 10.0).round() + step) / 10.0;
                if ui.add_enabled(UI_SCALES.contains(&scale), Button::new(name)).clicked() {
                    settings.ui_scale = scale;
                }
            }
            ui.label(format!("{:.0}%", settings.ui_scale * 100.0));
        });
        ui.end_row();

        ui.label("View distance");
        ui.add(Slider::new(&mut settings.view_distance, VIEW_DISTANCES).suffix(" blocks"));
        ui.end_row();

        ui.label("World resolution");
        let percent = |scale: f64, _| format!("{:.0}%", scale * 100.0);
        ui.add(Slider::new(&mut settings.world_scale, WORLD_SCALES).step_by(0.05).custom_formatter(percent));
        ui.end_row();

        ui.label("Mouse speed");
        ui.add(Slider::new(&mut settings.mouse_speed, MOUSE_SPEEDS).max_decimals(1));
        ui.end_row();
    });
    if let Some(auto) = auto {
        ui.checkbox(
            &mut settings.auto_quality,
            format!("Lower the quality to keep {TARGET_RATE} frames a second"),
        );
        if settings.auto_quality {
            let percent = 100.0 * auto.scale.min(settings.world_scale);
            ui.weak(format!(
                "No graphics card is in use, so the world is drawn at {percent:.0}%. Text stays sharp."
            ));
        }
    }
    ui.checkbox(&mut settings.invert_mouse, "Invert looking up and down");
    ui.checkbox(&mut settings.shadows, "Shadows");
    ui.checkbox(&mut settings.full_screen, "Full screen");
    ui.checkbox(&mut settings.overlay, "Frame and network figures");
    ui.checkbox(&mut settings.hints, "Hints for the first steps");
    if ui.add_enabled(!settings.windows.is_empty(), Button::new("Reset the windows")).clicked() {
        WindowPlaces::default().apply(ui.ctx());
    }
}
