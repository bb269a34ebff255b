//! The particle emitters that a model runs for as long as it exists: flames, smoke, and a portal's swirl.
//!
//! A particle's position is a function of its number and the clock, so nothing is kept from frame to frame.

use super::part::Part;
use super::rules::Rules;
use arwic_dat::{Flight, ParticleEmitter, Particles, Ramp, RandomVector};
use glam::{Affine3A, FloatExt, Quat, Vec3};
use std::f32::consts::PI;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most particles of one emitter.
const MAX_PARTICLES: i32 = 1024;
/// An emitter gives at most one particle in this many seconds.
const MIN_INTERVAL: f64 = 1.0 / 60.0;

/// The random numbers of one particle, which are the same in every frame.
struct Rng(u32);

impl Rng {
    /// From 0 to 1.
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21F0_AAAD);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735A_2D97);
        (mixed >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    fn signed_unit(&mut self) -> f32 {
        2.0 * self.unit() - 1.0
    }

    fn direction(&mut self) -> Vec3 {
        Vec3::new(self.signed_unit(), self.signed_unit(), self.signed_unit())
    }

    fn vector(&mut self, of: RandomVector) -> Vec3 {
        of.vector * of.min.lerp(of.max, self.unit())
    }

    /// A point on the unit sphere, from a random bearing and a random elevation.
    fn on_sphere(&mut self) -> Vec3 {
        let (north, east) = (PI * self.signed_unit()).sin_cos();
        let (up, level) = (PI * self.signed_unit()).sin_cos();
        Vec3::new(east * level, north * level, up)
    }

    /// A value between a ramp's two ends, each of which is spread on its own and then held within `limits`.
    fn ramp(&mut self, of: Ramp, limits: RangeInclusive<f32>, life_fraction: f32) -> f32 {
        let mut spread =
            |value: f32| (value + of.spread * self.signed_unit()).clamp(*limits.start(), *limits.end());
        spread(of.start).lerp(spread(of.end), life_fraction)
    }
}

pub(crate) struct Emitter {
    record: ParticleEmitter,
    particle: Arc<Part>,
    attached_to: Option<usize>,
    offset: Vec3,
    /// Seconds between births, long enough that no more than the record allows are alive.
    interval: f64,
    /// The most particles that are alive at once.
    count: u32,
    rules: Rules,
}

impl Emitter {
    /// The emitter that a hook starts. Returns `None` if its particles have no lifespan.
    pub(super) fn new(
        record: ParticleEmitter,
        particle: Arc<Part>,
        hook: &Particles,
        rules: Rules,
    ) -> Option<Self> {
        let longest = Some(record.lifespan + record.lifespan_spread.abs())
            .filter(|life| life.is_finite() && *life > 0.0)?;
        let interval = record
            .interval
            .min(1e6)
            .max(longest / f64::from(record.max_particles.clamp(1, MAX_PARTICLES)))
            .max(MIN_INTERVAL);
        let count = ((longest / interval).ceil() as u32).min(MAX_PARTICLES as u32);
        Some(Self {
            attached_to: hook.part.try_into().ok(),
            offset: hook.offset.origin,
            record,
            particle,
            interval,
            count,
            rules,
        })
    }

    /// The part of the model that it is attached to, if not to the model as a whole.
    pub(crate) fn attached_to(&self) -> Option<usize> {
        self.attached_to
    }

    /// What each particle looks like.
    pub(crate) fn particle_part(&self) -> &Part {
        &self.particle
    }

    pub(crate) fn max_particles(&self) -> usize {
        self.count as usize
    }

    /// About how far from the model's origin its particles get, in metres.
    pub(super) fn reach(&self) -> f32 {
        let sample = |step: u8| {
            let mut rng = Rng(step.into());
            let age = self.record.lifespan as f32 * f32::from(step) / 8.0;
            self.trajectory(&mut rng, Quat::IDENTITY, age).0.length()
        };
        let size = self.particle.bounds().radius() * self.record.scale.start.max(self.record.scale.end);
        ((0..=8).map(sample).fold(0.0, f32::max) + size).min(30.0)
    }

    /// Where a particle is and how it is turned, `age` seconds after it left a source that is turned by `facing`.
    fn trajectory(&self, rng: &mut Rng, facing: Quat, age: f32) -> (Vec3, Quat) {
        let ParticleEmitter { flight, offset, a, b, c, .. } = self.record;
        let around = rng.direction();
        let out = (around - offset.vector * offset.vector.dot(around)).normalize_or_zero();
        let start = facing * (self.offset + out * offset.min.lerp(offset.max, rng.unit()));
        let [a, b, c] = [a, b, c].map(|vector| rng.vector(vector));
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
            Flight::Explode => arc((rng.on_sphere() * c).normalize_or_zero() * a.x + Vec3::Z * a.z, 2.0 * b),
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

    /// The transform and the opacity of each particle that is alive at a time.
    /// `seed` keeps two emitters of one kind from moving in step.
    pub(crate) fn particles(
        &self,
        source: &Affine3A,
        seed: u32,
        seconds: f64,
    ) -> impl Iterator<Item = (Affine3A, f32)> {
        let (_, facing, origin) = source.to_scale_rotation_translation();
        let births = seconds / self.interval + f64::from(Rng(seed).unit());
        (0..self.count).filter_map(move |births_ago| {
            let number = (births.floor() as i64).wrapping_sub(births_ago.into()) as u32;
            let mut rng = Rng(number.wrapping_mul(0x2C1B_3C6D) ^ seed.wrapping_mul(0x85EB_CA77));
            let age = ((births - births.floor() + f64::from(births_ago)) * self.interval) as f32;
            let life_fraction =
                age / (self.record.lifespan as f32 + self.record.lifespan_spread as f32 * rng.signed_unit());
            if !(0.0..1.0).contains(&life_fraction) {
                return None;
            }
            let (position, rotation) = self.trajectory(&mut rng, facing, age);
            let scale = Vec3::splat(rng.ramp(self.record.scale, self.rules.particle_scales(), life_fraction));
            let opacity = (1.0 - rng.ramp(self.record.translucency, 0.0..=1.0, life_fraction)).min(0.99);
            let transform = Affine3A::from_scale_rotation_translation(scale, rotation, origin + position);
            transform.is_finite().then_some((transform, opacity))
        })
    }
}
