//! An appraisal, put into words.

use crate::player::Stat;
use arwic_protocol::{PropertyBool, PropertyInt, PropertyString};
use arwic_wire::ObjectId;
use serde::Serialize;

/// What a close look at an object showed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Appraisal {
    /// The object.
    pub id: ObjectId,
    /// Its name.
    pub name: String,
    /// Whether the player's skill was enough to see everything.
    pub success: bool,
    /// Its description and its use.
    pub description: String,
    /// Labels and values, in the order in which to show them.
    #[serde(serialize_with = "as_map")]
    pub facts: Vec<(&'static str, String)>,
    /// All that the server sent.
    #[serde(skip)]
    pub details: arwic_protocol::Appraisal,
}

fn as_map<S: serde::Serializer>(facts: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|(label, value)| (label, value)))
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
    pub(crate) fn new(name: &str, details: &arwic_protocol::Appraisal) -> Self {
        let text = |key| details.strings.get(key).map(String::as_str).filter(|text| !text.is_empty());
        let number = |(label, key)| Some((label, details.ints.get(key)?.to_string()));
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
        Self {
            id: details.id,
            name: name.to_owned(),
            success: details.success,
            description,
            facts,
            details: details.clone(),
        }
    }
}
