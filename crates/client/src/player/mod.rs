//! The player's own character, as the server describes and updates it.

mod bonuses;
mod enchantments;
mod figures;
mod formulas;
mod option_names;
mod options;
mod skill_groups;
mod spell_filters;
mod stats;

pub(crate) use enchantments::{COOLDOWN_BIT, InEffect, VITAE};
pub use option_names::PlayerOption;
pub use options::{SHORTCUT_SLOTS, SPELL_BARS};
pub use spell_filters::SpellFilters;
pub use stats::{Pool, Stat, StatValue, Vitals};

use crate::tables::Tables;
use arwic_protocol::{
    AttackHeight, Attribute, CombatMode, PlayerDescription, PropertyBool, PropertyInt, PropertyInt64,
    PropertyString,
};
use arwic_wire::ObjectId;
use arwic_world::pace;
use options::Preferences;
use stats::{LARGEST_KEY, Stats};
use std::collections::BTreeMap;
use std::time::Duration;

/// The character being played. Values that need the game's tables come from [`Session::stat`](crate::Session::stat).
#[derive(Debug, Default)]
pub struct Player {
    /// Its object, or 0 outside the world.
    pub id: ObjectId,
    /// Its name.
    pub name: String,
    ints: BTreeMap<PropertyInt, i32>,
    int64s: BTreeMap<PropertyInt64, i64>,
    stats: Stats,
    preferences: Preferences,
    attacking: Option<ObjectId>,
    /// The items that it has put into a trade.
    pub(crate) offered: Vec<ObjectId>,
    /// Whether the server has shown the player in a fighting stance since it last stated peace.
    pub(crate) is_stance_astray: bool,
    aim: Option<(AttackHeight, f32)>,
    is_away: bool,
}

impl Player {
    /// Whether the server has described the character yet.
    pub fn is_described(&self) -> bool {
        self.stats.is_described()
    }

    /// Any of its integer properties.
    pub fn int(&self, key: PropertyInt) -> Option<i32> {
        self.ints.get(&key).copied()
    }

    /// An integer property that cannot be negative, or 0.
    fn count(&self, key: PropertyInt) -> u32 {
        self.int(key).map_or(0, |value| value.max(0).cast_unsigned())
    }

    /// Its level.
    pub fn level(&self) -> u32 {
        self.count(PropertyInt::LEVEL)
    }

    /// The weight of all that it carries.
    pub fn burden(&self) -> u32 {
        self.count(PropertyInt::ENCUMBRANCE_VAL)
    }

    /// The money that it carries.
    pub fn coins(&self) -> u32 {
        self.count(PropertyInt::COIN_VALUE)
    }

    /// Skill credits not yet spent.
    pub fn skill_credits(&self) -> u32 {
        self.count(PropertyInt::AVAILABLE_SKILL_CREDITS)
    }

    /// Experience not yet spent.
    pub fn available_experience(&self) -> u64 {
        self.int64s
            .get(&PropertyInt64::AVAILABLE_EXPERIENCE)
            .map_or(0, |value| (*value).max(0).cast_unsigned())
    }

    /// All experience earned.
    pub fn total_experience(&self) -> u64 {
        self.int64s.get(&PropertyInt64::TOTAL_EXPERIENCE).map_or(0, |value| (*value).max(0).cast_unsigned())
    }

    /// Peace, melee, missile or magic mode.
    pub fn combat_mode(&self) -> CombatMode {
        Some(CombatMode(self.count(PropertyInt::COMBAT_MODE)))
            .filter(|mode| mode.0 != 0)
            .unwrap_or(CombatMode::NON_COMBAT)
    }

    /// What it is attacking, from the command until that fails or the server says that the attack is over.
    pub fn attacking(&self) -> Option<ObjectId> {
        self.attacking
    }

    /// The height at which a double click attacks.
    pub fn attack_height(&self) -> AttackHeight {
        self.aim.map_or(AttackHeight::MEDIUM, |(height, _)| height)
    }

    /// The power or accuracy, from 0 to 1, with which a double click attacks.
    pub fn attack_power(&self) -> f32 {
        self.aim.map_or(0.5, |(_, power)| power)
    }

    /// Whether the server has it as away from the keyboard.
    pub fn is_away(&self) -> bool {
        self.is_away
    }

    /// Whether an option is on.
    pub fn option(&self, option: PlayerOption) -> bool {
        self.preferences.option(option)
    }

    /// The item on a slot of the shortcut bar.
    pub fn shortcut(&self, slot: u32) -> Option<ObjectId> {
        self.preferences.shortcut(slot)
    }

    /// The spells on the spell bar that is shown, in order.
    pub fn spell_bar(&self) -> &[u32] {
        &self.spell_bars()[self.shown_spell_bar() as usize]
    }

    /// The spells on each of the [`SPELL_BARS`]. A spell that is deleted from the book stays on its bars.
    pub fn spell_bars(&self) -> &[Vec<u32>] {
        self.preferences.spell_bars()
    }

    /// Which spell bar is shown. It is the first on entering the world.
    pub fn shown_spell_bar(&self) -> u32 {
        self.preferences.shown_spell_bar()
    }

    /// The schools and levels that the spell book lists.
    pub fn spell_filters(&self) -> SpellFilters {
        self.preferences.spell_filters()
    }

    /// By how many percent dying has lowered vitals and skills.
    pub fn vitae_penalty(&self) -> u32 {
        ((1.0 - self.stats.enchantments().vitae()) * 100.0).round() as u32
    }

    pub(crate) fn wanted_components(&self) -> &BTreeMap<u32, u32> {
        self.preferences.wanted_components()
    }

    pub(crate) fn described(id: ObjectId, description: &PlayerDescription, now: Duration) -> Self {
        Self {
            id,
            name: description.strings.get(PropertyString::NAME).cloned().unwrap_or_default(),
            ints: description.ints.entries.iter().copied().collect(),
            int64s: description.int64s.entries.iter().copied().collect(),
            stats: Stats::described(description, now),
            preferences: Preferences::from(&description.options),
            attacking: None,
            offered: Vec::new(),
            is_stance_astray: false,
            aim: None,
            is_away: description.bools.get(PropertyBool::AFK) == Some(&true),
        }
    }

    pub(crate) fn burden_capacity(&self, tables: &Tables) -> u32 {
        let strength = self.stats.current(tables, Stat::Attribute(Attribute::STRENGTH));
        pace::burden_capacity(strength, self.count(PropertyInt::AUGMENTATION_INCREASED_CARRYING_CAPACITY))
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.stats
    }

    pub(crate) fn stats_mut(&mut self) -> &mut Stats {
        &mut self.stats
    }

    pub(crate) fn preferences_mut(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    pub(crate) fn set_int(&mut self, key: PropertyInt, value: i32) {
        self.stats.set_property(key, value);
        if key.0 <= LARGEST_KEY {
            self.ints.insert(key, value);
        }
    }

    pub(crate) fn set_int64(&mut self, key: PropertyInt64, value: i64) {
        if key.0 <= LARGEST_KEY {
            self.int64s.insert(key, value);
        }
    }

    pub(crate) fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
    }

    pub(crate) fn set_attacking(&mut self, target: Option<ObjectId>) {
        self.attacking = target;
    }

    pub(crate) fn set_aim(&mut self, height: AttackHeight, power: f32) {
        self.aim = Some((height, power));
    }
}
