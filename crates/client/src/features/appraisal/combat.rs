//! What an appraisal says of a weapon or a piece of armour, alone and beside the one that is worn.

use super::sheet::{
    AppraisalMark as Mark, AppraisalSection as Section, Properties, bonus, named_bits, rounded,
};
use crate::player::Stat;
use crate::vocabulary;
use arwic_protocol::{
    Appraisal, ArmorProfile, EquipMask, PropertyFloat as Float, PropertyInt as Int, WeaponProfile, WeenieDesc,
};

const DAMAGE_TYPES: [(u32, &str); 11] = [
    (0x1, "Slashing"),
    (0x2, "Piercing"),
    (0x4, "Bludgeoning"),
    (0x8, "Cold"),
    (0x10, "Fire"),
    (0x20, "Acid"),
    (0x40, "Electric"),
    (0x80, "Health"),
    (0x100, "Stamina"),
    (0x200, "Mana"),
    (0x400, "Nether"),
];
/// The parts of the body, by their bits in an item's clothing priority, as underwear or as armour.
const COVERAGE: [(u32, &str); 9] = [
    (0x4000, "Head"),
    (0x408, "Chest"),
    (0x810, "Abdomen"),
    (0x1020, "Upper Arms"),
    (0x2040, "Lower Arms"),
    (0x8000, "Hands"),
    (0x102, "Upper Legs"),
    (0x204, "Lower Legs"),
    (0x1_0000, "Feet"),
];
/// Each with its bit in the weapon's highlight.
const DEFENSES: [(&str, Float, u16); 3] = [
    ("Melee Defense", Float::WEAPON_DEFENSE, 0x2),
    ("Missile Defense", Float::WEAPON_MISSILE_DEFENSE, 0),
    ("Magic Defense", Float::WEAPON_MAGIC_DEFENSE, 0),
];
/// The farthest that anything is shot, in yards.
const LONGEST_RANGE: f64 = 85.0;
const GRAVITY: f64 = 9.8;
const YARDS_PER_METRE: f64 = 1.094;

pub(super) fn damage_types(bits: u32) -> String {
    named_bits(bits, &DAMAGE_TYPES).join("/")
}

pub(super) fn weapon(it: &Appraisal, weenie: &WeenieDesc) -> Section {
    let mut section = Section::new("Weapon");
    let mark = |bit| Mark::of(it.weapon_highlight, bit);
    if let Some(weapon) = &it.weapon {
        let skill = Stat::Skill(weapon.skill);
        let kind = it.int(Int::WEAPON_TYPE).and_then(vocabulary::weapon_type);
        let skill = kind.map_or(skill.to_string(), |kind| format!("{skill} ({kind})"));
        section.add("Skill", (weapon.skill.0 != 0).then_some(skill));
        let is_missile =
            weenie.valid_locations.is_some_and(|slots| slots.contains(EquipMask::MISSILE_WEAPON));
        let is_launcher = is_missile && weenie.ammo_type.is_some_and(|kind| kind != 0);
        // A launcher adds to the damage of what it shoots, and has no spread of its own.
        if is_launcher && weapon.variance == 0.0 {
            section.add_marked("Damage bonus", Some(weapon.damage), mark(0x8));
        } else {
            section.add_marked("Damage", Some(damage(weapon)), mark(0x8).or(mark(0x10)));
        }
        section.add("Damage type", Some(damage_types(weapon.damage_type.0)).filter(|it| !it.is_empty()));
        section.add("Elemental bonus", it.positive(Int::ELEMENTAL_DAMAGE_BONUS).map(|it| format!("+{it}")));
        section.add_marked("Damage modifier", bonus(weapon.damage_modifier), mark(0x20));
        section.add_marked("Speed", Some(weapon.speed), mark(0x4));
        let yards = (weapon.max_velocity.powi(2) / GRAVITY * YARDS_PER_METRE).min(LONGEST_RANGE);
        section.add("Range", (is_missile && yards >= 1.0).then(|| format!("{yards:.0} yards")));
        section.add_marked("Attack", bonus(weapon.offense), mark(0x1));
    }
    for (label, key, bit) in DEFENSES {
        section.add_marked(label, it.float(key).and_then(bonus), mark(bit));
    }
    let mark = |bit| Mark::of(it.resistance_highlight, bit);
    let conversion = it.float(Float::MANA_CONVERSION_MOD).and_then(|share| bonus(1.0 + share));
    section.add_marked("Mana Conversion", conversion, mark(0x1000));
    let element = damage_types(it.int(Int::DAMAGE_TYPE).unwrap_or(0).cast_unsigned());
    let spell_damage = it.float(Float::ELEMENTAL_DAMAGE_MOD).and_then(bonus);
    section.add_marked("Spell damage", spell_damage.map(|it| format!("{it} {element}")), mark(0x2000));
    section.add("Cleaves", it.int(Int::CLEAVING).filter(|it| *it > 1).map(|it| format!("{it} enemies")));
    section
}

fn damage(weapon: &WeaponProfile) -> String {
    format!("{} to {}", rounded(f64::from(weapon.damage) * (1.0 - weapon.variance)), weapon.damage)
}

/// Each with its bit in the armour's highlight.
fn protections(armor: &ArmorProfile) -> [(&'static str, f32, u16); 8] {
    [
        ("Slashing", armor.slashing, 0x2),
        ("Piercing", armor.piercing, 0x4),
        ("Bludgeoning", armor.bludgeoning, 0x8),
        ("Fire", armor.fire, 0x20),
        ("Cold", armor.cold, 0x10),
        ("Acid", armor.acid, 0x40),
        ("Electric", armor.lightning, 0x80),
        ("Nether", armor.nether, 0x100),
    ]
}

pub(super) fn armor(it: &Appraisal, weenie: &WeenieDesc) -> Section {
    let mut section = Section::new("Armor");
    let mark = |bit| Mark::of(it.armor_highlight, bit);
    let level = it.int(Int::ARMOR_LEVEL).filter(|level| *level != 0);
    section.add_marked("Armor level", level, mark(0x1));
    section.add_list("Covers", named_bits(weenie.clothing_priority.unwrap_or(0), &COVERAGE));
    if let Some((level, armor)) = level.zip(it.armor) {
        for (label, factor, bit) in protections(&armor) {
            let value = format!("{} ({:.0})", vocabulary::protection(factor), level as f32 * factor);
            section.add_marked(label, Some(value), mark(bit));
        }
    }
    section
}

/// A number by which two items can be told apart.
struct Figure {
    label: &'static str,
    /// None if the item has no such figure, which counts as 0.
    value: Option<f64>,
    unit: &'static str,
    is_more_better: bool,
}

/// The same labels in the same order for every item.
fn figures(it: &Appraisal) -> Vec<Figure> {
    let more = |label, value| Figure { label, value, unit: "", is_more_better: true };
    let less = |label, value| Figure { is_more_better: false, ..more(label, value) };
    let percent =
        |label, factor: Option<f64>| Figure { unit: "%", ..more(label, factor.map(|it| (it - 1.0) * 100.0)) };
    let level = it.int(Int::ARMOR_LEVEL).map(f64::from);
    let mut figures = vec![
        more("Average damage", it.weapon.map(|it| f64::from(it.damage) * (1.0 - it.variance / 2.0))),
        more("Elemental bonus", it.int(Int::ELEMENTAL_DAMAGE_BONUS).map(f64::from)),
        percent("Damage modifier", it.weapon.map(|it| it.damage_modifier)),
        less("Speed", it.weapon.map(|it| it.speed.into())),
        percent("Attack", it.weapon.map(|it| it.offense)),
        percent("Spell damage", it.float(Float::ELEMENTAL_DAMAGE_MOD)),
        percent("Mana Conversion", it.float(Float::MANA_CONVERSION_MOD).map(|share| 1.0 + share)),
        more("Armor level", level),
    ];
    figures.extend(DEFENSES.map(|(label, key, _)| percent(label, it.float(key))));
    let stopped = |(label, factor, _)| more(label, level.map(|level| (level * f64::from(factor)).round()));
    figures.extend(protections(&it.armor.unwrap_or_default()).map(stopped));
    figures.push(less("Burden", it.int(Int::ENCUMBRANCE_VAL).map(f64::from)));
    figures
}

/// How an item's figures differ from those of the one that it would replace.
pub(super) fn comparison(it: &Appraisal, worn: &Appraisal, worn_name: &str) -> Section {
    let mut section = Section::new(format!("Against your {worn_name}"));
    for (new, old) in figures(it).into_iter().zip(figures(worn)) {
        let change = rounded(new.value.unwrap_or(0.0) - old.value.unwrap_or(0.0));
        // To have no speed is not to be quick.
        let is_comparable = new.is_more_better || new.value.is_some() && old.value.is_some();
        if change != 0.0 && is_comparable {
            let mark = if (change > 0.0) == new.is_more_better { Mark::Better } else { Mark::Worse };
            section.add_marked(new.label, Some(format!("{change:+}{}", new.unit)), Some(mark));
        }
    }
    if section.lines.is_empty() {
        section.add("Figures", Some("The same"));
    }
    section
}
