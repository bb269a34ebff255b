//! The options: display, mouse and keys.

use crate::input::{Action, Bindings};
use crate::quality::{Quality, TARGET_RATE};
use crate::settings::{MOUSE_SPEEDS, Settings, UI_SCALES, VIEW_DISTANCES, View, WORLD_SCALES};
use crate::widgets;
use egui::{Button, Event, Grid, Key, ScrollArea, Slider, Ui};
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Display,
    Keys,
}

#[derive(Default)]
pub(crate) struct OptionsWindow {
    is_open: bool,
    tab: Tab,
    /// The action that the next key press will be bound to.
    rebinding: Option<Action>,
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

    /// While a rebinding waits, consumes the frame's input and binds the first key pressed. Escape keeps the old key.
    pub(crate) fn capture_key(&mut self, ui: &Ui, bindings: &mut Bindings) {
        let Some(action) = self.rebinding.filter(|_| self.is_open) else { return };
        ui.input_mut(|input| {
            for event in std::mem::take(&mut input.events) {
                if let Event::Key { key, pressed: true, .. } = event
                    && self.rebinding.take().is_some()
                    && key != Key::Escape
                {
                    bindings.bind(action, key);
                }
            }
            input.keys_down.clear();
        });
    }

    /// `auto` is the quality that a software renderer has chosen.
    pub(crate) fn show(&mut self, ui: &Ui, settings: &mut Settings, auto: Option<Quality>) {
        let Self { is_open, tab, rebinding } = self;
        widgets::window(ui, "Options", is_open, [0.5, 0.15], |ui| {
            ui.set_width(340.0);
            widgets::tabs(ui, tab, [(Tab::Display, "Display and mouse"), (Tab::Keys, "Keys")]);
            match tab {
                Tab::Display => display(ui, settings, auto),
                Tab::Keys => keys(ui, &mut settings.keys, rebinding),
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
}

fn keys(ui: &mut Ui, bindings: &mut Bindings, rebinding: &mut Option<Action>) {
    ScrollArea::vertical().max_height(330.0).auto_shrink([false, true]).show(ui, |ui| {
        Grid::new("keys").striped(true).show(ui, |ui| {
            for action in Action::iter() {
                ui.label(action.description());
                let waiting = *rebinding == Some(action);
                let name = if waiting { "Press a key" } else { bindings.name(action) };
                let button = ui.add(Button::new(name).selected(waiting).min_size([96.0, 0.0].into()));
                if button.accessible_name(format!("Key for: {}", action.description())).clicked() {
                    *rebinding = Some(action);
                }
                ui.end_row();
            }
        });
    });
    ui.weak("The right button steers, the left swings the camera, the wheel zooms.");
    if ui.button("Reset the keys").clicked() {
        *bindings = Bindings::default();
    }
}
