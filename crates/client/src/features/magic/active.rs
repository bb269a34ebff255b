//! The list of what is in effect on the player: spells, vitae and cooldowns.

use crate::player::{COOLDOWN_BIT, InEffect, VITAE};
use crate::spell::Spell;
use crate::view::View;
use arwic_protocol::EnchantmentFlags;
use arwic_wire::{DataId, ObjectId};
use serde::Serialize;

/// A spell, a penalty or a cooldown that is on the player.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActiveSpell {
    /// The spell's number. A cooldown's is 0x8000 plus the cooldown id of its items.
    pub spell: u32,
    /// The spell's name, or that of the item that is cooling down.
    pub name: String,
    /// The time left, or none if it lasts. It stays at 0 until the server ends the spell.
    pub seconds: Option<f64>,
    /// What it is.
    pub kind: ActiveKind,
    /// Whether another spell of its category counts in its place.
    pub surpassed: bool,
    /// Who or what cast it.
    pub caster: ObjectId,
    /// What it does.
    pub description: String,
    /// The icon of the spell, or of the item that is cooling down.
    #[serde(skip)]
    pub icon: Option<DataId>,
}

/// The sorts of [`ActiveSpell`], in the order in which they are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActiveKind {
    /// The penalty for dying.
    Vitae,
    /// A debuff.
    Harmful,
    /// The wait until an item can be used again.
    Cooldown,
    /// A buff.
    Helpful,
}

/// By kind, and within a kind the soonest to end first.
pub(crate) fn list(view: View<'_>) -> Vec<ActiveSpell> {
    let in_effect = view.player.stats().enchantments().in_effect(view.tables, view.now);
    let mut all = Vec::from_iter(in_effect.map(|it| describe(view, &it)));
    let left = |it: &ActiveSpell| it.seconds.unwrap_or(f64::INFINITY);
    all.sort_by(|one, other| one.kind.cmp(&other.kind).then(left(one).total_cmp(&left(other))));
    all
}

/// The seconds until items with that cooldown id can be used again.
pub(crate) fn cooldown(view: View<'_>, id: u32) -> Option<f64> {
    let mut in_effect = view.player.stats().enchantments().in_effect(view.tables, view.now);
    let found = in_effect.find(|it| u32::from(it.enchantment.spell) == u32::from(COOLDOWN_BIT) | id)?;
    found.seconds.filter(|seconds| *seconds > 0.0)
}

fn describe(view: View<'_>, in_effect: &InEffect) -> ActiveSpell {
    let InEffect { enchantment, seconds, surpassed } = *in_effect;
    let Spell { id: spell, name, details } = Spell::numbered(view.tables, enchantment.spell.into());
    let is_helpful = enchantment.flags.contains(EnchantmentFlags::BENEFICIAL);
    let mut active = ActiveSpell {
        spell,
        name,
        seconds,
        kind: if is_helpful { ActiveKind::Helpful } else { ActiveKind::Harmful },
        surpassed,
        caster: enchantment.caster,
        icon: details.as_ref().map(|it| it.icon),
        description: details.map(|it| it.description).unwrap_or_default(),
    };
    if enchantment.spell == VITAE {
        let percent = view.player.vitae_penalty();
        (active.kind, active.name) = (ActiveKind::Vitae, "Vitae".into());
        active.description =
            format!("Death has lowered your vitals and skills by {percent}%. Experience restores them.");
    } else if enchantment.spell & COOLDOWN_BIT != 0 {
        let id = u32::from(enchantment.spell & !COOLDOWN_BIT);
        let item = view.objects.get(enchantment.caster).filter(|item| !item.is_creature());
        let item = item.or_else(|| view.inventory().find(|item| item.weenie.cooldown == Some(id)));
        active.kind = ActiveKind::Cooldown;
        active.name = item.map_or_else(|| format!("Cooldown {id}"), |item| item.name().to_owned());
        active.description = "It cannot be used again yet.".into();
        active.icon = item.map(|item| item.weenie.icon);
    }
    active
}
