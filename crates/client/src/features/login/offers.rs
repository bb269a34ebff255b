//! What the tables offer a new character, for a form or a bot to choose from.

use crate::features::barber::key_of;
use crate::tables::Tables;
use arwic_dat::{CharGen, Heritage, SkillTable};
use arwic_looks::{Feature, Wardrobe};
use arwic_protocol::{Appearance, Skill, Training};
use serde::Serialize;
use std::collections::BTreeMap;

/// A heritage, with all that can be chosen for it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeritageOffer {
    /// Its name.
    pub name: String,
    /// The most that the attributes may sum to.
    pub attribute_points: u32,
    /// The most that the skills may cost.
    pub skill_credits: u32,
    /// The names of its professions.
    pub professions: Vec<String>,
    /// The names of its starting towns.
    pub towns: Vec<String>,
    /// The skills that can be chosen.
    pub skills: Vec<SkillOffer>,
    /// By the name of each gender, how many choices each feature of its looks has.
    pub genders: BTreeMap<String, BTreeMap<String, usize>>,
}

/// A skill, and what it costs a new character of one heritage.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SkillOffer {
    /// The skill.
    #[serde(skip)]
    pub skill: Skill,
    /// Its name.
    pub name: String,
    /// What it is for.
    #[serde(skip)]
    pub description: String,
    /// The credits for training it. At 0 everyone has it trained.
    pub trained: i64,
    /// The credits for specialising it, training included.
    pub specialized: i64,
}

impl SkillOffer {
    pub(super) fn new(id: u32, row: &arwic_dat::Skill, heritage: &Heritage) -> Self {
        // A heritage's cost of specialising is on top of training. The skill table's includes training.
        let (trained, specialized) = match heritage.skill_costs.iter().find(|cost| cost.skill == id) {
            Some(cost) => (cost.trained.into(), i64::from(cost.trained) + i64::from(cost.specialized)),
            None => (row.trained_cost.into(), row.specialized_cost.into()),
        };
        Self {
            skill: Skill(id),
            name: row.name.clone(),
            description: row.description.clone(),
            trained,
            specialized,
        }
    }

    /// The credits for having it at that level.
    pub fn cost(&self, level: Training) -> i64 {
        match level {
            Training::SPECIALIZED => self.specialized,
            Training::TRAINED => self.trained,
            _ => 0,
        }
    }
}

/// In order of name.
pub(super) fn skills(heritage: &Heritage, table: &SkillTable) -> Vec<SkillOffer> {
    let offered = table.skills.iter().filter(|(_, row)| row.offered_at_creation);
    let mut skills = Vec::from_iter(offered.map(|(id, row)| SkillOffer::new(id, row, heritage)));
    skills.sort_by(|one, other| one.name.cmp(&other.name));
    skills
}

/// A heritage's starting towns, each with its index in the table.
pub(crate) fn towns(table: &CharGen, heritage: &Heritage) -> Vec<(u32, String)> {
    let areas = heritage.primary_start_areas.iter().chain(&heritage.secondary_start_areas);
    areas.filter_map(|&index| Some((index, table.start_areas.get(index as usize)?.name.clone()))).collect()
}

pub(crate) fn heritages(tables: &Tables) -> Vec<HeritageOffer> {
    let Some((table, skill_table)) = tables.creation().zip(tables.skills()) else { return Vec::new() };
    let counts = |wardrobe: &Wardrobe| {
        Feature::all().map(|it| (key_of(it), wardrobe.choices(it, &Appearance::default()).len())).collect()
    };
    let offer = |(key, heritage): (u32, &Heritage)| HeritageOffer {
        name: heritage.name.clone(),
        attribute_points: heritage.attribute_credits,
        skill_credits: heritage.skill_credits,
        professions: heritage.templates.iter().map(|it| it.name.clone()).collect(),
        towns: towns(table, heritage).into_iter().map(|(_, name)| name).collect(),
        skills: skills(heritage, skill_table),
        genders: (heritage.genders.iter())
            .filter_map(|(gender, it)| Some((it.name.clone(), counts(tables.wardrobe(key, gender)?))))
            .collect(),
    };
    table.heritages.iter().map(offer).collect()
}
