//! The friends list, and how the player appears to others.

use super::rows::{self, Field, NAME_LENGTH};
use crate::hud::Hud;
use arwic_client::{Command, PlayerOption};
use egui::Ui;

/// The most characters of an away message.
const MESSAGE_LENGTH: usize = 192;

#[derive(Default)]
pub(super) struct FriendsPage {
    name: Field,
    away_message: Field,
}

impl FriendsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        if let Some(name) = self.name.show(ui, "A friend's name", NAME_LENGTH, "Add") {
            hud.send(Command::AddFriend { name });
        }
        let mut friends = Vec::from_iter(&hud.session().social().friends);
        friends.sort_by(|one, other| (!one.online, &one.name).cmp(&(!other.online, &other.name)));
        for friend in friends {
            rows::person(ui, hud, friend, if friend.online { "" } else { "offline" }, |ui, hud| {
                hud.button(ui, "Remove", Command::RemoveFriend { friend: friend.id });
                ui.separator();
                hud.button(ui, "Remove all friends", Command::RemoveAllFriends);
            });
        }
        rows::heading(ui, "Yourself");
        ui.horizontal(|ui| {
            let mut away = hud.session().player().is_away();
            if ui.checkbox(&mut away, "Away").on_hover_text("Whoever sends you a tell is told so").changed() {
                hud.send(Command::SetAway { away });
            }
            hud.option(ui, "Appear offline", PlayerOption::AppearOffline);
        });
        if let Some(text) = self.away_message.show(ui, "Your away message", MESSAGE_LENGTH, "Set") {
            hud.send(Command::SetAwayMessage { text });
        }
    }
}
