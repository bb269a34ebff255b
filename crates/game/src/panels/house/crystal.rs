//! A house's price or maintenance, and the choice of what to pay it with.

use crate::hud::{Hud, slot};
use crate::widgets::{list, name_and_tail, with_commas};
use arwic_client::{Command, Dwelling, HouseCommand, HouseCost};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Button, Ui};

#[derive(Default)]
pub(super) struct CrystalPage {
    /// The profile that `chosen` is for.
    dwelling: Option<Dwelling>,
    chosen: Vec<ObjectId>,
}

impl CrystalPage {
    /// Starts again from the suggested payment if the profile has changed, and returns whether it has.
    pub(super) fn follow(&mut self, hud: &Hud<'_>) -> bool {
        let session = hud.session();
        let profile = &session.housing().profile;
        let has_changed = self.dwelling != *profile;
        if has_changed {
            self.dwelling.clone_from(profile);
            self.chosen = profile.iter().flat_map(|it| session.suggested_house_payment(it)).collect();
        }
        has_changed
    }

    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, dwelling: &Dwelling) {
        let choices = hud.session().house_payment_choices(dwelling);
        self.chosen.retain(|id| choices.iter().any(|item| item.id == *id));
        let chosen = Vec::from_iter(choices.iter().filter(|item| self.chosen.contains(&item.id)));
        let offered = |cost: &HouseCost| chosen.iter().map(|item| cost.covered_by(item)).sum::<u64>();
        let is_covered = |cost: &HouseCost| offered(cost) >= cost.owed().into();
        list(ui, "house payment", 200.0).show(ui, |ui| {
            terms(ui, dwelling);
            for cost in dwelling.payable() {
                let state = match cost.owed() {
                    0 => "paid".into(),
                    owed => format!("{} of {} chosen", with_commas(offered(cost)), with_commas(owed)),
                };
                let colour = if is_covered(cost) { theme::GOOD } else { theme::BAD };
                ui.horizontal(|ui| name_and_tail(ui, amount(cost), |ui| _ = ui.colored_label(colour, state)));
            }
            if !choices.is_empty() {
                ui.separator();
                ui.weak("Pay with these. A trade note gets no change.");
            }
            for item in &choices {
                let mut is_chosen = self.chosen.contains(&item.id);
                if ui.checkbox(&mut is_chosen, slot::name_with_count(item)).changed() {
                    self.chosen.retain(|id| *id != item.id);
                    self.chosen.extend(is_chosen.then_some(item.id));
                }
            }
        });
        let payment = self.chosen.clone();
        let (label, can_pay, command) = match dwelling.owner {
            Some(_) => ("Pay maintenance", !payment.is_empty(), HouseCommand::PayRent { payment }),
            None => ("Buy this house", dwelling.price.iter().all(is_covered), HouseCommand::Buy { payment }),
        };
        if ui.add_enabled(can_pay, Button::new(label)).clicked() {
            hud.send(Command::House(command));
        }
    }
}

fn amount(cost: &HouseCost) -> String {
    format!("{} {}", with_commas(cost.amount), cost.name)
}

fn terms(ui: &mut Ui, dwelling: &Dwelling) {
    let kind = dwelling.kind;
    if let Some(owner) = &dwelling.owner {
        ui.colored_label(theme::GOLD, format!("{owner}'s {kind}"));
        ui.weak(if dwelling.rent.is_empty() {
            "It needs no maintenance."
        } else {
            "Maintenance for this period"
        });
        return;
    }
    ui.colored_label(theme::GOLD, format!("This {kind} is for sale"));
    let needs = [
        dwelling.min_level.map(|level| format!("level {level}")),
        dwelling.min_rank.map(|rank| format!("allegiance rank {rank}")),
        dwelling.needs_monarch.then(|| "to be a monarch".into()),
    ];
    let lines = [
        ("A buyer needs", Vec::from_iter(needs.into_iter().flatten())),
        ("Maintenance will be", dwelling.rent.iter().map(amount).collect()),
    ];
    for (start, parts) in lines.into_iter().filter(|(_, parts)| !parts.is_empty()) {
        ui.weak(format!("{start} {}.", parts.join(", ")));
    }
}
