//! A character that walks, jumps and falls, on either kind of place or on none.

use super::walk::Walker;
use crate::pace::GRAVITY;
use crate::{Authored, Place, Placement};
use arwic_terrain::{Point, StepRule};
use arwic_wire::{DataId, Position};
use glam::Vec2;

/// Metres a second: the fastest fall, as in ACE.
const TERMINAL_SPEED: f32 = 50.0;
/// The most strides of one move, whatever it is asked.
const MAX_STRIDES: f32 = 256.0;

/// The size of a character, in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Half its width.
    pub radius: f32,
    /// From its feet to the top of its head.
    pub height: f32,
    /// The highest stair that it climbs.
    pub step: f32,
}

/// A human.
impl Default for Figure {
    fn default() -> Self {
        Self { radius: 0.48, height: 1.83, step: 0.6 }
    }
}

impl Place {
    /// The size with which a model walks. What its Setup does not give is a human's.
    pub fn figure(&self, model: DataId, scale: f32) -> Figure {
        let (model, human) = (self.models().get(model), Figure::default());
        let or = |given: f32, usual: f32| {
            if (0.15..=20.0).contains(&(given * scale)) { given * scale } else { usual }
        };
        // The game moves a figure as its first two balls. The stated height may take in a crest or wings.
        let top = model.spheres.iter().take(2).map(|ball| ball.origin.z + ball.radius).reduce(f32::max);
        let height = or(top.filter(|_| model.spheres.len() > 1).unwrap_or(model.height), human.height);
        Figure {
            radius: or(model.spheres.first().map_or(0.0, |ball| ball.radius), human.radius),
            height,
            step: or(model.step_up, human.step).min(height / 2.0),
        }
    }

    /// The radius of a model, by which servers measure the distance to it. It is 0 for an unknown model.
    pub fn radius(&self, model: DataId, scale: f32) -> f32 {
        Some(self.models().get(model).radius * scale)
            .filter(|radius| (0.0..100.0).contains(radius))
            .unwrap_or(0.0)
    }

    /// Whether there is data for the ground or the cell at a position.
    pub fn covers(&self, position: &Position) -> bool {
        match self.authored() {
            Some(world) => world.has(world.space().tile(position)),
            None => self.landblock(position.cell.landblock()).is_some_and(|block| {
                !position.cell.is_indoors() || block.interior(position.cell.index()).is_some()
            }),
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
    /// Its upward speed, while it is in the air.
    pub(super) rise: Option<f32>,
    /// The way down, while it is on ground too steep to stand on.
    pub(super) downhill: Option<Vec2>,
    /// The height at which it lands where there is no terrain data.
    last_ground: f32,
}

impl Body {
    /// A body that stands at a position.
    pub fn new(position: Position, figure: Figure) -> Self {
        Self { position, figure, rise: None, downhill: None, last_ground: position.frame.origin.z }
    }

    /// Whether it is jumping or falling.
    pub fn is_airborne(&self) -> bool {
        self.rise.is_some()
    }

    /// Whether it stays where it is unless it is moved: it is neither in the air nor sliding.
    pub fn is_steady(&self) -> bool {
        self.rise.is_none() && self.downhill.is_none()
    }

    /// Leaves the ground at an upward speed, in metres a second.
    pub fn launch(&mut self, speed: f32) {
        self.rise = Some(speed.clamp(-TERMINAL_SPEED, TERMINAL_SPEED)).filter(|speed| speed.is_finite());
    }

    /// Goes `delta` metres east and north as far as the place allows, while `seconds` of a jump or a fall pass.
    ///
    /// `obstacles` are the server's solid objects nearby. Where there is no data, it keeps its last height.
    pub fn advance(&mut self, place: Option<&Place>, delta: Vec2, seconds: f32, obstacles: &[Placement]) {
        if !(delta.is_finite() && seconds.is_finite()) {
            return;
        }
        let walker =
            place.filter(|place| place.authored().is_none()).map(|place| Walker::new(place, obstacles));
        let fall = self.rise.map_or(0.0, |rise| (rise.abs() + GRAVITY * seconds) * seconds);
        let strides = (delta.length().max(fall) / (self.figure.radius / 2.0)).ceil().clamp(1.0, MAX_STRIDES);
        let (delta, seconds) = (delta / strides, seconds / strides);
        for _ in 0..strides as u32 {
            let lift = self.rise.map_or(0.0, |rise| (rise - GRAVITY * seconds / 2.0) * seconds);
            self.rise = self.rise.map(|rise| (rise - GRAVITY * seconds).max(-TERMINAL_SPEED));
            if let Some(world) = place.and_then(Place::authored) {
                self.stride_on_map(world, delta, lift, obstacles);
            } else if walker.as_ref().and_then(|walker| walker.stride(self, delta, lift, seconds)).is_none() {
                self.stride_blind(delta, lift);
            }
            if self.rise.is_none() {
                self.last_ground = self.position.frame.origin.z;
            }
        }
    }

    /// The step rule holds in the air too, so a jump climbs nothing that a step cannot.
    fn stride_on_map(&mut self, world: &Authored, delta: Vec2, lift: f32, obstacles: &[Placement]) {
        let (space, before) = (world.space(), self.position);
        let from = space.point(before.global());
        if !world.has(Point::nearest(from)) {
            return self.stride_blind(Vec2::ZERO, lift);
        }
        if delta != Vec2::ZERO {
            let rule =
                StepRule::new(world.map(), world.step_limit(), |tile| world.is_occupied(tile, obstacles));
            let to = rule.slide(from, space.point(before.global() + delta.extend(0.0).as_dvec3()) - from);
            if to != from {
                self.position = space.position(world.map(), to, 0.0);
                self.position.frame.rotation = before.frame.rotation;
            }
        }
        let ground = world.ground(self.position.global()).map_or(self.last_ground, |z| z as f32);
        self.come_down(before.frame.origin.z + lift, ground);
    }

    fn stride_blind(&mut self, delta: Vec2, lift: f32) {
        self.downhill = None;
        self.position.frame.origin += delta.extend(0.0);
        if delta != Vec2::ZERO && !self.position.cell.is_indoors() {
            self.position = Position::outdoors(self.position.global(), self.position.frame.rotation);
        }
        self.come_down(self.position.frame.origin.z + lift, self.last_ground);
    }

    /// Takes the height `z` if it is in the air above `ground`, and otherwise stands on that.
    pub(super) fn come_down(&mut self, z: f32, ground: f32) {
        self.rise = self.rise.filter(|rise| *rise > 0.0 || z > ground);
        self.position.frame.origin.z = if self.rise.is_some() { z.max(ground) } else { ground };
    }
}
