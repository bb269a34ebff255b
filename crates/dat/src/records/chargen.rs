//! The choices for a new character.

use arwic_wire::{ByteBool, Codec, DataId, ObjDesc, Packed, Position, Reader, Result, Text, Wire, Writer};
use serde::Serialize;

use crate::table::{Hashed, Table};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct CharGen {
    pub data_id: DataId,
    #[wire(len = Packed)]
    pub start_areas: Vec<StartArea>,
    #[wire(with = Hashed)]
    pub heritages: Table<u32, Heritage>,
}

impl CharGen {
    pub const ID: DataId = DataId(0x0E00_0002);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct StartArea {
    #[wire(with = Text<Packed>)]
    pub name: String,
    #[wire(len = Packed)]
    pub locations: Vec<Position>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Heritage {
    #[wire(with = Text<Packed>)]
    pub name: String,
    pub icon: DataId,
    pub setup: DataId,
    pub backdrop: DataId,
    /// The most that the six attributes may sum to.
    pub attribute_credits: u32,
    pub skill_credits: u32,
    /// Indices into the start areas.
    #[wire(len = Packed)]
    pub primary_start_areas: Vec<u32>,
    #[wire(len = Packed)]
    pub secondary_start_areas: Vec<u32>,
    /// Costs that replace those of the skill table.
    #[wire(len = Packed)]
    pub skill_costs: Vec<SkillCost>,
    #[wire(len = Packed)]
    pub templates: Vec<Template>,
    /// 1 male, 2 female.
    #[wire(with = Hashed)]
    pub genders: Table<u32, Gender>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SkillCost {
    pub skill: u32,
    pub trained: i32,
    pub specialized: i32,
}

/// A ready-made profession.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Template {
    #[wire(with = Text<Packed>)]
    pub name: String,
    pub icon: DataId,
    pub title: u32,
    /// Strength, endurance, coordination, quickness, focus, self: the order of a creation request.
    pub attributes: [u32; 6],
    #[wire(len = Packed)]
    pub trained_skills: Vec<u32>,
    #[wire(len = Packed)]
    pub specialized_skills: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Gender {
    #[wire(with = Text<Packed>)]
    pub name: String,
    /// In hundredths.
    pub scale: u32,
    pub setup: DataId,
    pub sound_table: DataId,
    pub icon: DataId,
    pub base_palette: DataId,
    /// A PalSet.
    pub skin_colours: DataId,
    pub script_table: DataId,
    pub motion_table: DataId,
    pub combat_table: DataId,
    #[wire(with = Aligned)]
    pub looks: ObjDesc,
    /// PalSets.
    #[wire(len = Packed)]
    pub hair_colours: Vec<DataId>,
    #[wire(len = Packed)]
    pub hair_styles: Vec<HairStyle>,
    /// Palettes.
    #[wire(len = Packed)]
    pub eye_colours: Vec<DataId>,
    #[wire(len = Packed)]
    pub eyes: Vec<EyeStyle>,
    #[wire(len = Packed)]
    pub noses: Vec<FaceStyle>,
    #[wire(len = Packed)]
    pub mouths: Vec<FaceStyle>,
    #[wire(len = Packed)]
    pub headgear: Vec<Gear>,
    #[wire(len = Packed)]
    pub shirts: Vec<Gear>,
    #[wire(len = Packed)]
    pub trousers: Vec<Gear>,
    #[wire(len = Packed)]
    pub footwear: Vec<Gear>,
    #[wire(len = Packed)]
    pub clothing_colours: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct HairStyle {
    pub icon: DataId,
    #[wire(with = ByteBool)]
    pub bald: bool,
    pub alternate_setup: DataId,
    #[wire(with = Aligned)]
    pub looks: ObjDesc,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct EyeStyle {
    pub icon: DataId,
    pub bald_icon: DataId,
    #[wire(with = Aligned)]
    pub looks: ObjDesc,
    #[wire(with = Aligned)]
    pub bald_looks: ObjDesc,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct FaceStyle {
    pub icon: DataId,
    #[wire(with = Aligned)]
    pub looks: ObjDesc,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Gear {
    #[wire(with = Text<Packed>)]
    pub name: String,
    pub clothing_table: DataId,
    pub weenie: u32,
}

/// Padding to 4, then the value.
struct Aligned;

impl<T: Wire> Codec<T> for Aligned {
    fn read(reader: &mut Reader<'_>) -> Result<T> {
        reader.align();
        reader.read()
    }
    fn write(value: &T, writer: &mut Writer) {
        writer.align();
        writer.write(value);
    }
}
