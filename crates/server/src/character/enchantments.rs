//! Spells in effect on a character. There is one sort, which raises Strength.

use crate::model::character::StrengthEnchantment;
use crate::prelude::*;
use crate::replication::broadcast;
use arwic_protocol::{Attribute, Enchantment, EnchantmentFlags, LayeredSpell};

const LAYER: u16 = 1;

/// Replaces the enchantment that a player has, if any.
pub(crate) fn add(cx: &mut Context, who: ObjectId, enchantment: StrengthEnchantment, seconds: u32) {
    let Ok(sheet) = cx.characters.sheet_mut(who) else { return };
    sheet.strength_enchantment = Some(enchantment);
    let spell = cx.content.tables().spell(enchantment.spell);
    let description = Enchantment {
        spell: enchantment.spell as u16,
        layer: LAYER,
        category: spell.map_or(0, |spell| spell.category as u16),
        power: spell.map_or(0, |spell| spell.power),
        duration: seconds.into(),
        caster: who,
        flags: EnchantmentFlags::ATTRIBUTE
            | EnchantmentFlags::SINGLE_STAT
            | EnchantmentFlags::ADDITIVE
            | EnchantmentFlags::BENEFICIAL,
        key: Attribute::STRENGTH.0,
        value: enchantment.bonus as f32,
        spell_set: Some(0),
        ..Enchantment::default()
    };
    cx.outbox.event(who, GameEvent::UpdateEnchantment(description));
    cx.schedule(Timer::Player(who, PlayerTimer::EnchantmentExpires), Duration::from_secs(seconds.into()));
}

pub(crate) fn expire(cx: &mut Context, who: ObjectId) {
    if let Some(enchantment) = remove(cx, who) {
        let spell = LayeredSpell { spell: enchantment.spell as u16, layer: LAYER };
        cx.outbox.event(who, GameEvent::RemoveEnchantment(spell));
        broadcast::private_sound(cx, who, who, Sound::SPELL_EXPIRE, 1.0);
    }
}

/// Ends a player's enchantment without telling its client.
pub(crate) fn remove(cx: &mut Context, who: ObjectId) -> Option<StrengthEnchantment> {
    cx.timers.cancel(Timer::Player(who, PlayerTimer::EnchantmentExpires));
    cx.characters.sheet_mut(who).ok()?.strength_enchantment.take()
}
