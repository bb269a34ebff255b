//! The titles that are earned, of which one is chosen.

use crate::hud::Hud;
use arwic_client::Command;
use egui::Ui;

pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    let titles = hud.session().titles();
    ui.weak(if titles.is_empty() {
        "You have earned no title."
    } else {
        "Whoever examines you sees the one that you choose."
    });
    for title in titles {
        if ui.radio(title.shown, title.name).clicked() {
            hud.send(Command::ShowTitle { title: title.id });
        }
    }
}
