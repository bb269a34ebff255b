//! The character list.

use super::creation::Creation;
use crate::online::Next;
use arwic_client::{Command, Session};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Button, Id, Key, Modal, RichText, ScrollArea, Ui};

#[derive(Default)]
pub(crate) struct Lobby {
    chosen: Option<ObjectId>,
    /// Whether the player is being asked to confirm a deletion.
    deleting: bool,
    creation: Option<Creation>,
    shown: bool,
}

impl Lobby {
    pub(crate) fn has_been_shown(&self) -> bool {
        self.shown
    }

    /// Leaves the form once its character is made, with that character chosen.
    pub(crate) fn succeeded(&mut self, command: &Command, session: &Session) {
        if let Command::CreateCharacter(character) = command {
            let made = session
                .characters()
                .iter()
                .find(|entry| entry.name.eq_ignore_ascii_case(character.name.trim()));
            (self.creation, self.chosen) = (None, made.map(|entry| entry.id));
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        busy: bool,
        commands: &mut Vec<Command>,
    ) -> Next {
        self.shown = true;
        if let Some(creation) = &mut self.creation {
            if creation.show(ui, session, busy, commands) != Next::Stay {
                self.creation = None;
            }
            return Next::Stay;
        }
        super::card(ui, "lobby", 380.0, |ui| {
            super::title(ui, session.server_name().unwrap_or("Characters"), 24.0);
            ui.vertical_centered(|ui| {
                ui.weak(format!("{} of {} characters", session.characters().len(), session.character_slots()))
            });
            let picked = ScrollArea::vertical().max_height(260.0).show(ui, |ui| self.list(ui, session)).inner;
            ui.add_space(6.0);
            ui.add_enabled_ui(!busy, |ui| self.character_buttons(ui, session, picked, commands));
            ui.horizontal(|ui| {
                let has_room = (session.characters().len() as u32) < session.character_slots();
                if ui.add_enabled(has_room, Button::new("New character")).clicked() {
                    self.creation = Some(Creation::default());
                }
                [("Leave this server", Next::StartScreen), ("Quit", Next::Quit)]
                    .into_iter()
                    .fold(Next::Stay, |next, (name, way)| if ui.button(name).clicked() { way } else { next })
            })
            .inner
        })
    }

    /// Tells whether a character was double-clicked.
    fn list(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let characters = session.characters();
        if characters.iter().all(|entry| Some(entry.id) != self.chosen) {
            self.chosen = characters.first().map(|entry| entry.id);
        }
        let mut picked = false;
        for entry in characters {
            let name = match entry.seconds_deleted {
                0 => RichText::new(&entry.name).size(16.0),
                _ => RichText::new(format!("{} (deleted)", entry.name)).size(16.0).weak(),
            };
            let row = ui.add_sized(
                [ui.available_width(), 28.0],
                Button::new(name).selected(self.chosen == Some(entry.id)),
            );
            if row.clicked() {
                self.chosen = Some(entry.id);
            }
            picked |= row.double_clicked();
        }
        picked
    }

    fn character_buttons(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        picked: bool,
        commands: &mut Vec<Command>,
    ) {
        let Some(entry) = session.characters().iter().find(|entry| Some(entry.id) == self.chosen) else {
            return;
        };
        let character = entry.id;
        ui.horizontal(|ui| {
            if entry.seconds_deleted != 0 {
                commands.extend(
                    ui.button("Restore").clicked().then_some(Command::RestoreCharacter { character }),
                );
                return;
            }
            let entered = ui.is_enabled()
                && !self.deleting
                && (picked || ui.input(|input| input.key_pressed(Key::Enter)));
            if ui.button(RichText::new("Enter the world").color(theme::GOLD)).clicked() || entered {
                commands.push(Command::EnterWorld { character });
            }
            self.deleting |= ui.button("Delete").clicked();
        });
        if self.deleting {
            let question = Modal::new(Id::unique("delete")).show(ui.ctx(), |ui| {
                ui.label(format!(
                    "Delete {}? A server lets you restore a character only for a while.",
                    entry.name
                ));
                ui.horizontal(|ui| (ui.button("Yes, delete").clicked(), ui.button("Keep").clicked())).inner
            });
            let (delete, keep) = question.inner;
            commands.extend(delete.then_some(Command::DeleteCharacter { character }));
            self.deleting = !(delete || keep || question.should_close());
        }
    }
}
