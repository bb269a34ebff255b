//! One item in a shop's list or a trade's.

use crate::hud::{Hud, slot};
use crate::widgets::name_and_tail;
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Sense, Ui};

/// Shows an icon and a name, and then `tail` from the right edge inwards. A click on the item examines it.
pub(super) fn item_row(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    id: ObjectId,
    weenie: &WeenieDesc,
    name: &str,
    tail: impl FnOnce(&mut Ui),
) {
    ui.horizontal(|ui| {
        let rect = slot::icon(ui, hud, id, weenie);
        if hud.session().selected_ware().map(|ware| ware.id).or(hud.selected()) == Some(id) {
            slot::highlight(ui.painter(), rect, theme::GOLD);
        }
        let icon = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK).on_hover_text("Click to examine");
        if name_and_tail(ui, name, tail) || icon.clicked() || icon.secondary_clicked() {
            hud.examine(id);
        }
    });
}
