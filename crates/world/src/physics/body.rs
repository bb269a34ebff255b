//! The physical state of a character: where it is, and whether it stands, slides or falls.

use crate::collision::Figure;
use arwic_wire::Position;
use glam::Vec2;

/// Metres a second: the fastest fall, as in ACE.
pub(super) const TERMINAL_SPEED: f32 = 50.0;

/// Where a character is, and whether it is in the air.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    /// Where its feet are.
    pub position: Position,
    /// Its size.
    pub figure: Figure,
    /// Its upward speed, while it is in the air.
    pub(super) vertical_speed: Option<f32>,
    /// The direction of the slope, while it is on ground too steep to stand on.
    pub(super) downhill: Option<Vec2>,
    /// The height at which it lands where there is no terrain data.
    pub(super) last_ground: f32,
}

impl Body {
    /// A body that stands at a position.
    pub fn new(position: Position, figure: Figure) -> Self {
        Self { position, figure, vertical_speed: None, downhill: None, last_ground: position.frame.origin.z }
    }

    /// Whether it is jumping or falling.
    pub fn is_airborne(&self) -> bool {
        self.vertical_speed.is_some()
    }

    /// Whether it stays where it is unless it is moved: it is neither in the air nor sliding.
    pub fn is_steady(&self) -> bool {
        self.vertical_speed.is_none() && self.downhill.is_none()
    }

    /// Leaves the ground at an upward speed, in metres a second.
    pub fn launch(&mut self, speed: f32) {
        self.vertical_speed =
            Some(speed.clamp(-TERMINAL_SPEED, TERMINAL_SPEED)).filter(|speed| speed.is_finite());
    }

    /// Takes a step where nothing is known of the place. The ground is taken to be level.
    pub(super) fn step_without_collision(&mut self, delta: Vec2, lift: f32) {
        self.downhill = None;
        self.position.frame.origin += delta.extend(0.0);
        if delta != Vec2::ZERO && !self.position.cell.is_indoors() {
            self.position = Position::outdoors(self.position.global(), self.position.frame.rotation);
        }
        self.set_height(self.position.frame.origin.z + lift, self.last_ground);
    }

    /// Puts it at the height `z` if it is still in the air. Otherwise it lands, or stays, on `ground`.
    pub(super) fn set_height(&mut self, z: f32, ground: f32) {
        self.vertical_speed = self.vertical_speed.filter(|speed| *speed > 0.0 || z > ground);
        self.position.frame.origin.z = if self.vertical_speed.is_some() { z.max(ground) } else { ground };
    }
}
