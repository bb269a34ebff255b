//! The physical state of a character: where it is, and whether it stands, slides or falls.

use crate::collision::Figure;
use arwic_wire::{ObjectId, Position};
use glam::{Vec2, Vec3};

/// Metres a second: the fastest fall, as in ACE.
pub(super) const TERMINAL_SPEED: f32 = 50.0;
/// Metres a second below which a body counts as at rest.
pub(super) const REST_SPEED: f32 = 0.25;
/// The least Z of a unit normal on which a character can stand.
pub(super) const FLOOR_Z: f32 = 0.664_174;
/// The least Z of a unit normal on which a falling character lands, to slide down it.
pub(super) const LANDING_Z: f32 = 0.087_155_7;

/// The ground that a body touches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Contact {
    pub(super) normal: Vec3,
    /// How far the sphere at its feet is sunk in sloping land. It is lifted by this for each stride.
    pub(super) lift: f32,
}

impl Contact {
    pub(super) const LEVEL: Self = Self { normal: Vec3::Z, lift: 0.0 };

    /// The move along this ground that goes so far east and north.
    pub(super) fn along(self, delta: Vec2) -> Vec3 {
        delta.extend(-delta.dot(self.normal.truncate()) / self.normal.z)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Footing {
    /// It has been put at a position, and what is under it has not been looked at yet.
    Unknown,
    Standing(Contact),
    /// The ground is too steep to stand on.
    Sliding(Contact),
    Airborne,
}

impl Footing {
    pub(super) fn on(contact: Option<Contact>) -> Self {
        match contact {
            Some(contact) if contact.normal.z >= FLOOR_Z => Self::Standing(contact),
            Some(contact) => Self::Sliding(contact),
            None => Self::Airborne,
        }
    }

    pub(super) fn contact(self) -> Option<Contact> {
        match self {
            Self::Standing(contact) | Self::Sliding(contact) => Some(contact),
            Self::Unknown | Self::Airborne => None,
        }
    }
}

/// Where a character is, and whether it is in the air.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    /// Where its feet are.
    pub position: Position,
    /// Its size.
    pub figure: Figure,
    pub(super) footing: Footing,
    /// Metres a second of a jump, a fall, a slide or the skid after a landing. Walking is no part of it.
    pub(super) velocity: Vec3,
    /// The way that the wall or the edge faces which it ran into in its last step, seen from above.
    pub(super) wall: Option<Vec2>,
    pub(super) barrier: Option<ObjectId>,
    /// For how many steps in a row something has kept it from falling.
    pub(super) held_up: u8,
    /// The height at which it lands where there is no terrain data.
    pub(super) last_ground: f32,
}

impl Body {
    /// A body that stands at a position.
    pub fn new(position: Position, figure: Figure) -> Self {
        Self {
            position,
            figure,
            footing: Footing::Unknown,
            velocity: Vec3::ZERO,
            wall: None,
            barrier: None,
            held_up: 0,
            last_ground: position.frame.origin.z,
        }
    }

    /// The house whose barrier it has run into since this was last asked.
    pub fn take_barrier(&mut self) -> Option<ObjectId> {
        self.barrier.take()
    }

    /// Whether it is jumping or falling.
    pub fn is_airborne(&self) -> bool {
        self.footing == Footing::Airborne
    }

    /// Whether it is on ground from which it can walk or jump. It may still be skidding after a landing.
    pub fn has_footing(&self) -> bool {
        match self.footing {
            Footing::Unknown => true,
            Footing::Standing(ground) => self.velocity.dot(ground.normal) < REST_SPEED,
            Footing::Sliding(_) | Footing::Airborne => false,
        }
    }

    /// Whether it stays where it is unless it is moved: it is neither in the air nor sliding.
    pub fn is_steady(&self) -> bool {
        self.has_footing() && self.velocity == Vec3::ZERO
    }

    /// Leaves the ground at an upward speed, in metres a second.
    pub fn launch(&mut self, speed: f32) {
        self.jump(Vec3::Z * speed.clamp(-TERMINAL_SPEED, TERMINAL_SPEED));
    }

    /// Leaves the ground with a velocity, in metres a second east, north and up.
    pub fn jump(&mut self, velocity: Vec3) {
        if velocity.is_finite() {
            self.velocity = velocity.clamp_length_max(TERMINAL_SPEED);
            self.footing = Footing::Airborne;
        }
    }

    /// Takes a step where nothing is known of the place. The ground is taken to be level.
    pub(super) fn step_without_collision(&mut self, delta: Vec2, lift: f32) {
        self.position.frame.origin += delta.extend(0.0);
        if delta != Vec2::ZERO && !self.position.cell.is_indoors() {
            self.position = Position::outdoors(self.position.global(), self.position.frame.rotation);
        }
        self.set_height(self.position.frame.origin.z + lift, self.last_ground);
    }

    /// Puts it at the height `z` if it is still in the air. Otherwise it lands, or stays, on `ground`.
    pub(super) fn set_height(&mut self, z: f32, ground: f32) {
        if self.is_airborne() && (self.velocity.z > 0.0 || z > ground) {
            self.position.frame.origin.z = z.max(ground);
        } else {
            self.footing = Footing::Unknown;
            self.velocity = Vec3::ZERO;
            self.position.frame.origin.z = ground;
            self.last_ground = ground;
        }
    }
}
