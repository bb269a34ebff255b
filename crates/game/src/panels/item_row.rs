//! One item in a shop's list or a trade's. A click on it examines it.

use crate::hud::{Hud, slot};
use crate::widgets::name_and_tail;
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align, Checkbox, Label, Layout, RichText, Sense, Stroke, Ui, vec2};

pub(super) struct ItemRow<'a> {
    pub(super) id: ObjectId,
    pub(super) weenie: &'a WeenieDesc,
    pub(super) name: &'a str,
}

impl ItemRow<'_> {
    /// Shows a box to tick, the icon and the name, and then `tail` from the right edge inwards.
    pub(super) fn for_sale(
        self,
        ui: &mut Ui,
        hud: &mut Hud<'_>,
        is_ticked: &mut bool,
        tail: impl FnOnce(&mut Ui),
    ) {
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                ui.visuals_mut().widgets.inactive.bg_stroke = Stroke::new(1.0, theme::FAINT);
                ui.add_sized([18.0, slot::SIZE.y], Checkbox::without_text(is_ticked))
                    .accessible_name(format!("Tick {}", self.name));
            });
            self.icon(ui, hud);
            if name_and_tail(ui, self.name, tail) {
                hud.examine(self.id);
            }
        });
    }

    /// Shows the icon and the whole of the name.
    pub(super) fn on_offer(self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let size = vec2(ui.available_width(), slot::SIZE.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            self.icon(ui, hud);
            let name = Label::new(RichText::new(self.name).size(12.5)).wrap().selectable(false);
            if ui.add(name.sense(Sense::CLICK)).clicked() {
                hud.examine(self.id);
            }
        });
    }

    fn icon(&self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let rect = slot::icon(ui, hud, self.id, self.weenie);
        if hud.session().selected_ware().map(|ware| ware.id).or(hud.selected()) == Some(self.id) {
            slot::highlight(ui.painter(), rect, theme::GOLD);
        }
        let icon =
            ui.interact(rect, ui.scope_id().with(self.id), Sense::CLICK).on_hover_text("Click to examine");
        if icon.clicked() || icon.secondary_clicked() {
            hud.examine(self.id);
        }
    }
}
