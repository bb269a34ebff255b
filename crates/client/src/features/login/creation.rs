//! Making a character that ACE accepts, from the CharGen and skill tables.

use crate::failure::{Failure, require};
use crate::names::plain_name;
use crate::tables::Tables;
use arwic_dat::{CharGen, Gender, Heritage, SkillTable, Template};
use arwic_protocol::{Appearance, Skill, Training};
use std::ops::RangeInclusive;

/// ACE ends the connection of a client that lists another number of skills.
const SKILL_COUNT: u32 = 55;
const ATTRIBUTE_RANGE: RangeInclusive<u32> = 10..=100;
/// Without tables: an even share of the 330 points that every retail heritage has.
const EVEN_ATTRIBUTES: [u32; 6] = [55; 6];
/// The skills that retail trains for everyone at no cost.
const FREE_SKILLS: [Skill; 6] =
    [Skill::ARCANE_LORE, Skill::MAGIC_DEFENSE, Skill::JUMP, Skill::RUN, Skill::LOYALTY, Skill::SALVAGING];
const LONGEST_NAME: usize = 32;
const NO_HEADGEAR: u32 = u32::MAX;

/// The choices for a new character. What is left as `None` comes from the profession or the heritage.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct NewCharacter {
    /// Letters, with single spaces, hyphens or apostrophes between them.
    pub name: String,
    /// A key of [`CharGen::heritages`].
    pub heritage: Option<u32>,
    /// A key of the heritage's genders.
    pub gender: Option<u32>,
    /// An index into the heritage's templates.
    pub profession: Option<usize>,
    /// Strength, endurance, coordination, quickness, focus and self, each from 10 to 100.
    pub attributes: Option<[u32; 6]>,
    /// The skills to train or specialise, beside those that cost nothing.
    pub skills: Option<Vec<(Skill, Training)>>,
    /// Indices into the gender's lists.
    pub appearance: Option<Appearance>,
    /// An index into [`CharGen::start_areas`].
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
}

impl NewCharacter {
    /// A character with every choice but its name left open.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The choices as they are sent, unless ACE would refuse them.
    pub(super) fn validated(&self, tables: &Tables) -> Result<arwic_protocol::NewCharacter, Failure> {
        let CharacterSheet { mut choices, attribute_points, skill_credits } =
            self.sheet(tables.creation().zip(tables.skills()))?;
        check_name(&choices.name)?;
        let values = attributes_of(&mut choices).map(|value| *value);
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
    pub(crate) fn sheet(&self, tables: Option<(&CharGen, &SkillTable)>) -> Result<CharacterSheet, Failure> {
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
        let Some((table, skills)) = tables else {
            for skill in FREE_SKILLS {
                choices.skills[skill.0 as usize] = Training::TRAINED;
            }
            let attribute_points =
                330 - set_attributes(&mut choices, self.attributes.unwrap_or(EVEN_ATTRIBUTES));
            return Ok(CharacterSheet { choices, attribute_points, skill_credits: 0 });
        };
        let (heritage_key, heritage) = pick("heritage", &table.heritages, self.heritage)?;
        let (gender_key, gender) = pick("gender", &heritage.genders, self.gender)?;
        choices.heritage = heritage_key;
        choices.gender = gender_key;
        check_appearance(&appearance, gender)?;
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
        Ok(CharacterSheet {
            choices,
            attribute_points: i64::from(heritage.attribute_credits) - spent,
            skill_credits,
        })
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
            // A heritage's cost of specialising is on top of training. The skill table's includes training.
            let (trained, specialized) = match heritage.skill_costs.iter().find(|cost| cost.skill == id) {
                Some(cost) => {
                    (i64::from(cost.trained), i64::from(cost.trained) + i64::from(cost.specialized))
                }
                None => (skill.trained_cost.into(), skill.specialized_cost.into()),
            };
            let choice = chosen.iter().find(|(skill, _)| skill.0 == id).map(|(_, level)| *level);
            let (level, cost) = match choice {
                Some(Training::SPECIALIZED) => (Training::SPECIALIZED, specialized),
                Some(Training::TRAINED) => (Training::TRAINED, trained),
                _ if trained == 0 => (Training::TRAINED, 0),
                _ => (Training::UNTRAINED, 0),
            };
            training[id as usize] = level;
            credits -= cost;
        }
        Ok(credits)
    }
}

fn attributes_of(choices: &mut arwic_protocol::NewCharacter) -> [&mut u32; 6] {
    let arwic_protocol::NewCharacter { strength, endurance, coordination, quickness, focus, self_, .. } =
        choices;
    [strength, endurance, coordination, quickness, focus, self_]
}

/// Returns their sum.
fn set_attributes(choices: &mut arwic_protocol::NewCharacter, values: [u32; 6]) -> i64 {
    for (attribute, value) in attributes_of(choices).into_iter().zip(values) {
        *attribute = value;
    }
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

/// ACE indexes its lists with these unchecked, and never answers if one is out of range.
fn check_appearance(looks: &Appearance, gender: &Gender) -> Result<(), Failure> {
    let headgear = if looks.headgear_style == NO_HEADGEAR { 0 } else { looks.headgear_style };
    let choices = [
        ("eyes", looks.eyes, gender.eyes.len()),
        ("nose", looks.nose, gender.noses.len()),
        ("mouth", looks.mouth, gender.mouths.len()),
        ("hair colour", looks.hair_color, gender.hair_colours.len()),
        ("eye colour", looks.eye_color, gender.eye_colours.len()),
        ("hair style", looks.hair_style, gender.hair_styles.len()),
        ("headgear", headgear, gender.headgear.len()),
        ("shirt", looks.shirt_style, gender.shirts.len()),
        ("trousers", looks.pants_style, gender.trousers.len()),
        ("footwear", looks.footwear_style, gender.footwear.len()),
    ];
    choices.into_iter().try_for_each(|(what, index, count)| {
        require((index as usize) < count.max(1), || format!("There is no choice {index} of {what}."))
    })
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
