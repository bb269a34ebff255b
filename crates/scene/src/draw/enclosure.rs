//! Whether a point is inside a building. Its box cannot tell, since eaves, signs and wings reach out over open ground.

use super::hit_mesh::HitMesh;
use crate::assets::Model;
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::TAU;

/// In how many directions walls are looked for.
const DIRECTIONS: u8 = 8;
/// In how many of them there must be one. The others may be doors and windows.
const MIN_WALLS: usize = 6;

/// Whether a model that stands at `transform` has a roof over a point, and walls round it.
pub(super) fn encloses(model: &Model, transform: &Affine3A, point: Vec3) -> bool {
    if model.bounds.distance(transform.inverse().transform_point3(point)) > 0.0 {
        return false;
    }
    // The rays come from outside, because a building may be a shell that has no inner faces.
    let is_covered = |direction: Vec3| {
        let outside = point + transform.transform_vector3(direction * 2.0 * model.bounds.radius());
        is_crossed(model, transform, outside, point)
    };
    let around = (0..DIRECTIONS).map(|step| Vec2::from_angle(TAU * f32::from(step) / f32::from(DIRECTIONS)));
    is_covered(Vec3::Z) && around.filter(|level| is_covered(level.extend(0.0))).count() >= MIN_WALLS
}

/// Whether the way from one point to another meets the front of any of a model's faces.
pub(super) fn is_crossed(model: &Model, transform: &Affine3A, from: Vec3, to: Vec3) -> bool {
    model.parts.iter().zip(&model.rest_pose).any(|(part, rest)| {
        let mesh = part.lod(0.0).mesh.as_ref().map(|mesh| HitMesh::new(mesh, &(*transform * *rest)));
        mesh.and_then(|mesh| mesh.hit(from, to - from)).is_some_and(|fraction| fraction < 1.0)
    })
}
