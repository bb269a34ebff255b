//! The options' page of keys.

use crate::input::{Action, Bindings, Chord, Preset};
use crate::widgets;
use arwic_ui::theme;
use egui::{Button, Event, Grid, Key, Ui};
use strum::IntoEnumIterator;

/// One of an action's keys, by its place among them.
type KeySlot = (Action, usize);

#[derive(Clone, Copy, Default)]
enum Step {
    #[default]
    Idle,
    /// Waiting for a key, and perhaps saying why the last would not do.
    Listening(KeySlot, Option<&'static str>),
    /// Asking whether to take the key from another action.
    Asking(KeySlot, Chord),
}

#[derive(Default)]
pub(super) struct KeyEditor(Step);

impl KeyEditor {
    /// While it waits for a key, takes the frame's input, so that the key does nothing else.
    pub(super) fn capture(&mut self, ui: &Ui, bindings: &mut Bindings) {
        if let Step::Listening(..) = self.0 {
            let events = ui.input_mut(|input| {
                input.keys_down.clear();
                std::mem::take(&mut input.events)
            });
            for event in &events {
                self.on_event(event, bindings);
            }
        }
    }

    fn on_event(&mut self, event: &Event, bindings: &mut Bindings) {
        let Step::Listening(slot, _) = self.0 else { return };
        // A modifier counts by itself only if it is let go with nothing else pressed.
        let chord = match *event {
            Event::Key { key, pressed: false, .. } => {
                Some(Chord::from(key)).filter(|chord| chord.is_modifier())
            }
            Event::Copy | Event::Cut | Event::Paste(_) => {
                self.0 = Step::Listening(slot, Some("That is the clipboard's. Press another key."));
                None
            }
            _ => Chord::pressed_by(event).filter(|chord| !chord.is_modifier()),
        };
        let Some(chord) = chord else { return };
        self.0 = match chord.key() {
            Some(Key::Escape) => Step::Idle,
            Some(Key::Slash) => Step::Listening(slot, Some("/ always starts a command. Press another key.")),
            _ if bindings.holders(slot.0, chord).is_empty() => {
                bindings.bind(slot.0, slot.1, Some(chord));
                Step::Idle
            }
            _ => Step::Asking(slot, chord),
        };
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        ui.horizontal(|ui| {
            for (preset, name) in [(Preset::Arwic, "Arwic's keys"), (Preset::Retail, "Retail keys")] {
                if ui.selectable_label(bindings.preset() == preset, name).clicked() {
                    bindings.set_preset(preset);
                }
            }
            let reset = ui.add_enabled(bindings.has_own_keys(), Button::new("Reset the keys"));
            if reset.on_hover_text("Forgets the keys that you chose").clicked() {
                bindings.reset();
            }
        });
        widgets::list(ui, "keys", 170.0).show(ui, |ui| {
            Grid::new("keys").striped(true).show(ui, |ui| {
                for action in Action::iter() {
                    ui.label(action.description());
                    self.key_button(ui, bindings, (action, 0));
                    self.key_button(ui, bindings, (action, 1));
                    ui.end_row();
                }
            });
        });
        self.footer(ui, bindings);
    }

    fn key_button(&mut self, ui: &mut Ui, bindings: &mut Bindings, (action, index): KeySlot) {
        let (label, is_chosen) = match self.0 {
            Step::Listening(slot, _) if slot == (action, index) => ("Press a key".to_owned(), true),
            Step::Asking(slot, chord) if slot == (action, index) => (chord.label(), true),
            _ => (bindings.keys(action).get(index).map(|chord| chord.label()).unwrap_or_default(), false),
        };
        let name = format!("{}: {}", ["Key for", "Second key for"][index], action.description());
        let button =
            ui.add(Button::new(label).selected(is_chosen).min_size([84.0, 0.0].into())).accessible_name(name);
        if button.clicked() {
            self.0 = Step::Listening((action, index), None);
        } else if button.secondary_clicked() {
            bindings.bind(action, index, None);
        }
    }

    fn footer(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        match self.0 {
            Step::Idle => _ = ui.weak("Click a key to change it. A right click clears it."),
            Step::Listening(_, Some(refusal)) => _ = ui.colored_label(theme::BAD, refusal),
            Step::Listening(_, None) => {
                ui.colored_label(
                    theme::GOLD,
                    "Any key or spare mouse button, with Ctrl, Alt or Shift if you like.",
                );
            }
            Step::Asking((action, index), chord) => {
                let holders =
                    Vec::from_iter(bindings.holders(action, chord).into_iter().map(Action::description));
                let question = format!("{} is the key for “{}”.", chord.label(), holders.join("” and “"));
                ui.colored_label(theme::GOLD, question);
                ui.horizontal(|ui| {
                    if ui.button("Take it").clicked() {
                        bindings.bind(action, index, Some(chord));
                        self.0 = Step::Idle;
                    }
                    if ui.button("Leave it").clicked() {
                        self.0 = Step::Idle;
                    }
                });
            }
        }
    }
}
