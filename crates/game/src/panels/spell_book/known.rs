//! The page of spells that the player knows.

use crate::hud::{Hud, slot, spell_slot};
use crate::widgets::{list, name_and_tail};
use arwic_client::{Command, Spell, SpellFilters};
use arwic_ui::theme;
use egui::{RichText, TextEdit, Ui};

#[derive(Default)]
pub(super) struct KnownSpells {
    search: String,
    /// The spell that will be deleted if the player says yes.
    deleting: Option<u32>,
}

impl KnownSpells {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let known = hud.session().spells();
        if known.is_empty() {
            ui.weak("You know no spells.");
            return;
        }
        if let Some(spell) = known.iter().find(|spell| Some(spell.id) == self.deleting) {
            return self.confirm_deletion(ui, hud, spell);
        }
        ui.horizontal(|ui| {
            filter_buttons(ui, hud, &SpellFilters::SCHOOLS);
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY));
        });
        ui.horizontal(|ui| filter_buttons(ui, hud, &SpellFilters::LEVELS));
        let (search, filters) = (self.search.to_lowercase(), hud.session().player().spell_filters());
        let listed = known.iter().filter(|spell| spell.details.as_ref().is_none_or(|it| filters.lists(it)));
        let mut found: Vec<_> = listed.filter(|spell| spell.name.to_lowercase().contains(&search)).collect();
        found.sort_by_key(|spell| &spell.name);
        if found.is_empty() {
            ui.weak("No spell of yours fits the filters and the search.");
        }
        list(ui, "known", 250.0).show_rows(ui, slot::SIZE.y, found.len(), |ui, rows| {
            for spell in &found[rows] {
                ui.horizontal(|ui| self.row(ui, hud, spell));
            }
        });
    }

    fn confirm_deletion(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, spell: &Spell) {
        ui.colored_label(theme::BAD, format!("Delete {} from the book for good?", spell.name));
        ui.horizontal(|ui| {
            if ui.button("Delete it").clicked() {
                hud.send(Command::ForgetSpell { spell: spell.id });
                self.deleting = None;
            }
            if ui.button("Keep it").clicked() {
                self.deleting = None;
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, spell: &Spell) {
        spell_slot::show(ui, hud, spell).context_menu(|ui| {
            if ui.button("Delete from the book…").clicked() {
                self.deleting = Some(spell.id);
            }
        });
        name_and_tail(ui, &spell.name, |ui| {
            let mut on = hud.session().player().spell_bar().contains(&spell.id);
            let label = if on { "On bar" } else { "To bar" };
            if ui.toggle_value(&mut on, label).changed() {
                hud.send(Command::SetFavoriteSpell { spell: spell.id, on });
            }
            hud.button(ui, "Cast", Command::Cast { spell: spell.id, target: None });
        });
    }
}

fn filter_buttons(ui: &mut Ui, hud: &mut Hud<'_>, choices: &[(&str, SpellFilters)]) {
    let filters = hud.session().player().spell_filters();
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for &(name, choice) in choices {
        let mut on = filters.contains(choice);
        if ui.toggle_value(&mut on, RichText::new(name).size(12.0)).changed() {
            hud.send(Command::SetSpellFilters { filters: filters.with(choice, on) });
        }
    }
}
