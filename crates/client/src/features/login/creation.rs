//! Making a character that ACE accepts, from the CharGen and skill tables.

use super::offers::{self, SkillOffer};
use crate::failure::{Failure, require};
use crate::names::plain_name;
use crate::tables::Tables;
use arwic_dat::{Heritage, SkillTable, Template};
use arwic_looks::NO_HEADGEAR;
use arwic_protocol::{Appearance, Skill, Training};
use std::ops::RangeInclusive;

/// ACE ends the connection of a client that lists another number of skills.
const SKILL_COUNT: u32 = 55;
/// The attributes, in the order of [`NewCharacter::attributes`].
pub const ATTRIBUTE_NAMES: [&str; 6] =
    ["Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self"];
/// What each attribute of a new character can be.
pub const ATTRIBUTE_RANGE: RangeInclusive<u32> = 10..=100;
/// Without tables: an even share of the 330 points that every retail heritage has.
const EVEN_ATTRIBUTES: [u32; 6] = [55; 6];
/// The skills that retail trains for everyone at no cost.
const FREE_SKILLS: [Skill; 6] =
    [Skill::ARCANE_LORE, Skill::MAGIC_DEFENSE, Skill::JUMP, Skill::RUN, Skill::LOYALTY, Skill::SALVAGING];
const LONGEST_NAME: usize = 32;

/// The choices for a new character. What is left as `None` comes from the profession or the heritage.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct NewCharacter {
    /// Letters, with single spaces, hyphens or apostrophes between them.
    pub name: String,
    /// A key of [`CharGen::heritages`](arwic_dat::CharGen::heritages).
    pub heritage: Option<u32>,
    /// A key of the heritage's genders.
    pub gender: Option<u32>,
    /// An index into the heritage's templates.
    pub profession: Option<usize>,
    /// Strength, endurance, coordination, quickness, focus and self, each from 10 to 100.
    pub attributes: Option<[u32; 6]>,
    /// The skills to train or specialise, beside those that cost nothing.
    pub skills: Option<Vec<(Skill, Training)>>,
    /// Indices into the gender's lists, but for the colours of clothes, which are palette templates.
    pub appearance: Option<Appearance>,
    /// An index into [`CharGen::start_areas`](arwic_dat::CharGen::start_areas).
    pub start_area: Option<u32>,
}

/// What a [`NewCharacter`] comes to, for a form to show.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CharacterSheet {
    /// The choices, with none left open.
    pub choices: arwic_protocol::NewCharacter,
    /// Attribute points not spent. Below 0 the character is refused.
    pub attribute_points: i64,
    /// Skill credits not spent. Below 0 the character is refused.
    pub skill_credits: i64,
    /// The skills that can be chosen, in order of name, at the heritage's costs.
    pub skills: Vec<SkillOffer>,
    /// The heritage's starting towns, each with its index in the table.
    pub towns: Vec<(u32, String)>,
    /// The health, stamina and mana that the attributes give.
    pub vitals: Option<[u32; 3]>,
}

impl CharacterSheet {
    /// In the order of [`ATTRIBUTE_NAMES`].
    pub fn attributes(&self) -> [u32; 6] {
        let it = &self.choices;
        [it.strength, it.endurance, it.coordination, it.quickness, it.focus, it.self_]
    }
}

impl NewCharacter {
    /// A character with every choice but its name left open.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The choices as they are sent, unless ACE would refuse them.
    pub(super) fn validated(&self, tables: &Tables) -> Result<arwic_protocol::NewCharacter, Failure> {
        let sheet = self.sheet(tables)?;
        let values = sheet.attributes();
        let CharacterSheet { choices, attribute_points, skill_credits, .. } = sheet;
        check_name(&choices.name)?;
        require(values.iter().all(|value| ATTRIBUTE_RANGE.contains(value)), || {
            "An attribute is from 10 to 100.".into()
        })?;
        require(attribute_points >= 0, || {
            format!("The attributes are {} points too many.", -attribute_points)
        })?;
        require(skill_credits >= 0, || format!("The skills cost {} credits too many.", -skill_credits))?;
        Ok(choices)
    }

    /// Fills in the open choices. Without tables, only what every retail heritage allows is chosen.
    pub(crate) fn sheet(&self, tables: &Tables) -> Result<CharacterSheet, Failure> {
        let appearance =
            self.appearance.unwrap_or(Appearance { headgear_style: NO_HEADGEAR, ..Appearance::default() });
        let mut choices = arwic_protocol::NewCharacter {
            version: 1,
            heritage: self.heritage.unwrap_or(1),
            gender: self.gender.unwrap_or(1),
            appearance,
            weenie_class: 1,
            skills: vec![Training::INACTIVE; SKILL_COUNT as usize],
            name: plain_name(&self.name),
            start_area: self.start_area.unwrap_or(0),
            checksum: Some(0),
            ..Default::default()
        };
        let Some((table, skills)) = tables.creation().zip(tables.skills()) else {
            for skill in FREE_SKILLS {
                choices.skills[skill.0 as usize] = Training::TRAINED;
            }
            let attribute_points =
                330 - set_attributes(&mut choices, self.attributes.unwrap_or(EVEN_ATTRIBUTES));
            let (skills, towns) = Default::default();
            return Ok(CharacterSheet {
                choices,
                attribute_points,
                skill_credits: 0,
                skills,
                towns,
                vitals: None,
            });
        };
        let (heritage_key, heritage) = pick("heritage", &table.heritages, self.heritage)?;
        let (gender_key, _) = pick("gender", &heritage.genders, self.gender)?;
        choices.heritage = heritage_key;
        choices.gender = gender_key;
        if let Some(wardrobe) = tables.wardrobe(heritage_key, gender_key) {
            wardrobe.check(&appearance).map_err(|choice| Failure::Invalid(choice.to_string()))?;
            choices.appearance = self.appearance.unwrap_or_else(|| wardrobe.fitted(appearance));
        }
        choices.start_area = self.start_area.or(heritage.primary_start_areas.first().copied()).unwrap_or(0);
        let area_exists = (choices.start_area as usize) < table.start_areas.len().max(1);
        require(area_exists, || "There is no such starting town.".into())?;

        // Retail's first profession is a blank one, for those who choose everything themselves.
        let ready_made =
            heritage.templates.iter().position(|it| it.attributes.iter().any(|value| *value > 10));
        let profession = self.profession.or(ready_made).unwrap_or(0);
        let template = heritage
            .templates
            .get(profession)
            .ok_or_else(|| Failure::invalid("There is no such profession."))?;
        choices.template = profession as i32;
        let spent = set_attributes(&mut choices, self.attributes.unwrap_or(template.attributes));
        let skill_credits = self.train(&mut choices.skills, heritage, template, skills)?;
        let it = &choices;
        let by_id = [0, it.strength, it.endurance, it.quickness, it.coordination, it.focus, it.self_];
        let attribute = |id: u32| by_id.get(id as usize).copied().unwrap_or(0);
        let vitals = tables.vitals().map(|it| [it.health, it.stamina, it.mana].map(|it| it.apply(attribute)));
        Ok(CharacterSheet {
            choices,
            attribute_points: i64::from(heritage.attribute_credits) - spent,
            skill_credits,
            skills: offers::skills(heritage, skills),
            towns: offers::towns(table, heritage),
            vitals,
        })
    }

    /// The character as another heritage or gender. Each choice that does not fit that is left open again.
    pub(crate) fn changed_to(&self, tables: &Tables, heritage_key: u32, gender: u32) -> Self {
        let heritages = tables.creation().map(|table| &table.heritages);
        let Some(heritage) = heritages.and_then(|it| it.get(heritage_key)) else { return self.clone() };
        // The same profession may have another place in another heritage's list.
        let profession = self.sheet(tables).ok().and_then(|old| {
            let name = &heritages?.get(old.choices.heritage)?.templates.get(self.profession?)?.name;
            heritage.templates.iter().position(|it| it.name == *name)
        });
        let mut changed = Self {
            heritage: Some(heritage_key),
            gender: heritage.genders.get(gender).map(|_| gender),
            profession,
            appearance: None,
            start_area: None,
            ..self.clone()
        };
        let Ok(sheet) = changed.sheet(tables) else { return changed };
        let wardrobe = tables.wardrobe(heritage_key, sheet.choices.gender);
        changed.appearance = self.appearance.zip(wardrobe).map(|(looks, wardrobe)| wardrobe.fitted(looks));
        changed.start_area =
            self.start_area.filter(|area| sheet.towns.iter().any(|(index, _)| index == area));
        changed.attributes = self.attributes.filter(|_| sheet.attribute_points >= 0);
        while changed.sheet(tables).is_ok_and(|sheet| sheet.skill_credits < 0) {
            if changed.skills.as_mut().and_then(Vec::pop).is_none() {
                break;
            }
        }
        changed
    }

    /// Sets every skill's training, and returns the credits left.
    fn train(
        &self,
        training: &mut [Training],
        heritage: &Heritage,
        template: &Template,
        table: &SkillTable,
    ) -> Result<i64, Failure> {
        let listed = |ids: &[u32], level| ids.iter().map(|id| (Skill(*id), level)).collect::<Vec<_>>();
        let chosen = self.skills.clone().unwrap_or_else(|| {
            [
                listed(&template.specialized_skills, Training::SPECIALIZED),
                listed(&template.trained_skills, Training::TRAINED),
            ]
            .concat()
        });
        if let Some((unknown, _)) =
            chosen.iter().find(|(id, _)| id.0 >= SKILL_COUNT || table.skills.get(id.0).is_none())
        {
            return Err(Failure::Invalid(format!("The skill table has no skill {}.", unknown.0)));
        }
        let mut credits = i64::from(heritage.skill_credits);
        for (id, skill) in table.skills.iter().filter(|(id, _)| *id < SKILL_COUNT) {
            let offer = SkillOffer::new(id, skill, heritage);
            let level = match chosen.iter().find(|(skill, _)| skill.0 == id).map(|(_, level)| *level) {
                Some(level @ (Training::SPECIALIZED | Training::TRAINED)) => level,
                _ if offer.trained == 0 => Training::TRAINED,
                _ => Training::UNTRAINED,
            };
            training[id as usize] = level;
            credits -= offer.cost(level);
        }
        Ok(credits)
    }
}

/// Returns their sum.
fn set_attributes(it: &mut arwic_protocol::NewCharacter, values: [u32; 6]) -> i64 {
    [it.strength, it.endurance, it.coordination, it.quickness, it.focus, it.self_] = values;
    values.into_iter().map(i64::from).sum()
}

fn pick<'a, T>(
    what: &str,
    table: &'a arwic_dat::Table<u32, T>,
    key: Option<u32>,
) -> Result<(u32, &'a T), Failure> {
    let key = key.or_else(|| table.iter().map(|(key, _)| key).min());
    key.and_then(|key| Some((key, table.get(key)?)))
        .ok_or_else(|| Failure::Invalid(format!("There is no such {what}.")))
}

/// ACE takes any name, but misreads an accent from the retail client, whose players could then not send it a tell.
fn check_name(name: &str) -> Result<(), Failure> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_alphabetic());
    require(name.len() <= LONGEST_NAME && name.split([' ', '-', '\'']).all(is_word), || {
        format!(
            "A name is up to {LONGEST_NAME} letters from A to Z, with single spaces, hyphens or apostrophes between."
        )
    })
}
