//! The contracts that are held: what each asks, and how far it has come.

use crate::hud::Hud;
use crate::widgets::{clock, name_and_tail};
use arwic_client::{Command, Contract, ContractStage};
use arwic_ui::theme;
use egui::{RichText, Ui};

pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    let mut contracts = hud.session().contracts();
    contracts.sort_by_key(|contract| contract.stage != ContractStage::InProgress);
    if contracts.is_empty() {
        ui.weak("You hold no contract. Some people have work for you, if you talk to them.");
    }
    for (index, contract) in contracts.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        ui.push_id(contract.id, |ui| entry(ui, hud, contract));
    }
}

fn entry(ui: &mut Ui, hud: &mut Hud<'_>, contract: &Contract) {
    ui.horizontal(|ui| {
        name_and_tail(ui, RichText::new(&contract.name).color(theme::GOLD), |ui| {
            let menu = ui.menu_button("…", |ui| {
                hud.button(ui, "Abandon", Command::AbandonContract { contract: contract.id })
            });
            menu.response.accessible_name(format!("More for {}", contract.name));
            ui.colored_label(
                if contract.stage == ContractStage::Done { theme::GOOD } else { theme::TEXT },
                &contract.status,
            );
        });
    });
    if contract.stage != ContractStage::Done && !contract.description.is_empty() {
        ui.label(&contract.description);
    }
    let session = hud.session();
    let mut notes = Vec::new();
    if !contract.contact.is_empty() {
        let place = contract.contact_position.map(|it| format!(", at {}", session.coordinates(&it)));
        notes.push(format!("Contact: {}{}.", contract.contact, place.unwrap_or_default()));
    }
    notes.extend(contract.area.map(|area| format!("Area: {}.", session.coordinates(&area))));
    notes.extend(contract.seconds_left.map(|left| format!("Time left: {}.", clock(left))));
    notes.extend(contract.repeats_in.map(|left| format!("Repeats in {}.", clock(left))));
    if !notes.is_empty() {
        ui.weak(notes.join(" "));
    }
}
