//! Rooms of buildings and dungeons.

use arwic_wire::{CellId, Codec, Count, DataId, Frame, ObjectId, Plain, Reader, Result, Wire, Writer};
use glam::Vec3;
use serde::Serialize;

use super::{BspTree, CellTree, DrawingTree, PhysicsTree, Polygon, StaticObject, Triangle, Vertices};
use crate::table::{Counted, Table};

/// A set of room shapes (ids 0x0D).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Environment {
    #[wire(with = Counted)]
    pub structures: Table<u32, Structure>,
}

/// The shape of a room. Its polygons index the surfaces of the EnvCell that uses it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Structure {
    pub vertices: Vertices,
    pub polygons: Table<u16, Polygon>,
    /// Keys of the polygons that are openings.
    pub portals: Vec<u16>,
    /// The room's volume; see [`BspTree::bounding_planes`].
    pub cell_tree: BspTree,
    pub physics_polygons: Table<u16, Polygon>,
    pub physics_tree: BspTree,
    pub drawing_tree: Option<BspTree>,
}

impl Structure {
    /// The triangles to draw.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.vertices.triangles(&self.polygons)
    }

    /// The triangles that things collide with.
    pub fn physics_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.vertices.solid_triangles(&self.physics_polygons, &self.physics_tree)
    }
}

impl Wire for Structure {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [polygons, physics, portals] = reader.read::<[u32; 3]>()?.map(|count| count.to_len());
        let vertices = reader.read()?;
        let polygons = Table::read_entries(reader, polygons, Polygon::read)?;
        let portals = reader.items::<Plain, _>(portals)?;
        reader.align();
        let structure = Self {
            vertices,
            polygons,
            portals,
            cell_tree: CellTree::read(reader)?,
            physics_polygons: Table::read_entries(reader, physics, Polygon::read)?,
            physics_tree: PhysicsTree::read(reader)?,
            drawing_tree: reader.read::<bool>()?.then(|| DrawingTree::read(reader)).transpose()?,
        };
        reader.align();
        Ok(structure)
    }

    fn write(&self, writer: &mut Writer) {
        writer.write(
            &[self.polygons.len(), self.physics_polygons.len(), self.portals.len()].map(u32::from_len),
        );
        writer.write(&self.vertices);
        self.polygons.write_entries(writer, Polygon::write);
        writer.items::<Plain, _>(&self.portals);
        writer.align();
        CellTree::write(&self.cell_tree, writer);
        self.physics_polygons.write_entries(writer, Polygon::write);
        PhysicsTree::write(&self.physics_tree, writer);
        writer.write(&self.drawing_tree.is_some());
        if let Some(tree) = &self.drawing_tree {
            DrawingTree::write(tree, writer);
        }
        writer.align();
    }
}

/// One room, placed in a landblock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct EnvCell {
    /// [`Self::SEEN_OUTSIDE`]; the other bits are computed on writing. The record's id follows, a second time.
    #[wire(pad = 4)]
    pub flags: u32,
    #[wire(word(surface_count: u8), word(portal_count: u8), word(visible_count: u16))]
    #[wire(count = surface_count, with = ShortId<0x0800_0000>)]
    pub surfaces: Vec<DataId>,
    #[wire(with = ShortId<0x0D00_0000>)]
    pub environment: DataId,
    /// The key of its shape in the Environment.
    pub structure: u16,
    /// Where the shape is in the landblock. The objects' frames do not depend on it.
    pub frame: Frame,
    #[wire(count = portal_count)]
    pub portals: Vec<CellPortal>,
    /// Numbers of cells in the same landblock.
    #[wire(count = visible_count)]
    pub visible_cells: Vec<u16>,
    /// In landblock coordinates.
    #[wire(bit(flags, 2), len = u32)]
    pub objects: Vec<StaticObject>,
    #[wire(bit(flags, 8))]
    pub restriction: Option<ObjectId>,
}

impl EnvCell {
    /// The flag of a room that can be seen from outdoors.
    pub const SEEN_OUTSIDE: u32 = 1;

    pub const fn id(cell: CellId) -> DataId {
        DataId(cell.0)
    }
}

/// An opening of a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct CellPortal {
    /// 1: the two sides match exactly. 2: which side of the polygon is inside.
    pub flags: u16,
    /// The key of a polygon of the room's shape.
    pub polygon: u16,
    /// The cell beyond it, or [`Self::OUTDOORS`].
    pub other_cell: u16,
    pub other_portal: u16,
}

impl CellPortal {
    pub const OUTDOORS: u16 = 0xFFFF;
}

/// An id stored as its low half.
struct ShortId<const BASE: u32>;

impl<const BASE: u32> Codec<DataId> for ShortId<BASE> {
    fn read(reader: &mut Reader<'_>) -> Result<DataId> {
        Ok(DataId(BASE | u32::from(reader.read::<u16>()?)))
    }
    fn write(id: &DataId, writer: &mut Writer) {
        writer.write(&(id.0 as u16));
    }
}
