//! Which attributes add to a vital or a skill.

use crate::tables::Tables;
use arwic_dat::Formula;
use arwic_protocol::{Attribute, Skill, Training, Vital};

/// The `min_level` of a skill that can be used untrained.
const USABLE_UNTRAINED: u32 = 1;

fn one(attribute: Attribute, divisor: i32) -> Option<Formula> {
    Some(Formula::new(attribute.0, 0, divisor))
}

fn two(first: Attribute, second: Attribute, divisor: i32) -> Option<Formula> {
    Some(Formula::new(first.0, second.0, divisor))
}

/// A client with no tables takes retail's formulas.
pub(super) fn of_vital(tables: &Tables, vital: Vital) -> Option<Formula> {
    let table = tables.vitals();
    match vital {
        Vital::MAX_HEALTH => table.map(|it| it.health).or(one(Attribute::ENDURANCE, 2)),
        Vital::MAX_STAMINA => table.map(|it| it.stamina).or(one(Attribute::ENDURANCE, 1)),
        Vital::MAX_MANA => table.map(|it| it.mana).or(one(Attribute::SELF, 1)),
        _ => None,
    }
}

/// A skill that cannot be used at this training gets nothing from attributes.
pub(super) fn of_skill(tables: &Tables, skill: Skill, training: Training) -> Option<Formula> {
    let (formula, is_usable_untrained) = match tables.skills().and_then(|table| table.skills.get(skill.0)) {
        Some(entry) => (entry.formula, entry.min_level == USABLE_UNTRAINED),
        None => match retired(skill) {
            Some(formula) => (formula, false),
            None => (of_movement(skill)?, true),
        },
    };
    let is_usable = match training {
        Training::TRAINED | Training::SPECIALIZED => true,
        Training::UNTRAINED => is_usable_untrained,
        _ => false,
    };
    is_usable.then_some(formula)
}

/// The weapon skills that retail's last table no longer has. ACE supplies them.
fn retired(skill: Skill) -> Option<Formula> {
    match skill {
        Skill::AXE | Skill::MACE | Skill::SPEAR | Skill::STAFF | Skill::SWORD | Skill::UNARMED_COMBAT => {
            two(Attribute::STRENGTH, Attribute::COORDINATION, 3)
        }
        Skill::BOW | Skill::CROSSBOW | Skill::THROWN_WEAPON => one(Attribute::COORDINATION, 2),
        Skill::DAGGER => two(Attribute::QUICKNESS, Attribute::COORDINATION, 3),
        _ => None,
    }
}

/// Retail's formulas for the skills that moving needs, for a client with no tables.
fn of_movement(skill: Skill) -> Option<Formula> {
    match skill {
        Skill::RUN => one(Attribute::QUICKNESS, 1),
        Skill::JUMP => two(Attribute::STRENGTH, Attribute::COORDINATION, 2),
        _ => None,
    }
}
