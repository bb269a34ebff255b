//! When the sun's shadows are drawn afresh. Only things that stand still cast them, so most frames reuse them.

use crate::surface::Surface;
use arwic_render::Camera;
use glam::{DVec3, UVec2, Vec3};

/// What a map of shadows was drawn for.
#[derive(Clone, Copy)]
pub(crate) struct Coverage {
    pub(crate) centre: DVec3,
    /// Metres each way from the centre.
    pub(crate) reach: f32,
    hour: f32,
    /// Changes with the things that cast shadows.
    revision: u64,
}

impl Coverage {
    /// The square that a camera sees most of.
    pub(crate) fn of(camera: &Camera, size: UVec2, surface: Surface<'_>, hour: f32, revision: u64) -> Self {
        let eye = camera.eye();
        let height = (eye.z - surface.height(eye).unwrap_or(eye.z)).max(0.0) as f32;
        let (least, needed) = match surface {
            _ if camera.is_isometric() => {
                (32.0, size.as_vec2().length() * 0.8 / camera.pixels_per_metre(0.0, size))
            }
            Surface::Map(_) => (72.0, height * 2.5),
            Surface::Land(_) => (128.0, height * 2.5),
        };
        // It grows in steps, or each move of the camera would need new shadows.
        let reach = least * 1.5_f32.powf((needed / least).clamp(1.0, 12.0).log(1.5).ceil());
        // It leads a low camera by little, so that circling the player needs no new shadows either.
        let ahead = camera.forward().with_z(0.0) * (1.5 * height).min(0.4 * reach) - Vec3::Z * height;
        Self {
            centre: if camera.is_isometric() { eye } else { eye + ahead.as_dvec3() },
            reach,
            hour,
            revision,
        }
    }

    /// Whether shadows drawn for this will do for `wanted`.
    pub(crate) fn serves(&self, wanted: &Self) -> bool {
        (self.reach, self.revision) == (wanted.reach, wanted.revision)
            && (self.hour - wanted.hour).abs() < 0.02
            && self.centre.distance(wanted.centre) < f64::from(self.reach) * 0.28
    }
}
