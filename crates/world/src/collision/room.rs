//! An interior cell as physics sees it: a convex volume, with walls and exits.

use super::bounds::Bounds;
use super::face::Face;
use super::mesh::Mesh;
use super::model::{CollisionModels, MAX_POLYGONS};
use super::shape::Shape;
use super::solid::Solid;
use arwic_dat::{CellPortal, EnvCell, Plane};
use glam::{Affine3A, Vec3};

/// The most rooms that one body or one static is found in. Any number of rooms can lie in one place.
pub(crate) const MAX_ROOMS: usize = 256;

/// The collision shape of a room. Its positions are measured from its landblock's origin.
#[derive(Debug)]
pub(crate) struct RoomShape {
    bounds: Bounds,
    planes: Vec<Plane>,
    pub(crate) walls: Shape,
    /// The openings that lead outdoors.
    exits: Vec<Face>,
}

impl RoomShape {
    /// None if the cell's mesh is missing.
    pub(crate) fn load(cell: &EnvCell, models: &CollisionModels) -> Option<Self> {
        let environment = models.environment(cell.environment)?;
        let structure = environment.structures.get(cell.structure.into())?;
        let rotation = cell.frame.unit_rotation();
        let transform = Affine3A::from_rotation_translation(rotation, cell.frame.origin);
        let exits = cell.portals.iter().filter(|portal| portal.other_cell == CellPortal::OUTDOORS);
        let exits = exits.filter_map(|portal| structure.polygons.get(portal.polygon));
        let planes = structure.cell_tree.bounding_planes().map(|plane| {
            let normal = rotation * plane.normal;
            Plane { normal, distance: plane.distance - normal.dot(cell.frame.origin) }
        });
        let walls = Mesh::new(
            &structure.vertices,
            &structure.physics_polygons,
            &structure.physics_tree,
            MAX_POLYGONS,
        );
        Some(Self {
            bounds: structure
                .vertices
                .by_key
                .values()
                .map(|vertex| transform.transform_point3(vertex.position))
                .collect(),
            planes: planes.collect(),
            walls: Shape::from_iter([Solid::Mesh(walls.faces(transform))]),
            exits: exits.filter_map(|exit| Face::new(structure.vertices.outline(exit), transform)).collect(),
        })
    }

    /// Whether a point is inside, or at most `tolerance` outside.
    pub(crate) fn contains(&self, point: Vec3, tolerance: f32) -> bool {
        self.bounds.intersects(&Bounds::around(point, Vec3::splat(tolerance)))
            && self.planes.iter().all(|plane| plane.signed_distance(point) >= -tolerance)
    }

    /// Whether a box reaches into it.
    pub(crate) fn intersects(&self, region: Bounds) -> bool {
        let innermost = |plane: &Plane| Vec3::select(plane.normal.cmpgt(Vec3::ZERO), region.max, region.min);
        self.bounds.intersects(&region)
            && self.planes.iter().all(|plane| plane.signed_distance(innermost(plane)) >= 0.0)
    }

    /// Its openings to the outdoors that a box reaches.
    pub(crate) fn exits_in(&self, region: Bounds) -> impl Iterator<Item = &Face> {
        self.exits.iter().filter(move |exit| exit.bounds.intersects(&region))
    }
}
