//! The size of a character, as collision sees it.

use super::model::CollisionModel;

/// The size of a character, in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Half its width.
    pub radius: f32,
    /// From its feet to the top of its head.
    pub height: f32,
    /// The highest stair that it climbs.
    pub step: f32,
}

/// A human.
impl Default for Figure {
    fn default() -> Self {
        Self { radius: 0.48, height: 1.83, step: 0.6 }
    }
}

impl Figure {
    /// The size of a model at a scale. A measure that its Setup lacks, or that is absurd, is a human's.
    pub(crate) fn of(model: &CollisionModel, scale: f32) -> Self {
        let human = Self::default();
        let scaled_or = |measure: f32, fallback: f32| {
            if (0.15..=20.0).contains(&(measure * scale)) { measure * scale } else { fallback }
        };
        // The game collides a character by its first two spheres. The Setup's own height may include a crest or wings.
        let height = match &model.spheres[..] {
            [a, b, ..] => (a.origin.z + a.radius).max(b.origin.z + b.radius),
            _ => model.height,
        };
        let height = scaled_or(height, human.height);
        Self {
            radius: scaled_or(model.spheres.first().map_or(0.0, |sphere| sphere.radius), human.radius),
            height,
            step: scaled_or(model.step_up, human.step).min(height / 2.0),
        }
    }
}
