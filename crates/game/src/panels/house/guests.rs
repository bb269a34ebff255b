//! Who may enter the player's house, and use its storage.

use crate::hud::Hud;
use crate::widgets::{list, name_and_tail};
use arwic_client::{Command, HouseCommand, HouseGuest};
use egui::{Button, Key, Modifiers, TextEdit, Ui};

#[derive(Default)]
pub(super) struct GuestsPage {
    name: String,
    /// The session's count of changes when the list was last asked for.
    asked_at: Option<u32>,
}

impl GuestsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        use HouseCommand as H;
        let housing = hud.session().housing();
        if self.asked_at.replace(housing.access_changes) != Some(housing.access_changes) {
            hud.send(Command::House(H::ListGuests { in_chat: false }));
        }
        let Some(access) = &housing.access else { return };
        ui.horizontal(|ui| {
            switch(ui, hud, "Open to all", access.open, |open| H::SetOpen { open });
            switch(ui, hud, "Allegiance", access.allegiance, |allowed| H::AllegianceGuests { allowed });
            switch(ui, hud, "with storage", access.allegiance_storage, |allowed| H::AllegianceStorage {
                allowed,
            });
        });
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name).hint_text("A guest's name");
            let field = ui.add(field.char_limit(40).desired_width(150.0)).accessible_name("A guest's name");
            let is_entered =
                field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            let has_name = !self.name.trim().is_empty();
            if ui.add_enabled(has_name, Button::new("Add guest")).clicked() || has_name && is_entered {
                hud.send(Command::House(H::Guest { name: std::mem::take(&mut self.name), allowed: true }));
            }
            ui.menu_button("Everyone…", |ui| {
                hud.button(
                    ui,
                    "Give all guests storage",
                    Command::House(H::Storage { name: None, allowed: true }),
                );
                hud.button(
                    ui,
                    "Take storage from all",
                    Command::House(H::Storage { name: None, allowed: false }),
                );
                hud.button(ui, "Boot all visitors", Command::House(H::Boot { name: None }));
                hud.button(ui, "Remove all guests", Command::House(H::RemoveAllGuests));
            });
        });
        list(ui, "guests", 240.0).show(ui, |ui| {
            if access.guests.is_empty() {
                ui.weak("You have no guests.");
            }
            for guest in &access.guests {
                ui.horizontal(|ui| name_and_tail(ui, &guest.name, |ui| buttons(ui, hud, guest)));
            }
        });
    }
}

fn buttons(ui: &mut Ui, hud: &mut Hud<'_>, guest: &HouseGuest) {
    let name = || guest.name.clone();
    hud.button(ui, "Remove", Command::House(HouseCommand::Guest { name: name(), allowed: false }));
    hud.button(ui, "Boot", Command::House(HouseCommand::Boot { name: Some(name()) }));
    switch(ui, hud, "Storage", guest.storage, |allowed| HouseCommand::Storage {
        name: Some(name()),
        allowed,
    });
}

/// A check box that shows the server's state, and asks for the other when it is clicked.
fn switch(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    label: &str,
    mut is_on: bool,
    set: impl FnOnce(bool) -> HouseCommand,
) {
    if ui.checkbox(&mut is_on, label).changed() {
        hud.send(Command::House(set(is_on)));
    }
}
