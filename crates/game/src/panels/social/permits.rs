//! Who may loot the player's corpse, and whose the player may loot. The server answers in the chat.

use super::rows::{self, Field, NAME_LENGTH};
use crate::hud::Hud;
use arwic_client::{Command, Consent, PlayerOption};
use egui::Ui;

#[derive(Default)]
pub(super) struct PermitsPage {
    looter: Field,
    giver: Field,
}

impl PermitsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        rows::heading(ui, "Your corpse");
        ui.weak("A permit lets a player loot it, for an hour.");
        let verbs = [("Permit", true), ("Revoke", false)];
        if let Some((allowed, name)) = self.looter.choice(ui, "Who may loot it", NAME_LENGTH, &verbs) {
            hud.send(Command::Permit { name, allowed });
        }
        rows::heading(ui, "Others' corpses");
        hud.option(ui, "Accept permits", PlayerOption::AcceptCorpsePermissions);
        if let Some(name) = self.giver.show(ui, "Whose permit", NAME_LENGTH, "Give up") {
            hud.send(Command::Consent(Consent::Remove(name)));
        }
        ui.horizontal(|ui| {
            hud.button(ui, "List my permits", Command::Consent(Consent::List));
            hud.button(ui, "Give up all", Command::Consent(Consent::Clear));
        });
    }
}
