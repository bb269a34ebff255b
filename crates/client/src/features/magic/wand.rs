//! Casting the spell that a wand, an orb or a staff has of its own.

use super::{cast_step, target_of};
use crate::failure::Failure;
use crate::features::combat::plan_mode;
use crate::features::selection::Selection;
use crate::objects::Object;
use crate::requests::{Plan, Signal, Step};
use crate::spell::Spell;
use crate::view::View;
use arwic_protocol::{CombatMode, EquipMask, GameAction};
use arwic_wire::ObjectId;

/// The wielded caster and its spell, if it has one.
pub(crate) fn wielded(view: View<'_>) -> Option<(&Object, Spell)> {
    let wand = view.equipment().find(|item| item.worn_at().contains(EquipMask::HELD))?;
    let spell = wand.weenie.spell.filter(|spell| *spell != 0)?;
    Some((wand, Spell::numbered(view.tables, spell.into())))
}

/// The server does not say how much mana is left in the wand unless it is asked.
pub(crate) fn plan_cast(view: View<'_>, selection: &Selection, target: Option<ObjectId>) -> Plan {
    let (wand, spell) =
        wielded(view).ok_or_else(|| Failure::invalid("You wield nothing with a spell of its own."))?;
    let target = target_of(&spell, view, selection, target)?.unwrap_or(view.player.id);
    let cast = GameAction::UseWithTarget { source: wand.id, target };
    let mut steps = plan_mode(view, CombatMode::MAGIC)?;
    // No words are spoken and none of the player's mana is spent, so the gesture is all that is sure to show.
    let proofs = [Signal::PlayerAffected, Signal::Moved(view.player.id)];
    steps.push(cast_step(view, &spell, cast, Some(target), &proofs));
    steps.push(Step::send(GameAction::QueryItemMana { item: wand.id }).expect(Signal::ItemMana(wand.id)));
    Ok(steps)
}
