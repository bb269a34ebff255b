//! The numbers of the game, from the same DAT tables that clients read.

use crate::character::{Grade, Learning, Trait};
use crate::prelude::*;
use arwic_dat::{CharGen, Dats, Heritage, SkillTable, Spell, SpellTable, VitalTable, XpTable};
use arwic_protocol::{AttributeValue, NewCharacter, PlayerOptions, Skill, SkillValue, Training, VitalValue};

/// What ACE allows an attribute of a new character.
const STARTING_ATTRIBUTE: std::ops::RangeInclusive<u32> = 10..=100;

#[derive(Debug)]
pub(crate) struct Rules {
    creation: CharGen,
    skills: SkillTable,
    vitals: VitalTable,
    spells: SpellTable,
    pub experience: Arc<XpTable>,
}

/// The rank that so much experience has bought.
pub(crate) fn rank<T: PartialOrd>(costs: &[T], spent: T) -> u32 {
    costs.partition_point(|cost| *cost <= spent).saturating_sub(1) as u32
}

impl Rules {
    pub(crate) fn read(dats: &Dats) -> Result<Self, String> {
        let read = || -> arwic_dat::Result<Self> {
            Ok(Self {
                creation: dats.get(CharGen::ID)?,
                skills: dats.get(SkillTable::ID)?,
                vitals: dats.get(VitalTable::ID)?,
                spells: dats.get(SpellTable::ID)?,
                experience: Arc::new(dats.get(XpTable::ID)?),
            })
        };
        read().map_err(|error| error.to_string())
    }

    pub(crate) fn spell(&self, id: u32) -> Option<&Spell> {
        self.spells.spells.get(id)
    }

    pub(crate) fn skill_name(&self, skill: Skill) -> &str {
        self.skills.skills.get(skill.0).map_or("that skill", |row| &row.name)
    }

    pub(crate) fn level(&self, sheet: &Sheet) -> u32 {
        rank(&self.experience.levels, sheet.experience).max(1)
    }

    /// Attributes count from 1.
    pub(crate) fn attribute_value(&self, sheet: &Sheet, key: u32) -> AttributeValue {
        let Trait { start, spent } =
            sheet.attributes.get((key as usize).wrapping_sub(1)).copied().unwrap_or_default();
        AttributeValue { ranks: rank(&self.experience.attributes, spent), start, experience: spent }
    }

    pub(crate) fn attribute(&self, sheet: &Sheet, key: u32) -> u32 {
        let value = self.attribute_value(sheet, key);
        value.start + value.ranks + if key == 1 { sheet.strength_bonus } else { 0 }
    }

    pub(crate) fn strength(&self, sheet: &Sheet) -> u32 {
        self.attribute(sheet, arwic_protocol::Attribute::STRENGTH.0)
    }

    pub(crate) fn vital_value(&self, sheet: &Sheet, gauge: Gauge) -> VitalValue {
        let pool = sheet.vitals[gauge as usize];
        let ranks = rank(&self.experience.vitals, pool.spent);
        VitalValue { ranks, start: 0, experience: pool.spent, current: pool.current }
    }

    pub(crate) fn maximum(&self, sheet: &Sheet, gauge: Gauge) -> u32 {
        let formula = [&self.vitals.health, &self.vitals.stamina, &self.vitals.mana][gauge as usize];
        (formula.apply(|key| self.attribute(sheet, key)) + self.vital_value(sheet, gauge).ranks).max(1)
    }

    /// The total experience for each rank of a skill. An untrained one has none.
    pub(crate) fn skill_costs(&self, grade: Grade) -> &[u32] {
        match grade {
            Grade::Untrained => &[],
            Grade::Trained => &self.experience.trained_skills,
            Grade::Specialized => &self.experience.specialized_skills,
        }
    }

    pub(crate) fn skill_value(&self, sheet: &Sheet, skill: Skill) -> SkillValue {
        let Learning { grade, spent } = sheet.skills.get(&skill.0).copied().unwrap_or_default();
        SkillValue {
            ranks: rank(self.skill_costs(grade), spent) as u16,
            training: Training(grade as u32),
            experience: spent,
            initial: if grade == Grade::Specialized { 10 } else { 0 },
            ..SkillValue::default()
        }
    }

    pub(crate) fn skill_values(&self, sheet: &Sheet) -> impl Iterator<Item = (Skill, SkillValue)> {
        self.skills.skills.iter().map(move |(key, _)| (Skill(key), self.skill_value(sheet, Skill(key))))
    }

    pub(crate) fn skill(&self, sheet: &Sheet, skill: Skill) -> u32 {
        let value = self.skill_value(sheet, skill);
        let usable = |row: &&arwic_dat::Skill| row.min_level <= value.training.0;
        let formula = self.skills.skills.get(skill.0).filter(usable).map(|row| &row.formula);
        formula.map_or(0, |formula| formula.apply(|key| self.attribute(sheet, key)))
            + value.initial
            + u32::from(value.ranks)
    }

    /// The credits that take a skill from untrained to a grade.
    pub(crate) fn credits(&self, heritage: u32, skill: Skill, grade: Grade) -> Option<u32> {
        let row = self.skills.skills.get(skill.0)?;
        let own = self
            .creation
            .heritages
            .get(heritage)
            .and_then(|own| own.skill_costs.iter().find(|cost| cost.skill == skill.0));
        let (trained, specialized) = own.map_or((row.trained_cost, row.specialized_cost), |cost| {
            (cost.trained, cost.trained + cost.specialized)
        });
        let cost = match grade {
            Grade::Untrained => 0,
            Grade::Trained => trained,
            Grade::Specialized => specialized,
        };
        cost.try_into().ok()
    }

    /// The sheet for a client's choices, if the tables allow them.
    pub(crate) fn new_sheet(&self, wanted: &NewCharacter) -> Option<Sheet> {
        let heritage = self.creation.heritages.get(wanted.heritage)?;
        heritage.genders.get(wanted.gender)?;
        let starts = [
            wanted.strength,
            wanted.endurance,
            wanted.quickness,
            wanted.coordination,
            wanted.focus,
            wanted.self_,
        ];
        let fair = starts.iter().all(|start| STARTING_ATTRIBUTE.contains(start))
            && starts.iter().sum::<u32>() <= heritage.attribute_credits;
        let mut sheet = fair.then(|| self.blank(wanted.heritage, heritage, wanted.gender, starts))?;
        sheet.hair_style = wanted.appearance.hair_style;
        for (skill, training) in (0..).map(Skill).zip(&wanted.skills) {
            match *training {
                Training::TRAINED => self.learn(&mut sheet, skill, Grade::Trained)?,
                Training::SPECIALIZED => self.learn(&mut sheet, skill, Grade::Specialized)?,
                _ => {}
            }
        }
        Some(sheet)
    }

    /// The sheet of a character that nobody designed: the first profession that has any skills.
    pub(crate) fn first_sheet(&self) -> Sheet {
        let Some((key, heritage)) = self.creation.heritages.iter().next() else { return Sheet::default() };
        let gender = heritage.genders.iter().next().map_or(1, |(gender, _)| gender);
        let profession = heritage.templates.iter().find(|one| !one.trained_skills.is_empty());
        let [strength, endurance, coordination, quickness, focus, will] =
            profession.map_or([55; 6], |one| one.attributes);
        let mut sheet =
            self.blank(key, heritage, gender, [strength, endurance, quickness, coordination, focus, will]);
        for profession in profession.iter() {
            let specialized = profession.specialized_skills.iter().map(|skill| (skill, Grade::Specialized));
            for (skill, grade) in
                specialized.chain(profession.trained_skills.iter().map(|skill| (skill, Grade::Trained)))
            {
                if !sheet.skills.contains_key(skill) {
                    self.learn(&mut sheet, Skill(*skill), grade);
                }
            }
        }
        sheet
    }

    /// Takes an untrained skill to a grade, if there are the credits.
    pub(crate) fn learn(&self, sheet: &mut Sheet, skill: Skill, grade: Grade) -> Option<()> {
        sheet.skill_credits =
            sheet.skill_credits.checked_sub(self.credits(sheet.heritage, skill, grade)?)?;
        sheet.skills.insert(skill.0, Learning { grade, spent: 0 });
        Some(())
    }

    /// The heritage's and gender's row of the creation table.
    pub(crate) fn figure(&self, sheet: &Sheet) -> Option<&arwic_dat::Gender> {
        self.creation.heritages.get(sheet.heritage)?.genders.get(sheet.gender)
    }

    fn blank(&self, key: u32, heritage: &Heritage, gender: u32, starts: [u32; 6]) -> Sheet {
        let usual = PlayerOptions::default();
        let mut sheet = Sheet {
            heritage: key,
            gender,
            attributes: starts.map(|start| Trait { start, spent: 0 }),
            skill_credits: heritage.skill_credits,
            options: [usual.options, usual.options2.unwrap_or(0)],
            ..Sheet::default()
        };
        for gauge in Gauge::ALL {
            sheet.vitals[gauge as usize].current = self.maximum(&sheet, gauge);
        }
        sheet
    }
}
