//! Triangles and cylinders, and the three tests against them: a body's side, its feet, and a camera.

use super::bounds::Bounds;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The least Z of a unit normal on which a character can stand.
pub(crate) const FLOOR_Z: f32 = 0.664_174;

/// How an upright cylinder overlaps a solid.
pub(crate) enum Overlap {
    None,
    /// Moving by this much frees it.
    Push(Vec2),
    /// Its axis goes through the solid, so there is no best direction to push it in.
    Pierced,
}

/// A collision primitive.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Solid {
    /// Its front is the side from which the corners run counter-clockwise.
    Triangle { corners: [Vec3; 3], normal: Vec3 },
    /// It stands upright on `base`.
    Cylinder { base: Vec3, radius: f32, height: f32 },
}

impl Solid {
    /// None if it has no area, or a corner is not a number.
    pub(crate) fn triangle(corners: [Vec3; 3]) -> Option<Self> {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()?;
        Some(Self::Triangle { corners, normal })
    }

    /// None unless its size is positive and all its numbers are finite.
    pub(crate) fn cylinder(base: Vec3, radius: f32, height: f32) -> Option<Self> {
        let usable = base.is_finite() && radius > 0.0 && height > 0.0 && (radius + height).is_finite();
        usable.then_some(Self::Cylinder { base, radius, height })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        match *self {
            Self::Triangle { corners: [a, b, c], .. } => {
                Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
            }
            Self::Cylinder { base, radius, height } => Bounds {
                min: base - Vec3::new(radius, radius, 0.0),
                max: base + Vec3::new(radius, radius, height),
            },
        }
    }

    pub(crate) fn translated(self, by: Vec3) -> Self {
        match self {
            Self::Triangle { corners, normal } => Self::Triangle { corners: corners.map(|c| c + by), normal },
            Self::Cylinder { base, radius, height } => Self::Cylinder { base: base + by, radius, height },
        }
    }

    /// Tests this against an upright cylinder that runs from height `low` to `high`. Against a sloping ceiling the
    /// cylinder's top counts as round, as the top sphere of a character is in the retail game.
    pub(crate) fn overlap(&self, axis: Vec2, radius: f32, low: f32, high: f32) -> Overlap {
        let Bounds { min, max } = self.bounds();
        if max.z <= low || min.z >= high {
            return Overlap::None;
        }
        let (nearest, reach) = match *self {
            Self::Cylinder { base, radius: own_radius, .. } => (base.xy(), radius + own_radius),
            Self::Triangle { corners, normal } => {
                let rounding =
                    if normal.z < -0.1 { 1.0 + (1.0 - normal.xy().length()) / normal.z } else { 0.0 };
                let high = high - rounding * radius;
                let outline = Outline::of(corners).clipped(low, 1.0).clipped(high, -1.0);
                if normal.z.abs() > 1e-3 && outline.contains(axis, normal.z) {
                    return Overlap::Pierced;
                }
                let nearest = outline.edges().map(|(a, b)| nearest_on_edge(axis, a.xy(), b.xy()));
                let nearest =
                    nearest.min_by(|a, b| a.distance_squared(axis).total_cmp(&b.distance_squared(axis)));
                (nearest.unwrap_or(Vec2::MAX), radius)
            }
        };
        match axis.distance(nearest) {
            distance if distance >= reach - 1e-3 => Overlap::None,
            distance if distance < 1e-4 => Overlap::Pierced,
            distance => Overlap::Push((axis - nearest) * ((reach - distance) / distance)),
        }
    }

    /// Lowers a sphere onto this, and returns the height of its bottom if it rests on a floor no higher than `limit`.
    pub(crate) fn support_height(&self, axis: Vec2, radius: f32, limit: f32) -> Option<f32> {
        let on_point = |point: Vec3| {
            let rise = radius * radius - point.xy().distance_squared(axis);
            (rise > 0.0 && point.z <= limit).then(|| point.z + rise.sqrt() - radius)
        };
        match *self {
            Self::Cylinder { base, radius: own_radius, height } => on_point(
                (base.xy() + (axis - base.xy()).clamp_length_max(own_radius)).extend(base.z + height),
            ),
            Self::Triangle { normal, .. } if normal.z < FLOOR_Z => None,
            Self::Triangle { corners, normal } => {
                let outline = Outline::of(corners);
                let touch = axis - normal.xy() * radius;
                if outline.contains(touch, normal.z) {
                    let z = corners[0].z - normal.xy().dot(touch - corners[0].xy()) / normal.z;
                    return (z <= limit).then_some(z + (normal.z - 1.0) * radius);
                }
                outline
                    .edges()
                    .filter_map(|(a, b)| on_point(touch_on_edge(axis, radius, a, b)))
                    .reduce(f32::max)
            }
        }
    }

    /// Whether a camera's sphere touches this. Cylinders are posts and tree trunks, which a camera passes through.
    pub(crate) fn blocks_camera(&self, centre: Vec3, radius: f32) -> bool {
        let Self::Triangle { corners, normal } = *self else { return false };
        if normal.dot(centre - corners[0]).abs() >= radius {
            return false;
        }
        let outline = Outline::of(corners);
        outline.edges().all(|(a, b)| (b - a).cross(centre - a).dot(normal) >= 0.0)
            || outline.edges().any(|(a, b)| {
                let along = ((centre - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
                a.lerp(b, along).distance(centre) < radius
            })
    }
}

fn nearest_on_edge(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(1e-12);
    a.lerp(b, along.clamp(0.0, 1.0))
}

/// Where a sphere that is lowered along `axis` first touches an edge of a floor.
fn touch_on_edge(axis: Vec2, radius: f32, a: Vec3, b: Vec3) -> Vec3 {
    let run = a.xy().distance(b.xy()).max(1e-6);
    let direction = (b - a).xy() / run;
    let aside = direction.perp_dot(axis - a.xy());
    let uphill = (radius * radius - aside * aside).max(0.0).sqrt() * (b.z - a.z) / a.distance(b);
    a.lerp(b, ((direction.dot(axis - a.xy()) + uphill) / run).clamp(0.0, 1.0))
}

/// What is left of a triangle between two heights: a convex outline of up to five corners.
struct Outline {
    corners: [Vec3; 6],
    len: usize,
}

impl Outline {
    fn of([a, b, c]: [Vec3; 3]) -> Self {
        Self { corners: [a, b, c, c, c, c], len: 3 }
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        (0..self.len).map(|index| (self.corners[index], self.corners[(index + 1) % self.len]))
    }

    /// The part above a height, or with a `side` of -1 the part below it.
    fn clipped(&self, z: f32, side: f32) -> Self {
        let mut kept = Self { corners: self.corners, len: 0 };
        for (a, b) in self.edges() {
            let from = (a.z - z) * side;
            let to = (b.z - z) * side;
            let crossing = ((from >= 0.0) != (to >= 0.0)).then(|| a.lerp(b, from / (from - to)));
            for corner in [(from >= 0.0).then_some(a), crossing].into_iter().flatten() {
                kept.corners[kept.len.min(5)] = corner;
                kept.len = (kept.len + 1).min(6);
            }
        }
        kept
    }

    /// Whether a point is inside, seen from above. The sign of `facing` is the winding.
    fn contains(&self, point: Vec2, facing: f32) -> bool {
        self.len >= 3 && self.edges().all(|(a, b)| (b - a).xy().perp_dot(point - a.xy()) * facing >= 0.0)
    }
}
