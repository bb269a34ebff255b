//! Moving a body, by the rule of its kind of place.

use super::body::{Body, Footing, TERMINAL_SPEED};
use super::map_step::step_on_map;
use super::mover::Mover;
use crate::collision::EPSILON;
use crate::pace::{GRAVITY, PHYSICS_STEP};
use crate::place::Place;
use crate::placement::Placement;
use glam::{DVec3, Vec2, Vec3};

/// The most steps of one move. A longer move takes longer steps.
const MAX_STEPS: f32 = 256.0;
/// Metres of each step that is tried where no speed is given. It is that of the slowest run: what a body can climb
/// grows a little with its speed.
const TRIAL_STEP: f32 = 0.13;
/// Metres by which a stair that a path takes may exceed the step height.
const STEP_SLACK: f32 = 0.01;
/// How often a step is halved to find where it meets a wall.
const BISECTIONS: usize = 6;
/// Two points count as on the same floor if their heights differ by less than this, in metres.
pub(super) const SAME_FLOOR: f64 = 2.5;

impl Body {
    /// Takes one step of the game's physics. In a DAT world it agrees with ACE's if it lasts a [`PHYSICS_STEP`].
    ///
    /// On the ground the body goes at the velocity `walk`, in metres a second east and north. If it leaves the ground
    /// without a jump, it flies on at `leap`. In the air it cannot steer. `obstacles` are the server's solid objects.
    pub fn step(
        &mut self,
        place: Option<&Place>,
        walk: Vec2,
        leap: Vec2,
        seconds: f32,
        obstacles: &[Placement],
    ) {
        if !(walk.is_finite() && leap.is_finite() && seconds.is_finite() && seconds >= 0.0) {
            return;
        }
        let distance = (walk.length() + self.velocity.length() + GRAVITY * seconds) * seconds;
        if let Some(mover) = self.mover(place, obstacles, distance) {
            mover.step(self, (walk * seconds).extend(0.0), leap, seconds);
            mover.finish(self);
        } else {
            let velocity = if self.is_airborne() { self.velocity.truncate() } else { walk };
            self.advance_without_physics(place, velocity * seconds, seconds, obstacles);
        }
    }

    /// Goes `delta` metres east and north as far as the place allows, while `seconds` of a jump or a fall pass.
    /// Unlike in a [`step`](Self::step), the body is steered in the air too, never skids, and goes right up to a wall.
    ///
    /// `obstacles` are the server's solid objects nearby. Where there is no data, it keeps its last height.
    pub fn advance(&mut self, place: Option<&Place>, delta: Vec2, seconds: f32, obstacles: &[Placement]) {
        if !(delta.is_finite() && seconds.is_finite()) {
            return;
        }
        if place.is_none_or(|place| place.authored().is_some()) {
            return self.advance_without_physics(place, delta, seconds, obstacles);
        }
        let steps = (delta.length() / TRIAL_STEP).max(seconds / PHYSICS_STEP.as_secs_f32());
        let steps = steps.ceil().clamp(1.0, MAX_STEPS);
        let (delta, seconds) = (delta / steps, seconds / steps);
        for _ in 0..steps as u32 {
            let distance = delta.length() + (self.velocity.length() + GRAVITY * seconds) * seconds;
            let Some(mover) = self.mover(place, obstacles, distance) else {
                self.advance_without_physics(place, delta, seconds, obstacles);
                continue;
            };
            if self.has_footing() {
                self.walk_up_to_wall(&mover, delta);
            } else {
                self.fall_steered(&mover, delta, seconds);
            }
            if matches!(self.footing, Footing::Standing(_)) {
                self.velocity = Vec3::ZERO;
            }
            mover.finish(self);
        }
    }

    /// Whether it can walk straight to a point with nothing turning it aside, and without a fall.
    pub fn can_walk_to(&self, place: &Place, goal: DVec3, obstacles: &[Placement]) -> bool {
        let mut body = *self;
        let start = self.position.global().truncate();
        let line = goal.truncate() - start;
        let leg = if place.authored().is_some() { 0.2 } else { 4.0 * f64::from(TRIAL_STEP) };
        let legs = (line.length() / leg).ceil().max(1.0);
        for leg in 1..=legs as u32 {
            let next = start + line * (f64::from(leg) / legs);
            body.try_walk(place, (next - body.position.global().truncate()).as_vec2(), obstacles);
            if !(body.has_footing() && body.position.global().truncate().distance(next) < 0.04) {
                return false;
            }
        }
        place.authored().is_some() || (body.position.global().z - goal.z).abs() < SAME_FLOOR / 2.0
    }

    /// Walks `delta` metres east and north by the strides of a [`step`](Self::step), as one who follows a path does:
    /// after a stride that is blocked, it tries a shorter one. It stops if it loses its footing.
    pub(super) fn try_walk(&mut self, place: &Place, delta: Vec2, obstacles: &[Placement]) {
        let Some(mover) = self.mover(Some(place), obstacles, delta.length()) else {
            return self.advance_without_physics(Some(place), delta, 0.0, obstacles);
        };
        self.velocity = Vec3::ZERO;
        self.wall = None;
        let (direction, mut left) = delta.normalize_and_length();
        let mut stride = TRIAL_STEP;
        while left > EPSILON && stride > TRIAL_STEP / 5.0 && self.has_footing() {
            let before = *self;
            self.walk(&mover, direction * stride.min(left));
            // Whether a higher stair is climbed depends on where the strides happen to fall, so no path may count on it.
            if self.position.frame.origin.z - before.position.frame.origin.z > self.figure.step + STEP_SLACK {
                *self = before;
            }
            if self.position == before.position {
                stride /= 2.0;
            } else {
                left -= stride;
                stride = TRIAL_STEP;
            }
        }
        mover.finish(self);
    }

    /// The body's surroundings in a DAT world, once it has been stood there. None if the DATs lack its cell.
    fn mover<'a>(
        &mut self,
        place: Option<&'a Place>,
        obstacles: &[Placement],
        distance: f32,
    ) -> Option<Mover<'a>> {
        let place = place?;
        if self.footing == Footing::Unknown && place.authored().is_none() && place.covers(&self.position) {
            Mover::settle(self, place, obstacles);
        }
        Mover::new(self, place, obstacles, distance + EPSILON)
    }

    /// Goes along the ground in no time. Returns whether it ran into something.
    fn walk(&mut self, mover: &Mover<'_>, delta: Vec2) -> bool {
        self.footing.contact().is_some_and(|ground| mover.step(self, ground.along(delta), Vec2::ZERO, 0.0))
    }

    /// Falls or slides. In the air it goes by `delta`, unless that would carry it up ground too steep to stand on.
    fn fall_steered(&mut self, mover: &Mover<'_>, delta: Vec2, seconds: f32) {
        if self.is_airborne() && seconds > 0.0 {
            let mut steered = Self { velocity: (delta / seconds).extend(self.velocity.z), ..*self };
            mover.step(&mut steered, Vec3::ZERO, Vec2::ZERO, seconds);
            if !matches!(steered.footing, Footing::Sliding(_)) {
                *self = steered;
                return;
            }
            self.velocity *= Vec3::Z;
        }
        mover.step(self, Vec3::ZERO, Vec2::ZERO, seconds);
    }

    /// Walks as far as the way is free, and then goes on along what is in the way.
    fn walk_up_to_wall(&mut self, mover: &Mover<'_>, delta: Vec2) {
        self.wall = None;
        let start = *self;
        if !self.walk(mover, delta) {
            return;
        }
        let wall = self.wall;
        *self = start;
        let (mut free, mut blocked) = (0.0_f32, 1.0);
        for _ in 0..BISECTIONS {
            let middle = free.midpoint(blocked);
            let mut trial = start;
            if trial.walk(mover, delta * middle) {
                blocked = middle;
            } else {
                free = middle;
                *self = trial;
            }
        }
        self.wall = wall;
        self.walk(mover, delta * (1.0 - free));
    }

    /// Moves by a map's step rule, or through a place of which nothing is known.
    fn advance_without_physics(
        &mut self,
        place: Option<&Place>,
        delta: Vec2,
        seconds: f32,
        obstacles: &[Placement],
    ) {
        let fall =
            if self.is_airborne() { (self.velocity.z.abs() + GRAVITY * seconds) * seconds } else { 0.0 };
        let steps = (delta.length().max(fall) / (self.figure.radius / 2.0)).ceil().clamp(1.0, MAX_STEPS);
        let (delta, seconds) = (delta / steps, seconds / steps);
        for _ in 0..steps as u32 {
            let mut lift = 0.0;
            if self.is_airborne() {
                lift = (self.velocity.z - GRAVITY * seconds / 2.0) * seconds;
                self.velocity.z = (self.velocity.z - GRAVITY * seconds).max(-TERMINAL_SPEED);
            }
            match place.and_then(Place::authored) {
                Some(world) => step_on_map(self, world, delta, lift, obstacles),
                None => self.step_without_collision(delta, lift),
            }
        }
    }
}
