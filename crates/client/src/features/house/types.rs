//! What the server has said about houses, as panels and bots read it.

use crate::coordinates::map_coordinates;
use arwic_protocol::{HouseAccess, HouseData, HousePayment, HouseProfile, HouseType};
use arwic_wire::{CellId, ObjectId};
use serde::Serialize;
use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

/// The bits of [`HouseAccess::flags`].
const OPEN: u32 = 0x1;
const ALLEGIANCE_GUESTS: u32 = 0x2;
const ALLEGIANCE_STORAGE: u32 = 0x4;
/// The bit of [`HouseProfile::flags`] for a house that only a monarch can buy.
const NEEDS_MONARCH: u32 = 0x2;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// All that is known of houses. A server tells each part only when it is asked.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Housing {
    /// The house whose covenant crystal was used last, while that is in sight.
    pub profile: Option<Dwelling>,
    /// The player's own house.
    pub house: Option<OwnHouse>,
    /// Whether the server has said if the player has one.
    pub is_house_known: bool,
    /// Who may enter it.
    pub access: Option<GuestList>,
    /// The houses that were listed last.
    pub for_sale: Option<HousesForSale>,
    /// Rises whenever `access` may have gone out of date.
    #[serde(skip)]
    pub access_changes: u32,
}

/// A house as its covenant crystal describes it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dwelling {
    /// The crystal.
    pub crystal: ObjectId,
    /// "cottage", "villa", "mansion" or "apartment".
    pub kind: &'static str,
    /// Its owner's name.
    pub owner: Option<String>,
    /// The least level of a buyer.
    pub min_level: Option<u32>,
    /// The least allegiance rank of a buyer.
    pub min_rank: Option<u32>,
    /// Whether only a monarch can buy it.
    pub needs_monarch: bool,
    /// What it costs.
    pub price: Vec<HouseCost>,
    /// The maintenance for this period. It is empty for a house that is free of it.
    pub rent: Vec<HouseCost>,
}

/// One kind of item that is owed for a house.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HouseCost {
    /// Its weenie class.
    pub class: u32,
    /// Its name, in the plural unless `amount` is 1.
    pub name: String,
    /// How many in all.
    pub amount: u32,
    /// How many of them have been paid.
    pub paid: u32,
}

/// The player's own house.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OwnHouse {
    /// As [`Dwelling::kind`].
    pub kind: &'static str,
    /// The cell that it is in.
    pub cell: CellId,
    /// Its map coordinates. An apartment has none.
    pub coordinates: Option<String>,
    /// When this maintenance period ends, as `2026-01-31 17:45 UTC`.
    pub rent_due: String,
    /// As [`Dwelling::rent`].
    pub rent: Vec<HouseCost>,
}

/// Who may enter the player's house.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuestList {
    /// Whether everyone may.
    pub open: bool,
    /// Whether the allegiance may.
    pub allegiance: bool,
    /// Whether the allegiance may use its storage.
    pub allegiance_storage: bool,
    /// The guests.
    pub guests: Vec<HouseGuest>,
}

/// Someone on the guest list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HouseGuest {
    /// Their name.
    pub name: String,
    /// Whether they may use the storage.
    pub storage: bool,
}

/// The free houses of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HousesForSale {
    /// As [`Dwelling::kind`].
    pub kind: &'static str,
    /// How many there are.
    pub total: u32,
    /// The map coordinates of those that are outdoors, the nearest first.
    pub places: Vec<String>,
}

pub(super) fn kind_name(kind: HouseType) -> &'static str {
    match kind {
        HouseType::COTTAGE => "cottage",
        HouseType::VILLA => "villa",
        HouseType::MANSION => "mansion",
        HouseType::APARTMENT => "apartment",
        _ => "house",
    }
}

pub(super) fn costs(payments: &[HousePayment]) -> Vec<HouseCost> {
    let cost = |payment: &HousePayment| HouseCost {
        class: payment.weenie_class,
        name: if payment.amount == 1 { payment.name.clone() } else { payment.plural_name.clone() },
        amount: payment.amount.try_into().unwrap_or(0),
        paid: payment.paid.try_into().unwrap_or(0),
    };
    payments.iter().map(cost).collect()
}

impl HouseCost {
    /// How many are still to be paid.
    pub fn owed(&self) -> u32 {
        self.amount.saturating_sub(self.paid)
    }
}

impl Dwelling {
    pub(super) fn new(crystal: ObjectId, profile: &HouseProfile) -> Self {
        let limit = |limit: i32| u32::try_from(limit).ok().filter(|limit| *limit > 0);
        Self {
            crystal,
            kind: kind_name(profile.kind),
            owner: (profile.owner != ObjectId(0)).then(|| profile.owner_name.clone()),
            min_level: limit(profile.min_level),
            min_rank: limit(profile.min_rank),
            needs_monarch: profile.flags & NEEDS_MONARCH != 0,
            price: costs(&profile.price),
            rent: if profile.maintenance_free { Vec::new() } else { costs(&profile.rent) },
        }
    }

    /// What a payment here goes towards: the price, or the rent once the house has an owner.
    pub fn payable(&self) -> &[HouseCost] {
        if self.owner.is_some() { &self.rent } else { &self.price }
    }
}

impl OwnHouse {
    pub(super) fn new(data: &HouseData) -> Self {
        let cell = data.position.cell;
        let has_coordinates = data.kind != HouseType::APARTMENT;
        let mut house = Self {
            kind: kind_name(data.kind),
            cell,
            coordinates: has_coordinates.then(|| map_coordinates(data.position.global())),
            rent_due: String::new(),
            rent: if data.maintenance_free { Vec::new() } else { costs(&data.rent) },
        };
        house.start_period(data.rent_time);
        house
    }

    /// The server gives the start of a period, in Unix time. The client is to know how long one lasts.
    pub(super) fn start_period(&mut self, start: u32) {
        let days = if self.kind == kind_name(HouseType::APARTMENT) { 90 } else { 30 };
        let end = UNIX_EPOCH + Duration::from_secs(u64::from(start) + days * SECONDS_A_DAY);
        let end = humantime::format_rfc3339_seconds(end).to_string();
        self.rent_due = format!("{} {} UTC", &end[..10], &end[11..16]);
    }
}

impl fmt::Display for OwnHouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.coordinates {
            Some(coordinates) => write!(f, "Your {} is at {coordinates}. ", self.kind)?,
            None => write!(f, "Your {} is in cell {}. ", self.kind, self.cell)?,
        }
        let owed = self.rent.iter().filter(|cost| cost.owed() > 0);
        let owed = Vec::from_iter(owed.map(|cost| format!("{} {}", cost.owed(), cost.name)));
        if self.rent.is_empty() {
            write!(f, "It needs no maintenance.")
        } else if owed.is_empty() {
            write!(f, "Its maintenance is paid until {}.", self.rent_due)
        } else {
            write!(f, "Maintenance of {} is due by {}.", owed.join(", "), self.rent_due)
        }
    }
}

impl From<&HouseAccess> for GuestList {
    fn from(access: &HouseAccess) -> Self {
        let guests = access.guests.entries.iter();
        Self {
            open: access.flags & OPEN != 0,
            // ACE sets only the storage's bit for an allegiance that has both.
            allegiance: access.flags & (ALLEGIANCE_GUESTS | ALLEGIANCE_STORAGE) != 0,
            allegiance_storage: access.flags & ALLEGIANCE_STORAGE != 0,
            guests: guests
                .map(|(_, guest)| HouseGuest { name: guest.name.clone(), storage: guest.may_use_storage })
                .collect(),
        }
    }
}

impl fmt::Display for GuestList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let allegiance = self.allegiance.then_some(("your allegiance", self.allegiance_storage));
        let guests = allegiance.into_iter().chain(self.guests.iter().map(|it| (&*it.name, it.storage)));
        let guests = Vec::from_iter(
            guests.map(|(name, storage)| format!("{name}{}", if storage { " (with storage)" } else { "" })),
        );
        let guests = if guests.is_empty() { "none".into() } else { guests.join(", ") };
        write!(
            f,
            "Your house is {} to the public. Guests: {guests}.",
            if self.open { "open" } else { "closed" }
        )
    }
}
