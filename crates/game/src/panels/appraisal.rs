//! The details of the object that was examined last.

use crate::hud::{Hud, OpenedBy, Panel, Window, slot};
use arwic_client::Event;
use arwic_ui::theme;
use egui::{Grid, ScrollArea, Ui};

pub(super) struct AppraisalPanel;

impl Panel for AppraisalPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Event(|event| matches!(event, Event::Appraised(_)));
        Some(Window { title: "Examined", position: [0.02, 0.18], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(appraisal) = hud.session().appraisal() else { return };
        ui.set_width(250.0);
        ui.horizontal(|ui| {
            if let Some(object) = hud.session().objects().get(appraisal.id) {
                slot::icon(ui, hud, object.id, &object.weenie);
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
}
