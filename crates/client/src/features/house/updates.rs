//! The server's messages about houses.

use super::types::{Dwelling, GuestList, HousesForSale, Housing, OwnHouse, costs, kind_name};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::coordinates::map_coordinates;
use crate::event::Event;
use crate::names::title_case;
use crate::requests::Signal;
use arwic_protocol::{HouseAccess, HouseData, HousePayment, HouseProfile, HouseType};
use arwic_wire::{CellId, ObjectId};
use glam::DVec3;

/// The most places that a list of free houses keeps.
const MAX_LISTED: usize = 400;

impl Housing {
    pub(crate) fn on_profile(&mut self, cx: &mut Context<'_>, crystal: ObjectId, profile: &HouseProfile) {
        let dwelling = Dwelling::new(crystal, profile);
        self.profile = Some(dwelling.clone());
        cx.out.emit(Event::HouseProfile(dwelling.into()));
        cx.signal(Signal::HouseProfile(crystal));
    }

    pub(crate) fn on_removed(&mut self, id: ObjectId) {
        self.profile.take_if(|profile| profile.crystal == id);
    }

    /// A player with no house is sent a status in place of the data.
    pub(crate) fn on_own_house(&mut self, cx: &mut Context<'_>, data: Option<&HouseData>) {
        self.house = data.map(OwnHouse::new);
        self.is_house_known = true;
        if self.house.is_none() {
            self.access = None;
            self.access_changes += 1;
        }
        if cx.pending.expects(Signal::OwnHouse { in_chat: true }) {
            cx.note(ChatKind::System, &self.describe_house());
        }
        self.report_house(cx);
        cx.signal(Signal::OwnHouse { in_chat: true });
        cx.signal(Signal::OwnHouse { in_chat: false });
    }

    pub(crate) fn on_rent_time(&mut self, cx: &mut Context<'_>, start: u32) {
        let Some(house) = &mut self.house else { return };
        house.start_period(start);
        for cost in &mut house.rent {
            cost.paid = 0;
        }
        self.report_house(cx);
    }

    pub(crate) fn on_rent_payment(&mut self, cx: &mut Context<'_>, rent: &[HousePayment]) {
        let Some(house) = &mut self.house else { return };
        house.rent = costs(rent);
        self.report_house(cx);
    }

    fn report_house(&self, cx: &mut Context<'_>) {
        cx.out.emit(Event::House { house: self.house.clone().map(Box::new) });
    }

    /// The player's own house, in a sentence or two.
    pub fn describe_house(&self) -> String {
        match &self.house {
            Some(house) => house.to_string(),
            None if self.is_house_known => "You have no house.".into(),
            None => "The server has not been asked about your house: /house info asks.".into(),
        }
    }

    pub(crate) fn on_access(&mut self, cx: &mut Context<'_>, access: &HouseAccess) {
        let list = GuestList::from(access);
        if cx.pending.expects(Signal::GuestsListed { in_chat: true }) {
            cx.note(ChatKind::System, &list.to_string());
        }
        self.access = Some(list.clone());
        cx.out.emit(Event::HouseGuests(list));
        cx.signal(Signal::GuestsListed { in_chat: true });
        cx.signal(Signal::GuestsListed { in_chat: false });
    }

    /// Apartments are indoors, and have no coordinates.
    pub(crate) fn on_available(
        &mut self,
        cx: &mut Context<'_>,
        kind: HouseType,
        cells: &[CellId],
        total: i32,
    ) {
        let outdoors =
            cells.iter().filter(|_| kind != HouseType::APARTMENT).filter(|cell| !cell.is_indoors());
        let mut points = Vec::from_iter(outdoors.map(|cell| middle_of(*cell)));
        if let Some(here) = cx.movement.position(cx.view()) {
            points.sort_by_cached_key(|point| point.distance(here.global()) as u32);
        }
        let places = points.into_iter().take(MAX_LISTED).map(map_coordinates).collect();
        let list = HousesForSale { kind: kind_name(kind), total: total.try_into().unwrap_or(0), places };
        if cx.pending.expects(Signal::HousesListed { in_chat: true }) {
            let heading = format!("{}s for sale: {}.", title_case(&list.kind.to_uppercase()), list.total);
            cx.note(ChatKind::System, &[&[heading], &list.places[..]].concat().join("\n"));
        }
        self.for_sale = Some(list.clone());
        cx.out.emit(Event::HousesForSale(list));
        cx.signal(Signal::HousesListed { in_chat: true });
        cx.signal(Signal::HousesListed { in_chat: false });
    }
}

/// Outdoor cells are 24 m a side, and are numbered from 1, eight to a column.
fn middle_of(cell: CellId) -> DVec3 {
    let index = f64::from(cell.index().saturating_sub(1));
    cell.landblock().origin() + DVec3::new((index / 8.0).floor() + 0.5, index % 8.0 + 0.5, 0.0) * 24.0
}
