//! Short messages over the world, which fade by themselves.

use arwic_bot::{Notice, Plugins};
use arwic_ui::theme;
use egui::{Align2, Area, Color32, Id, Order, Ui};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const SHOWN_FOR: Duration = Duration::from_secs(6);
const MOST: usize = 3;

#[derive(Default)]
pub(crate) struct Notices(VecDeque<(String, Color32, Instant)>);

impl Notices {
    pub(crate) fn tell(&mut self, text: impl ToString) {
        self.push(text.to_string(), theme::GOLD);
    }

    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.push(text.to_string(), theme::BAD);
    }

    /// Shows what the plugins have to say.
    pub(crate) fn follow(&mut self, plugins: &mut Plugins) {
        while let Some(notice) = plugins.poll_notice() {
            tracing::info!("{notice}");
            match notice {
                Notice::Failed { .. } | Notice::PluginStopped { .. } => self.warn(notice),
                _ => self.tell(notice),
            }
        }
    }

    fn push(&mut self, text: String, colour: Color32) {
        self.0.retain(|(shown, ..)| *shown != text);
        if self.0.len() == MOST {
            self.0.pop_front();
        }
        self.0.push_back((text, colour, Instant::now()));
    }

    pub(crate) fn show(&mut self, ui: &Ui) {
        self.0.retain(|(.., since)| since.elapsed() < SHOWN_FOR);
        for (row, (text, colour, since)) in self.0.iter().enumerate() {
            let top = ui.max_rect().height() * 0.2 + 38.0 * row as f32;
            let area = Area::new(Id::unique(("notice", row, text))).order(Order::Tooltip).interactable(false);
            area.anchor(Align2::CENTER_TOP, [0.0, top]).show(ui.ctx(), |ui| {
                ui.set_opacity(SHOWN_FOR.saturating_sub(since.elapsed()).as_secs_f32().min(1.0));
                ui.set_max_width(720.0);
                theme::floating_frame().show(ui, |ui| ui.colored_label(*colour, text));
            });
        }
    }
}
