//! The titles that are earned, of which one is chosen.

use crate::hud::Hud;
use arwic_client::Command;
use egui::Ui;

pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    let titles = hud.session().titles();
    ui.weak(if titles.is_empty() { "You have earned no title." } else { "Choose the one that others see." });
    for title in titles {
        if ui.radio(title.shown, title.name).clicked() {
            hud.send(Command::ShowTitle { title: title.id });
        }
    }
}
