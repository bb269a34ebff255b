//! What a player can ask about houses, and the running of one's own: its guests, its storage and its hooks.

use super::payment;
use super::types::Housing;
use crate::features::chat::speech::checked_name;
use crate::features::ping::Pings;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{GameAction, HouseType, WeenieError};
use arwic_wire::ObjectId;

/// Something to do with a house. What is asked for comes as an event, and with `in_chat` as a line of chat too.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum HouseCommand {
    /// Buys the house whose crystal was used last. With no items named, it pays with those that are suggested.
    Buy { payment: Vec<ObjectId> },
    /// Pays some or all of that house's maintenance, in the same way.
    PayRent { payment: Vec<ObjectId> },
    /// Asks that crystal for its profile again, without using it.
    RefreshProfile,
    /// Asks for the player's own house.
    Query { in_chat: bool },
    /// Opens it to everyone, or closes it.
    SetOpen { open: bool },
    /// Adds a guest, or removes one.
    Guest { name: String, allowed: bool },
    /// Empties the guest list.
    RemoveAllGuests,
    /// Asks for the guest list.
    ListGuests { in_chat: bool },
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
    /// Asks where houses of a kind are for sale.
    ListAvailable { kind: HouseType, in_chat: bool },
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

const NO_PROFILE: &str = "This server shows a profile only when its crystal is used.";
const PROFILE_REFUSALS: Refusals = Refusals { lines: &[payment::NO_HOUSES, NO_PROFILE], ..Refusals::NONE };

pub(crate) fn plan(view: View<'_>, housing: &mut Housing, pings: &mut Pings, command: HouseCommand) -> Plan {
    use HouseCommand as H;
    if !matches!(command, H::Query { .. } | H::ListGuests { .. } | H::ListAvailable { .. }) {
        housing.access_changes += 1;
    }
    let ask = |action: GameAction, answers| Step::send(action).answered_by(answers).refused_by(&REFUSALS);
    Ok(vec![match command {
        H::Buy { payment } => return payment::plan_buy(view, housing, payment),
        H::PayRent { payment } => return payment::plan_rent(view, housing, payment),
        H::RefreshProfile => return plan_refresh(housing, pings),
        H::Query { in_chat } => Step::send(GameAction::HouseQuery).expect(Signal::OwnHouse { in_chat }),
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
        H::ListGuests { in_chat } => Step::send(GameAction::RequestGuestList)
            .expect(Signal::GuestsListed { in_chat })
            .refused_by(&REFUSALS),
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
        H::ListAvailable { kind, in_chat } => {
            Step::send(GameAction::ListAvailableHouses { kind }).expect(Signal::HousesListed { in_chat })
        }
    }])
}

/// ACE does not answer.
fn plan_refresh(housing: &Housing, pings: &mut Pings) -> Plan {
    let crystal = payment::shown_dwelling(housing)?.crystal;
    let ping = pings.follow_up(NO_PROFILE).expect(Signal::HouseProfile(crystal));
    Ok(vec![Step::send(GameAction::QueryHouseCrystal { crystal }), ping.refused_by(&PROFILE_REFUSALS)])
}

pub(crate) fn plan_abandon() -> Plan {
    Ok(vec![
        Step::send(GameAction::AbandonHouse).answered_by(&["You abandon your house!"]).refused_by(&REFUSALS),
    ])
}
