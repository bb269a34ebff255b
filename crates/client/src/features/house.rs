//! The chat commands for a house: its guests, its storage and its hooks.

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::coordinates::map_coordinates;
use crate::features::chat::speech::checked_name;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{GameAction, HouseAccess, HouseType, WeenieError};
use arwic_wire::CellId;
use glam::DVec3;

/// Something to do with the player's house.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum HouseCommand {
    /// Opens it to everyone, or closes it.
    SetOpen { open: bool },
    /// Adds a guest, or removes one.
    Guest { name: String, allowed: bool },
    /// Empties the guest list.
    RemoveAllGuests,
    /// Shows the guest list in the chat.
    ListGuests,
    /// Lets a player use its storage, or no longer. With no name, every guest.
    Storage { name: Option<String>, allowed: bool },
    /// Lets the allegiance in, or no longer.
    AllegianceGuests { allowed: bool },
    /// Lets the allegiance use its storage, or no longer.
    AllegianceStorage { allowed: bool },
    /// Sends a player off the property. With no name, everyone.
    Boot { name: Option<String> },
    /// Shows or hides its empty hooks.
    SetHooksVisible { visible: bool },
    /// Shows in the chat where houses of a kind are for sale.
    ListAvailable { kind: HouseType },
}

const REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::ONLY_HOUSE_OWNER],
    facts: &[WeenieError::NEEDS_HOUSE],
    lines: &[
        "* not found",
        "* is not online.",
        "* is not on * property.",
        "* is already on your guest list.",
        "* is not on your guest list.",
        "* already has access to your *",
        "* doesn't have access to your house*",
        "You already have a* house.",
        "You have permanent access to your house*",
        "Your guest list has already reached *",
        "Your house is already closed *",
        NO_GUESTS,
        "Your house guests *",
        "The monarchy already has *",
        "The monarchy did not have *",
    ],
};
const ALLEGIANCE_REFUSALS: Refusals =
    Refusals { facts: &[WeenieError::NEEDS_HOUSE, WeenieError::NOT_IN_ALLEGIANCE], ..REFUSALS };
const NO_GUESTS: &str = "Your house guest list is empty.";
const MONARCHY_ANSWERS: &[&str] = &["You have granted your monarchy *", "You have revoked * your monarchy."];

/// The bits of [`HouseAccess::flags`].
const OPEN: u32 = 0x1;
const ALLEGIANCE_GUESTS: u32 = 0x2;
const ALLEGIANCE_STORAGE: u32 = 0x4;
/// The most places that a list of free houses shows.
const MAX_LISTED: usize = 400;

pub(crate) fn plan(command: HouseCommand) -> Plan {
    use HouseCommand as H;
    let ask = |action: GameAction, answers| Step::send(action).answered_by(answers).refused_by(&REFUSALS);
    Ok(vec![match command {
        H::SetOpen { open } => ask(GameAction::SetOpenHouse { open }, &["Your house is now *"]),
        H::Guest { name, allowed: true } => {
            ask(GameAction::AddGuest { name: checked_name(&name)? }, &["* added to your guest list."])
        }
        H::Guest { name, allowed: false } => {
            ask(GameAction::RemoveGuest { name: checked_name(&name)? }, &["* removed from your guest list."])
        }
        H::RemoveAllGuests => {
            ask(GameAction::RemoveAllGuests, &["You have removed all the guests *", NO_GUESTS])
        }
        H::ListGuests => {
            Step::send(GameAction::RequestGuestList).expect(Signal::GuestsListed).refused_by(&REFUSALS)
        }
        H::Storage { name: Some(name), allowed } => ask(
            GameAction::SetStoragePermission { name: checked_name(&name)?, allowed },
            &["You have granted * access to your home's storage*", "* no longer has access to your house *"],
        ),
        H::Storage { name: None, allowed: true } => {
            ask(GameAction::AddAllStoragePermission, &["You grant item storage *"])
        }
        H::Storage { name: None, allowed: false } => {
            ask(GameAction::RemoveAllStoragePermission, &["You remove item storage *"])
        }
        H::AllegianceGuests { allowed } => {
            ask(GameAction::SetAllegianceGuestPermission { allowed }, MONARCHY_ANSWERS)
                .refused_by(&ALLEGIANCE_REFUSALS)
        }
        H::AllegianceStorage { allowed } => {
            ask(GameAction::SetAllegianceStoragePermission { allowed }, MONARCHY_ANSWERS)
                .refused_by(&ALLEGIANCE_REFUSALS)
        }
        H::Boot { name: Some(name) } => {
            ask(GameAction::BootGuest { name: checked_name(&name)? }, &["Booted * house."])
        }
        H::Boot { name: None } => {
            ask(GameAction::BootEveryone, &["Booted * house.", "There is no one * property."])
        }
        H::SetHooksVisible { visible } => {
            ask(GameAction::SetHooksVisible { visible }, &["Your hooks are set *"])
        }
        H::ListAvailable { kind } => {
            Step::send(GameAction::ListAvailableHouses { kind }).expect(Signal::HousesListed)
        }
    }])
}

pub(crate) fn plan_abandon() -> Plan {
    Ok(vec![
        Step::send(GameAction::AbandonHouse).answered_by(&["You abandon your house!"]).refused_by(&REFUSALS),
    ])
}

pub(crate) fn on_access(cx: &mut Context<'_>, access: &HouseAccess) {
    let state = if access.flags & OPEN == 0 { "closed" } else { "open" };
    let mut guests = Vec::new();
    if access.flags & ALLEGIANCE_STORAGE != 0 {
        guests.push("your allegiance (with storage)".to_owned());
    } else if access.flags & ALLEGIANCE_GUESTS != 0 {
        guests.push("your allegiance".to_owned());
    }
    for (_, guest) in &access.guests.entries {
        guests.push(format!("{}{}", guest.name, if guest.may_use_storage { " (with storage)" } else { "" }));
    }
    let guests = if guests.is_empty() { "none".into() } else { guests.join(", ") };
    cx.note(ChatKind::System, &format!("Your house is {state} to the public. Guests: {guests}."));
    cx.signal(Signal::GuestsListed);
}

/// Apartments are indoors, and have no coordinates.
pub(crate) fn on_available(cx: &mut Context<'_>, kind: HouseType, cells: &[CellId], total: i32) {
    let mut text = format!("{}s for sale: {total}.", crate::names::title_case(&format!("{kind:?}")));
    for cell in cells.iter().filter(|cell| !cell.is_indoors()).take(MAX_LISTED) {
        // Outdoor cells are 24 m a side, and are numbered from 1, eight to a column.
        let index = f64::from((cell.0 & 0xFFFF).saturating_sub(1));
        let middle = DVec3::new((index / 8.0).floor() + 0.5, index % 8.0 + 0.5, 0.0) * 24.0;
        text += &format!("\n{}", map_coordinates(cell.landblock().origin() + middle));
    }
    cx.note(ChatKind::System, &text);
    cx.signal(Signal::HousesListed);
}
