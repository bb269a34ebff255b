//! The part of the world that the map shows. North is up.

use egui::{Pos2, Rect, vec2};
use glam::{DVec2, dvec2};

#[derive(Debug, Clone, Copy)]
pub(super) struct Viewport {
    pub(super) rect: Rect,
    /// The point of the world in the middle, in metres east and north.
    pub(super) centre: DVec2,
    pub(super) metres_per_point: f64,
}

impl Viewport {
    pub(super) fn to_screen(self, global: DVec2) -> Pos2 {
        let offset = (global - self.centre) / self.metres_per_point;
        self.rect.center() + vec2(offset.x as f32, -offset.y as f32)
    }

    pub(super) fn to_world(self, point: Pos2) -> DVec2 {
        let offset = point - self.rect.center();
        self.centre + dvec2(offset.x.into(), (-offset.y).into()) * self.metres_per_point
    }

    /// The point itself, or the one at the edge that lies towards it, `margin` points inside.
    pub(super) fn kept_inside(self, point: Pos2, margin: f32) -> Pos2 {
        let offset = point - self.rect.center();
        let reach = offset.abs() / (self.rect.size() / 2.0 - vec2(margin, margin));
        self.rect.center() + offset / reach.max_elem().max(1.0)
    }
}
