//! The groups of skills that one augmentation or one spell changes together. Retired skills are among them.

use arwic_protocol::Skill;

pub(super) const MELEE: &[Skill] = &[
    Skill::AXE,
    Skill::DAGGER,
    Skill::MACE,
    Skill::SPEAR,
    Skill::STAFF,
    Skill::SWORD,
    Skill::UNARMED_COMBAT,
    Skill::TWO_HANDED_COMBAT,
    Skill::HEAVY_WEAPONS,
    Skill::LIGHT_WEAPONS,
    Skill::FINESSE_WEAPONS,
    Skill::DUAL_WIELD,
];

pub(super) const MISSILE: &[Skill] =
    &[Skill::BOW, Skill::CROSSBOW, Skill::SLING, Skill::THROWN_WEAPON, Skill::MISSILE_WEAPONS];

pub(super) const MAGIC: &[Skill] = &[
    Skill::CREATURE_ENCHANTMENT,
    Skill::ITEM_ENCHANTMENT,
    Skill::LIFE_MAGIC,
    Skill::WAR_MAGIC,
    Skill::VOID_MAGIC,
];

pub(super) fn is_attack(skill: Skill) -> bool {
    let schools = [Skill::LIFE_MAGIC, Skill::WAR_MAGIC, Skill::VOID_MAGIC];
    MELEE.contains(&skill) || MISSILE.contains(&skill) || schools.contains(&skill)
}

pub(super) fn is_defense(skill: Skill) -> bool {
    [Skill::MELEE_DEFENSE, Skill::MISSILE_DEFENSE, Skill::MAGIC_DEFENSE, Skill::SHIELD].contains(&skill)
}
