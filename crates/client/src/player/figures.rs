//! The value of an attribute, a vital or a skill. The server sends only the parts, so this adds them up in ACE's
//! order and in its single precision, which decides how a half is rounded.

use super::bonuses::Bonuses;
use super::enchantments::Enchantments;
use super::{formulas, skill_groups};
use crate::tables::Tables;
use arwic_dat::Formula;
use arwic_protocol::{
    Attribute, AttributeValue, EnchantmentFlags as Flags, Skill, SkillValue, Vital, VitalValue,
};

/// Spells take no attribute below this.
const LEAST_ATTRIBUTE: u32 = 10;
/// Spells and vitae take no vital's maximum below this.
const LEAST_VITAL: u32 = 5;

/// A value without spells and with them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Figure {
    pub(super) base: u32,
    pub(super) current: u32,
}

/// All that figures are made of, apart from each one's own ranks.
pub(super) struct Figures<'a> {
    pub(super) tables: &'a Tables,
    pub(super) attributes: &'a [AttributeValue; 6],
    pub(super) enchantments: &'a Enchantments,
    pub(super) bonuses: &'a Bonuses,
}

pub(super) fn attribute_index(attribute: Attribute) -> usize {
    attribute.0.wrapping_sub(1) as usize
}

/// Rounds a value that cannot fall below `least`, or below 1 if it started between the two.
fn at_least(value: f32, least: u32, start: u32) -> u32 {
    (value.round() as u32).max(if start >= least { least } else { start.min(1) })
}

impl Figures<'_> {
    /// It is 0 for an attribute that does not exist.
    pub(super) fn attribute(&self, key: Attribute) -> Figure {
        let Some(value) = self.attributes.get(attribute_index(key)) else { return Figure::default() };
        let base = value.start.saturating_add(value.ranks);
        let enchanted = base as f32 * self.multiplier(Flags::ATTRIBUTE, key.0)
            + self.whole_additions(Flags::ATTRIBUTE, key.0);
        Figure { base, current: at_least(enchanted, LEAST_ATTRIBUTE, base) }
    }

    /// `key` names the vital's maximum.
    pub(super) fn vital(&self, key: Vital, value: &VitalValue) -> Figure {
        let bonus = if key == Vital::MAX_HEALTH { self.bonuses.health() } else { 0 };
        let own = i64::from(value.start) + i64::from(value.ranks) + bonus;
        let sum = self.with_attributes(own, formulas::of_vital(self.tables, key));
        let scaled =
            sum.current as f32 * self.multiplier(Flags::SECOND_ATT, key.0) * self.enchantments.vitae();
        let added: f32 =
            self.enchantments.on_stat(self.tables, Flags::SECOND_ATT | Flags::ADDITIVE, key.0).sum();
        Figure { base: sum.base, current: at_least(scaled + added, LEAST_VITAL, sum.current) }
    }

    pub(super) fn skill(&self, key: Skill, value: &SkillValue) -> Figure {
        let own =
            i64::from(value.initial) + i64::from(value.ranks) + self.bonuses.skill_base(key, value.training);
        let sum = self.with_attributes(own, formulas::of_skill(self.tables, key, value.training));
        let scaled = sum.current as f32 * self.multiplier(Flags::SKILL, key.0) * self.enchantments.vitae();
        let augmented = scaled + self.bonuses.skill_current(value.training) as f32;
        let added = self.whole_additions(Flags::SKILL, key.0) + self.group_additions(key);
        Figure { base: sum.base, current: (augmented + added).round() as u32 }
    }

    /// A stat's own points and what the attributes give it, as they are without spells and with them.
    fn with_attributes(&self, own: i64, formula: Option<Formula>) -> Figure {
        let sum = |pick: fn(Figure) -> u32| {
            let derived =
                formula.map_or(0, |formula| formula.apply(|id| pick(self.attribute(Attribute(id)))));
            (own + i64::from(derived)).clamp(0, u32::MAX.into()) as u32
        };
        Figure { base: sum(|figure| figure.base), current: sum(|figure| figure.current) }
    }

    fn multiplier(&self, kind: Flags, key: u32) -> f32 {
        self.enchantments.on_stat(self.tables, kind | Flags::MULTIPLICATIVE, key).product()
    }

    /// On an attribute or a skill, each spell loses its fraction.
    fn whole_additions(&self, kind: Flags, key: u32) -> f32 {
        self.enchantments.on_stat(self.tables, kind | Flags::ADDITIVE, key).map(f32::trunc).sum()
    }

    /// Dirty Fighting lowers all attack skills or all defences at once.
    fn group_additions(&self, skill: Skill) -> f32 {
        let group = if skill_groups::is_attack(skill) {
            Flags::ATTACK_SKILLS
        } else if skill_groups::is_defense(skill) {
            Flags::DEFENSE_SKILLS
        } else {
            return 0.0;
        };
        self.enchantments.on_skill_group(self.tables, group).sum::<f32>().round_ties_even()
    }
}
