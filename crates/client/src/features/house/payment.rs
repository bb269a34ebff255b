//! Buying a house and paying its rent. ACE answers nothing to a payment that it does not take, so each is checked first.

use super::types::{Dwelling, HouseCost, Housing};
use crate::failure::{Failure, require};
use crate::objects::Object;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{GameAction, ItemType, WeenieError};
use arwic_wire::ObjectId;
use std::cmp::Reverse;
use std::time::Duration;

/// The weenie class of coins. Trade notes count towards them, at their value.
const PYREAL: u32 = 273;
const ANSWER_TIME: Duration = Duration::from_secs(4);
const NOT_TAKEN: &str = "The server did not take the payment.";
pub(super) const NO_HOUSES: &str = "There are no houses in this world.";

const REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::HOUSE_ALREADY_OWNED,
        WeenieError::HOUSE_NEEDS_LEVEL,
        WeenieError::HOUSE_NEEDS_MONARCH,
        WeenieError::HOUSE_NEEDS_RANK,
        WeenieError::HOUSE_RENT_FAILED,
        WeenieError::HOUSE_WAIT,
    ],
    facts: &[],
    lines: &[
        "You already own a house!",
        "Your account must be at least * to purchase this dwelling.*",
        "The maintenance has already been paid *",
        "The owner of this house currently owns multiple houses.*",
        NO_HOUSES,
    ],
};

impl HouseCost {
    /// How much of this cost an item would cover.
    pub fn covered_by(&self, item: &Object) -> u64 {
        if item.class() == self.class {
            item.count().into()
        } else if self.class == PYREAL && item.weenie.item_type.contains(ItemType::PROMISSORY_NOTE) {
            item.weenie.value.and_then(|value| value.try_into().ok()).unwrap_or(0)
        } else {
            0
        }
    }

    /// How much of it all these would.
    pub fn covered_by_all(&self, items: &[&Object]) -> u64 {
        items.iter().map(|item| self.covered_by(item)).sum()
    }

    /// The pyreals that paying with these would waste. ACE takes the coins first, then whole trade notes from the
    /// smallest up, and gives no change.
    pub fn lost_change(&self, items: &[&Object]) -> u64 {
        let (exact, mut notes): (Vec<&Object>, Vec<&Object>) =
            items.iter().partition(|item| item.class() == self.class);
        let mut owed = u64::from(self.owed()).saturating_sub(self.covered_by_all(&exact));
        let value_of_one = |note: &Object| (self.covered_by(note) / u64::from(note.count().max(1))).max(1);
        notes.sort_by_key(|note| value_of_one(note));
        for note in notes {
            if self.covered_by(note) >= owed {
                return owed.next_multiple_of(value_of_one(note)) - owed;
            }
            owed -= self.covered_by(note);
        }
        0
    }
}

/// The things in the packs that count towards what is owed: the coins last, and the largest stacks first.
pub(crate) fn usable_items<'a>(view: View<'a>, dwelling: &Dwelling) -> Vec<&'a Object> {
    let counts =
        |item: &&Object| dwelling.payable().iter().any(|it| it.owed() > 0 && it.covered_by(item) > 0);
    let is_free = |item: &&Object| item.wielder().is_none() && !view.is_on_offer(item.id);
    let mut items = Vec::from_iter(view.inventory().filter(is_free).filter(counts));
    items.sort_by_key(|item| (item.class() == PYREAL, Reverse(item.count()), item.id));
    items
}

/// As much of what is owed as the packs hold. It has no trade notes, since a server gives no change for one.
pub(crate) fn suggest(view: View<'_>, dwelling: &Dwelling) -> Vec<ObjectId> {
    let usable = usable_items(view, dwelling);
    let mut payment = Vec::new();
    for cost in dwelling.payable() {
        let mut owed = cost.owed();
        for item in usable.iter().filter(|item| item.class() == cost.class) {
            if owed > 0 && !payment.contains(&item.id) {
                owed = owed.saturating_sub(item.count());
                payment.push(item.id);
            }
        }
    }
    payment
}

pub(super) fn shown_dwelling(housing: &Housing) -> Result<&Dwelling, Failure> {
    housing.profile.as_ref().ok_or_else(|| Failure::invalid("Use a house's covenant crystal first."))
}

/// Whether the house has an owner now. It may have changed hands since its profile came.
fn is_owned(view: View<'_>, dwelling: &Dwelling) -> Result<bool, Failure> {
    let owner = view.known(dwelling.crystal)?.weenie.house_owner;
    let is_owned = owner.map_or(dwelling.owner.is_some(), |owner| owner != ObjectId(0));
    require(is_owned == dwelling.owner.is_some(), || {
        "The house has changed hands. Use its crystal again.".into()
    })?;
    Ok(is_owned)
}

/// The chosen items, each of which must count towards what is owed. With none chosen, those that are suggested.
fn items_of<'a>(
    view: View<'a>,
    dwelling: &Dwelling,
    chosen: Vec<ObjectId>,
) -> Result<Vec<&'a Object>, Failure> {
    let usable = usable_items(view, dwelling);
    let mut items: Vec<&Object> = Vec::new();
    for id in if chosen.is_empty() { suggest(view, dwelling) } else { chosen } {
        let item = view.carried(id)?;
        let name = item.name();
        require(item.wielder().is_none(), || format!("Put the {name} away first."))?;
        require(!view.is_on_offer(id), || format!("The {name} is on offer in a trade."))?;
        require(usable.iter().any(|it| it.id == id), || format!("The {name} is no part of what is owed."))?;
        require(items.iter().all(|it| it.id != id), || format!("The same {name} is in the payment twice."))?;
        items.push(item);
    }
    Ok(items)
}

fn pay(action: GameAction, answers: &'static [&'static str]) -> Step {
    Step::send(action).answered_by(answers).refused_by(&REFUSALS).or_fail_in_silence(ANSWER_TIME, NOT_TAKEN)
}

pub(super) fn plan_buy(view: View<'_>, housing: &Housing, chosen: Vec<ObjectId>) -> Plan {
    let dwelling = shown_dwelling(housing)?;
    require(!is_owned(view, dwelling)?, || format!("That {} has an owner.", dwelling.kind))?;
    let items = items_of(view, dwelling, chosen)?;
    let shortfall = |cost: &HouseCost| {
        let lacking = u64::from(cost.owed()).saturating_sub(cost.covered_by_all(&items));
        (lacking > 0).then(|| format!("{lacking} {}", cost.name))
    };
    let lacking = Vec::from_iter(dwelling.price.iter().filter_map(shortfall));
    require(lacking.is_empty(), || format!("The payment is short of {}.", lacking.join(", ")))?;
    let (crystal, payment) = (dwelling.crystal, items.iter().map(|item| item.id).collect());
    Ok(vec![
        pay(GameAction::BuyHouse { crystal, payment }, &["Congratulations!*You now own this dwelling."]),
        // ACE hands the house over 3 s later, and until then refuses its new owner's commands.
        Step::wait_for(Signal::HouseProfile(crystal)),
    ])
}

/// Anyone may pay a house's rent, and in parts.
pub(super) fn plan_rent(view: View<'_>, housing: &Housing, chosen: Vec<ObjectId>) -> Plan {
    let dwelling = shown_dwelling(housing)?;
    // ACE would take the payment all the same.
    require(is_owned(view, dwelling)?, || format!("Nobody owns that {}.", dwelling.kind))?;
    require(dwelling.rent.iter().any(|cost| cost.owed() > 0), || "No maintenance is owed.".into())?;
    let payment = Vec::from_iter(items_of(view, dwelling, chosen)?.iter().map(|item| item.id));
    require(!payment.is_empty(), || "You carry none of what is owed. Trade notes must be named.".into())?;
    let action = GameAction::RentHouse { crystal: dwelling.crystal, payment };
    Ok(vec![pay(action, &["Maintenance paid.", "Maintenance partially paid."])])
}
