//! Wielding and wearing.

use super::containers::Containers;
use super::inventory::{item_step, put_step};
use super::placing::{bag_for, movable, part_of};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::features::tracking;
use crate::features::tracking::overtaking::{Move, RecentNews};
use crate::objects::Object;
use crate::outbox::signed;
use crate::requests::{Hindrance, Plan, Signal};
use crate::view::View;
use arwic_protocol::{CombatMode, EquipMask, GameAction};
use arwic_wire::ObjectId;

/// The slots of which only one can be filled at a time.
pub(crate) const MAIN_HAND: EquipMask = EquipMask::MELEE_WEAPON
    .union(EquipMask::MISSILE_WEAPON)
    .union(EquipMask::HELD)
    .union(EquipMask::TWO_HANDED);
/// Slots of which an item takes one. Clothes and armour cover all that they list.
const SINGLE_SLOTS: EquipMask = EquipMask::from_bits_retain(!0x0800_7FFF);

/// Wields the item, or `amount` of its stack.
pub(crate) fn plan_wield(
    cx: &Context<'_>,
    containers: &Containers,
    id: ObjectId,
    slot: Option<EquipMask>,
    amount: Option<u32>,
) -> Plan {
    let view = cx.view();
    let item = movable(view, containers, id)?;
    let location = location_for(view, item, slot)?;
    let part = part_of(item, amount)?;
    let is_wielded = view.carries(id) && item.wielder().is_some();
    if part.is_none() && is_wielded && (slot.is_none() || item.worn_at() == location) {
        return Ok(Vec::new());
    }
    // ACE refuses to wield an item while another is in its way, and does not swap them.
    let in_the_way =
        view.equipment().filter(|worn| (worn.id != id || part.is_some()) && clashes(item, location, worn));
    let put_away = in_the_way.map(|worn| put_step(worn.id, bag_for(view, worn), 0));
    let request = match part {
        None => {
            item_step(id, GameAction::GetAndWieldItem { item: id, location }).expect(Signal::ItemWielded(id))
        }
        Some(part) => {
            item_step(id, GameAction::StackableSplitToWield { stack: id, location, amount: signed(part) })
                .expect(Signal::ItemChanged(id))
                .expect(Signal::SlotFilled(location))
                .bringing_items()
        }
    };
    let mut wield = request.leaves(Hindrance::Recovering);
    // In combat ACE follows with the new weapon's stance once the old one's animation is over, which spoils a cast.
    if view.player.combat_mode() != CombatMode::NON_COMBAT {
        if location.contains(EquipMask::HELD) {
            wield = wield.trailed_by(Signal::CombatMode(CombatMode::MAGIC));
        } else if location.contains(EquipMask::MISSILE_WEAPON) {
            wield = wield.trailed_by(Signal::CombatMode(CombatMode::MISSILE));
        }
    }
    Ok(put_away.chain([wield.after_walk(cx.walk_to(id))]).collect())
}

pub(crate) fn plan_unwield(view: View<'_>, id: ObjectId) -> Plan {
    let item = view.carried(id)?;
    require(item.wielder().is_some(), || format!("The {} is not wielded.", item.name()))?;
    Ok(vec![put_step(id, bag_for(view, item), 0).leaves(Hindrance::Recovering)])
}

pub(crate) fn on_wielded(cx: &mut Context<'_>, news: &mut RecentNews, item: ObjectId, location: EquipMask) {
    tracking::on_move(cx, news, item, Move::Wielded(location));
    cx.report_item(item);
    cx.signal(Signal::ItemWielded(item));
    cx.signal(Signal::SlotFilled(location));
}

/// Where an item goes. Of two wrists or fingers it takes the one asked for, or else a free one.
fn location_for(view: View<'_>, item: &Object, slot: Option<EquipMask>) -> Result<EquipMask, Failure> {
    let valid = item.valid_slots();
    require(!valid.is_empty(), || format!("The {} cannot be wielded or worn.", item.name()))?;
    if slot == Some(EquipMask::SHIELD) && valid.contains(EquipMask::MELEE_WEAPON) {
        return Ok(EquipMask::SHIELD);
    }
    require(slot.is_none_or(|slot| slot.intersects(valid)), || {
        format!("The {} does not go there.", item.name())
    })?;
    let valid = valid & slot.map_or(EquipMask::all(), |slot| slot | !SINGLE_SLOTS);
    let taken = view.equipment().fold(EquipMask::empty(), |taken, worn| taken | worn.worn_at());
    let first = |slots: EquipMask| EquipMask::from_bits_retain(slots.bits() & slots.bits().wrapping_neg());
    let choices = [valid - SINGLE_SLOTS, first(valid & MAIN_HAND), first(valid - taken), first(valid)];
    Ok(choices.into_iter().find(|slots| !slots.is_empty()).unwrap_or(valid))
}

/// Whether `worn` must be put away before `item` can go in `slot`.
fn clashes(item: &Object, slot: EquipMask, worn: &Object) -> bool {
    let at = worn.worn_at();
    let both = at | slot;
    let are_layers = !SINGLE_SLOTS.intersects(both) && item.coverage() != 0 && worn.coverage() != 0;
    let overlap = if are_layers { item.coverage() & worn.coverage() != 0 } else { at.intersects(slot) };
    let is_wrong_ammo = both.contains(EquipMask::MISSILE_WEAPON | EquipMask::MISSILE_AMMO)
        && item.ammo_type().zip(worn.ammo_type()).is_some_and(|(one, other)| one != other);
    overlap
        || is_wrong_ammo
        || at.intersects(MAIN_HAND) && slot.intersects(MAIN_HAND)
        || at == EquipMask::SHIELD && fills_both_hands(item, slot)
        || slot == EquipMask::SHIELD && fills_both_hands(worn, at)
}

fn fills_both_hands(item: &Object, slot: EquipMask) -> bool {
    slot.intersects(EquipMask::TWO_HANDED | EquipMask::HELD)
        || slot.contains(EquipMask::MISSILE_WEAPON) && item.ammo_type().is_some()
}
