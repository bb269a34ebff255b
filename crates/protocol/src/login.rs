//! The character list, new characters and the check of the DAT files.

use crate::prelude::*;
use crate::text::Followed;
use arwic_wire::{Count, ErrorKind};

/// An account's characters.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct CharacterList {
    pub status: u32,
    #[wire(len = u32)]
    pub characters: Vec<CharacterEntry>,
    #[wire(len = u32)]
    pub deleted: Vec<CharacterEntry>,
    pub slots: u32,
    pub account: String,
    pub use_turbine_chat: bool,
    pub has_throne_of_destiny: bool,
}

/// One line of the list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct CharacterEntry {
    pub id: ObjectId,
    pub name: String,
    /// Not 0 while the character is deleted and can still be restored.
    pub seconds_deleted: u32,
}

/// The choices that make a character. Indices count within the CharGen table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct NewCharacter {
    /// Always 1.
    pub version: u32,
    pub heritage: u32,
    pub gender: u32,
    pub appearance: Appearance,
    pub template: i32,
    pub strength: u32,
    pub endurance: u32,
    pub coordination: u32,
    pub quickness: u32,
    pub focus: u32,
    #[serde(rename = "self")]
    pub self_: u32,
    pub slot: u32,
    pub weenie_class: u32,
    /// Indexed by [`Skill`]. ACE wants exactly 55.
    #[wire(len = u32)]
    pub skills: Vec<Training>,
    #[wire(with = Followed)]
    pub name: String,
    pub start_area: u32,
    pub is_admin: bool,
    pub is_sentinel: bool,
    /// The retail client's sum of the choices, which ACE does not read.
    #[wire(trailing)]
    pub checksum: Option<u32>,
}

/// A new character's looks: indices, and shades from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, serde::Deserialize, Wire)]
pub struct Appearance {
    pub eyes: u32,
    pub nose: u32,
    pub mouth: u32,
    pub hair_color: u32,
    pub eye_color: u32,
    pub hair_style: u32,
    pub headgear_style: u32,
    pub headgear_color: u32,
    pub shirt_style: u32,
    pub shirt_color: u32,
    pub pants_style: u32,
    pub pants_color: u32,
    pub footwear_style: u32,
    pub footwear_color: u32,
    pub skin_shade: f64,
    pub hair_shade: f64,
    pub headgear_shade: f64,
    pub shirt_shade: f64,
    pub pants_shade: f64,
    pub footwear_shade: f64,
}

/// Which DAT file is meant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct DatFile {
    pub kind: u32,
    pub id: u32,
}

impl DatFile {
    pub const PORTAL: Self = Self { kind: 0, id: 1 };
    pub const CELL: Self = Self { kind: 1, id: 2 };
    pub const LANGUAGE: Self = Self { kind: 1, id: 3 };
    pub const HIGH_RES: Self = Self { kind: u32::from_le_bytes(*b"HiFi"), id: 1 };
}

/// The iterations that a client has of one file.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct DatIterations {
    pub file: DatFile,
    pub total: i32,
    /// Single iterations, and runs: a negative length, then the first of them.
    pub runs: Vec<i32>,
}

impl DatIterations {
    /// A file that has every iteration from 1 to `total`.
    pub fn complete(file: DatFile, total: i32) -> Self {
        Self { file, total, runs: if total > 2 { vec![-total, 1] } else { (1..=total).collect() } }
    }
}

impl Wire for DatIterations {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (file, total): (_, i32) = reader.read()?;
        let (mut runs, mut counted) = (Vec::new(), 0);
        while counted < i64::from(total) {
            let entry: i32 = reader.read()?;
            counted += if entry < 0 { -i64::from(entry) - 1 } else { 1 };
            runs.push(entry);
        }
        Ok(Self { file, total, runs })
    }

    fn write(&self, writer: &mut Writer) {
        writer.write(&(self.file, self.total));
        for entry in &self.runs {
            writer.write(entry);
        }
    }
}

/// What one missing iteration changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct DatRevision {
    pub file: DatFile,
    pub iteration: i32,
    #[wire(len = u32)]
    pub download: Vec<DataId>,
    #[wire(len = u32)]
    pub purge: Vec<DataId>,
}

/// A record sent to patch a client's file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct DatRecord {
    pub file: DatFile,
    pub record_type: u32,
    pub id: DataId,
    pub iteration: u32,
    /// If so, `data` is the full size in four bytes and then a zlib stream.
    #[wire(with = ByteBool)]
    pub compressed: bool,
    pub version: u32,
    #[wire(with = SelfCounted)]
    pub data: Vec<u8>,
}

/// Bytes after a length that includes its own four.
struct SelfCounted;

impl arwic_wire::Codec<Vec<u8>> for SelfCounted {
    fn read(reader: &mut Reader<'_>) -> Result<Vec<u8>> {
        let len = reader.read::<u32>()?.to_len().checked_sub(4);
        let len = len.ok_or_else(|| reader.error(ErrorKind::Invalid("a record's size is below 4")))?;
        Ok(reader.take(len)?.to_vec())
    }

    fn write(data: &Vec<u8>, writer: &mut Writer) {
        writer.write(&u32::from_len(data.len() + 4));
        writer.bytes(data);
    }
}
