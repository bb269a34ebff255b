//! A square that holds a spell, in the spell book and on the spell bar.

use super::context::Hud;
use super::slot;
use crate::widgets::{Icon, LabelButton};
use arwic_client::{Command, Spell};
use arwic_ui::theme;
use egui::{Align2, Color32, FontId, Response, Sense, Ui};

/// Shows a spell's icon. A click casts the spell, at the selection if it needs a target.
pub(crate) fn show(ui: &mut Ui, hud: &mut Hud<'_>, spell: &Spell) -> Response {
    let response =
        ui.allocate_response(slot::SIZE, Sense::CLICK).label_button(format!("Cast {}", spell.name));
    let painter = ui.painter();
    let rect = response.rect;
    slot::background(painter, rect);
    let icon = hud.sprites().zip(spell.details.as_ref());
    if !icon.is_some_and(|(sprites, details)| {
        sprites.stretch(painter, Icon::of_spell(details.icon), rect.shrink(2.0), Color32::WHITE)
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
