//! Single meshes: vertices, polygons and their levels of detail.

use arwic_wire::{DataId, Packed, Wire};
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::collections::BTreeSet;

use super::{BspTree, DrawingTree, PhysicsTree};
use crate::table::{Counted, Table};

/// One rigid mesh (ids 0x01).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct GfxObj {
    /// The bits that say which fields follow are computed on writing.
    pub flags: u32,
    /// What the polygons' surface indices refer to.
    #[wire(len = Packed)]
    pub surfaces: Vec<DataId>,
    pub vertices: Vertices,
    #[wire(bit(flags, 1))]
    pub physics: Option<PhysicsMesh>,
    pub sort_centre: Vec3,
    #[wire(bit(flags, 2))]
    pub drawing: Option<DrawingMesh>,
    /// Its [`DegradeInfo`].
    #[wire(bit(flags, 8))]
    pub degrade: Option<DataId>,
}

impl GfxObj {
    /// The triangles to draw.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.drawing.iter().flat_map(|mesh| self.vertices.triangles(&mesh.polygons))
    }

    /// The triangles that things collide with.
    pub fn physics_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.physics.iter().flat_map(|mesh| self.vertices.solid_triangles(&mesh.polygons, &mesh.tree))
    }
}

/// The polygons that things collide with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct PhysicsMesh {
    #[wire(with = Counted<Packed>)]
    pub polygons: Table<u16, Polygon>,
    #[wire(with = PhysicsTree)]
    pub tree: BspTree,
}

/// The polygons that are drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct DrawingMesh {
    #[wire(with = Counted<Packed>)]
    pub polygons: Table<u16, Polygon>,
    #[wire(with = DrawingTree)]
    pub tree: BspTree,
}

/// The only kind of vertex that the game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
#[wire(tag = u32)]
pub enum VertexType {
    #[default]
    Standard = 1,
}

/// A mesh's vertices, by key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Vertices {
    pub vertex_type: VertexType,
    #[wire(with = Counted)]
    pub by_key: Table<u16, Vertex>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Vertex {
    #[wire(word(count: u16))]
    pub position: Vec3,
    pub normal: Vec3,
    /// Each polygon's corner picks one.
    #[wire(count = count)]
    pub uvs: Vec<Vec2>,
}

/// Which sides of a polygon are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Wire)]
#[wire(tag = u32)]
pub enum Sides {
    #[default]
    #[wire(id = 0)]
    Front,
    /// Both, with the same surface and texture coordinates.
    #[wire(id = 1)]
    Both,
    /// Both, the back with its own.
    #[wire(id = 2)]
    Distinct,
    #[wire(other)]
    Other(u32),
}

/// A fan of triangles, counter-clockwise from its front.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Polygon {
    /// See [`Self::REPEAT`] and the bits after it. The game repeats the front's texture if any bit is set.
    #[wire(word(corners: u8))]
    pub stippling: u8,
    pub sides: Sides,
    /// An index into the mesh's surfaces, or -1.
    pub front_surface: i16,
    pub back_surface: i16,
    /// Keys of vertices.
    #[wire(count = corners)]
    pub vertices: Vec<u16>,
    /// For each corner, which of its vertex's texture coordinates the front takes.
    #[wire(when = *stippling & Self::NO_FRONT == 0, count = corners)]
    pub front_uvs: Vec<u8>,
    #[wire(when = *sides == Sides::Distinct && *stippling & Self::NO_BACK == 0, count = corners)]
    pub back_uvs: Vec<u8>,
}

impl Polygon {
    /// The front's texture repeats, where it would otherwise be clamped at its edges.
    pub const REPEAT: u8 = 1;
    /// The front has no texture coordinates and is not drawn.
    pub const NO_FRONT: u8 = 4;
    /// The same for a back of its own.
    pub const NO_BACK: u8 = 8;
}

/// One corner of a drawn triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    /// V = 0 is the image's top row.
    pub uv: Vec2,
}

/// A drawn triangle, counter-clockwise from the side that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// An index into the surfaces of the GfxObj or the EnvCell, which may be out of range.
    pub surface: usize,
    /// Whether it is a polygon's back; its normals are then already reversed.
    pub back: bool,
    pub corners: [Corner; 3],
}

impl Vertices {
    /// The drawn triangles of `polygons`, backs included. One with a missing vertex is left out.
    pub fn triangles<'a>(&'a self, polygons: &'a Table<u16, Polygon>) -> impl Iterator<Item = Triangle> + 'a {
        polygons.values().flat_map(move |polygon| {
            let front = (polygon.stippling & Polygon::NO_FRONT == 0)
                .then_some((polygon.front_surface, &polygon.front_uvs));
            let back = match polygon.sides {
                Sides::Both => front,
                Sides::Distinct if polygon.stippling & Polygon::NO_BACK == 0 => {
                    Some((polygon.back_surface, &polygon.back_uvs))
                }
                _ => None,
            };
            [(front, false), (back, true)].into_iter().flat_map(move |(side, back)| {
                (2..polygon.vertices.len()).filter_map(move |last| {
                    let (surface, uvs) = side?;
                    let corner = |index: usize| {
                        let vertex = self.by_key.get(polygon.vertices[index])?;
                        let uv = uvs.get(index).and_then(|&uv| vertex.uvs.get(usize::from(uv)));
                        let normal = if back { -vertex.normal } else { vertex.normal };
                        Some(Corner {
                            position: vertex.position,
                            normal,
                            uv: uv.copied().unwrap_or_default(),
                        })
                    };
                    let (second, third) = if back { (last, last - 1) } else { (last - 1, last) };
                    let corners = [corner(0)?, corner(second)?, corner(third)?];
                    Some(Triangle { surface: surface.try_into().ok()?, back, corners })
                })
            })
        })
    }

    /// The corners of a polygon, less any whose vertex is missing.
    pub fn outline<'a>(&'a self, polygon: &'a Polygon) -> impl Iterator<Item = Vec3> + 'a {
        polygon.vertices.iter().filter_map(|&key| Some(self.by_key.get(key)?.position))
    }

    /// The triangles of those `polygons` that `tree` names, as bare shapes, counter-clockwise from the front.
    pub fn solid_triangles<'a>(
        &'a self,
        polygons: &'a Table<u16, Polygon>,
        tree: &BspTree,
    ) -> impl Iterator<Item = [Vec3; 3]> + 'a {
        // The game finds polygons through the tree alone, so one that no leaf names blocks nothing.
        let named: BTreeSet<u16> = tree.nodes().iter().flat_map(|node| &node.polygons).copied().collect();
        named.into_iter().filter_map(|key| polygons.get(key)).flat_map(move |polygon| {
            let at = move |index: usize| Some(self.by_key.get(polygon.vertices[index])?.position);
            (2..polygon.vertices.len()).filter_map(move |last| Some([at(0)?, at(last - 1)?, at(last)?]))
        })
    }
}

/// The meshes that stand in for a GfxObj as it gets farther away (ids 0x11).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct DegradeInfo {
    /// Nearest first.
    #[wire(len = u32)]
    pub levels: Vec<DegradeLevel>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct DegradeLevel {
    /// A GfxObj, or 0 to draw nothing.
    pub model: DataId,
    /// 1 draws the mesh as it is; higher values turn it to the viewer.
    pub mode: u32,
    pub min_distance: f32,
    pub ideal_distance: f32,
    pub max_distance: f32,
}
