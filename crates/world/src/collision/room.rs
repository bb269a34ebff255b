//! An interior cell as physics sees it: a convex volume, with walls, furniture and ways out.

use super::Models;
use super::solid::{Bounds, Shape, Solid};
use crate::Interior;
use arwic_dat::{CellPortal, Environment, Plane};
use glam::Vec3;

/// All is measured from the cell's landblock.
#[derive(Debug)]
pub(crate) struct Room {
    bounds: Bounds,
    planes: Vec<Plane>,
    pub(super) walls: Shape,
    pub(super) furniture: Vec<Shape>,
    /// The openings that lead outdoors.
    exits: Vec<Bounds>,
}

impl Room {
    /// None if the cell's mesh is missing.
    pub(super) fn load(interior: &Interior, models: &Models) -> Option<Self> {
        let cell = &interior.record;
        let environment: Environment = models.dats.load(cell.environment)?;
        let structure = environment.structures.get(cell.structure.into())?;
        let rotation = cell.frame.unit_rotation();
        let place = |point: Vec3| cell.frame.origin + rotation * point;
        let grow = |bounds: Bounds, point: Vec3| bounds.joined(Bounds::around(place(point), Vec3::ZERO));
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
            furniture: interior.statics().map(|placement| models.shape(&placement)).collect(),
            exits: exits
                .map(|polygon| structure.vertices.outline(polygon).fold(Bounds::default(), grow))
                .collect(),
        })
    }

    /// Whether a point is inside, or at most `slack` outside.
    pub(super) fn holds(&self, point: Vec3, slack: f32) -> bool {
        self.bounds.meets(&Bounds::around(point, Vec3::splat(slack)))
            && self.planes.iter().all(|plane| plane.signed_distance(point) >= -slack)
    }

    /// Whether a way outdoors is within `reach` of a point.
    pub(super) fn opens_near(&self, point: Vec3, reach: f32) -> bool {
        self.exits.iter().any(|exit| exit.meets(&Bounds::around(point, Vec3::splat(reach))))
    }
}
