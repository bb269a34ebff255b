//! The page of spells, vitae and cooldowns that are on the player.

use crate::hud::{Hud, slot, spell_slot};
use crate::widgets::{clock, list, name_and_tail};
use arwic_client::{ActiveKind, ActiveSpell};
use egui::{RichText, Sense, Ui};

pub(super) fn show(ui: &mut Ui, hud: &Hud<'_>) {
    let all = hud.session().enchantments();
    if all.is_empty() {
        ui.weak("No spell is in effect on you.");
    }
    list(ui, "in effect", 200.0).show_rows(ui, slot::SIZE.y, all.len(), |ui, rows| {
        for active in &all[rows] {
            ui.horizontal(|ui| row(ui, hud, active));
        }
    });
}

fn row(ui: &mut Ui, hud: &Hud<'_>, active: &ActiveSpell) {
    let icon = ui.allocate_response(slot::SIZE, Sense::hover()).on_hover_text(&active.description);
    spell_slot::paint_active(ui.painter(), hud, icon.rect, active);
    let name = RichText::new(&active.name);
    name_and_tail(ui, if active.surpassed { name.weak() } else { name }, |ui| {
        match active.seconds {
            Some(seconds) => ui.label(clock(seconds)),
            None if active.kind == ActiveKind::Vitae => {
                ui.label(format!("{}% penalty", hud.session().player().vitae_penalty()))
            }
            None => ui.weak("Lasting"),
        };
        if active.surpassed {
            ui.weak("Surpassed");
        } else if active.kind == ActiveKind::Cooldown {
            ui.weak("Ready in");
        }
    });
}
