//! The spell book.

use crate::hud::{Hud, OpenedBy, Panel, Window, slot, spell_slot};
use crate::input::Action;

use arwic_client::{Command, Spell};
use egui::{ScrollArea, TextEdit, Ui};

#[derive(Default)]
pub(super) struct SpellBookPanel {
    search: String,
}

impl Panel for SpellBookPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Spells, button: "Spells" };
        Some(Window { title: "Spell book", position: [0.42, 0.18], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        ui.set_width(320.0);
        let known = hud.session().spells();
        if known.is_empty() {
            ui.weak("You know no spells.");
            return;
        }
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY));
        let search = self.search.to_lowercase();
        let mut found: Vec<_> =
            known.iter().filter(|spell| spell.name.to_lowercase().contains(&search)).collect();
        found.sort_by_key(|spell| &spell.name);
        ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show_rows(
            ui,
            slot::SIZE.y,
            found.len(),
            |ui, rows| {
                for spell in &found[rows] {
                    ui.horizontal(|ui| row(ui, hud, spell));
                }
            },
        );
    }
}

fn row(ui: &mut Ui, hud: &mut Hud<'_>, spell: &Spell) {
    spell_slot::show(ui, hud, spell);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let mut on = hud.session().player().spell_bar().contains(&spell.id);
        if ui.toggle_value(&mut on, "On bar").changed() {
            hud.send(Command::SetFavoriteSpell { spell: spell.id, on });
        }
        hud.button(ui, "Cast", Command::Cast { spell: spell.id, target: None });
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(&spell.name).truncate())
        });
    });
}
