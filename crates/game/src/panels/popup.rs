//! The server's messages that ask to be read, one at a time. The chat keeps them too.

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::widgets::{list, set_width};
use arwic_client::Event;
use egui::Ui;
use std::collections::VecDeque;

const TITLE: &str = "Message";
const MAX_WAITING: usize = 16;

#[derive(Default)]
pub(super) struct PopupPanel {
    /// Oldest first.
    waiting: VecDeque<String>,
}

impl Panel for PopupPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Event(|event| matches!(event, Event::Popup { .. }));
        Some(Window { title: TITLE, position: [0.5, 0.25], opened_by })
    }

    fn on_event(&mut self, event: &Event) {
        if let Event::Popup { text } = event
            && self.waiting.len() < MAX_WAITING
        {
            self.waiting.push_back(text.clone());
        }
    }

    fn while_closed(&mut self) {
        self.waiting.clear();
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(text) = self.waiting.front() else { return hud.windows().close(TITLE) };
        set_width(ui, 380.0);
        list(ui, "message", 120.0).show(ui, |ui| ui.label(text.trim()));
        let label = if self.waiting.len() > 1 { "Next" } else { "OK" };
        if ui.vertical_centered(|ui| ui.add_sized([80.0, 22.0], egui::Button::new(label))).inner.clicked() {
            self.waiting.pop_front();
        }
    }
}
