//! The animation that a model plays when it has no motion table.

use crate::pose;
use crate::sequence::{Direction, fire_hooks, limit_loops};
use arwic_dat::{Animation, Hook};
use arwic_wire::Frame;
use std::sync::Arc;

/// Frames a second. Only a motion table can give another rate.
const FRAME_RATE: f64 = 30.0;

/// A Setup's default animation, such as a windmill's. It loops for ever, and its pose depends on the clock alone,
/// so any number of objects can share one.
#[derive(Debug, Clone)]
pub struct DefaultAnimation(Arc<Animation>);

impl DefaultAnimation {
    /// Returns `None` for an animation with no frames.
    pub fn new(animation: Arc<Animation>) -> Option<Self> {
        (!animation.frames.is_empty()).then_some(Self(animation))
    }

    /// The frame of each part that it moves, at a time in seconds on any clock.
    #[inline]
    pub fn parts(&self, seconds: f64) -> impl Iterator<Item = Frame> + use<'_> {
        let frames = &self.0.frames;
        let position = (seconds * FRAME_RATE).rem_euclid(frames.len() as f64);
        let parts = |ahead: usize| &frames[(position as usize + ahead) % frames.len()].parts;
        let fraction = position.fract() as f32;
        parts(0).iter().zip(parts(1)).map(move |(from, to)| pose::lerp(from, to, fraction))
    }

    /// Fires the hooks of every frame that ends after the time `from` and by the time `to`.
    pub fn fire_hooks(&self, from: f64, to: f64, mut on_hook: impl FnMut(&Hook)) {
        let frames = &self.0.frames;
        let count = frames.len() as i64;
        let [first, last] = [from, to].map(|seconds| (seconds * FRAME_RATE).floor() as i64);
        let passed = last.saturating_sub(first).max(0);
        let passed = limit_loops(passed / count, frames.len()) * count + passed % count;
        for frame in frames.iter().cycle().skip(first.rem_euclid(count) as usize).take(passed as usize) {
            fire_hooks(frame, Direction::Forward, &mut on_hook);
        }
    }
}
