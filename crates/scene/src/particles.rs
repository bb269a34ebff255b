//! The particles that a model gives off for as long as it stands: flames, smoke, and all that shows of a portal.
//!
//! A particle's place follows from its number and the clock, so nothing is kept from frame to frame.

use crate::library::Part;
use crate::painter::Painter;
use arwic_dat::{Flight, ParticleEmitter, Particles, Ramp, RandomVector};
use arwic_render::Look;
use glam::{Affine3A, FloatExt, Quat, Vec3};
use std::sync::Arc;

/// The most particles of one emitter.
const MAX_PARTICLES: i32 = 64;
/// The most particles in one picture.
pub(crate) const BUDGET: usize = 4096;
/// Emitters farther than this give none, in metres.
const RANGE: f32 = 110.0;
/// An emitter gives at most one particle in this many seconds.
const MIN_INTERVAL: f64 = 1.0 / 60.0;

/// The random numbers of one particle.
struct Dice(u32);

impl Dice {
    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21F0_AAAD);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735A_2D97);
        (mixed >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    fn sway(&mut self) -> f32 {
        2.0 * self.roll() - 1.0
    }

    fn direction(&mut self) -> Vec3 {
        Vec3::new(self.sway(), self.sway(), self.sway())
    }

    fn vector(&mut self, of: RandomVector) -> Vec3 {
        of.vector * of.min.lerp(of.max, self.roll())
    }

    fn ramp(&mut self, of: Ramp, share: f32) -> f32 {
        of.start.lerp(of.end, share) + of.spread * self.sway()
    }
}

pub(crate) struct Emitter {
    record: ParticleEmitter,
    particle: Arc<Part>,
    /// The part of the model that it sits on, if not on the model itself.
    pub(crate) part: Option<usize>,
    offset: Vec3,
    /// Seconds between births, long enough that no more than the record allows are alive.
    interval: f64,
    count: u32,
}

impl Emitter {
    /// An emitter as a hook starts it, unless its particles have no life.
    pub(crate) fn new(record: ParticleEmitter, particle: Arc<Part>, hook: &Particles) -> Option<Self> {
        let longest = Some(record.lifespan + record.lifespan_spread.abs())
            .filter(|life| life.is_finite() && *life > 0.0)?;
        let interval = record
            .interval
            .min(1e6)
            .max(longest / f64::from(record.max_particles.clamp(1, MAX_PARTICLES)))
            .max(MIN_INTERVAL);
        let count = ((longest / interval).ceil() as u32).min(MAX_PARTICLES as u32);
        Some(Self {
            part: hook.part.try_into().ok(),
            offset: hook.offset.origin,
            record,
            particle,
            interval,
            count,
        })
    }

    /// About how far from the model's origin its particles get, in metres.
    pub(crate) fn reach(&self) -> f32 {
        let sample = |step: u8| {
            let mut dice = Dice(step.into());
            let age = self.record.lifespan as f32 * f32::from(step) / 8.0;
            self.flight(&mut dice, Quat::IDENTITY, age).0.length()
        };
        let size = self.particle.bounds.radius() * self.record.scale.start.max(self.record.scale.end);
        ((0..=8).map(sample).fold(0.0, f32::max) + size).min(30.0)
    }

    /// Where a particle is and how it is turned, `age` seconds after it left a source that is turned by `facing`.
    fn flight(&self, dice: &mut Dice, facing: Quat, age: f32) -> (Vec3, Quat) {
        let ParticleEmitter { flight, offset, a, b, c, .. } = self.record;
        let around = dice.direction();
        let out = (around - offset.vector * offset.vector.dot(around)).normalize_or_zero();
        let start = facing * (self.offset + out * offset.min.lerp(offset.max, dice.roll()));
        let [a, b, c] = [a, b, c].map(|vector| dice.vector(vector));
        let arc = |velocity: Vec3, acceleration: Vec3| start + (velocity + acceleration * (0.5 * age)) * age;
        let position = match flight {
            Flight::LocalVelocity => arc(facing * a, Vec3::ZERO),
            Flight::Velocity => arc(a, Vec3::ZERO),
            Flight::Thrown | Flight::ThrownSpinning => arc(facing * a, b),
            Flight::LocalArc | Flight::LocalArcSpinning => arc(facing * a, facing * b),
            Flight::Arc | Flight::ArcSpinning => arc(a, b),
            Flight::Swarm => {
                let turn = b * age;
                arc(facing * a, Vec3::ZERO) + Vec3::new(turn.x.cos(), turn.y.sin(), turn.z.cos()) * c
            }
            Flight::Explode => arc((dice.direction() * c).normalize_or_zero() * a.x, 2.0 * b),
            Flight::Implode => start * c * (1.0 + (a.x * age).cos()) + b * age * age,
            Flight::Still | Flight::Other(_) => start,
        };
        let spin = match flight {
            Flight::ThrownSpinning | Flight::ArcSpinning => c,
            Flight::LocalArcSpinning => facing * c,
            _ => return (position, facing),
        };
        (position, Quat::from_scaled_axis(spin * age) * facing)
    }

    /// Draws the particles that are alive. `seed` keeps two emitters of one kind from moving in step.
    pub(crate) fn draw(
        &self,
        painter: &mut Painter<'_>,
        source: &Affine3A,
        seed: u32,
        distance: f32,
        look: Look,
    ) {
        if distance > RANGE || painter.particles_left < self.count as usize {
            return;
        }
        painter.particles_left -= self.count as usize;
        let (_, facing, origin) = source.to_scale_rotation_translation();
        let births = painter.seconds / self.interval + f64::from(Dice(seed).roll());
        for older in 0..self.count {
            let number = (births.floor() as i64 - i64::from(older)) as u32;
            let mut dice = Dice(number.wrapping_mul(0x2C1B_3C6D) ^ seed.wrapping_mul(0x85EB_CA77));
            let age = ((births - births.floor() + f64::from(older)) * self.interval) as f32;
            let share =
                age / (self.record.lifespan as f32 + self.record.lifespan_spread as f32 * dice.sway());
            if !(0.0..1.0).contains(&share) {
                continue;
            }
            let (position, rotation) = self.flight(&mut dice, facing, age);
            let scale = Vec3::splat(dice.ramp(self.record.scale, share).clamp(0.0, 10.0));
            let opacity = look.opacity * (1.0 - dice.ramp(self.record.translucency, share)).clamp(0.0, 0.99);
            let transform = Affine3A::from_scale_rotation_translation(scale, rotation, origin + position);
            if opacity > 0.0 && scale.x > 0.0 && transform.is_finite() {
                painter.part(&self.particle, &transform, distance, Look { opacity, ..look });
            }
        }
    }
}
