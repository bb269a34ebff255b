//! One convex polygon of a collision mesh, and what a sphere can ask of it.

use super::bounds::Bounds;
use arwic_dat::Sphere;
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// Metres by which two things may overlap and not count as touching. The figure is ACE's.
pub(crate) const EPSILON: f32 = 0.0002;

/// A convex polygon. Its front is the side from which the corners run counter-clockwise.
#[derive(Debug, Clone)]
pub(crate) struct Face {
    corners: Arc<[Vec3]>,
    middle: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) bounds: Bounds,
}

impl Face {
    /// A polygon of a mesh that stands at `placement`. None if it has no area, or a corner is not a number.
    pub(crate) fn new(corners: impl Iterator<Item = Vec3>, placement: Affine3A) -> Option<Self> {
        let corners: Vec<Vec3> = corners.collect();
        let (&first, others) = corners.split_first()?;
        // The normal is worked out before the polygon is moved, since coordinates far from the origin are coarse.
        let side = |corner: Vec3| placement.transform_vector3(corner - first);
        let area: Vec3 = others.windows(2).map(|pair| side(pair[0]).cross(side(pair[1]))).sum();
        let middle = placement.transform_point3(corners.iter().sum::<Vec3>() / corners.len() as f32);
        let corners: Arc<[Vec3]> = corners.iter().map(|&corner| placement.transform_point3(corner)).collect();
        Some(Self {
            normal: area.try_normalize().filter(|_| middle.is_finite())?,
            middle,
            bounds: corners.iter().copied().collect(),
            corners,
        })
    }

    pub(crate) fn translated(&self, by: Vec3) -> Self {
        if by == Vec3::ZERO {
            return self.clone();
        }
        Self {
            corners: self.corners.iter().map(|corner| corner + by).collect(),
            middle: self.middle + by,
            normal: self.normal,
            bounds: self.bounds.translated(by),
        }
    }

    /// How far a point is in front of its plane.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.middle)
    }

    /// Whether a sphere overlaps it, from either side.
    pub(crate) fn touches(&self, sphere: Sphere) -> bool {
        let reach = sphere.radius - EPSILON;
        if self.distance(sphere.origin).abs() > reach {
            return false;
        }
        let is_near = |edge: Edge| edge.distance(sphere.origin) <= reach;
        self.edge_crossed_by(sphere.origin).is_none() || self.edges().any(is_near)
    }

    /// Whether a point is above this floor, or at most `margin` beside one of its edges.
    ///
    /// As in ACE, the margin goes round no corner but the last, and that only on the inner side of the first edge.
    pub(crate) fn is_under(&self, point: Vec3, margin: f32) -> bool {
        let point = self.below(point);
        let is_beside =
            |edge: Edge| (0.0..=1.0).contains(&edge.fraction(point)) && edge.distance(point) <= margin;
        let is_at_corner = |edge: Edge| !self.is_beyond(edge, point) && edge.start.distance(point) <= margin;
        self.edge_crossed_by(point).is_none_or(is_beside) || self.edges().next().is_some_and(is_at_corner)
    }

    /// If a point is not above this floor, the direction that leads back across the edge.
    pub(crate) fn way_back(&self, point: Vec3) -> Option<Vec3> {
        self.normal.cross(self.edge_crossed_by(self.below(point))?.along).try_normalize()
    }

    /// The point of its plane that is straight below or above another.
    fn below(&self, point: Vec3) -> Vec3 {
        point - Vec3::Z * (self.distance(point) / self.normal.z)
    }

    fn edge_crossed_by(&self, point: Vec3) -> Option<Edge> {
        self.edges().find(|&edge| self.is_beyond(edge, point))
    }

    fn is_beyond(&self, edge: Edge, point: Vec3) -> bool {
        self.normal.cross(edge.along).dot(point - edge.start) < 0.0
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        let starts = self.corners.last().into_iter().chain(self.corners.iter());
        starts.zip(self.corners.iter()).map(|(&start, &end)| Edge { start, along: end - start })
    }
}

#[derive(Clone, Copy)]
struct Edge {
    start: Vec3,
    along: Vec3,
}

impl Edge {
    /// How far along it a point lies: 0 at its start, and 1 at its end.
    fn fraction(self, point: Vec3) -> f32 {
        (point - self.start).dot(self.along) / self.along.length_squared().max(f32::MIN_POSITIVE)
    }

    fn distance(self, point: Vec3) -> f32 {
        (point - self.start - self.along * self.fraction(point).clamp(0.0, 1.0)).length()
    }
}
