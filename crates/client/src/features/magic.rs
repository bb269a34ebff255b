//! The spellbook, casting, and the enchantments on the player.

use super::combat::plan_mode;
use super::selection::Selection;
use super::vitals::VitalsReport;
use crate::context::Context;
use crate::failure::Failure;
use crate::requests::{Closing, Plan, Refusals, Signal, Step, TRAILING_TIME};
use crate::tables::Tables;
use crate::view::View;
use arwic_protocol::{CombatMode, Enchantment, GameAction, LayeredSpell, PlayerDescription, WeenieError};
use arwic_wire::ObjectId;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::time::Duration;

/// The longest wind-up of a spell, with room to spare.
const CAST_TIME: Duration = Duration::from_secs(20);

/// A server sends these as events of their own, and then a `UseDone` with no error.
const REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::SPELL_FIZZLED,
        WeenieError::TARGET_NOT_ACQUIRED,
        WeenieError::PK_BATTLE_RECENTLY,
        WeenieError::AFFECT_YOU_NOT_PK,
        WeenieError::AFFECT_THEY_NOT_PK,
        WeenieError::AFFECT_OTHER_PK_TYPE,
        WeenieError::AFFECT_ACROSS_HOUSE,
        WeenieError::NO_LIFESTONE,
        WeenieError::NO_PORTAL_TO_RECALL,
        WeenieError::NO_PORTAL_TO_SUMMON,
        WeenieError::CANNOT_LINK_PORTAL,
        WeenieError::PORTAL_NO_RECALL,
        WeenieError::PORTAL_NO_SUMMON,
        WeenieError::SUMMON_FAILED,
        WeenieError::OLTHOI_RECALL,
    ],
    facts: &[],
    lines: &[
        "* cannot be cast on *",
        "SpellId * Invalid.",
        "Your movement disrupted spell casting!",
        "You fail to affect {} with *",
        "{} resists your spell",
        "Wield a wand and take a casting stance first.",
    ],
};
/// ACE's `SpellType`s that launch a projectile.
const PROJECTILE_TYPES: [u32; 3] = [2, 10, 15];

/// A spell that the player knows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Spell {
    /// Its number.
    pub id: u32,
    /// Its name, or its number in words where no table has it.
    pub name: String,
    /// Its entry in the spell table.
    pub details: Option<arwic_dat::Spell>,
}

#[derive(Debug, Default)]
pub(crate) struct Spellbook {
    known: BTreeSet<u32>,
    /// The known spells with their entries in the spell table, looked up when they are first asked for.
    described: OnceCell<Vec<Spell>>,
}

impl From<&PlayerDescription> for Spellbook {
    fn from(description: &PlayerDescription) -> Self {
        Self {
            known: description.spells.entries.iter().map(|(spell, _)| *spell).collect(),
            ..Self::default()
        }
    }
}

impl Spellbook {
    pub(crate) fn spells(&self, tables: &Tables) -> &[Spell] {
        self.described.get_or_init(|| {
            let table = tables.read_spells();
            let describe = |&id: &u32| {
                let details = table.as_ref().and_then(|table| table.spells.get(id)).cloned();
                let name = details.as_ref().map_or_else(|| format!("Spell {id}"), |spell| spell.name.clone());
                Spell { id, name, details }
            };
            self.known.iter().map(describe).collect()
        })
    }

    pub(crate) fn knows(&self, spell: u32) -> bool {
        self.known.contains(&spell)
    }

    pub(crate) fn on_learned(&mut self, spell: LayeredSpell) {
        self.known.insert(spell.spell.into());
        self.described.take();
    }

    pub(crate) fn on_forgotten(&mut self, spell: LayeredSpell) {
        self.known.remove(&spell.spell.into());
        self.described.take();
    }

    pub(crate) fn on_tables_changed(&mut self) {
        self.described.take();
    }

    pub(crate) fn plan_cast(
        &self,
        view: View<'_>,
        selection: &Selection,
        spell: u32,
        target: Option<ObjectId>,
    ) -> Plan {
        let known = self.spells(view.tables).iter().find(|known| known.id == spell);
        let known = known.ok_or_else(|| unknown_spell(spell))?;
        let target = match &known.details {
            Some(details) if details.needs_target() => {
                let none = || Failure::Invalid(format!("{} needs a target: select one.", known.name));
                Some(target.or(selection.selected(view).map(|object| object.id)).ok_or_else(none)?)
            }
            // Retail names the caster as the target of a spell for oneself.
            Some(details) if details.target_type != 0 => Some(view.player.id),
            _ => target,
        };
        let cast = match target {
            Some(target) => GameAction::CastTargetedSpell { target, spell },
            None => GameAction::CastUntargetedSpell { spell },
        };
        let mut steps = plan_mode(view, CombatMode::MAGIC)?;
        // A projectile's cast is over when it is launched. A line about its target may be for an earlier one.
        let is_direct =
            known.details.as_ref().is_some_and(|spell| !PROJECTILE_TYPES.contains(&spell.spell_type));
        let victim = target.filter(|_| is_direct).and_then(|id| view.objects.get(id));
        // The player reacts by saying the spell's words.
        let proofs = [Signal::ManaChanged, Signal::PlayerAffected, Signal::Reacted(view.player.id)];
        steps.push(
            Step::send(cast)
                .closed_by(Closing::UseDone)
                .proven_by(&proofs, TRAILING_TIME, "The spell was not cast.")
                .refused_by(&REFUSALS)
                .about(victim.map_or("", |victim| victim.name()))
                .allow(CAST_TIME),
        );
        Ok(steps)
    }
}

pub(super) fn unknown_spell(spell: u32) -> Failure {
    Failure::Invalid(format!("You do not know spell {spell}."))
}

pub(crate) fn on_enchanted(cx: &mut Context<'_>, vitals: &mut VitalsReport, enchantments: &[Enchantment]) {
    let now = cx.now();
    for enchantment in enchantments {
        cx.player.stats_mut().add_enchantment(enchantment, now);
    }
    vitals.update(cx);
}

pub(crate) fn on_enchantments_ended(
    cx: &mut Context<'_>,
    vitals: &mut VitalsReport,
    spells: &[LayeredSpell],
) {
    for spell in spells {
        cx.player.stats_mut().remove_enchantment(*spell);
    }
    vitals.update(cx);
}
