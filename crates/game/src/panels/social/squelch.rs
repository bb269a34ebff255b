//! Whom and what the player does not want to hear.

use super::rows::{self, Field, NAME_LENGTH};
use crate::hud::Hud;
use arwic_client::{Command, Squelch};
use arwic_protocol::ChatType;
use egui::{Button, ComboBox, Ui};

#[derive(Default)]
pub(super) struct SquelchPage {
    name: Field,
    /// A place in the menu of kinds, whose first entry is all of them.
    kind: usize,
}

fn kind_at(index: usize) -> (&'static str, ChatType) {
    index.checked_sub(1).map_or(("everything", ChatType::ALL_CHANNELS), |index| Squelch::KINDS[index])
}

impl SquelchPage {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let mut wanted = None;
        let (_, kind) = kind_at(self.kind);
        ui.horizontal(|ui| {
            ui.label("Hold back");
            let label = |index: usize| kind_at(index).0.replace('_', " ");
            ComboBox::from_id_salt("kind")
                .show_index(ui, &mut self.kind, Squelch::KINDS.len() + 1, label)
                .accessible_name("Kind of message");
            let everyone = ui.add_enabled(self.kind > 0, Button::new("From everyone"));
            if everyone.on_disabled_hover_text("Choose one kind of message first").clicked() {
                wanted = Some(Squelch::Everyone { kind });
            }
        });
        // An account is squelched whole.
        let verbs = [("Squelch", false), ("Account", true)];
        let verbs = if self.kind == 0 { &verbs[..] } else { &verbs[..1] };
        match self.name.choice(ui, "From this character", NAME_LENGTH, verbs) {
            Some((false, name)) => wanted = Some(Squelch::Character { name, kind }),
            Some((true, name)) => wanted = Some(Squelch::Account { name }),
            None => {}
        }
        if let Some(what) = wanted {
            hud.send(Command::Squelch { what, on: true });
        }
        let squelches = hud.session().squelches();
        if squelches.is_empty() {
            ui.weak("You have squelched nothing.");
        }
        for what in squelches {
            if rows::entry(ui, &what.to_string(), "Lift") {
                hud.send(Command::Squelch { what, on: false });
            }
        }
    }
}
