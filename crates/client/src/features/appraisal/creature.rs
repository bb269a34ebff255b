//! What an appraisal says of a creature or a player.

use super::item;
use super::sheet::{AppraisalMark as Mark, AppraisalSection as Section, Properties};
use crate::tables::Tables;
use crate::vocabulary;
use arwic_protocol::{
    Appraisal, CreatureProfile, ObjectFlags, PropertyInt as Int, PropertyString as Text, WeenieDesc,
};

/// ACE adds this to the armour level of a part whose armour takes no enchantment.
const UNENCHANTABLE: u32 = 9999;

pub(super) fn sections(
    tables: &Tables,
    it: &Appraisal,
    creature: &CreatureProfile,
    weenie: &WeenieDesc,
) -> Vec<Section> {
    vec![general(tables, it, weenie), condition(creature), armor(it), item::ratings(it), standing(it)]
}

fn general(tables: &Tables, it: &Appraisal, weenie: &WeenieDesc) -> Section {
    let mut section = Section::new("General");
    section.add("Title", it.positive(Int::CHARACTER_TITLE_ID).map(|id| tables.title(id.cast_unsigned())));
    section.add("Level", it.int(Int::LEVEL));
    match it.positive(Int::HERITAGE_GROUP) {
        Some(heritage) => section.add("Heritage", Some(vocabulary::heritage(heritage))),
        None => section.add("Kind", it.positive(Int::CREATURE_TYPE).map(vocabulary::creature_type)),
    }
    section.add("Gender", it.positive(Int::GENDER).map(|gender| if gender == 1 { "Male" } else { "Female" }));
    section.add("Profession", it.text(Text::TEMPLATE));
    if weenie.flags.contains(ObjectFlags::PLAYER) {
        let status = if weenie.flags.contains(ObjectFlags::PLAYER_KILLER) {
            "Player killer"
        } else if weenie.flags.contains(ObjectFlags::PK_LITE_STATUS) {
            "Player killer lite"
        } else {
            "Not a player killer"
        };
        section.add("Status", Some(status));
    }
    section
}

fn condition(creature: &CreatureProfile) -> Section {
    let mut section = Section::new("Condition");
    let mut add =
        |label, value: String, bit| section.add_marked(label, Some(value), Mark::of(creature.highlight, bit));
    add("Health", format!("{} / {}", creature.health, creature.max_health), 0x40);
    if let Some(it) = creature.attributes {
        add("Stamina", format!("{} / {}", it.stamina, it.max_stamina), 0x80);
        add("Mana", format!("{} / {}", it.mana, it.max_mana), 0x100);
        add("Strength", it.strength.to_string(), 0x1);
        add("Endurance", it.endurance.to_string(), 0x2);
        add("Coordination", it.coordination.to_string(), 0x8);
        add("Quickness", it.quickness.to_string(), 0x4);
        add("Focus", it.focus.to_string(), 0x10);
        add("Self", it.self_.to_string(), 0x20);
    }
    section
}

fn armor(it: &Appraisal) -> Section {
    let mut section = Section::new("Armor");
    let Some(levels) = it.armor_levels else { return section };
    let rows = [
        ("Head, chest, abdomen", [levels.head, levels.chest, levels.abdomen]),
        ("Arm, forearm, hand", [levels.upper_arm, levels.lower_arm, levels.hand]),
        ("Thigh, shin, foot", [levels.upper_leg, levels.lower_leg, levels.foot]),
    ];
    for (label, parts) in rows {
        let shown =
            |level: u32| level.checked_sub(UNENCHANTABLE).map_or(level.to_string(), |it| format!("*{it}"));
        section.add_list(label, parts.map(shown));
    }
    section
}

/// A player's ties, and what their options let others see.
fn standing(it: &Appraisal) -> Section {
    let mut section = Section::new("Standing");
    let texts = [
        ("Allegiance", Text::ALLEGIANCE_NAME),
        ("Monarch", Text::MONARCHS_TITLE),
        ("Patron", Text::PATRONS_TITLE),
        ("Fellowship", Text::FELLOWSHIP),
        ("Born", Text::DATE_OF_BIRTH),
    ];
    for (label, key) in texts {
        section.add(label, it.text(key));
    }
    section.add("Time played", it.int(Int::AGE).map(|it| format!("{} h {} min", it / 3600, it / 60 % 60)));
    let numbers = [
        ("Allegiance rank", Int::ALLEGIANCE_RANK),
        ("Followers", Int::ALLEGIANCE_FOLLOWERS),
        ("Deaths", Int::NUM_DEATHS),
        ("Titles", Int::NUM_CHARACTER_TITLES),
        ("Chess rank", Int::CHESS_RANK),
        ("Fishing skill", Int::FAKE_FISHING_SKILL),
        ("Enlightenment", Int::ENLIGHTENMENT),
    ];
    for (label, key) in numbers {
        section.add(label, it.int(key));
    }
    section
}
