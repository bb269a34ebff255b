//! The server's oldest question that waits for a yes or a no, such as an invitation. The game goes on behind it.

use crate::hud::{Hud, Panel};
use crate::widgets::anchored;
use arwic_client::Command;
use egui::{Align2, Ui};

pub(super) struct ConfirmationPanel;

impl Panel for ConfirmationPanel {
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(question) = hud.session().social().questions.first() else { return };
        anchored(ui, "question", Align2::CENTER_TOP, ui.max_rect().height() * 0.35, |ui| {
            ui.set_max_width(360.0);
            ui.label(&question.text);
            ui.horizontal(|ui| {
                hud.button(ui, "Yes", Command::Answer { accept: true });
                hud.button(ui, "No", Command::Answer { accept: false });
            });
        });
    }
}
