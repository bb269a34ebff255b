//! Small pieces that the side panels share.

use arwic_ui::theme;
use egui::{RichText, Ui};

/// Gives the left or the right panel its fixed width.
pub(super) fn side_panel(panel: egui::Panel) -> egui::Panel {
    panel.resizable(false).exact_size(216.0)
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).font(theme::heading_font(13.5)).color(theme::GOLD));
}
