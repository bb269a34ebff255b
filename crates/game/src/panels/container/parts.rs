//! The widgets that the loot strip and the plain panel share.

use crate::hud::Hud;
use crate::hud::slot::Slot;
use crate::input::Action;
use arwic_client::{Command, DropTarget, ExternalView};
use egui::{Button, Ui};

/// The slot at `index` of the container's contents. A drop on any empty slot goes after the last item.
pub(super) fn loot_slot(view: &ExternalView, index: usize) -> Slot<'static> {
    let end = DropTarget::External(index.min(view.items.len()) as u32);
    Slot::in_list("Loot", view.items.get(index).copied(), end)
}

pub(super) fn take_all_button(ui: &mut Ui, hud: &mut Hud<'_>, view: &ExternalView) {
    let button = ui.add_enabled(!view.items.is_empty(), Button::new("Take all"));
    if button.on_hover_text(hud.keys().name(Action::TakeAll)).clicked() {
        hud.send(Command::TakeAll);
    }
}
