//! Collide and slide: continuous movement that obeys the step rule. The client predicts with it.

use crate::{Direction, Point, StepRule};
use glam::Vec2;

/// The longest part of a move that is tried at once, in tiles.
const SUBSTEP: f32 = 1.0 / 16.0;
/// How far a mover keeps from a tile's border when it stops there, and how far past one it goes at least.
/// It is well above the rounding of a position on its way to the server, so both ends see the same tile.
const MARGIN: f32 = 1.0 / 128.0;
/// How far from a tile's middle a mover may go towards a tile that it cannot enter.
const MAX_OFFSET: f32 = 0.3;
/// The longest move, in tiles.
const MAX_MOVE: f32 = 256.0;

impl<F: Fn(Point) -> bool> StepRule<'_, F> {
    /// Where a mover at `from` ends up when it tries to move by `delta`, sliding along what blocks it.
    ///
    /// It crosses from tile to tile by straight legal steps only, and stops at the foot of a cliff, not half
    /// way up its face.
    pub fn slide(&self, from: Vec2, delta: Vec2) -> Vec2 {
        if !(from + delta).is_finite() {
            return from;
        }
        let delta = delta.clamp_length_max(MAX_MOVE);
        let substeps = (delta.length() / SUBSTEP).ceil();
        let (mut at, mut free) = (from, [true; 2]);
        for _ in 0..substeps as u32 {
            for axis in 0..2 {
                let (next, is_complete) = self.substep(at, axis, delta[axis] / substeps);
                free[axis] &= is_complete;
                free[1 - axis] &= next[1 - axis] == at[1 - axis];
                at = next;
            }
        }
        let tile = Point::nearest(at).as_vec2();
        for axis in 0..2 {
            // Far from the origin, adding many substeps loses more precision than adding the whole move at once.
            let exact = from[axis] + delta[axis];
            if free[axis] && (exact - tile[axis]).abs() < 0.5 {
                at[axis] = exact;
            }
            // A mover just inside a tile is pushed on to the margin. Pushing it back would trap a slow one there.
            if delta[axis] != 0.0 && (at[axis] - tile[axis]) * delta[axis].signum() < MARGIN - 0.5 {
                at[axis] = tile[axis] + (MARGIN - 0.5) * delta[axis].signum();
            }
        }
        at
    }

    /// One short move along an axis, and whether all of it was made.
    fn substep(&self, at: Vec2, axis: usize, by: f32) -> (Vec2, bool) {
        let way = Vec2::AXES[axis] * by;
        let Some(direction) = Direction::facing(way) else { return (at, true) };
        let tile = Point::nearest(at);
        let (middle, mut next) = (tile.as_vec2(), at + way);
        let offset = |position: Vec2| (position[axis] - middle[axis]) * by.signum();
        if offset(next) > MAX_OFFSET && self.step(tile, direction).is_err() {
            next[axis] =
                if offset(at) < MAX_OFFSET { middle[axis] + MAX_OFFSET * by.signum() } else { at[axis] };
            return (if self.is_on_cliff_face(at, next) { at } else { next }, false);
        }
        if (0.5 - MARGIN..0.5).contains(&offset(next)) {
            next[axis] = middle[axis] + (0.5 + MARGIN) * by.signum();
        }
        if !self.is_on_cliff_face(at, next) {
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
    fn is_on_cliff_face(&self, from: Vec2, to: Vec2) -> bool {
        let off_tile = |position: Vec2| {
            let own = self.map.z(Point::nearest(position))?;
            Some((self.map.ground(position)? - own.get() as f32).abs())
        };
        off_tile(to) > Some(f32::from(self.limit.get()) + 0.01) && off_tile(to) > off_tile(from)
    }
}
