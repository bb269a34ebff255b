//! A body driven by a gait: what the player and everybody else have in common.

use super::gait::Gait;
use crate::objects::Object;
use arwic_motion::FixedStep;
use arwic_wire::{Frame, Motion, Position};
use arwic_world::{Body, Figure, Place, Placement};
use glam::{DVec3, Vec2, Vec3};
use std::time::Duration;

/// The longest time that is moved through at once, so that a slow caller still follows curves and corners.
const STEP: Duration = Duration::from_millis(50);
/// After a longer stall than this, the rest of the lost time is not simulated.
const MAX_CATCH_UP: Duration = Duration::from_secs(5);
/// Degrees a second of turning while it steers by itself.
const STEERING_RATE: f32 = 540.0;

/// Where something is to be shown, and how it is moving.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Its feet and its heading.
    pub position: Position,
    /// Its stance.
    pub stance: Motion,
    /// `WALK_FORWARD` or `RUN_FORWARD` with its speed, which is negative going backwards. At rest, `READY` and 0.
    pub forward: (Motion, f32),
    /// `SIDE_STEP_RIGHT` with its speed, which is negative going left. At rest, `READY` and 0.
    pub sidestep: (Motion, f32),
    /// `TURN_RIGHT` with its speed, which is negative turning left. At rest, `READY` and 0.
    pub turn: (Motion, f32),
    /// Whether it is jumping or falling.
    pub airborne: bool,
}

/// The ground, and the server's solid objects on it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) place: Option<&'a Place>,
    pub(super) obstacles: &'a [Placement],
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Actor {
    pub(super) body: Body,
    pub(super) gait: Gait,
    pub(super) stance: Motion,
    /// Metres a second east and north. It cannot be changed in the air.
    momentum: Vec2,
}

impl Actor {
    pub(super) fn new(position: Position, figure: Figure) -> Self {
        let (gait, stance) = (Gait::default(), Motion::NON_COMBAT);
        Self { body: Body::new(position, figure), gait, stance, momentum: Vec2::ZERO }
    }

    pub(super) fn pose(&self) -> Pose {
        let [forward, sidestep, turn] = self.gait.motions();
        let (position, airborne) = (self.body.position, self.body.is_airborne());
        Pose { position, stance: self.stance, forward, sidestep, turn, airborne }
    }

    pub(super) fn heading(&self) -> f32 {
        self.body.position.frame.heading()
    }

    pub(super) fn face(&mut self, heading: f32) {
        self.body.position.frame.rotation = Frame::facing(Vec3::ZERO, heading).rotation;
    }

    /// Turns at a rate for a time, and says whether it then faces `heading`.
    pub(super) fn turn_to(&mut self, heading: f32, rate: f32, seconds: f32) -> bool {
        let (left, most) = (turn_between(self.heading(), heading), rate.abs() * seconds);
        if left.abs() > 0.01 {
            self.face(self.heading() + left.clamp(-most, most));
        }
        left.abs() <= most.max(0.01)
    }

    /// Metres east and north to a point of the world.
    pub(super) fn way_to(&self, point: DVec3) -> Vec2 {
        (point - self.body.position.global()).truncate().as_vec2()
    }

    /// Leaves the ground with a velocity east, north and up.
    pub(super) fn launch(&mut self, velocity: Vec3) {
        self.momentum = velocity.truncate();
        self.body.launch(velocity.z);
    }

    /// Turns a velocity to the right and ahead into one east and north.
    pub(super) fn to_world(self, velocity: Vec2) -> Vec2 {
        Vec2::from_angle(-self.heading().to_radians()).rotate(velocity)
    }

    /// Moves and steps as the gait says.
    pub(super) fn drive(&mut self, ground: Ground<'_>, seconds: f32) {
        let turn = self.gait.turn_rate() * seconds;
        // The chord of a curve lies along the heading half way round it.
        let velocity = Vec2::from_angle(-turn.to_radians() / 2.0).rotate(self.to_world(self.gait.velocity()));
        if turn != 0.0 {
            self.face(self.heading() + turn);
        }
        self.travel(ground, velocity, seconds);
    }

    /// Goes straight towards a point at the gait's speed, and no farther. The heading follows.
    pub(super) fn head_for(&mut self, ground: Ground<'_>, point: DVec3, seconds: f32) {
        let way = self.way_to(point);
        if way.length() > 0.01 {
            self.turn_to(bearing(way), STEERING_RATE, seconds);
        }
        self.travel(ground, (way / seconds).clamp_length_max(self.gait.velocity().length()), seconds);
    }

    /// Turns on the spot as it does when it steers, and says whether it then faces the point.
    pub(super) fn aim_at(&mut self, point: DVec3, seconds: f32) -> bool {
        let way = self.way_to(point);
        way.length() <= 0.01 || self.turn_to(bearing(way), STEERING_RATE, seconds)
    }

    pub(super) fn travel(&mut self, ground: Ground<'_>, velocity: Vec2, seconds: f32) {
        if !self.body.is_airborne() {
            self.momentum = velocity;
        }
        if self.momentum != Vec2::ZERO || !self.body.is_steady() {
            self.body.advance(ground.place, self.momentum * seconds, seconds, ground.obstacles);
        }
    }
}

/// The shape with which an object collides.
pub(super) fn figure_of(object: &Object, place: Option<&Place>) -> Figure {
    let figure =
        place.zip(object.setup()).map(|(place, setup)| place.figure(setup, object.physics.valid_scale()));
    figure.unwrap_or_default()
}

/// Degrees clockwise from north of a way east and north.
pub(super) fn bearing(way: Vec2) -> f32 {
    way.x.atan2(way.y).to_degrees()
}

/// The shorter turn from one heading to another, clockwise.
pub(super) fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The clock that steps an actor from `start` on.
pub(super) fn clock(start: Duration) -> FixedStep {
    FixedStep::new(STEP, MAX_CATCH_UP, start)
}
