//! What examining an object has shown.

use super::{Hud, slot};
use arwic_client::Appraisal;
use arwic_ui::theme;
use egui::{Grid, ScrollArea, Ui};

pub(crate) fn show(ui: &mut Ui, hud: &Hud<'_>, appraisal: &Appraisal) {
    ui.set_width(250.0);
    ui.horizontal(|ui| {
        if let Some(object) = hud.session.objects().get(appraisal.id) {
            let (_, rect) = ui.allocate_space(slot::SIZE);
            slot::well(ui.painter(), rect);
            hud.icon(ui.painter(), rect, object.id, &object.weenie);
        }
        ui.add(egui::Label::new(egui::RichText::new(&appraisal.name).color(theme::GOLD)).wrap());
    });
    ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]).show(ui, |ui| {
        if !appraisal.success {
            ui.weak("You cannot make out much about it.");
        }
        Grid::new("facts").spacing([14.0, 2.0]).max_col_width(150.0).show(ui, |ui| {
            for (name, value) in &appraisal.facts {
                ui.weak(*name);
                ui.label(value);
                ui.end_row();
            }
        });
        if !appraisal.description.is_empty() {
            ui.label(&appraisal.description);
        }
    });
}
