//! Outdoor landblocks, what is built on them, and the scenery that grows there.

use arwic_wire::{CellId, DataId, Frame, LandblockId, ObjectId, Reader, Result, Wire, Writer};
use serde::{Serialize, Serializer};

use crate::table::{Packable, Table};

/// The 9 x 9 values of a landblock's vertices, as `[x][y]`.
pub type VertexGrid<T> = [[T; 9]; 9];

/// Heights and ground of a 192 m square.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct LandBlock {
    /// Whether there is a [`LandBlockInfo`].
    pub has_info: bool,
    pub terrain: VertexGrid<TerrainWord>,
    /// Indices into the Region's height table.
    #[wire(align)]
    pub heights: VertexGrid<u8>,
}

impl LandBlock {
    pub const fn id(block: LandblockId) -> DataId {
        DataId(block.cell(0xFFFF).0)
    }
}

/// The ground at one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct TerrainWord(pub u16);

impl TerrainWord {
    pub const fn new(terrain_type: u8, road: u8, scene_slot: u8) -> Self {
        Self(road as u16 & 3 | (terrain_type as u16 & 31) << 2 | (scene_slot as u16) << 11)
    }

    /// From 0, no road, to 3.
    pub const fn road(self) -> u8 {
        self.0 as u8 & 3
    }

    pub const fn terrain_type(self) -> u8 {
        self.0 as u8 >> 2 & 31
    }

    pub const fn scene_slot(self) -> u8 {
        (self.0 >> 11) as u8
    }

    pub const fn is_water(self) -> bool {
        matches!(self.terrain_type(), 16..=20)
    }
}

/// What stands on a landblock. Frames are measured from its south-west corner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct LandBlockInfo {
    /// How many EnvCells there are, numbered from 0x100.
    pub cell_count: u32,
    #[wire(len = u32)]
    pub objects: Vec<StaticObject>,
    /// Computed on writing.
    #[wire(word(count: u16))]
    pub flags: u16,
    #[wire(count = count)]
    pub buildings: Vec<Building>,
    /// The object that guards each cell.
    #[wire(bit(flags, 1), with = Packable)]
    pub restrictions: Option<Table<CellId, ObjectId>>,
}

impl LandBlockInfo {
    pub const fn id(block: LandblockId) -> DataId {
        DataId(block.cell(0xFFFE).0)
    }

    /// The ids of its interior cells, up to the highest that a landblock can have.
    pub fn cells(&self, block: LandblockId) -> impl Iterator<Item = CellId> + use<> {
        (0x100..0xFFFE).take(self.cell_count as usize).map(move |index| block.cell(index))
    }
}

/// A GfxObj or a Setup, and where it stands in the landblock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct StaticObject {
    pub model: DataId,
    pub frame: Frame,
}

/// The outer shell of a building.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Building {
    /// A GfxObj or a Setup.
    pub model: DataId,
    pub frame: Frame,
    pub leaf_count: u32,
    #[wire(len = u32)]
    pub portals: Vec<BuildingPortal>,
}

/// A way into a building.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct BuildingPortal {
    /// 1: the two sides match exactly. 2: which side of the polygon is inside.
    pub flags: u16,
    /// The cell behind it, within the landblock.
    pub other_cell: u16,
    pub other_portal: u16,
    #[wire(len = u16, align)]
    pub visible_cells: Vec<u16>,
}

/// The scenery that may be placed around one vertex (ids 0x12).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Scene {
    #[wire(len = u32)]
    pub objects: Vec<SceneObject>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SceneObject {
    /// A GfxObj or a Setup.
    pub model: DataId,
    pub base: Frame,
    pub frequency: f32,
    pub displace_x: f32,
    pub displace_y: f32,
    pub min_scale: f32,
    pub max_scale: f32,
    /// In degrees.
    pub max_rotation: f32,
    /// Bounds on the Z of the ground's unit normal.
    pub min_slope: f32,
    pub max_slope: f32,
    /// If not 0, it is turned to face up the slope.
    pub align: u32,
    pub orient: u32,
    /// If not 0, it is a marker for the server, and is never drawn.
    pub weenie: u32,
}

/// The 256 heights in metres that a landblock's bytes choose from.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightTable(pub [f32; 256]);

impl HeightTable {
    pub fn get(&self, byte: u8) -> f32 {
        self.0[usize::from(byte)]
    }
}

/// Each height is two metres above the last.
impl Default for HeightTable {
    fn default() -> Self {
        Self(std::array::from_fn(|index| 2.0 * index as f32))
    }
}

impl Wire for HeightTable {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.read().map(Self)
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.0);
    }
}

impl Serialize for HeightTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0)
    }
}
