//! What appraising an object reveals.

use crate::prelude::*;

/// The answer to [`GameAction::Appraise`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Appraisal {
    pub id: ObjectId,
    #[wire(word(present: u32))]
    pub success: bool,
    #[wire(bit(present, 0x1), dispensable)]
    pub ints: Table<PropertyInt, i32>,
    #[wire(bit(present, 0x2000))]
    pub int64s: Table<PropertyInt64, i64>,
    #[wire(bit(present, 0x2))]
    pub bools: Table<PropertyBool, bool>,
    #[wire(bit(present, 0x4))]
    pub floats: Table<PropertyFloat, f64>,
    #[wire(bit(present, 0x8))]
    pub strings: Table<PropertyString, String>,
    #[wire(bit(present, 0x1000))]
    pub data_ids: Table<PropertyDataId, DataId>,
    /// The top bit marks an enchantment that is on the item.
    #[wire(bit(present, 0x10), len = u32)]
    pub spells: Option<Vec<u32>>,
    #[wire(bit(present, 0x80))]
    pub armor: Option<ArmorProfile>,
    #[wire(bit(present, 0x100))]
    pub creature: Option<CreatureProfile>,
    #[wire(bit(present, 0x20))]
    pub weapon: Option<WeaponProfile>,
    #[wire(bit(present, 0x40))]
    pub hook: Option<HookProfile>,
    #[wire(bit(present, 0x200))]
    pub armor_highlight: Option<Highlight>,
    #[wire(bit(present, 0x800))]
    pub weapon_highlight: Option<Highlight>,
    #[wire(bit(present, 0x400))]
    pub resistance_highlight: Option<Highlight>,
    #[wire(bit(present, 0x4000))]
    pub armor_levels: Option<ArmorLevels>,
}

/// A bit for each figure of a profile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Highlight {
    pub enchanted: u16,
    pub improved: u16,
}

/// How well armour stops each kind of damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct ArmorProfile {
    pub slashing: f32,
    pub piercing: f32,
    pub bludgeoning: f32,
    pub cold: f32,
    pub fire: f32,
    pub acid: f32,
    pub nether: f32,
    pub lightning: f32,
}

/// A creature's condition.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct CreatureProfile {
    /// The bits for the optional fields are computed on writing.
    pub flags: u32,
    pub health: u32,
    pub max_health: u32,
    #[wire(bit(flags, 0x8))]
    pub attributes: Option<CreatureAttributes>,
    #[wire(bit(flags, 0x1))]
    pub highlight: Option<Highlight>,
}

/// What only a successful appraisal shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct CreatureAttributes {
    pub strength: u32,
    pub endurance: u32,
    pub quickness: u32,
    pub coordination: u32,
    pub focus: u32,
    #[serde(rename = "self")]
    pub self_: u32,
    pub stamina: u32,
    pub mana: u32,
    pub max_stamina: u32,
    pub max_mana: u32,
}

/// A weapon's figures.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct WeaponProfile {
    pub damage_type: DamageType,
    pub speed: u32,
    pub skill: Skill,
    pub damage: u32,
    pub variance: f64,
    pub damage_modifier: f64,
    pub length: f64,
    pub max_velocity: f64,
    pub offense: f64,
    pub max_velocity_estimated: u32,
}

/// The item on a house's hook.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct HookProfile {
    pub flags: u32,
    pub valid_locations: EquipMask,
    pub ammo_type: u32,
}

/// A creature's armour, by part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct ArmorLevels {
    pub head: u32,
    pub chest: u32,
    pub abdomen: u32,
    pub upper_arm: u32,
    pub lower_arm: u32,
    pub hand: u32,
    pub upper_leg: u32,
    pub lower_leg: u32,
    pub foot: u32,
}
