//! The chat: tabs over its lines, and a field with a history.

use super::{Hud, anchored, tabs};
use crate::keys::Action;
use arwic_client::{ChatKind, ChatLine};
use arwic_ui::theme;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Color32, Id, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui};

const HISTORY: usize = 100;
/// Laying out is what a long chat costs, so only this many lines of a tab are shown.
const SHOWN_LINES: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Tab {
    #[default]
    All,
    Local,
    Tells,
    Channels,
    Combat,
}

impl Tab {
    fn shows(self, kind: ChatKind) -> bool {
        match self {
            Self::All => true,
            Self::Local => matches!(kind, ChatKind::Speech | ChatKind::Emote),
            Self::Tells => kind == ChatKind::Tell,
            Self::Channels => kind == ChatKind::Channel,
            Self::Combat => matches!(kind, ChatKind::Combat | ChatKind::Magic),
        }
    }
}

#[derive(Default)]
pub(crate) struct Chat {
    tab: Tab,
    line: String,
    history: Vec<String>,
    /// How many entries back in the history the field shows.
    recalled: usize,
    /// A line that has been entered, for the session.
    pub(crate) entered: Option<String>,
    wants_keyboard: bool,
}

impl Chat {
    /// Gives the field the keyboard, with `start` already typed if it is empty.
    pub(crate) fn begin(&mut self, start: &str) {
        if self.line.is_empty() {
            start.clone_into(&mut self.line);
        }
        self.wants_keyboard = true;
    }

    pub(crate) fn show(&mut self, ui: &Ui, hud: &Hud<'_>, inset: f32) {
        let screen = ui.max_rect();
        anchored(ui, "chat", Align2::LEFT_BOTTOM, inset, |ui| {
            ui.set_width((screen.width() * 0.3).clamp(330.0, 560.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().button_padding.y = 1.0;
            let names = [
                (Tab::All, "All"),
                (Tab::Local, "Local"),
                (Tab::Tells, "Tells"),
                (Tab::Channels, "Channels"),
                (Tab::Combat, "Combat"),
            ];
            tabs(ui, &mut self.tab, names);
            let height =
                screen.height() * if ui.memory(|memory| memory.has_focus(field_id())) { 0.3 } else { 0.13 };
            let area = ScrollArea::vertical().id_salt(self.tab).stick_to_bottom(true).auto_shrink(false);
            area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
                let lines: Vec<_> = hud
                    .session
                    .chat()
                    .rev()
                    .filter(|line| self.tab.shows(line.kind))
                    .take(SHOWN_LINES)
                    .collect();
                for line in lines.into_iter().rev() {
                    ui.add(
                        egui::Label::new(RichText::new(line.to_string()).size(13.0).color(colour(line)))
                            .selectable(true),
                    );
                }
            });
            self.field(ui, hud);
        });
    }

    fn field(&mut self, ui: &mut Ui, hud: &Hud<'_>) {
        let recalled = ui.memory(|memory| memory.has_focus(field_id())) && self.recall(ui);
        let hint = format!("{} to chat, /help for commands", hud.keys.name(Action::Chat));
        let edit =
            TextEdit::singleline(&mut self.line).id(field_id()).hint_text(hint).desired_width(f32::INFINITY);
        let mut shown = edit.char_limit(1024).show(ui);
        if shown.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.enter();
        }
        if std::mem::take(&mut self.wants_keyboard) || recalled {
            shown.response.request_focus();
            shown
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            shown.state.store(ui.ctx(), field_id());
        }
    }

    /// The arrows step through what was typed before. Tells whether they did.
    fn recall(&mut self, ui: &Ui) -> bool {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let back = (self.recalled + up).saturating_sub(down).min(self.history.len());
        let moved = std::mem::replace(&mut self.recalled, back) != back;
        if moved {
            self.line = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
        }
        moved
    }

    fn enter(&mut self) {
        let line = std::mem::take(&mut self.line);
        self.recalled = 0;
        if !line.trim().is_empty() {
            self.history.retain(|earlier| *earlier != line);
            self.history.drain(..(self.history.len() + 1).saturating_sub(HISTORY));
            self.history.push(line.clone());
            self.entered = Some(line);
        }
    }
}

fn field_id() -> Id {
    Id::unique("chat field")
}

fn colour(line: &ChatLine) -> Color32 {
    match line.kind {
        ChatKind::Speech => Color32::WHITE,
        ChatKind::Emote => theme::FAINT,
        ChatKind::Tell => Color32::from_rgb(255, 232, 120),
        ChatKind::Channel => Color32::from_rgb(150, 214, 232),
        ChatKind::Combat => Color32::from_rgb(255, 170, 150),
        ChatKind::Magic => Color32::from_rgb(160, 176, 255),
        ChatKind::Refusal => theme::BAD,
        _ => theme::GOOD,
    }
}
