//! Houses: the one whose crystal was used, the player's own, and those for sale.

mod crystal;
mod guests;

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::widgets::{counted, list, tabs};
use arwic_client::{Command, Destination, Event, HouseCommand};
use arwic_protocol::HouseType;
use egui::Ui;

pub(super) const TITLE: &str = "Housing";
const KINDS: [(HouseType, &str); 4] = [
    (HouseType::COTTAGE, "Cottages"),
    (HouseType::VILLA, "Villas"),
    (HouseType::MANSION, "Mansions"),
    (HouseType::APARTMENT, "Apartments"),
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    Crystal,
    #[default]
    Own,
    Guests,
    ForSale,
}

#[derive(Default)]
pub(super) struct HousePanel {
    tab: Tab,
    crystal: crystal::CrystalPage,
    guests: guests::GuestsPage,
    was_open: bool,
}

impl Panel for HousePanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Event(|event| matches!(event, Event::HouseProfile(_)));
        Some(Window { title: TITLE, position: [0.5, 0.12], opened_by })
    }

    fn while_closed(&mut self) {
        self.was_open = false;
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let housing = hud.session().housing();
        let has_opened = !std::mem::replace(&mut self.was_open, true);
        if has_opened {
            hud.send(Command::House(HouseCommand::Query { in_chat: false }));
        }
        if self.crystal.follow(hud) || has_opened {
            self.tab = if housing.profile.is_some() { Tab::Crystal } else { Tab::Own };
        }
        crate::widgets::set_width(ui, 330.0);
        let crystal = housing.profile.as_ref().map(|_| (Tab::Crystal, "Crystal"));
        let guests = housing.house.as_ref().map(|_| (Tab::Guests, "Guests"));
        let all = [crystal, Some((Tab::Own, "Your house")), guests, Some((Tab::ForSale, "For sale"))];
        tabs(ui, &mut self.tab, all.into_iter().flatten());
        match (self.tab, &housing.profile) {
            (Tab::Crystal, Some(dwelling)) => self.crystal.show(ui, hud, dwelling),
            (Tab::Guests, _) if guests.is_some() => self.guests.show(ui, hud),
            (Tab::ForSale, _) => for_sale(ui, hud),
            _ => own_house(ui, hud),
        }
    }
}

fn own_house(ui: &mut Ui, hud: &mut Hud<'_>) {
    let housing = hud.session().housing();
    if !housing.is_house_known {
        ui.weak("Asking the server…");
        return;
    }
    ui.label(housing.describe_house());
    ui.horizontal(|ui| {
        if housing.house.is_some() {
            hud.button(ui, "Recall home", Command::RecallTo(Destination::House));
        }
        hud.button(ui, "Recall to the mansion", Command::RecallTo(Destination::Mansion));
    });
    if housing.house.is_some() {
        ui.horizontal(|ui| {
            hud.button(ui, "Show hooks", Command::House(HouseCommand::SetHooksVisible { visible: true }));
            hud.button(ui, "Hide hooks", Command::House(HouseCommand::SetHooksVisible { visible: false }));
            hud.button(ui, "Abandon…", Command::AbandonHouse);
        });
    }
    ui.weak("To buy a house or pay its maintenance, use its covenant crystal.");
}

fn for_sale(ui: &mut Ui, hud: &mut Hud<'_>) {
    ui.horizontal(|ui| {
        for (kind, name) in KINDS {
            hud.button(ui, name, Command::House(HouseCommand::ListAvailable { kind, in_chat: false }));
        }
    });
    let Some(houses) = &hud.session().housing().for_sale else { return };
    let order = if houses.places.len() > 1 { ", the nearest first" } else { "" };
    ui.label(format!("{} for sale{order}", counted(houses.total, houses.kind)));
    list(ui, "houses for sale", 240.0).show(ui, |ui| {
        egui::Grid::new("places").min_col_width(100.0).show(ui, |ui| {
            for row in houses.places.chunks(3) {
                for place in row {
                    ui.weak(place);
                }
                ui.end_row();
            }
        });
    });
}
