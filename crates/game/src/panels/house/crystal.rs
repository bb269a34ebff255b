//! A house's price or maintenance, and the choice of what to pay it with.

use crate::hud::{Hud, slot};
use crate::widgets::{list, name_and_tail, with_commas};
use arwic_client::{Command, Dwelling, HouseCommand, HouseCost, Object};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Button, Grid, Ui};

#[derive(Default)]
pub(super) struct CrystalPage {
    /// The profile that `chosen` is for.
    dwelling: Option<Dwelling>,
    /// The payment, once the player has changed the suggested one.
    chosen: Option<Vec<ObjectId>>,
}

impl CrystalPage {
    /// Starts again from the suggested payment if the profile has changed, and returns whether it has.
    pub(super) fn follow(&mut self, hud: &Hud<'_>) -> bool {
        let profile = &hud.session().housing().profile;
        let has_changed = self.dwelling != *profile;
        if has_changed {
            *self = Self { dwelling: profile.clone(), chosen: None };
        }
        has_changed
    }

    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, dwelling: &Dwelling) {
        let choices = hud.session().house_payment_choices(dwelling);
        let mut payment =
            self.chosen.clone().unwrap_or_else(|| hud.session().suggested_house_payment(dwelling));
        payment.retain(|id| choices.iter().any(|item| item.id == *id));
        let chosen = Vec::from_iter(choices.iter().copied().filter(|item| payment.contains(&item.id)));
        let is_covered = |cost: &HouseCost| cost.covered_by_all(&chosen) >= cost.owed().into();
        terms(ui, dwelling);
        for cost in dwelling.payable() {
            let state = match cost.owed() {
                0 => "paid".into(),
                owed => {
                    format!("{} of {} chosen", with_commas(cost.covered_by_all(&chosen)), with_commas(owed))
                }
            };
            let colour = if is_covered(cost) { theme::GOOD } else { theme::BAD };
            ui.horizontal(|ui| name_and_tail(ui, amount(cost), |ui| _ = ui.colored_label(colour, state)));
        }
        if dwelling.payable().iter().all(|cost| cost.owed() == 0) && dwelling.owner.is_some() {
            return;
        }
        ui.separator();
        self.show_choices(ui, &choices, &payment);
        let (label, can_pay, command) = match dwelling.owner {
            Some(_) => ("Pay maintenance", !payment.is_empty(), HouseCommand::PayRent { payment }),
            None => ("Buy this house", dwelling.price.iter().all(is_covered), HouseCommand::Buy { payment }),
        };
        ui.horizontal(|ui| {
            if ui.add_enabled(can_pay, Button::new(label)).clicked() {
                hud.send(Command::House(command));
            }
            let lost: u64 = dwelling.payable().iter().map(|cost| cost.lost_change(&chosen)).sum();
            if lost > 0 {
                ui.colored_label(theme::BAD, format!("{} in change will be lost", with_commas(lost)));
            }
        });
    }

    fn show_choices(&mut self, ui: &mut Ui, choices: &[&Object], payment: &[ObjectId]) {
        if choices.is_empty() {
            ui.weak("You carry none of this.");
            return;
        }
        let mut check_box = |ui: &mut Ui, item: &Object| {
            let mut is_chosen = payment.contains(&item.id);
            if ui.checkbox(&mut is_chosen, slot::name_with_count(item)).changed() {
                let others = payment.iter().copied().filter(|id| *id != item.id);
                self.chosen = Some(others.chain(is_chosen.then_some(item.id)).collect());
            }
        };
        list(ui, "house payment", 320.0).show(ui, |ui| {
            Grid::new("house payment").show(ui, |ui| {
                for row in choices.chunks(2) {
                    for item in row {
                        check_box(ui, item);
                    }
                    ui.end_row();
                }
            });
        });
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
