//! The character list.

use super::looks::CharacterCreation;
use crate::canvas::Canvas;
use crate::input::is_double_clicked;
use crate::screens::card::{card, title};
use crate::screens::navigation::Next;
use arwic_client::{Command, Session};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Button, Id, Key, Modal, RichText, ScrollArea, Ui};

#[derive(Default)]
pub(super) struct CharacterSelect {
    selected: Option<ObjectId>,
    /// Whether the player is being asked to confirm a deletion.
    confirming_delete: bool,
    creation: Option<CharacterCreation>,
    has_been_shown: bool,
}

impl CharacterSelect {
    pub(super) fn has_been_shown(&self) -> bool {
        self.has_been_shown
    }

    pub(super) fn is_creating(&self) -> bool {
        self.creation.is_some()
    }

    /// Takes a command that has succeeded. If it created a character, this closes the form and selects that character.
    pub(super) fn on_success(&mut self, command: &Command, session: &Session) {
        if let Command::CreateCharacter(character) = command {
            let made = session.characters().iter().find(|entry| {
                entry.seconds_deleted == 0 && arwic_client::same_name(&entry.name, &character.name)
            });
            self.creation = None;
            self.selected = made.map(|entry| entry.id);
        }
    }

    /// While a command is pending, `is_busy` disables the buttons that would give another.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        canvas: &mut Canvas,
        is_busy: bool,
        commands: &mut Vec<Command>,
    ) -> Next {
        self.has_been_shown = true;
        if let Some(creation) = &mut self.creation {
            if creation.show(ui, session, canvas, is_busy, commands) {
                self.creation = None;
            }
            return Next::Stay;
        }
        card(ui, "character select", 380.0, |ui| {
            title(ui, session.server_name().unwrap_or("Characters"), 24.0);
            ui.vertical_centered(|ui| {
                ui.weak(format!("{} of {} characters", session.characters().len(), session.character_slots()))
            });
            let double_clicked =
                ScrollArea::vertical().max_height(260.0).show(ui, |ui| self.list(ui, session)).inner;
            ui.add_space(6.0);
            ui.add_enabled_ui(!is_busy, |ui| self.character_buttons(ui, session, double_clicked, commands));
            ui.horizontal(|ui| {
                let has_room = (session.characters().len() as u32) < session.character_slots();
                if ui.add_enabled(has_room, Button::new("New character")).clicked() {
                    self.creation = Some(CharacterCreation::default());
                }
                let mut next = Next::Stay;
                if ui.button("Leave this server").clicked() {
                    next = Next::StartScreen;
                }
                if ui.button("Quit").clicked() {
                    next = Next::Quit;
                }
                next
            })
            .inner
        })
    }

    /// Shows a row for each character. Returns whether one was double-clicked.
    fn list(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let characters = session.characters();
        if characters.iter().all(|entry| Some(entry.id) != self.selected) {
            self.selected =
                characters.iter().min_by_key(|entry| entry.seconds_deleted != 0).map(|entry| entry.id);
        }
        let mut double_clicked = false;
        for entry in characters {
            let name = match entry.seconds_deleted {
                0 => RichText::new(&entry.name).size(16.0),
                _ => RichText::new(format!("{} (deleted)", entry.name)).size(16.0).weak(),
            };
            let row = ui.add_sized(
                [ui.available_width(), 28.0],
                Button::new(name).selected(self.selected == Some(entry.id)),
            );
            if row.clicked() {
                self.selected = Some(entry.id);
            }
            double_clicked |= is_double_clicked(&row);
        }
        double_clicked
    }

    fn character_buttons(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        double_clicked: bool,
        commands: &mut Vec<Command>,
    ) {
        let Some(entry) = session.characters().iter().find(|entry| Some(entry.id) == self.selected) else {
            return;
        };
        let character = entry.id;
        ui.horizontal(|ui| {
            if entry.seconds_deleted != 0 {
                if ui.button("Restore").clicked() {
                    commands.push(Command::RestoreCharacter { character });
                }
                return;
            }
            let entered = ui.is_enabled()
                && !self.confirming_delete
                && (double_clicked || ui.input(|input| input.key_pressed(Key::Enter)));
            if ui.button(RichText::new("Enter the world").color(theme::GOLD)).clicked() || entered {
                commands.push(Command::EnterWorld { character });
            }
            self.confirming_delete |= ui.button("Delete").clicked();
        });
        if self.confirming_delete {
            let question = Modal::new(Id::unique("delete")).show(ui.ctx(), |ui| {
                ui.label(format!(
                    "Delete {}? A server lets you restore a character only for a while.",
                    entry.name
                ));
                ui.horizontal(|ui| (ui.button("Yes, delete").clicked(), ui.button("Keep").clicked())).inner
            });
            let (delete, keep) = question.inner;
            if delete {
                commands.push(Command::DeleteCharacter { character });
            }
            self.confirming_delete = !(delete || keep || question.should_close());
        }
    }
}
