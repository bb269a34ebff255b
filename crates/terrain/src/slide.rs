//! Smooth movement made of legal steps: what a client predicts with.

use crate::{Direction, Point, StepRule};
use glam::Vec2;

/// The longest part of a move that is tried at once, in tiles.
const STRIDE: f32 = 1.0 / 16.0;
/// How far a mover keeps from a tile's border when it stops there, and how far past one it goes at least.
/// It is well above the rounding of a position on its way to the server, so both ends see the same tile.
const MARGIN: f32 = 1.0 / 128.0;
/// How far from a tile's middle a mover may lean towards a tile that it cannot enter.
const LEAN: f32 = 0.3;
/// The longest move, in tiles.
const LONGEST: f32 = 256.0;

impl<F: Fn(Point) -> bool> StepRule<'_, F> {
    /// Where a mover at `from` ends up when it tries to move by `delta`, sliding along what blocks it.
    ///
    /// It crosses from tile to tile by straight legal steps only, and stops at the foot of a cliff, not half
    /// way up its face.
    pub fn slide(&self, from: Vec2, delta: Vec2) -> Vec2 {
        if !(from + delta).is_finite() {
            return from;
        }
        let delta = delta.clamp_length_max(LONGEST);
        let strides = (delta.length() / STRIDE).ceil();
        let (mut at, mut free) = (from, [true; 2]);
        for _ in 0..strides as u32 {
            for axis in 0..2 {
                let (next, went) = self.stride(at, axis, delta[axis] / strides);
                free[axis] &= went;
                free[1 - axis] &= next[1 - axis] == at[1 - axis];
                at = next;
            }
        }
        let tile = Point::nearest(at).as_vec2();
        for axis in 0..2 {
            // Far from the origin, the sum of many strides rounds worse than the whole move.
            let exact = from[axis] + delta[axis];
            if free[axis] && (exact - tile[axis]).abs() < 0.5 {
                at[axis] = exact;
            }
            // Forwards only, so that a slow mover is never held at a border.
            if delta[axis] != 0.0 && (at[axis] - tile[axis]) * delta[axis].signum() < MARGIN - 0.5 {
                at[axis] = tile[axis] + (MARGIN - 0.5) * delta[axis].signum();
            }
        }
        at
    }

    /// One short move along an axis, and whether all of it was made.
    fn stride(&self, at: Vec2, axis: usize, by: f32) -> (Vec2, bool) {
        let way = Vec2::AXES[axis] * by;
        let Some(direction) = Direction::facing(way) else { return (at, true) };
        let tile = Point::nearest(at);
        let (middle, mut next) = (tile.as_vec2(), at + way);
        let lean = |position: Vec2| (position[axis] - middle[axis]) * by.signum();
        if lean(next) > LEAN && self.step(tile, direction).is_err() {
            next[axis] = if lean(at) < LEAN { middle[axis] + LEAN * by.signum() } else { at[axis] };
            return (if self.climbs(at, next) { at } else { next }, false);
        }
        if (0.5 - MARGIN..0.5).contains(&lean(next)) {
            next[axis] = middle[axis] + (0.5 + MARGIN) * by.signum();
        }
        if !self.climbs(at, next) {
            return (next, true);
        }
        // The line through the middles of two tiles is clear wherever the step between them is legal.
        let mut aside = at;
        if self.step(tile, direction).is_ok() {
            aside[1 - axis] += (middle[1 - axis] - at[1 - axis]).clamp(-by.abs(), by.abs());
        }
        (aside, false)
    }

    /// Whether a move takes the feet further up or down the face of a cliff than a step could.
    fn climbs(&self, from: Vec2, to: Vec2) -> bool {
        let off_tile = |position: Vec2| {
            let own = self.map.z(Point::nearest(position))?;
            Some((self.map.ground(position)? - own.get() as f32).abs())
        };
        off_tile(to) > Some(f32::from(self.limit.get()) + 0.01) && off_tile(to) > off_tile(from)
    }
}
