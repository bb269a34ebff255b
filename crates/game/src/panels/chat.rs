//! The chat: tabs over its lines, and a field with a history.

use crate::hud::{Hud, Panel, PanelRequest, Request};
use crate::input::Action;
use crate::widgets::{MARGIN, blow_colour, docked, tabs};
use arwic_client::{ChatKind, ChatLine, PlayerOption, is_chat_command};
use arwic_ui::theme;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, ComboBox, Context, FocusDirection, Id, Key, Modifiers, Rect, RichText, ScrollArea, TextEdit, Ui,
    Vec2, pos2, vec2,
};

const LEAST_SIZE: Vec2 = vec2(270.0, 90.0);
const ROW_HEIGHT: f32 = 20.0;
/// The height of all but the lines: the frame, the tabs and the field.
const FIXED_HEIGHT: f32 = 58.0;
const MAX_HISTORY: usize = 100;
/// The most lines that a tab shows. Laying out text takes most of the time that the chat costs a frame.
const SHOWN_LINES: usize = 200;
/// For how many seconds after a command a long answer, such as help, keeps the chat tall.
const READING_SECONDS: f64 = 20.0;
/// The characters from which an answer is long.
const LONG_ANSWER: usize = 120;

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
            // A failed command may be reported nowhere else, so its reason shows whichever tab is chosen.
            _ if kind == ChatKind::Refusal => true,
            Self::All => true,
            Self::Local => matches!(kind, ChatKind::Speech | ChatKind::Emote),
            Self::Tells => kind == ChatKind::Tell,
            Self::Channels => kind == ChatKind::Channel,
            Self::Combat => matches!(kind, ChatKind::Combat | ChatKind::Magic),
        }
    }
}

/// Whom a line with no command can go to, each with the command that sends it there.
const LISTENERS: [(&str, &str); 7] = [
    ("Say", ""),
    ("Selected", "/tell_to selected "),
    ("Fellows", "/f "),
    ("Allegiance", "/a "),
    ("General", "/cg "),
    ("Trade", "/ct "),
    ("LFG", "/clfg "),
];

#[derive(Default)]
pub(super) struct ChatPanel {
    tab: Tab,
    /// An index into [`LISTENERS`].
    listener: usize,
    /// The text in the field.
    line: String,
    /// The lines that were entered, oldest first.
    history: Vec<String>,
    /// How many entries back in the history the field shows.
    recalled: usize,
    /// When the reading of the last command's answer is taken to be over, by egui's clock.
    reading_ends_at: f64,
}

impl Panel for ChatPanel {
    /// The field takes the focus at once, so that the very next key is typed into it.
    fn on_request(&mut self, context: &Context, request: &PanelRequest) {
        let PanelRequest::OpenChat(start) = request else { return };
        // A line that was left half typed is kept.
        if self.line.is_empty() {
            self.line.clone_from(start);
        }
        self.move_cursor_to_end(context);
        context.memory_mut(|memory| memory.request_focus(field_id()));
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let mut room = ui.max_rect().shrink(MARGIN);
        room.max.y -= hud.bottom_inset();
        docked(ui, "chat", self.home(ui, hud, room), room, LEAST_SIZE, |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            let names = [
                (Tab::All, "All"),
                (Tab::Local, "Local"),
                (Tab::Tells, "Tells"),
                (Tab::Channels, "Channels"),
                (Tab::Combat, "Combat"),
            ];
            tabs(ui, &mut self.tab, names);
            let height = ui.available_height() - ROW_HEIGHT - ui.spacing().item_spacing.y;
            let area = ScrollArea::vertical().id_salt(self.tab).stick_to_bottom(true).auto_shrink(false);
            area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
                let lines: Vec<_> = hud
                    .session()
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
}

impl ChatPanel {
    /// Where the chat is until the player moves it: beside the toolbar, or above it if the screen is too narrow.
    fn home(&self, ui: &Ui, hud: &Hud<'_>, room: Rect) -> Rect {
        let is_long = |line: &ChatLine| line.kind == ChatKind::System && line.text.len() >= LONG_ANSWER;
        let is_reading = ui.input(|input| input.time) < self.reading_ends_at
            && hud.session().chat().next_back().is_some_and(is_long);
        let is_tall = is_reading || ui.memory(|memory| memory.has_focus(field_id()));
        let screen = ui.max_rect();
        let height = (FIXED_HEIGHT + screen.height() * if is_tall { 0.3 } else { 0.13 }).round();
        let width = (screen.width() * 0.31).clamp(330.0, 580.0).round();
        let toolbar = ui.memory(|memory| memory.area_rect(Id::unique("toolbar"))).unwrap_or(Rect::NOTHING);
        let beside = toolbar.left() - MARGIN / 2.0 - room.left();
        let (width, bottom) = if beside >= LEAST_SIZE.x {
            (width.min(beside), room.bottom())
        } else {
            (width, toolbar.top() - MARGIN / 2.0)
        };
        Rect::from_min_size(pos2(room.left(), bottom - height), vec2(width, height))
    }

    fn field(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        if ui.memory(|memory| memory.has_focus(field_id())) {
            self.browse_history(ui);
        }
        let hint = format!("{} to chat, /help for commands", hud.keys().name(Action::Chat));
        let edit =
            TextEdit::singleline(&mut self.line).id(field_id()).hint_text(hint).desired_width(f32::INFINITY);
        let row = ui.horizontal(|ui| {
            let menu = ComboBox::from_id_salt("chat listener").width(0.0);
            let name = |index: usize| LISTENERS[index].0;
            menu.show_index(ui, &mut self.listener, LISTENERS.len(), name)
                .on_hover_text("Who hears what you type");
            ui.add(edit.char_limit(1024))
        });
        let response = row.inner;
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.reading_ends_at = ui.input(|input| input.time) + READING_SECONDS;
            self.submit(hud);
        }
    }

    /// Lets the up and down arrows step through the lines that were entered before.
    fn browse_history(&mut self, ui: &Ui) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let up = presses(Key::ArrowUp);
        let down = presses(Key::ArrowDown);
        if up + down > 0 {
            // In a field's first frame with the focus, egui would also take an arrow for a move to another widget.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        let back = (self.recalled + up).saturating_sub(down).min(self.history.len());
        if self.recalled != back {
            self.recalled = back;
            self.line = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
            self.move_cursor_to_end(ui.ctx());
        }
    }

    fn move_cursor_to_end(&self, context: &Context) {
        let mut state = TextEdit::load_state(context, field_id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
        state.store(context, field_id());
    }

    fn submit(&mut self, hud: &mut Hud<'_>) {
        let line = std::mem::take(&mut self.line);
        self.recalled = 0;
        if line.trim().is_empty() {
            return;
        }
        self.history.retain(|earlier| *earlier != line);
        if self.history.len() == MAX_HISTORY {
            self.history.remove(0);
        }
        self.history.push(line.clone());
        let command = if is_chat_command(&line) { "" } else { LISTENERS[self.listener].1 };
        hud.request(Request::ChatLine(format!("{command}{line}")));
        if hud.session().player().option(PlayerOption::StayInChat) {
            hud.open_chat("");
        }
    }
}

fn field_id() -> Id {
    Id::unique("chat field")
}

fn colour(line: &ChatLine) -> Color32 {
    if let Some(side) = line.blow {
        return blow_colour(side);
    }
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
