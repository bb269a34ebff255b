//! The animation that a model plays when it has no motion table.

use crate::pose;
use crate::sequence::{Direction, fire_hooks, limit_loops};
use arwic_dat::{Animation, Hook};
use arwic_wire::Frame;
use glam::{Quat, Vec3};
use std::sync::Arc;

/// Frames a second. Only a motion table can give another rate.
const FRAME_RATE: f64 = 30.0;
/// How many times a second the game updates a static object, on a machine that keeps up.
const STATIC_TICK_RATE: f64 = 30.0;

/// A Setup's default animation, such as a windmill's. It loops for ever, and its pose depends on the clock alone,
/// so any number of objects can share one.
#[derive(Debug, Clone)]
pub struct DefaultAnimation {
    animation: Arc<Animation>,
    /// What its last SetOmega hook sets: an axis, whose length is an angle in radians.
    omega: Option<Vec3>,
}

impl DefaultAnimation {
    /// Returns `None` for an animation with no frames.
    pub fn new(animation: Arc<Animation>) -> Option<Self> {
        let mut omega = None;
        for frame in &animation.frames {
            fire_hooks(frame, Direction::Forward, &mut |hook| {
                if let Hook::SetOmega { omega: set, .. } = *hook {
                    omega = Some(set).filter(|omega| omega.length().is_normal());
                }
            });
        }
        (!animation.frames.is_empty()).then_some(Self { animation, omega })
    }

    /// The pose of each of its frames.
    pub fn poses(&self) -> impl Iterator<Item = &[Frame]> {
        self.animation.frames.iter().map(|pose| &pose.parts[..])
    }

    /// How far a SetOmega hook has turned the whole object about its origin by a time, in world space, or `None` if
    /// it has no such hook. This is what makes birds circle: their parts are far from their origin.
    ///
    /// A static object turns by the hook's angle 30 times a second, and any other once a second.
    #[inline]
    pub fn rotation(&self, seconds: f64, is_static: bool) -> Option<Quat> {
        let (axis, radians) = self.omega?.normalize_and_length();
        let turns = if is_static { seconds * STATIC_TICK_RATE } else { seconds };
        Some(Quat::from_axis_angle(axis, (turns * f64::from(radians) % std::f64::consts::TAU) as f32))
    }

    /// The frame of each part that it moves, at a time in seconds on any clock.
    #[inline]
    pub fn parts(&self, seconds: f64) -> impl Iterator<Item = Frame> + use<'_> {
        let frames = &self.animation.frames;
        let position = (seconds * FRAME_RATE).rem_euclid(frames.len() as f64);
        let parts = |ahead: usize| &frames[(position as usize + ahead) % frames.len()].parts;
        let fraction = position.fract() as f32;
        parts(0).iter().zip(parts(1)).map(move |(from, to)| pose::lerp(from, to, fraction))
    }

    /// Fires the hooks of every frame that ends after the time `from` and by the time `to`.
    pub fn fire_hooks(&self, from: f64, to: f64, mut on_hook: impl FnMut(&Hook)) {
        let frames = &self.animation.frames;
        let count = frames.len() as i64;
        let [first, last] = [from, to].map(|seconds| (seconds * FRAME_RATE).floor() as i64);
        let passed = last.saturating_sub(first).max(0);
        let passed = limit_loops(passed / count, frames.len()) * count + passed % count;
        for frame in frames.iter().cycle().skip(first.rem_euclid(count) as usize).take(passed as usize) {
            fire_hooks(frame, Direction::Forward, &mut on_hook);
        }
    }
}
