//! The foot of the examining panel, where the player writes an item's inscription.

use crate::hud::Hud;
use arwic_client::{Appraisal, Command, LONGEST_INSCRIPTION};
use arwic_wire::ObjectId;
use egui::{ScrollArea, TextEdit, Ui};

const BUTTON_HEIGHT: f32 = 28.0;
const FIELD_HEIGHT: f32 = 64.0;

/// The item that is being inscribed, and what has been typed.
#[derive(Default)]
pub(super) struct InscriptionEditor(Option<(ObjectId, String)>);

impl InscriptionEditor {
    /// The room that [`Self::show`] needs.
    pub(super) fn height(&self, hud: &Hud<'_>, appraisal: &Appraisal) -> f32 {
        match self.0 {
            _ if !hud.session().can_inscribe(appraisal) => 0.0,
            Some((item, _)) if item == appraisal.id => BUTTON_HEIGHT + FIELD_HEIGHT,
            _ => BUTTON_HEIGHT,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, appraisal: &Appraisal) {
        if !hud.session().can_inscribe(appraisal) {
            return;
        }
        let is_new = self.0.as_ref().is_none_or(|(item, _)| *item != appraisal.id);
        let label = if appraisal.inscription().is_empty() { "Inscribe" } else { "Change the inscription" };
        if is_new && ui.button(label).clicked() {
            self.0 = Some((appraisal.id, appraisal.inscription().to_owned()));
        }
        let Some((item, text)) = self.0.as_mut().filter(|(item, _)| *item == appraisal.id) else { return };
        ScrollArea::vertical().id_salt("inscription").max_height(FIELD_HEIGHT).show(ui, |ui| {
            let field =
                TextEdit::multiline(text).id(egui::Id::unique("inscription")).char_limit(LONGEST_INSCRIPTION);
            let field = ui
                .add(field.desired_rows(3).desired_width(f32::INFINITY))
                .accessible_name("Inscription text");
            if is_new {
                field.request_focus();
            }
        });
        let mut is_over = false;
        ui.horizontal(|ui| {
            if ui.button("Save inscription").clicked() {
                hud.send(Command::Inscribe { item: *item, text: text.clone() });
                is_over = true;
            }
            is_over |= ui.button("Cancel").clicked();
        });
        if is_over {
            self.0 = None;
        }
    }
}
