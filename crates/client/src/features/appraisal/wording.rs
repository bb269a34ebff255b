//! Puts the server's answer into words.

use super::details::Appraisal;
use super::item::ENCHANTMENT_BIT;
use super::sheet::{AppraisalSection, Properties};
use super::{combat, creature, item, requirements};
use crate::names::name_with_material;
use crate::player::Stat;
use crate::view::View;
use crate::vocabulary;
use arwic_protocol::{PropertyBool, PropertyInt, PropertyString, WeenieDesc};

fn sections(
    view: View<'_>,
    weenie: &WeenieDesc,
    it: &arwic_protocol::Appraisal,
    material: Option<&str>,
) -> Vec<AppraisalSection> {
    let mut sections = match &it.creature {
        Some(creature) => creature::sections(view.tables, it, creature, weenie),
        None => {
            let [spells, enchantments] = item::spells(view.tables, it);
            vec![
                item::general(it, weenie, material),
                requirements::portal(view, it),
                combat::weapon(it, weenie),
                combat::armor(it, weenie),
                item::ratings(it),
                requirements::to_wield(view, it),
                requirements::to_activate(view, it),
                item::mana(it),
                spells,
                enchantments,
                item::inscription(it),
            ]
        }
    };
    sections.retain(|section| !section.lines.is_empty());
    sections
}

const NUMBERS: [(&str, PropertyInt); 7] = [
    ("Level", PropertyInt::LEVEL),
    ("Value", PropertyInt::VALUE),
    ("Burden", PropertyInt::ENCUMBRANCE_VAL),
    ("Armor", PropertyInt::ARMOR_LEVEL),
    ("Workmanship", PropertyInt::ITEM_WORKMANSHIP),
    ("Uses left", PropertyInt::STRUCTURE),
    ("Stored mana", PropertyInt::ITEM_CUR_MANA),
];

impl Appraisal {
    pub(super) fn new(view: View<'_>, weenie: &WeenieDesc, details: &arwic_protocol::Appraisal) -> Self {
        let text = |key| details.text(key);
        let number = |(label, key)| match key {
            PropertyInt::ITEM_WORKMANSHIP => Some((label, item::workmanship(details)?.to_string())),
            _ => Some((label, details.int(key)?.to_string())),
        };
        let mut facts: Vec<_> = NUMBERS.into_iter().filter_map(number).collect();
        if let Some(creature) = &details.creature {
            facts.push(("Health", format!("{} / {}", creature.health, creature.max_health)));
        }
        if let Some(it) = details.creature.as_ref().and_then(|creature| creature.attributes.as_ref()) {
            facts.push(("Stamina", format!("{} / {}", it.stamina, it.max_stamina)));
            facts.push(("Mana", format!("{} / {}", it.mana, it.max_mana)));
            let labels = ["Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self"];
            let values = [it.strength, it.endurance, it.coordination, it.quickness, it.focus, it.self_];
            facts.extend(labels.into_iter().zip(values.map(|value| value.to_string())));
        }
        if let Some(weapon) = &details.weapon {
            let least = f64::from(weapon.damage) * (1.0 - weapon.variance);
            facts.push(("Damage", format!("{least:.0} to {}", weapon.damage)));
            facts.push(("Skill", Stat::Skill(weapon.skill).to_string()));
            facts.push(("Speed", weapon.speed.to_string()));
        }
        let lock =
            details.bools.get(PropertyBool::LOCKED).map(|locked| if *locked { "Locked" } else { "Unlocked" });
        facts.extend(lock.map(|state| ("Lock", state.to_owned())));
        facts.extend(text(PropertyString::INSCRIPTION).map(|words| ("Inscription", words.to_owned())));
        let about = text(PropertyString::LONG_DESC).or(text(PropertyString::SHORT_DESC));
        let description = about.into_iter().chain(text(PropertyString::USE)).collect::<Vec<_>>().join("\n");
        let material = details.int(PropertyInt::MATERIAL_TYPE).or(weenie.material.map(u32::cast_signed));
        let material = material.and_then(vocabulary::material);
        Self {
            id: details.id,
            name: weenie.name.clone(),
            success: details.success,
            description,
            facts,
            details: details.clone(),
            full_name: name_with_material(weenie).into_owned(),
            material,
            spells: details.spells.iter().flatten().copied().filter(|id| id & ENCHANTMENT_BIT == 0).collect(),
            sections: sections(view, weenie, details, material),
        }
    }
}
