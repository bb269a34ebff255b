//! A body driven by a gait: what the player and everybody else have in common.

use super::gait::Gait;
use super::motion_tables::Speeds;
use crate::objects::{Kind, Object};
use arwic_motion::{FixedStep, Step};
use arwic_protocol::PhysicsState;
use arwic_wire::{Frame, Motion, Position};
use arwic_world::pace::PHYSICS_STEP;
use arwic_world::{Body, Figure, Place, Placement};
use glam::{DVec3, Vec2, Vec3};
use std::time::Duration;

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

impl Ground<'_> {
    /// The physics of a DAT world depends on the length of a step, so there every step is whole. Elsewhere it does
    /// not, and a last, shorter step brings a body right up to the present.
    pub(super) fn next_step(self, clock: &mut FixedStep, now: Duration) -> Option<Step> {
        if self.has_fixed_steps() { clock.next_step(now) } else { clock.next_step_or_remainder(now) }
    }

    fn has_fixed_steps(self) -> bool {
        self.place.is_some_and(|place| place.authored().is_none())
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Actor {
    pub(super) body: Body,
    pub(super) gait: Gait,
    pub(super) stance: Motion,
    /// Those of its motion table, at its scale. Without them it goes at the nominal speeds.
    pub(super) speeds: Option<Speeds>,
    /// The metres and the degrees of its last fixed step.
    last_move: Vec3,
    last_turn: f32,
    /// How many steps in a row have not moved it although it walked.
    stalls: i32,
}

impl Actor {
    pub(super) fn new(position: Position, figure: Figure) -> Self {
        Self {
            body: Body::new(position, figure),
            gait: Gait::default(),
            stance: Motion::NON_COMBAT,
            speeds: None,
            last_move: Vec3::ZERO,
            last_turn: 0.0,
            stalls: 0,
        }
    }

    /// Puts it somewhere else at once.
    pub(super) fn relocate(&mut self, position: Position) {
        self.body = Body::new(position, self.body.figure);
        self.last_move = Vec3::ZERO;
        self.last_turn = 0.0;
    }

    pub(super) fn pose(&self) -> Pose {
        let [forward, sidestep, turn] = self.gait.motions();
        let (position, airborne) = (self.body.position, self.body.is_airborne());
        Pose { position, stance: self.stance, forward, sidestep, turn, airborne }
    }

    /// As it is shown some time after its last step. That step is played out until the next is due, so that it
    /// moves smoothly at any frame rate.
    pub(super) fn interpolated(mut self, since_step: Duration) -> Self {
        let left = 1.0 - since_step.div_duration_f32(PHYSICS_STEP).min(1.0);
        self.body.position.frame.origin -= self.last_move * left;
        if self.last_turn != 0.0 {
            self.face(self.heading() - self.last_turn * left);
        }
        self
    }

    /// Notes that a step has brought it here from `before`.
    pub(super) fn end_step(&mut self, before: Position, ground: Ground<'_>) {
        if ground.has_fixed_steps() {
            self.last_move = (self.body.position.global() - before.global()).as_vec3();
            self.last_turn = turn_between(before.frame.heading(), self.heading());
        }
    }

    /// Whether it stays where it is, and is shown there.
    pub(super) fn is_at_rest(&self) -> bool {
        self.body.is_steady() && self.last_move == Vec3::ZERO && self.last_turn == 0.0
    }

    /// Metres a second to the right and ahead, on the ground.
    fn velocity(&self) -> Vec2 {
        self.speeds.map_or_else(|| self.gait.nominal_velocity(), |speeds| self.gait.velocity(speeds))
    }

    /// Metres a second east and north that its gait asks for.
    pub(super) fn heading_velocity(&self) -> Vec2 {
        self.to_world(self.velocity())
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

    /// Turns a velocity to the right and ahead into one east and north.
    pub(super) fn to_world(self, velocity: Vec2) -> Vec2 {
        Vec2::from_angle(-self.heading().to_radians()).rotate(velocity)
    }

    /// Moves and steps as the gait says.
    pub(super) fn drive(&mut self, ground: Ground<'_>, seconds: f32) {
        let turn = self.gait.turn * self.speeds.unwrap_or(Speeds::NOMINAL).turn * seconds;
        // The chord of a curve lies along the heading half way round it.
        let walk = Vec2::from_angle(-turn.to_radians() / 2.0).rotate(self.heading_velocity());
        if turn != 0.0 {
            self.face(self.heading() + turn);
        }
        self.travel(ground, walk, self.to_world(self.gait.nominal_velocity()), seconds);
    }

    /// Goes straight towards a point at the gait's speed, and no farther. The heading follows.
    pub(super) fn head_for(&mut self, ground: Ground<'_>, point: DVec3, seconds: f32) {
        let way = self.way_to(point);
        if way.length() > 0.01 {
            self.turn_to(bearing(way), STEERING_RATE, seconds);
        }
        // A stride that is blocked is not taken at all, so shorter ones are tried: they may end on free ground.
        let walk = (way / seconds).clamp_length_max(self.velocity().length()) * 0.5_f32.powi(self.stalls);
        let before = self.body.position;
        self.travel(ground, walk, walk, seconds);
        self.stalls = if self.body.position == before { (self.stalls + 1) % 3 } else { 0 };
    }

    /// Turns on the spot as it does when it steers, and says whether it then faces the point.
    pub(super) fn aim_at(&mut self, point: DVec3, seconds: f32) -> bool {
        let way = self.way_to(point);
        way.length() <= 0.01 || self.turn_to(bearing(way), STEERING_RATE, seconds)
    }

    /// Lets it fall, slide or skid, if it does.
    pub(super) fn coast(&mut self, ground: Ground<'_>, seconds: f32) {
        self.travel(ground, Vec2::ZERO, Vec2::ZERO, seconds);
    }

    fn travel(&mut self, ground: Ground<'_>, walk: Vec2, leap: Vec2, seconds: f32) {
        if walk != Vec2::ZERO || !self.body.is_steady() {
            self.body.step(ground.place, walk, leap, seconds, ground.obstacles);
        }
    }
}

/// The shape with which an object collides.
pub(super) fn figure_of(object: &Object, place: Option<&Place>) -> Figure {
    let figure =
        place.zip(object.setup()).map(|(place, setup)| place.figure(setup, object.physics.valid_scale()));
    let mut figure = figure.unwrap_or_default();
    figure.edge_slide =
        object.kind() == Kind::Player || object.physics.state.contains(PhysicsState::EDGE_SLIDE);
    figure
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
    FixedStep::new(PHYSICS_STEP, MAX_CATCH_UP, start)
}
