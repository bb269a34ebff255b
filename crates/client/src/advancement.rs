//! Attributes, vitals and skills: their values, and raising them.

use crate::arguments::{same_words, title_case};
use crate::command::require;
use crate::items::signed;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::player::{attribute_index, vital_index};
use crate::{Failure, Session};
use arwic_dat::Formula;
use arwic_protocol::{Attribute, EnchantmentFlags, GameAction, PropertyInt, Skill, Training, Vital};
use std::fmt;

const VITALS: [Vital; 3] = [Vital::MAX_HEALTH, Vital::MAX_STAMINA, Vital::MAX_MANA];

/// Something that experience can raise. It prints as its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stat {
    /// An attribute.
    Attribute(Attribute),
    /// The maximum of a vital.
    Vital(Vital),
    /// A skill.
    Skill(Skill),
}

/// Where a [`Stat`] stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatValue {
    /// Without spells.
    pub base: u32,
    /// With the spells in effect.
    pub current: u32,
    /// How often it has been raised.
    pub ranks: u32,
    /// A skill's training. Attributes and vitals count as trained.
    pub training: Training,
    /// The experience spent on it.
    pub experience: u32,
}

impl Stat {
    /// The stat of that name, such as `strength`, `health` or `Melee Defense`.
    pub fn named(name: &str) -> Option<Self> {
        let skills = Skill::ALL.iter().copied().filter(|skill| *skill != Skill::NONE);
        Self::all_with(skills).find(|stat| same_words(&stat.to_string(), name))
    }

    fn all_with(skills: impl Iterator<Item = Skill>) -> impl Iterator<Item = Self> {
        let attributes = Attribute::ALL.iter().copied().map(Self::Attribute);
        attributes.chain(VITALS.map(Self::Vital)).chain(skills.map(Self::Skill))
    }

    /// A vital by the number of its maximum.
    pub(crate) fn normal(self) -> Self {
        match self {
            Self::Vital(vital) => Self::Vital(VITALS.get(vital_index(vital)).copied().unwrap_or(vital)),
            other => other,
        }
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Attribute(attribute) => attribute.name(),
            Self::Vital(vital) => vital.name().map(|name| name.trim_start_matches("MAX_")),
            Self::Skill(skill) => skill.name(),
        };
        f.pad(&title_case(name.unwrap_or("UNKNOWN")))
    }
}

/// Retail's formulas for what moving and the vitals need, for a client with no tables.
fn usual_formula(stat: Stat) -> Option<Formula> {
    let (first, second, divisor) = match stat {
        Stat::Vital(Vital::MAX_HEALTH) => (Attribute::ENDURANCE, None, 2),
        Stat::Vital(Vital::MAX_STAMINA) => (Attribute::ENDURANCE, None, 1),
        Stat::Vital(Vital::MAX_MANA) => (Attribute::SELF, None, 1),
        Stat::Skill(Skill::RUN) => (Attribute::QUICKNESS, None, 1),
        Stat::Skill(Skill::JUMP) => (Attribute::STRENGTH, Some(Attribute::COORDINATION), 2),
        _ => return None,
    };
    Some(Formula::new(first.0, second.map_or(0, |second: Attribute| second.0), divisor))
}

impl Session {
    /// The attributes, the vitals, and the skills that the character has or can train.
    pub fn stats(&self) -> impl Iterator<Item = Stat> {
        let active = self.player.skills.iter().filter(|(_, value)| value.training != Training::INACTIVE);
        Stat::all_with(active.map(|(skill, _)| *skill))
    }

    /// Where a stat stands. None until the server has described the character.
    pub fn stat(&self, stat: Stat) -> Option<StatValue> {
        let (player, stat) = (Some(&self.player).filter(|player| player.described)?, stat.normal());
        let (kind, key, start, ranks, experience, training) = match stat {
            Stat::Attribute(key) => {
                let it = player.attributes.get(attribute_index(key))?;
                (EnchantmentFlags::ATTRIBUTE, key.0, it.start, it.ranks, it.experience, Training::TRAINED)
            }
            Stat::Vital(key) => {
                let it = player.vitals.get(vital_index(key))?;
                (EnchantmentFlags::SECOND_ATT, key.0, it.start, it.ranks, it.experience, Training::TRAINED)
            }
            Stat::Skill(key) => {
                let it = player.skills.get(&key)?;
                (EnchantmentFlags::SKILL, key.0, it.initial, it.ranks.into(), it.experience, it.training)
            }
        };
        let formula = self.formula(stat, training);
        let total = |pick: fn(StatValue) -> u32| {
            let attribute = |id| self.stat(Stat::Attribute(Attribute(id))).map_or(0, pick);
            let derived = formula.as_ref().map_or(0, |formula| formula.apply(attribute));
            derived.saturating_add(start).saturating_add(ranks)
        };
        let current = player.enchantments.apply(kind, key, total(|value| value.current));
        Some(StatValue { base: total(|value| value.base), current, ranks, training, experience })
    }

    fn formula(&self, stat: Stat, training: Training) -> Option<Formula> {
        match (stat, self.tables.vitals(), self.tables.skills()) {
            (Stat::Vital(vital), Some(table), _) => {
                [&table.health, &table.stamina, &table.mana].get(vital_index(vital)).map(|formula| **formula)
            }
            (Stat::Skill(skill), _, Some(table)) => match table.skills.get(skill.0) {
                Some(entry) => {
                    (training >= Training::TRAINED || entry.min_level <= 1).then_some(entry.formula)
                }
                None => usual_formula(stat),
            },
            _ => usual_formula(stat),
        }
    }

    /// The burden that the player can carry without slowing down.
    pub fn burden_capacity(&self) -> u32 {
        let strength = self.stat(Stat::Attribute(Attribute::STRENGTH)).map_or(0, |value| value.current);
        let augmentations = self.player.count(PropertyInt::AUGMENTATION_INCREASED_CARRYING_CAPACITY).min(5);
        strength.saturating_mul(150 + 30 * augmentations)
    }

    /// The experience that the next rank costs. None at the top, untrained, or with no table.
    pub fn cost_to_raise(&self, stat: Stat) -> Option<u32> {
        let (value, table) = (self.stat(stat)?, self.tables.experience()?);
        let totals = match (stat, value.training) {
            (Stat::Attribute(_), _) => &table.attributes,
            (Stat::Vital(_), _) => &table.vitals,
            (_, Training::TRAINED) => &table.trained_skills,
            (_, Training::SPECIALIZED) => &table.specialized_skills,
            _ => return None,
        };
        totals.iter().find(|total| **total > value.experience).map(|total| total - value.experience)
    }

    /// The credits that training a skill costs. None if it is trained already, or with no table.
    pub fn cost_to_train(&self, skill: Skill) -> Option<u32> {
        let cost = self.tables.skills()?.skills.get(skill.0)?.trained_cost;
        cost.try_into().ok().filter(|_| !self.is_trained(Stat::Skill(skill)))
    }

    fn is_trained(&self, stat: Stat) -> bool {
        self.stat(stat).is_some_and(|value| value.training >= Training::TRAINED)
    }

    /// ACE meets a raise that it refuses with silence, so all that can be checked is checked here.
    pub(crate) fn plan_raise(&self, stat: Stat, experience: Option<u32>) -> Plan {
        let stat = stat.normal();
        require(self.is_trained(stat), || format!("{stat} must be trained first."))?;
        let unknown = || match self.tables.experience() {
            Some(_) => Failure::Invalid(format!("{stat} cannot be raised any further.")),
            None => Failure::invalid("Without the DAT files, say how much experience to spend."),
        };
        let experience = experience.or_else(|| self.cost_to_raise(stat)).ok_or_else(unknown)?;
        let available = self.player.available_experience();
        require(experience > 0, || "Spend at least 1 experience.".into())?;
        require(u64::from(experience) <= available, || {
            format!("That takes {experience} experience; you have {available}.")
        })?;
        let action = match stat {
            Stat::Attribute(attribute) => GameAction::RaiseAttribute { attribute, experience },
            Stat::Vital(vital) => GameAction::RaiseVital { vital, experience },
            Stat::Skill(skill) => GameAction::RaiseSkill { skill, experience },
        };
        Ok(vec![Step::new(action, &[Signal::Raised(stat)], Refusable::ByError)])
    }

    pub(crate) fn plan_train(&self, skill: Skill, credits: Option<u32>) -> Plan {
        let (stat, available) = (Stat::Skill(skill), self.player.skill_credits());
        require(!self.is_trained(stat), || format!("{stat} is trained already."))?;
        let unknown = || Failure::Invalid(format!("No table says what {stat} costs: give the credits."));
        let credits = credits.or_else(|| self.cost_to_train(skill)).ok_or_else(unknown)?;
        require(credits <= available, || {
            format!("That takes {credits} skill credits; you have {available}.")
        })?;
        let train = GameAction::TrainSkill { skill, credits: signed(credits) };
        Ok(vec![Step::new(train, &[Signal::Raised(stat)], Refusable::ByError)])
    }
}
