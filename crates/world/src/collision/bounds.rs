//! Axis-aligned bounding boxes.

use glam::Vec3;

/// An axis-aligned box. The default one is empty.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }
}

impl FromIterator<Vec3> for Bounds {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        points.into_iter().map(|point| Self { min: point, max: point }).fold(Self::default(), Self::union)
    }
}

impl Bounds {
    /// Whether it is neither empty nor endless.
    pub(crate) fn is_proper(self) -> bool {
        self.min.cmple(self.max).all() && (self.max - self.min).is_finite()
    }

    pub(crate) fn around(centre: Vec3, half_size: Vec3) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub(crate) fn translated(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn intersects(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
