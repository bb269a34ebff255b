//! A small window with a message and a button that closes it.

use crate::theme;
use crate::window::{WindowError, open_viewport};
use egui::{Align, CentralPanel, Frame, Layout, RichText, ScrollArea, Ui, ViewportBuilder, ViewportCommand};

/// Shows a heading and a text until the user closes the window.
pub fn show_message(heading: &str, text: &str) -> Result<(), WindowError> {
    let viewport = ViewportBuilder::default().with_title("Arwic").with_inner_size([520.0, 180.0]);
    open_viewport(viewport, |_, _| Ok(Message { heading, text }))
}

struct Message<'a> {
    heading: &'a str,
    text: &'a str,
}

impl eframe::App for Message<'_> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        CentralPanel::default().frame(Frame::new().fill(theme::PANEL).inner_margin(18)).show(ui, |ui| {
            ScrollArea::vertical().max_height(ui.available_height() - 32.0).auto_shrink(false).show(
                ui,
                |ui| {
                    ui.label(RichText::new(self.heading).font(theme::heading_font(15.0)).color(theme::GOLD));
                    ui.add_space(8.0);
                    ui.label(self.text);
                },
            );
            if ui.with_layout(Layout::bottom_up(Align::Max), |ui| ui.button("Close")).inner.clicked() {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        });
    }
}
