//! Spells in effect.

use crate::prelude::*;

/// A spell, and which of several castings of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct LayeredSpell {
    pub spell: u16,
    pub layer: u16,
}

/// A spell that is changing something.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Enchantment {
    pub spell: u16,
    pub layer: u16,
    pub category: u16,
    #[wire(word(has_set: u16))]
    pub power: u32,
    /// Seconds from now, so 0 or less.
    pub start: f64,
    /// Seconds, or -1 for as long as its item is worn.
    pub duration: f64,
    pub caster: ObjectId,
    pub degrade_modifier: f32,
    pub degrade_limit: f32,
    pub last_degraded: f64,
    pub flags: EnchantmentFlags,
    /// The attribute, vital, skill or property, as `flags` says.
    pub key: u32,
    pub value: f32,
    #[wire(bit(has_set, 1))]
    pub spell_set: Option<u32>,
}

/// All that are on a character.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Enchantments {
    #[wire(word(present: u32), bit(present, 0x1), len = u32)]
    pub multiplicative: Vec<Enchantment>,
    #[wire(bit(present, 0x2), len = u32)]
    pub additive: Vec<Enchantment>,
    #[wire(bit(present, 0x8), len = u32)]
    pub cooldowns: Vec<Enchantment>,
    #[wire(bit(present, 0x4))]
    pub vitae: Option<Enchantment>,
}
