//! The open chest or corpse, along the bottom of the screen.
//!
//! It is drawn as the retail client's loot strip if the DATs have that layout, and as a plain panel otherwise.

mod layout;
mod parts;
mod scrollbar;
mod strip;
#[cfg(test)]
mod tests;

use crate::hud::slot::{self, Slot};
use crate::hud::{Hud, Panel};
use crate::widgets::anchored;
use arwic_client::{Command, DropTarget, ExternalView};
use arwic_wire::ObjectId;
use egui::{Align2, Ui};
use layout::LayoutCache;

#[derive(Default)]
pub(super) struct ContainerPanel {
    layout: LayoutCache,
    /// The container that `scroll_offset` belongs to.
    shown: Option<ObjectId>,
    /// How many points of the contents are scrolled off the left edge.
    scroll_offset: f32,
}

impl Panel for ContainerPanel {
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let view = hud.session().external();
        let shown = view.as_ref().map(|view| view.shown);
        if self.shown != shown {
            self.shown = shown;
            self.scroll_offset = 0.0;
        }
        let Some(view) = view else { return };
        let height = match hud.sprites().and_then(|sprites| self.layout.get(sprites.dats())) {
            Some(layout) => strip::show(ui, hud, &view, layout, &mut self.scroll_offset),
            None => plain_panel(ui, hud, &view),
        };
        hud.reserve_bottom(height);
    }
}

/// Returns the height that it takes up.
fn plain_panel(ui: &Ui, hud: &mut Hud<'_>, view: &ExternalView) -> f32 {
    anchored(ui, "plain container", Align2::CENTER_BOTTOM, 0.0, |ui| {
        ui.set_width(640.0);
        ui.horizontal(|ui| {
            for &id in [view.root].iter().chain(&view.packs) {
                let response = slot::allocate(ui);
                let slot = Slot { place: "Container", item: Some(id), target: DropTarget::Object(id) };
                slot.show_container(ui, hud, &response, view.shown);
            }
            parts::take_all_button(ui, hud, view);
            hud.button(ui, "Close", Command::Close);
        });
        ui.horizontal_wrapped(|ui| {
            for index in 0..=view.items.len() {
                let response = slot::allocate(ui);
                parts::loot_slot(view, index).show_item(ui, hud, &response);
            }
        });
    })
}
