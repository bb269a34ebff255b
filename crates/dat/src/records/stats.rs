//! Skills, vitals and the cost of raising them.

use arwic_wire::{Count, DataId, Plain, Reader, Result, Wire, Writer};
use serde::Serialize;

use crate::table::{Packable, Table};

/// How a skill or a vital follows from attributes, which are numbered 1 strength, 2 endurance, 3 quickness,
/// 4 coordination, 5 focus, 6 self.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Formula {
    pub bonus: i32,
    pub first_factor: i32,
    pub second_factor: i32,
    pub divisor: i32,
    pub first_attribute: u32,
    pub second_attribute: u32,
}

impl Formula {
    /// The sum of two attributes, of which the second may be 0 for none, over `divisor`.
    pub fn new(first_attribute: u32, second_attribute: u32, divisor: i32) -> Self {
        let second_factor = i32::from(second_attribute != 0);
        Self { bonus: 0, first_factor: 1, second_factor, divisor, first_attribute, second_attribute }
    }

    /// The value for the given attributes. As on ACE, the factors only say whether there is a formula at all.
    pub fn apply(&self, attribute: impl Fn(u32) -> u32) -> u32 {
        if self.first_factor == 0 || self.divisor <= 0 {
            return 0;
        }
        let attributes = [self.first_attribute, self.second_attribute].into_iter().filter(|&id| id != 0);
        let sum: f64 = attributes.map(|id| f64::from(attribute(id))).sum();
        (sum / f64::from(self.divisor)).round() as u32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct VitalTable {
    pub health: Formula,
    pub stamina: Formula,
    pub mana: Formula,
}

impl VitalTable {
    pub const ID: DataId = DataId(0x0E00_0003);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SkillTable {
    #[wire(with = Packable)]
    pub skills: Table<u32, Skill>,
}

impl SkillTable {
    pub const ID: DataId = DataId(0x0E00_0004);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Skill {
    pub description: String,
    pub name: String,
    pub icon: DataId,
    /// In skill credits.
    pub trained_cost: i32,
    /// The whole cost from untrained, training included.
    pub specialized_cost: i32,
    /// 1 combat, 2 other, 3 magic.
    pub category: u32,
    pub offered_at_creation: bool,
    /// 1 if it can be used untrained, 2 if not.
    pub min_level: u32,
    pub formula: Formula,
    pub upper_bound: f64,
    pub lower_bound: f64,
    pub learn_modifier: f64,
}

/// The total experience for each rank or level. Each list starts at rank 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct XpTable {
    pub attributes: Vec<u32>,
    pub vitals: Vec<u32>,
    pub trained_skills: Vec<u32>,
    pub specialized_skills: Vec<u32>,
    pub levels: Vec<u64>,
    /// The skill credits that each level brings.
    pub skill_credits: Vec<u32>,
}

impl XpTable {
    pub const ID: DataId = DataId(0x0E00_0018);
}

/// The stored counts are the highest rank: one less than the list's length.
impl Wire for XpTable {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [attributes, vitals, trained, specialized, levels] =
            reader.read::<[u32; 5]>()?.map(|highest| highest.wrapping_add(1).to_len());
        Ok(Self {
            attributes: reader.items::<Plain, _>(attributes)?,
            vitals: reader.items::<Plain, _>(vitals)?,
            trained_skills: reader.items::<Plain, _>(trained)?,
            specialized_skills: reader.items::<Plain, _>(specialized)?,
            levels: reader.items::<Plain, _>(levels)?,
            skill_credits: reader.items::<Plain, _>(levels)?,
        })
    }

    fn write(&self, writer: &mut Writer) {
        let ranks = [&self.attributes, &self.vitals, &self.trained_skills, &self.specialized_skills];
        for len in ranks.map(Vec::len).into_iter().chain([self.levels.len()]) {
            writer.write(&u32::from_len(len).wrapping_sub(1));
        }
        for list in ranks {
            writer.items::<Plain, _>(list);
        }
        writer.items::<Plain, _>(&self.levels);
        for level in 0..self.levels.len() {
            writer.write(&self.skill_credits.get(level).copied().unwrap_or(0));
        }
    }
}
