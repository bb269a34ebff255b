//! The player's own character.

use crate::prelude::*;

/// All that a player knows of their character on entering the world.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct PlayerDescription {
    #[wire(word(properties: u32))]
    pub weenie_type: u32,
    #[wire(bit(properties, 0x1))]
    pub ints: Table<PropertyInt, i32>,
    #[wire(bit(properties, 0x80))]
    pub int64s: Table<PropertyInt64, i64>,
    #[wire(bit(properties, 0x2))]
    pub bools: Table<PropertyBool, bool>,
    #[wire(bit(properties, 0x4))]
    pub floats: Table<PropertyFloat, f64>,
    #[wire(bit(properties, 0x10))]
    pub strings: Table<PropertyString, String>,
    #[wire(bit(properties, 0x8))]
    pub data_ids: Table<PropertyDataId, DataId>,
    #[wire(bit(properties, 0x40))]
    pub instance_ids: Table<PropertyInstanceId, ObjectId>,
    #[wire(bit(properties, 0x20))]
    pub positions: Table<PositionType, Position>,
    #[wire(word(parts: u32))]
    pub has_health: bool,
    #[wire(bit(parts, 0x1))]
    pub attributes: Option<Attributes>,
    #[wire(bit(parts, 0x2))]
    pub skills: Table<Skill, SkillValue>,
    /// Known spells. ACE gives each the value 2.
    #[wire(bit(parts, 0x100), dispensable)]
    pub spells: Table<u32, f32>,
    #[wire(bit(parts, 0x200))]
    pub enchantments: Option<Enchantments>,
    pub options: PlayerOptions,
    /// The main pack: items, then side packs, each in slot order.
    #[wire(len = u32)]
    pub inventory: Vec<Content>,
    #[wire(len = u32)]
    pub equipment: Vec<Equipped>,
}

/// The attributes and vitals. ACE always sends all nine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Attributes {
    #[wire(word(present: u32), bit(present, 0x1))]
    pub strength: Option<AttributeValue>,
    #[wire(bit(present, 0x2))]
    pub endurance: Option<AttributeValue>,
    #[wire(bit(present, 0x4))]
    pub quickness: Option<AttributeValue>,
    #[wire(bit(present, 0x8))]
    pub coordination: Option<AttributeValue>,
    #[wire(bit(present, 0x10))]
    pub focus: Option<AttributeValue>,
    #[wire(bit(present, 0x20))]
    #[serde(rename = "self")]
    pub self_: Option<AttributeValue>,
    #[wire(bit(present, 0x40))]
    pub health: Option<VitalValue>,
    #[wire(bit(present, 0x80))]
    pub stamina: Option<VitalValue>,
    #[wire(bit(present, 0x100))]
    pub mana: Option<VitalValue>,
}

/// An attribute, which is `start` plus `ranks`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct AttributeValue {
    pub ranks: u32,
    pub start: u32,
    pub experience: u32,
}

/// A vital. Its maximum is a formula of attributes plus `start` and `ranks`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct VitalValue {
    pub ranks: u32,
    pub start: u32,
    pub experience: u32,
    pub current: u32,
}

/// A skill, which is a formula of attributes plus `initial` and `ranks`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Wire)]
pub struct SkillValue {
    pub ranks: u16,
    /// Always 1.
    pub version: u16,
    pub training: Training,
    pub experience: u32,
    pub initial: u32,
    pub last_resistance: u32,
    pub last_used: f64,
}

impl Default for SkillValue {
    fn default() -> Self {
        Self {
            ranks: 0,
            version: 1,
            training: Training::UNTRAINED,
            experience: 0,
            initial: 0,
            last_resistance: 0,
            last_used: 0.0,
        }
    }
}

/// A worn or wielded item.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Equipped {
    pub id: ObjectId,
    pub location: EquipMask,
    pub clothing_priority: u32,
}

/// The looks that a barber can change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Barber {
    pub base_palette: DataId,
    pub head: DataId,
    pub hair: DataId,
    pub default_hair: DataId,
    pub eyes: DataId,
    pub default_eyes: DataId,
    pub nose: DataId,
    pub default_nose: DataId,
    pub mouth: DataId,
    pub default_mouth: DataId,
    pub skin_palette: DataId,
    pub hair_palette: DataId,
    pub eyes_palette: DataId,
    pub setup: DataId,
    /// Switches of some heritages, such as an Empyrean's floating.
    pub options: [i32; 2],
}

/// Progress in a quest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Contract {
    pub version: u32,
    pub id: u32,
    pub stage: u32,
    pub time_when_done: f64,
    pub time_when_repeats: f64,
}
