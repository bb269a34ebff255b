//! Keeps the player in sight: a roof over the player vanishes, and whatever else is in the way fades.

use super::enclosure::{encloses, is_crossed};
use super::hit_mesh::HitMesh;
use super::painter::Painter;
use crate::assets::{Model, Part};
use arwic_render::Bounds;
use glam::{Affine3A, Vec3};

/// The opacity of what stands between the camera and the player.
const FADED: f32 = 0.3;
/// Only a part that reaches higher than this above the player's feet can hide the player, in metres.
/// One that begins higher is a roof.
const HEADROOM: f32 = 1.9;
/// Metres over the player's feet of the point that a following camera looks at.
const HEAD_HEIGHT: f32 = 1.6;

/// A static object that stands near the line from the player to the camera.
pub(super) struct Occluder<'a> {
    /// The player's feet.
    pub(super) feet: Vec3,
    pub(super) transform: &'a Affine3A,
    /// The object's box, in its own space.
    pub(super) bounds: &'a Bounds,
    pub(super) is_building: bool,
    /// Whether it loses its roof, and its walls on the camera's side. See [`is_cut_away`].
    pub(super) is_cut_away: bool,
}

/// Whether a bounding sphere is near enough to the line from the player's feet to the camera to be an [`Occluder`].
pub(super) fn may_hide(painter: &Painter<'_>, feet: Vec3, centre: Vec3, radius: f32) -> bool {
    let line = painter.to_camera(feet);
    let nearest = feet + line * ((centre - feet).dot(line) / line.length_squared()).clamp(0.0, 1.0);
    nearest.distance(centre) < radius + HEADROOM
}

/// Whether a building must be opened up to show the player in it. One that the camera is in, or looks into through
/// the door, stays whole.
pub(super) fn is_cut_away(painter: &Painter<'_>, feet: Vec3, building: &Model, transform: &Affine3A) -> bool {
    let head = feet + Vec3::Z * HEAD_HEIGHT;
    encloses(building, transform, feet + Vec3::Z)
        && (painter.camera().is_isometric() || is_crossed(building, transform, painter.eye(), head))
}

impl Occluder<'_> {
    /// The opacity to draw one of the object's parts with.
    pub(super) fn opacity(&self, painter: &Painter<'_>, part: &Part, part_transform: &Affine3A) -> f32 {
        let feet = self.feet;
        let is_isometric = painter.camera().is_isometric();
        let part_bounds = part.bounds().transformed(part_transform);
        let is_tall = part_bounds.max.z > feet.z + HEADROOM;
        if self.is_cut_away {
            let is_roof = part_bounds.min.z > feet.z + HEADROOM;
            if is_roof {
                return 0.0;
            }
            let outwards = part_bounds.centre() - self.transform.transform_point3(self.bounds.centre());
            let is_on_cameras_side =
                outwards.dot(painter.to_camera(feet).with_z(0.0).normalize_or_zero()) > 0.7;
            if is_on_cameras_side && is_tall {
                return FADED;
            }
        }
        let Some(mesh) = part.lod(0.0).mesh.as_ref().filter(|_| is_tall) else { return 1.0 };
        let mesh = HitMesh::new(mesh, part_transform);
        let hides = |height: f32| {
            let point = feet + Vec3::Z * height;
            let to_camera = painter.to_camera(point);
            mesh.hit(point + to_camera, -to_camera).is_some_and(|fraction| fraction < 1.0)
        };
        let is_camera_in_foliage = !self.is_building
            && !is_isometric
            && part_bounds.distance(painter.eye()) == 0.0
            && part_bounds.radius() < 6.0;
        if is_camera_in_foliage || hides(0.8) || hides(1.5) { FADED } else { 1.0 }
    }
}
