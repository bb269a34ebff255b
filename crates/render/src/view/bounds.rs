//! Boxes, rays and frustums: the geometry of culling and picking.

use glam::{Affine3A, DVec3, Mat4, Vec3, Vec4};

/// A ray in world space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Where it points, at unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The point `distance` metres along it.
    pub fn at(&self, distance: f32) -> DVec3 {
        self.origin + self.direction.as_dvec3() * f64::from(distance)
    }
}

/// An axis-aligned bounding box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box that holds nothing, and leaves any other as it is in a [`union`](Self::union).
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    /// The smallest box around some points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// Whether it holds no point at all.
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// The smallest box around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The distance from the middle to a corner.
    pub fn radius(&self) -> f32 {
        if self.is_empty() { 0.0 } else { (self.max - self.min).length() * 0.5 }
    }

    /// The same box, translated.
    pub fn moved(&self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The same box, `by` larger on every side.
    pub fn grown(&self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The box around this one after it is moved, turned and scaled.
    #[inline]
    pub fn transformed(&self, by: &Affine3A) -> Self {
        if self.is_empty() {
            return *self;
        }
        let centre = by.transform_point3(self.centre());
        let half = by.matrix3.abs() * ((self.max - self.min) * 0.5);
        Self { min: centre - half, max: centre + half }
    }

    /// How far a point is from the box: 0 inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// Whether it shares any space with another.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// Where a ray enters the box, in lengths of `direction` from `origin`: 0 from inside.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let inverse = direction.recip().clamp(Vec3::splat(-1e18), Vec3::splat(1e18));
        let (a, b) = ((self.min - origin) * inverse, (self.max - origin) * inverse);
        let enter = a.min(b).max_element().max(0.0);
        (!self.is_empty() && enter <= a.max(b).min_element()).then_some(enter)
    }
}

/// The four side planes of a camera's view.
#[derive(Debug, Clone, Copy)]
pub struct Frustum {
    /// The planes' X, Y, Z and W, one plane a lane, so that all four are tested at once.
    planes: [Vec4; 4],
}

impl Frustum {
    pub(crate) fn of(clip: &Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip.row(row));
        let [a, b, c, d] = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length());
        Self { planes: [0, 1, 2, 3].map(|row| Mat4::from_cols(a, b, c, d).row(row)) }
    }

    #[inline]
    fn distances(&self, point: Vec3) -> Vec4 {
        let [x, y, z, w] = self.planes;
        x * point.x + y * point.y + z * point.z + w
    }

    /// Whether any of a sphere may be in view.
    #[inline]
    pub fn sees_ball(&self, centre: Vec3, radius: f32) -> bool {
        self.distances(centre).min_element() >= -radius
    }

    /// Whether any of a box may be in view.
    pub fn sees(&self, bounds: &Bounds) -> bool {
        let half = (bounds.max - bounds.min) * 0.5;
        let [x, y, z, _] = self.planes;
        let reach = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        !bounds.is_empty() && (self.distances(bounds.centre()) + reach).min_element() >= 0.0
    }
}
