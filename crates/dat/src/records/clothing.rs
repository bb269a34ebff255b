//! How a piece of clothing or armour changes its wearer.

use arwic_wire::{DataId, Wire};
use serde::Serialize;

use crate::table::{Packable, Table};

/// The looks of one garment (ids 0x10).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct ClothingTable {
    /// By the wearer's Setup.
    #[wire(with = Packable)]
    pub fits: Table<u32, ClothingFit>,
    /// By palette template, the number of a colour.
    #[wire(with = Packable)]
    pub colours: Table<u32, ClothingColour>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct ClothingFit {
    #[wire(len = u32)]
    pub parts: Vec<ClothingPart>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct ClothingPart {
    /// The part's index in the Setup.
    pub part: u32,
    pub model: DataId,
    /// SurfaceTextures, old and new.
    #[wire(len = u32)]
    pub textures: Vec<[DataId; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct ClothingColour {
    pub icon: DataId,
    #[wire(len = u32)]
    pub dyes: Vec<ClothingDye>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct ClothingDye {
    /// Each the first colour of the wearer's palette, and how many.
    #[wire(len = u32)]
    pub ranges: Vec<[u32; 2]>,
    /// A PalSet.
    pub shades: DataId,
}
