//! The openings between rooms, and how much of the picture shows through one.

use crate::draw::Painter;
use arwic_dat::CellPortal;
use arwic_render::{Bounds, Gpu, Material, Mesh, MeshBuilder, Role, Vertex};
use glam::{Affine3A, DVec3, Mat4, Vec2, Vec3, Vec4};

/// From outdoors, rooms are drawn through doors and windows this near, in metres.
const ENTRANCE_RANGE: f32 = 150.0;
/// Within this many metres of a door, terrain that runs through the house is kept from covering its rooms.
const DOORWAY_RANGE: f32 = 50.0;
/// A camera within this many metres of a portal may be standing in it, so the portal does not narrow its view.
const INSIDE_PORTAL: f32 = 0.6;
/// A camera within this many metres of a portal's plane counts as on both sides of it.
const ON_PLANE: f32 = 0.05;
/// An exit is sealed this many metres outside its room, so that a pane of glass in it still shows.
const SEAL_GAP: f32 = 0.01;

/// A rectangle of the picture, in normalised device coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ClipRect {
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

impl ClipRect {
    pub(super) const FULL: Self = Self { min: Vec2::NEG_ONE, max: Vec2::ONE };

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its overlap with the rectangle around a polygon, after the polygon is cut at the near plane and projected.
    fn clipped_to(self, outline: &[Vec3], to_clip_space: &Mat4) -> Option<Self> {
        const NEAR: f32 = 0.01;
        let mut around = Self { min: Vec2::MAX, max: Vec2::MIN };
        let mut add = |point: Vec4| {
            let projected = Vec2::new(point.x, point.y) / point.w;
            around = around.union(Self { min: projected, max: projected });
        };
        let mut last = *to_clip_space * outline.last()?.extend(1.0);
        for point in outline.iter().map(|point| *to_clip_space * point.extend(1.0)) {
            if (point.w > NEAR) != (last.w > NEAR) {
                add(last.lerp(point, (NEAR - last.w) / (point.w - last.w)));
            }
            if point.w > NEAR {
                add(point);
            }
            last = point;
        }
        let overlap = Self { min: self.min.max(around.min), max: self.max.min(around.max) };
        overlap.min.cmplt(overlap.max).all().then_some(overlap)
    }
}

/// An opening of a room. Its positions are measured from its landblock's origin, which methods take as `origin`.
pub(super) struct Portal {
    /// The room beyond, or `None` for the outdoors.
    pub(super) to: Option<u16>,
    outline: Vec<Vec3>,
    pub(super) bounds: Bounds,
    /// Points out of the room.
    normal: Vec3,
    /// The opening as a mesh, if it leads outdoors.
    doorway: Option<Mesh>,
}

impl Portal {
    /// Returns `None` if the outline has no area.
    pub(super) fn new(gpu: &Gpu, record: &CellPortal, outline: Vec<Vec3>, room_centre: Vec3) -> Option<Self> {
        let normal: Vec3 =
            outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0])).sum();
        let bounds = Bounds::around(outline.iter().copied());
        let normal = normal.try_normalize()? * normal.dot(bounds.centre() - room_centre).signum();
        let to = Some(record.other_cell).filter(|&cell| cell != CellPortal::OUTDOORS);
        let doorway = if to.is_none() { two_sided_mesh(gpu, &outline) } else { None };
        Some(Self { to, outline, bounds, normal, doorway })
    }

    /// The part of `rect` that shows through it.
    pub(super) fn narrow(&self, rect: ClipRect, origin: DVec3, painter: &Painter<'_>) -> Option<ClipRect> {
        let offset = painter.list.relative(origin);
        if self.bounds.distance(painter.eye() - offset) < INSIDE_PORTAL {
            return Some(rect);
        }
        rect.clipped_to(&self.outline, &(*painter.list.clip() * Mat4::from_translation(offset)))
    }

    /// Whether the camera is on its room's side of it, or stands in it.
    pub(super) fn faces_camera_inside(&self, origin: DVec3, painter: &Painter<'_>) -> bool {
        self.camera_height(origin, painter) < ON_PLANE
    }

    /// How many metres the camera is outside its plane.
    fn camera_height(&self, origin: DVec3, painter: &Painter<'_>) -> f32 {
        painter.to_camera(self.bounds.centre() + painter.list.relative(origin)).dot(self.normal)
    }

    /// Marks an exit, from inside, so that the rooms behind it are not drawn over the outdoors that it shows.
    pub(super) fn draw_seal(&self, origin: DVec3, painter: &mut Painter<'_>) {
        if let Some(doorway) = &self.doorway {
            let offset = painter.list.relative(origin) + self.normal * SEAL_GAP;
            painter.list.mesh(doorway, &Affine3A::from_translation(offset), Role::Doorway.into());
        }
    }

    /// The part of `rect` in which a camera outdoors sees in through it.
    pub(super) fn view_from_outside(
        &self,
        rect: ClipRect,
        origin: DVec3,
        painter: &Painter<'_>,
    ) -> Option<ClipRect> {
        let offset = painter.list.relative(origin);
        let faces_camera = self.camera_height(origin, painter) > -ON_PLANE;
        let is_near = self.bounds.distance(painter.eye() - offset) < ENTRANCE_RANGE;
        if faces_camera && is_near { self.narrow(rect, origin, painter) } else { None }
    }

    /// Marks the opening so that terrain behind it is not drawn over the rooms, unless a hill hides the opening.
    pub(super) fn draw_doorway(
        &self,
        origin: DVec3,
        painter: &mut Painter<'_>,
        terrain: impl Fn(DVec3) -> Option<f64>,
    ) {
        let offset = painter.list.relative(origin);
        let is_near = self.bounds.distance(painter.eye() - offset) < DOORWAY_RANGE;
        let Some(doorway) = self.doorway.as_ref().filter(|_| is_near) else { return };
        // A door can be sunk into the ground, and then the ground is its sill.
        let ground = terrain(origin + self.bounds.centre().as_dvec3()).unwrap_or_default() as f32;
        let sill = ground.min(self.bounds.max.z).max(self.bounds.min.z);
        let above_sill = (self.bounds.centre() + offset).with_z(sill + offset.z + 0.3);
        if !painter.is_behind_terrain(above_sill, terrain) {
            painter.list.mesh(doorway, &Affine3A::from_translation(offset), Role::Doorway.into());
        }
    }
}

fn two_sided_mesh(gpu: &Gpu, outline: &[Vec3]) -> Option<Mesh> {
    let mut vertices: Vec<_> =
        outline.iter().map(|&point| Vertex::new(point, Vec3::Z, Vec2::ZERO, [0; 4], 0.0)).collect();
    let mut builder = MeshBuilder::default();
    builder.polygon(&Material::default(), &vertices);
    vertices.reverse();
    builder.polygon(&Material::default(), &vertices);
    builder.build(gpu)
}
