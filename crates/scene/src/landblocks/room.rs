//! One room of a building or a dungeon: an EnvCell with its mesh, its portals and its furniture.

use super::portals::Portal;
use crate::assets::Assets;
use crate::draw::{Painter, StaticGroup, placed_triangles};
use arwic_dat::{Environment, Plane};
use arwic_render::{Bounds, Mesh, Role};
use arwic_wire::ObjDesc;
use arwic_world::Interior;
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// A loaded room. Its positions are measured from its landblock's origin.
pub(super) struct Room {
    transform: Affine3A,
    mesh: Option<Arc<Mesh>>,
    /// The planes that enclose it, in the room's own space, facing inwards.
    planes: Vec<Plane>,
    pub(super) bounds: Bounds,
    pub(super) portals: Vec<Portal>,
    /// The rooms that can be seen from it, as its EnvCell lists them.
    pub(super) visible_cells: Vec<u16>,
    pub(super) furniture: StaticGroup,
}

impl Room {
    pub(super) fn load(assets: &Assets, interior: &Interior, environment: Option<&Environment>) -> Self {
        let cell = &interior.record;
        let transform = Affine3A::from_rotation_translation(cell.frame.unit_rotation(), cell.frame.origin);
        let mut furniture = StaticGroup::new(interior.id.landblock().origin());
        for placement in interior.statics() {
            furniture.add(assets.model(placement.model, ObjDesc::default()), &placement, false);
        }
        let structure = environment.and_then(|environment| environment.structures.get(cell.structure.into()));
        let vertices = structure.iter().flat_map(|structure| structure.vertices.by_key.values());
        let bounds = Bounds::around(vertices.map(|vertex| transform.transform_point3(vertex.position)));
        let portals = cell.portals.iter().filter_map(|portal| {
            let outline = structure?.vertices.outline(structure?.polygons.get(portal.polygon)?);
            let outline = outline.map(|point| transform.transform_point3(point)).collect();
            Portal::new(assets.gpu(), portal, outline, bounds.centre())
        });
        Self {
            mesh: structure.and_then(|structure| assets.room_mesh(cell, structure)),
            planes: structure.iter().flat_map(|structure| structure.cell_tree.bounding_planes()).collect(),
            portals: portals.collect(),
            visible_cells: cell.visible_cells.clone(),
            transform,
            bounds,
            furniture,
        }
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        self.bounds.distance(point) < 0.01 && {
            let local = self.transform.inverse().transform_point3(point);
            self.planes.iter().all(|plane| plane.signed_distance(local) > -0.01)
        }
    }

    /// Its doors and windows to the outdoors.
    pub(super) fn exits(&self) -> impl Iterator<Item = &Portal> {
        self.portals.iter().filter(|portal| portal.to.is_none())
    }

    /// The triangles of its walls, floor and ceiling, with its landblock's origin at `offset`.
    pub(super) fn walls(&self, offset: Vec3) -> impl Iterator<Item = [Vec3; 3]> {
        let transform = Affine3A::from_translation(offset) * self.transform;
        self.mesh.iter().flat_map(move |mesh| placed_triangles(mesh, transform))
    }

    /// Draws its walls, floor and ceiling. `offset` is its landblock's origin in the draw list.
    pub(super) fn draw_walls(&self, painter: &mut Painter<'_>, offset: Vec3) {
        if let Some(mesh) = &self.mesh {
            let transform = Affine3A::from_translation(offset) * self.transform;
            painter.list.mesh(mesh, &transform, Role::Room.into());
            painter.add_wall(mesh, &transform);
        }
    }
}
