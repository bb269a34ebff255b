//! The spell book.

use super::{Announce, Hud, slot};
use arwic_client::{Command, Spell};
use arwic_ui::theme;
use egui::{Align2, Color32, FontId, Response, ScrollArea, Sense, TextEdit, Ui};

#[derive(Default)]
pub(crate) struct SpellBook {
    search: String,
}

impl SpellBook {
    pub(crate) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        ui.set_width(320.0);
        let known = hud.session.spells();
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
                found[rows].iter().for_each(|spell| _ = ui.horizontal(|ui| row(ui, hud, spell)));
            },
        );
    }
}

fn row(ui: &mut Ui, hud: &mut Hud<'_>, spell: &Spell) {
    icon(ui, hud, spell);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let mut on = hud.session.player().spell_bar().contains(&spell.id);
        if ui.toggle_value(&mut on, "On bar").changed() {
            hud.send(Command::SetFavoriteSpell { spell: spell.id, on });
        }
        hud.button(ui, "Cast", Command::Cast { spell: spell.id, target: None });
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(&spell.name).truncate())
        });
    });
}

/// A spell's square. A click casts it, at the selection if it needs a target.
pub(super) fn icon(ui: &mut Ui, hud: &mut Hud<'_>, spell: &Spell) -> Response {
    let response = ui.allocate_response(slot::SIZE, Sense::CLICK).announced(format!("Cast {}", spell.name));
    let (painter, rect) = (ui.painter(), response.rect);
    slot::well(painter, rect);
    let icon = hud.sprites.zip(spell.details.as_ref());
    if !icon.is_some_and(|(sprites, details)| {
        sprites.stretch(painter, details.icon, rect.shrink(2.0), Color32::WHITE)
    }) {
        painter.text(rect.center(), Align2::CENTER_CENTER, spell.id, FontId::proportional(11.0), theme::TEXT);
    }
    if response.clicked() {
        hud.send(Command::Cast { spell: spell.id, target: None });
    }
    response.on_hover_ui(|ui| {
        ui.colored_label(theme::GOLD, &spell.name);
        if let Some(details) = &spell.details {
            ui.label(&details.description);
            ui.weak(format!("{} mana", details.mana));
        }
    })
}
