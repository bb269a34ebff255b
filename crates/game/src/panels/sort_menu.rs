//! The inventory's Sort button.

use crate::hud::Hud;
use arwic_client::{Command, SortOrder};
use egui::{Align, Layout, Ui};

const ORDERS: [(&str, SortOrder); 4] = [
    ("By type", SortOrder::Type),
    ("By name", SortOrder::Name),
    ("By value", SortOrder::Value),
    ("By burden", SortOrder::Burden),
];

/// Shows the button at the right end of the row.
pub(super) fn sort_menu(ui: &mut Ui, hud: &mut Hud<'_>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.menu_button("Sort", |ui| {
            for (label, order) in ORDERS {
                hud.button(ui, label, Command::Sort { order, pack: None });
            }
        });
    });
}
