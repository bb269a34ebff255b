//! What augmentations, luminance auras, enlightenment and gear add to vitals and skills.

use super::skill_groups::{MAGIC, MELEE, MISSILE};
use arwic_protocol::{PropertyInt, Skill, Training};

/// The properties that count. Other augmentations come inside an attribute's or a skill's own starting value.
#[derive(Debug, Default)]
pub(super) struct Bonuses {
    jack_of_all_trades: i64,
    skilled_melee: i64,
    skilled_missile: i64,
    skilled_magic: i64,
    aura_all_skills: i64,
    aura_specialization: i64,
    enlightenment: i64,
    gear_health: i64,
}

impl Bonuses {
    /// Takes any of the player's integer properties.
    pub(super) fn set(&mut self, key: PropertyInt, value: i32) {
        let field = match key {
            PropertyInt::AUGMENTATION_JACK_OF_ALL_TRADES => &mut self.jack_of_all_trades,
            PropertyInt::AUGMENTATION_SKILLED_MELEE => &mut self.skilled_melee,
            PropertyInt::AUGMENTATION_SKILLED_MISSILE => &mut self.skilled_missile,
            PropertyInt::AUGMENTATION_SKILLED_MAGIC => &mut self.skilled_magic,
            PropertyInt::LUM_AUG_ALL_SKILLS => &mut self.aura_all_skills,
            PropertyInt::LUM_AUG_SKILLED_SPEC => &mut self.aura_specialization,
            PropertyInt::ENLIGHTENMENT => &mut self.enlightenment,
            PropertyInt::GEAR_MAX_HEALTH => &mut self.gear_health,
            _ => return,
        };
        *field = value.into();
    }

    /// Part of the base of health, so multipliers and vitae scale it.
    pub(super) fn health(&self) -> i64 {
        self.enlightenment * 2 + self.gear_health
    }

    /// Part of a skill's base, so multipliers and vitae scale it.
    pub(super) fn skill_base(&self, skill: Skill, training: Training) -> i64 {
        let groups =
            [(MELEE, self.skilled_melee), (MISSILE, self.skilled_missile), (MAGIC, self.skilled_magic)];
        let skilled = groups.iter().find(|(group, _)| group.contains(&skill)).map_or(0, |(_, count)| *count);
        let enlightenment = if training >= Training::TRAINED { self.enlightenment } else { 0 };
        self.aura_all_skills + skilled.max(0) * 10 + enlightenment
    }

    /// Added to a skill after multipliers and vitae, like a spell.
    pub(super) fn skill_current(&self, training: Training) -> i64 {
        let aura = if training == Training::SPECIALIZED { self.aura_specialization } else { 0 };
        self.jack_of_all_trades * 5 + aura * 2
    }
}
