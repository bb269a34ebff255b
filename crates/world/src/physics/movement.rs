//! Moving a body: a move is cut into short steps, and each is taken by the rule of its kind of place.

use super::body::{Body, TERMINAL_SPEED};
use super::landblock_step::step_in_landblocks;
use super::map_step::step_on_map;
use crate::pace::GRAVITY;
use crate::place::Place;
use crate::placement::Placement;
use glam::{DVec3, Vec2};

/// The most steps of one move. A longer move takes longer steps.
const MAX_STEPS: f32 = 256.0;
/// Two points count as on the same floor if their heights differ by less than this, in metres.
pub(super) const SAME_FLOOR: f64 = 2.5;

impl Body {
    /// Goes `delta` metres east and north as far as the place allows, while `seconds` of a jump or a fall pass.
    ///
    /// `obstacles` are the server's solid objects nearby. Where there is no data, it keeps its last height.
    pub fn advance(&mut self, place: Option<&Place>, delta: Vec2, seconds: f32, obstacles: &[Placement]) {
        if !(delta.is_finite() && seconds.is_finite()) {
            return;
        }
        let fall = self.vertical_speed.map_or(0.0, |speed| (speed.abs() + GRAVITY * seconds) * seconds);
        let steps = (delta.length().max(fall) / (self.figure.radius / 2.0)).ceil().clamp(1.0, MAX_STEPS);
        let delta = delta / steps;
        let seconds = seconds / steps;
        for _ in 0..steps as u32 {
            let lift = self.vertical_speed.map_or(0.0, |speed| (speed - GRAVITY * seconds / 2.0) * seconds);
            self.vertical_speed =
                self.vertical_speed.map(|speed| (speed - GRAVITY * seconds).max(-TERMINAL_SPEED));
            if let Some(world) = place.and_then(Place::authored) {
                step_on_map(self, world, delta, lift, obstacles);
            } else if let Some(place) = place {
                step_in_landblocks(self, place, delta, lift, seconds, obstacles);
            } else {
                self.step_without_collision(delta, lift);
            }
            if !self.is_airborne() {
                self.last_ground = self.position.frame.origin.z;
            }
        }
    }

    /// Whether it can walk straight to a point with nothing turning it aside, and without a fall.
    pub fn can_walk_to(&self, place: &Place, goal: DVec3, obstacles: &[Placement]) -> bool {
        let mut body = *self;
        let start = self.position.global().truncate();
        let line = goal.truncate() - start;
        let steps = (line.length() / 0.2).ceil().max(1.0);
        for step in 1..=steps as u32 {
            let next = start + line * (f64::from(step) / steps);
            body.advance(Some(place), (next - body.position.global().truncate()).as_vec2(), 0.0, obstacles);
            let is_on_course = body.is_steady() && body.position.global().truncate().distance(next) < 0.04;
            if !is_on_course {
                return false;
            }
        }
        place.authored().is_some() || (body.position.global().z - goal.z).abs() < SAME_FLOOR / 2.0
    }
}
