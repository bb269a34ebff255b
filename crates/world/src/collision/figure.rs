//! The size of a character, as collision sees it.

use super::model::CollisionModel;
use arwic_dat::Sphere;
use glam::{Quat, Vec3};
use std::ops::RangeInclusive;

/// A measure outside this range, in metres, is missing or absurd.
const PLAUSIBLE: RangeInclusive<f32> = 0.05..=20.0;

/// The size of a character, in metres. It collides as a sphere at its feet and one at its head.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Half its width: the radius of the sphere at its feet.
    pub radius: f32,
    /// From its feet to the top of its head.
    pub height: f32,
    /// The highest stair that it is sure to climb.
    pub step: f32,
    /// The deepest drop that it walks down without a fall.
    pub step_down: f32,
    /// Whether it stops at the edge of a deeper drop. Otherwise it falls.
    pub edge_slide: bool,
    /// The lowest point of the sphere at its feet.
    sole: Vec3,
    /// Measured from the top of its head. A small creature has none.
    head: Option<Sphere>,
}

/// A human, with the measures of retail's Setup.
impl Default for Figure {
    fn default() -> Self {
        Self {
            radius: 0.48,
            height: 1.83,
            step: 0.6,
            step_down: 1.5,
            edge_slide: true,
            sole: Vec3::new(0.0, 0.0, -0.005),
            head: Some(Sphere { origin: Vec3::new(0.0, 0.0, -0.48), radius: 0.48 }),
        }
    }
}

impl Figure {
    /// The size of a model at a scale. A measure that its Setup lacks, or that is absurd, is a human's.
    pub(crate) fn of(model: &CollisionModel, scale: f32) -> Self {
        let measure = |metres: f32| Some(metres * scale).filter(|metres| PLAUSIBLE.contains(metres));
        let sphere = |index: usize| {
            let sphere = model.spheres.get(index)?;
            let origin = Some(sphere.origin * scale).filter(|origin| origin.length() < *PLAUSIBLE.end())?;
            Some(Sphere { origin, radius: measure(sphere.radius)? })
        };
        let mut figure = Self::default();
        figure.step = measure(model.step_up).unwrap_or(figure.step);
        figure.step_down = measure(model.step_down).unwrap_or(figure.step_down);
        // The game moves a character by its first two spheres. The Setup's own height may include a crest or wings.
        if let Some(foot) = sphere(0) {
            let top = |sphere: Sphere| sphere.origin.z + sphere.radius;
            figure.radius = foot.radius;
            figure.height = top(foot).max(sphere(1).map_or(0.0, top));
            figure.sole = foot.origin - Vec3::Z * foot.radius;
            figure.head =
                sphere(1).map(|head| Sphere { origin: head.origin - Vec3::Z * figure.height, ..head });
        }
        figure
    }

    /// The spheres at its feet and its head, measured from its position.
    pub(crate) fn spheres(&self, rotation: Quat) -> (Sphere, Option<Sphere>) {
        let foot = Sphere { origin: rotation * (self.sole + Vec3::Z * self.radius), radius: self.radius };
        let head = |head: Sphere| Sphere { origin: rotation * (head.origin + Vec3::Z * self.height), ..head };
        (foot, self.head.map(head))
    }
}
