//! When the shadow map must be drawn again. Only static objects are in it, so most frames reuse it.

use crate::ground::Ground;
use arwic_render::Camera;
use glam::{DVec3, UVec2, Vec3};

/// The radians by which the sun may move before the shadows follow it.
const SUN_STEP: f32 = 0.002;
/// The same on a software renderer, where drawing them takes longer than a frame.
const SOFTWARE_SUN_STEP: f32 = 0.03;

/// The square of the world that a shadow map covers, and the light and the objects that it was drawn for.
#[derive(Clone, Copy)]
pub(crate) struct ShadowRegion {
    pub(crate) centre: DVec3,
    /// Metres each way from the centre.
    pub(crate) reach: f32,
    /// The direction towards the sun.
    sun: Vec3,
    /// Changes with the objects that cast shadows.
    revision: u64,
}

impl ShadowRegion {
    /// The square that a camera sees most of.
    pub(crate) fn new(camera: &Camera, size: UVec2, ground: Ground<'_>, sun: Vec3, revision: u64) -> Self {
        let eye = camera.eye();
        let height = (eye.z - ground.height(eye).unwrap_or(eye.z)).max(0.0) as f32;
        let (min_reach, needed) = match ground {
            _ if camera.is_isometric() => {
                (32.0, size.as_vec2().length() * 0.8 / camera.pixels_per_metre(0.0, size))
            }
            Ground::Map(_) => (72.0, height * 2.5),
            Ground::Landblocks(_) => (128.0, height * 2.5),
        };
        // The square grows in steps, or each move of the camera would need a new shadow map.
        let reach = min_reach * 1.5_f32.powf((needed / min_reach).clamp(1.0, 12.0).log(1.5).ceil());
        // Its centre lies only a little ahead of a low camera, so that circling the player needs no new map either.
        let ahead = camera.forward().with_z(0.0) * (1.5 * height).min(0.4 * reach) - Vec3::Z * height;
        Self {
            centre: if camera.is_isometric() { eye } else { eye + ahead.as_dvec3() },
            reach,
            sun,
            revision,
        }
    }

    /// Whether a shadow map that was drawn for this region can be used for `wanted`.
    pub(crate) fn covers(&self, wanted: &Self, is_software: bool) -> bool {
        self.reach == wanted.reach
            && self.revision == wanted.revision
            && self.sun.distance(wanted.sun) < if is_software { SOFTWARE_SUN_STEP } else { SUN_STEP }
            && self.centre.distance(wanted.centre) < f64::from(self.reach) * 0.28
    }
}
