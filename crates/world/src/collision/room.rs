//! An interior cell as physics sees it: a convex volume, with walls, furniture and exits.

use super::bounds::Bounds;
use super::model::CollisionModels;
use super::shape::Shape;
use super::solid::Solid;
use crate::placement::Placement;
use arwic_dat::{CellPortal, EnvCell, Environment, Plane};
use glam::Vec3;

/// The collision shape of a room. Its positions are measured from its landblock's origin.
#[derive(Debug)]
pub(crate) struct RoomShape {
    bounds: Bounds,
    planes: Vec<Plane>,
    pub(crate) walls: Shape,
    pub(crate) furniture: Vec<Shape>,
    /// The openings that lead outdoors.
    exits: Vec<Bounds>,
}

impl RoomShape {
    /// None if the cell's mesh is missing.
    pub(crate) fn load(
        cell: &EnvCell,
        furniture: impl Iterator<Item = Placement>,
        models: &CollisionModels,
    ) -> Option<Self> {
        let environment: Environment = models.dats().load(cell.environment)?;
        let structure = environment.structures.get(cell.structure.into())?;
        let rotation = cell.frame.unit_rotation();
        let place = |point: Vec3| cell.frame.origin + rotation * point;
        let grow = |bounds: Bounds, point: Vec3| bounds.union(Bounds::around(place(point), Vec3::ZERO));
        let exits = cell.portals.iter().filter(|portal| portal.other_cell == CellPortal::OUTDOORS);
        let exits = exits.filter_map(|portal| structure.polygons.get(portal.polygon));
        let planes = structure.cell_tree.bounding_planes().map(|plane| {
            let normal = rotation * plane.normal;
            Plane { normal, distance: plane.distance - normal.dot(cell.frame.origin) }
        });
        let walls = structure.physics_triangles();
        Some(Self {
            bounds: structure
                .vertices
                .by_key
                .values()
                .map(|vertex| vertex.position)
                .fold(Bounds::default(), grow),
            planes: planes.collect(),
            walls: walls.filter_map(|corners| Solid::triangle(corners.map(place))).collect(),
            furniture: furniture.map(|placement| models.shape(&placement)).collect(),
            exits: exits
                .map(|polygon| structure.vertices.outline(polygon).fold(Bounds::default(), grow))
                .collect(),
        })
    }

    /// Whether a point is inside, or at most `tolerance` outside.
    pub(crate) fn contains(&self, point: Vec3, tolerance: f32) -> bool {
        self.bounds.intersects(&Bounds::around(point, Vec3::splat(tolerance)))
            && self.planes.iter().all(|plane| plane.signed_distance(point) >= -tolerance)
    }

    /// Whether an opening to the outdoors is within `reach` of a point.
    pub(crate) fn has_exit_near(&self, point: Vec3, reach: f32) -> bool {
        self.exits.iter().any(|exit| exit.intersects(&Bounds::around(point, Vec3::splat(reach))))
    }
}
