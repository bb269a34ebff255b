//! The rows that the pages have in common.

use crate::hud::Hud;
use crate::widgets::name_and_tail;
use arwic_client::{Command, Kind, Person};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align, Button, Key, Layout, RichText, TextEdit, Ui};

/// The most characters of a character's name, with room to spare.
pub(super) const NAME_LENGTH: usize = 40;

/// A line to type into, with buttons after it.
#[derive(Default)]
pub(super) struct Field(String);

impl Field {
    /// Returns what was typed when a button is clicked, with that button's value. Enter stands for the first.
    pub(super) fn choice<T: Copy>(
        &mut self,
        ui: &mut Ui,
        hint: &str,
        longest: usize,
        verbs: &[(&str, T)],
    ) -> Option<(T, String)> {
        let has_text = !self.0.trim().is_empty();
        let mut chosen = None;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for &(verb, value) in verbs.iter().rev() {
                    if ui
                        .add_enabled(has_text, Button::new(verb))
                        .accessible_name(format!("{verb}: {hint}"))
                        .clicked()
                    {
                        chosen = Some(value);
                    }
                }
                let edit =
                    TextEdit::singleline(&mut self.0).id_salt(hint).hint_text(hint).char_limit(longest);
                let edit = ui.add(edit.desired_width(f32::INFINITY)).accessible_name(hint);
                if edit.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                    chosen = verbs.first().map(|(_, value)| *value);
                }
            });
        });
        let chosen = chosen.filter(|_| !self.0.trim().is_empty())?;
        Some((chosen, std::mem::take(&mut self.0).trim().to_owned()))
    }

    /// The same with one button.
    pub(super) fn show(&mut self, ui: &mut Ui, hint: &str, longest: usize, verb: &str) -> Option<String> {
        self.choice(ui, hint, longest, &[(verb, ())]).map(|((), text)| text)
    }
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(2.0);
    ui.colored_label(theme::GOLD, text);
}

/// A text, and one button at the end of its row. Returns whether that was clicked.
pub(super) fn entry(ui: &mut Ui, text: &str, verb: &str) -> bool {
    let mut clicked = false;
    ui.horizontal(|ui| {
        name_and_tail(ui, text, |ui| {
            clicked = ui.button(verb).accessible_name(format!("{verb} {text}")).clicked()
        });
    });
    clicked
}

/// A name, a note, a button that starts a tell, and a menu that `more` fills. The player's own row has no buttons.
pub(super) fn person(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    person: &Person,
    note: &str,
    more: impl FnOnce(&mut Ui, &mut Hud<'_>),
) {
    let name = RichText::new(&person.name).color(if person.online { theme::GOOD } else { theme::FAINT });
    ui.horizontal(|ui| {
        name_and_tail(ui, name, |ui| {
            if person.id != hud.session().player().id {
                menu(ui, &person.name, |ui| more(ui, hud));
                let tell = ui.add_enabled(person.online, Button::new("Tell"));
                if tell.accessible_name(format!("Tell {}", person.name)).clicked() {
                    hud.start_tell(&person.name);
                }
            }
            ui.weak(note);
        });
    });
}

/// The button that opens a row's menu.
pub(super) fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button("…", contents).response.accessible_name(format!("More for {name}"));
}

/// Shows a button that acts on the selection. It is enabled while another player is selected.
pub(super) fn selected_player_button(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    verb: &str,
    command: impl FnOnce(ObjectId) -> Command,
) {
    let session = hud.session();
    let other = session.selection().filter(|it| it.kind() == Kind::Player && it.id != session.player().id);
    let button =
        ui.add_enabled(other.is_some(), Button::new(verb)).on_disabled_hover_text("Select a player first");
    if let Some(other) = other
        && button.clicked()
    {
        hud.send(command(other.id));
    }
}
