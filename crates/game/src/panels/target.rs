//! The selected object: its health, how much of it to move, and what can be done with it.

use super::{HEALTH, Hud, bar, beside, kind_colour, slot};
use arwic_ui::theme;
use egui::{RichText, Ui};

/// Past the player's own vitals.
const LEFT: f32 = 226.0;

pub(crate) fn show(ui: &Ui, hud: &mut Hud<'_>) {
    let session = hud.session;
    if let Some(source) = session.targeting() {
        beside(ui, "targeting", LEFT, |ui| {
            ui.colored_label(theme::GOLD, format!("Click what to use the {} on", hud.name_of(source)));
        });
    } else if let Some(object) = session.selection() {
        beside(ui, "target", LEFT, |ui| {
            ui.set_width(300.0);
            let name = RichText::new(slot::counted(object))
                .font(theme::heading_font(14.0))
                .color(kind_colour(object.kind()));
            ui.vertical_centered(|ui| ui.label(name));
            if let Some(health) = object.health.filter(|_| object.is_creature()) {
                bar(ui, &format!("{:.0}% health", health * 100.0), health, HEALTH);
            }
            hud.stack.show(ui);
            ui.horizontal_wrapped(|ui| hud.action_menu(ui, object.id));
        });
    }
}
