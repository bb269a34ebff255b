//! The server's oldest question that waits for a yes or a no, such as an invitation. The game goes on behind it.

use crate::hud::{Hud, Panel, slot};
use crate::widgets::anchored;
use arwic_client::Command;
use arwic_ui::theme;
use egui::{Align2, Ui};

pub(super) struct ConfirmationPanel;

impl Panel for ConfirmationPanel {
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(question) = hud.session().social().questions.first() else { return };
        anchored(ui, "question", Align2::CENTER_TOP, ui.max_rect().height() * 0.35, |ui| {
            ui.set_max_width(360.0);
            show_craft(ui, hud);
            ui.label(&question.text);
            ui.horizontal(|ui| {
                hud.button(ui, "Yes", Command::Answer { accept: true });
                hud.button(ui, "No", Command::Answer { accept: false });
            });
        });
    }
}

/// The server gives only the chance of a craft, and does not say of what.
fn show_craft(ui: &mut Ui, hud: &Hud<'_>) {
    let items = hud.session().craft_in_question().into_iter().flatten();
    for (word, item) in ["Use", "on"].into_iter().zip(items) {
        let Some(item) = hud.session().objects().get(item) else { continue };
        ui.horizontal(|ui| {
            slot::icon(ui, hud, item.id, &item.weenie);
            ui.label(word);
            ui.colored_label(theme::GOLD, item.full_name());
        });
    }
}
