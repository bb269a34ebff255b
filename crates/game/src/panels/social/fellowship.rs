//! Founding and running a fellowship.

use super::rows::{self, Field};
use crate::hud::{Hud, fellow_bars};
use arwic_client::{Command, Fellow, Fellowship, PlayerOption};
use arwic_ui::theme;
use egui::{Align, Checkbox, Layout, Ui};

/// The most characters of a fellowship's name.
const NAME_LENGTH: usize = 40;

#[derive(Default)]
pub(super) struct FellowshipPage {
    name: Field,
}

impl FellowshipPage {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        match &hud.session().social().fellowship {
            Some(fellowship) => members(ui, hud, fellowship),
            None => self.founding(ui, hud),
        }
    }

    fn founding(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        if let Some(name) = self.name.show(ui, "The fellowship's name", NAME_LENGTH, "Found") {
            let share_experience = hud.session().player().option(PlayerOption::ShareExperience);
            hud.send(Command::CreateFellowship { name, share_experience });
        }
        hud.option(ui, "Share experience", PlayerOption::ShareExperience);
        hud.option(ui, "Share loot", PlayerOption::ShareLoot);
        rows::heading(ui, "To join another's");
        hud.option(ui, "Ignore invitations", PlayerOption::IgnoreFellowshipRequests);
        hud.option(ui, "Accept invitations unasked", PlayerOption::AcceptFellowshipRequests);
    }
}

fn members(ui: &mut Ui, hud: &mut Hud<'_>, fellowship: &Fellowship) {
    let is_leader = fellowship.leader == hud.session().player().id;
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::GOLD, &fellowship.name);
        ui.weak(if fellowship.share_experience { "shares experience" } else { "shares no experience" });
    });
    ui.horizontal_wrapped(|ui| {
        if is_leader || fellowship.open {
            rows::selected_player_button(ui, hud, "Recruit", |player| Command::Recruit { player });
        }
        hud.button(ui, "Leave", Command::LeaveFellowship { disband: false });
        if is_leader {
            hud.button(ui, "Disband", Command::LeaveFellowship { disband: true });
        }
        let mut open = fellowship.open;
        if ui.add_enabled(is_leader, Checkbox::new(&mut open, "All may recruit")).changed() {
            hud.send(Command::OpenFellowship { open });
        }
    });
    for fellow in fellow_bars::in_order(fellowship) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_other = fellow.id != hud.session().player().id;
                ui.add_enabled_ui(is_other, |ui| {
                    rows::menu(ui, &fellow.name, |ui| menu(ui, hud, fellow, is_leader))
                });
                let role = if fellow.id == fellowship.leader { ", leader" } else { "" };
                let text = format!("{}, level {}{role}", fellow.name, fellow.level);
                let width = ui.available_width();
                fellow_bars::show(ui, hud, fellow, &text, width);
            });
        });
    }
}

fn menu(ui: &mut Ui, hud: &mut Hud<'_>, fellow: &Fellow, is_leader: bool) {
    if ui.button("Tell").clicked() {
        hud.start_tell(&fellow.name);
    }
    if is_leader {
        hud.button(ui, "Make leader", Command::PassLead { player: fellow.id });
        hud.button(ui, "Dismiss", Command::Dismiss { player: fellow.id });
    }
}
