//! A ParticleEmitter record with its model loaded. A particle's path is a function of its seed and its age.

use super::materials::Overrides;
use super::meshes::Meshes;
use super::part::Part;
use super::records::Records;
use super::rules::Rules;
use arwic_dat::{Flight, ParticleEmitter, Ramp, RandomVector};
use arwic_wire::DataId;
use glam::{Affine3A, FloatExt, Quat, Vec3};
use std::f32::consts::PI;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most particles of one emitter.
const MAX_PARTICLES: i32 = 1024;
/// An emitter gives at most one particle in this many seconds.
const MIN_INTERVAL: f64 = 1.0 / 60.0;

/// The random numbers of one particle, which are the same in every frame.
pub(crate) struct Rng(pub(crate) u32);

impl Rng {
    /// From 0 to 1.
    pub(crate) fn unit(&mut self) -> f32 {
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

/// Where a particle left its emitter.
#[derive(Clone, Copy)]
pub(crate) struct Birth {
    pub(crate) seed: u32,
    /// Where the source was, and how it was turned.
    pub(crate) origin: Vec3,
    pub(crate) facing: Quat,
    /// The emitter's place on the source.
    pub(crate) place: Vec3,
}

pub(crate) struct ParticleKind {
    pub(crate) id: DataId,
    pub(crate) record: ParticleEmitter,
    /// What each particle looks like.
    pub(crate) part: Arc<Part>,
    /// The longest that a particle lives, in seconds.
    pub(crate) longest_life: f64,
    rules: Rules,
}

impl ParticleKind {
    /// Returns `None` if a record is missing, or if its particles have no lifespan.
    pub(super) fn load(records: &Records, meshes: &Meshes, id: DataId) -> Option<Self> {
        let record: ParticleEmitter = records.load(id)?;
        let longest_life = Some(record.lifespan + record.lifespan_spread.abs())
            .filter(|life| life.is_finite() && *life > 0.0)?;
        let mut models = [record.model, record.plain_model].into_iter().filter(|id| id.0 != 0);
        let part = models.find_map(|id| meshes.part(id, &Overrides::default()))?;
        Some(Self { id, record, part, longest_life, rules: records.rules() })
    }

    /// The most particles that are alive at once.
    pub(crate) fn capacity(&self) -> usize {
        self.record.max_particles.clamp(1, MAX_PARTICLES) as usize
    }

    /// Seconds or metres between births.
    pub(crate) fn interval(&self) -> f64 {
        if self.record.interval.is_nan() {
            MIN_INTERVAL
        } else {
            self.record.interval.clamp(MIN_INTERVAL, 1e6)
        }
    }

    pub(crate) fn is_trail(&self) -> bool {
        self.record.trigger == ParticleEmitter::BY_THE_METRE
    }

    /// About how far from the source's origin the particles of an emitter at `place` get, in metres.
    pub(super) fn reach(&self, place: Vec3) -> f32 {
        let sample = |step: u8| {
            let age = self.record.lifespan as f32 * f32::from(step) / 8.0;
            self.trajectory(&mut Rng(step.into()), place, Quat::IDENTITY, age).0.length()
        };
        let size = self.part.bounds().radius() * self.record.scale.start.max(self.record.scale.end);
        ((0..=8).map(sample).fold(0.0, f32::max) + size).min(30.0)
    }

    /// How many seconds the particle with a seed lives.
    pub(crate) fn lifespan(&self, seed: u32) -> f32 {
        self.record.lifespan as f32 + self.record.lifespan_spread as f32 * Rng(!seed).signed_unit()
    }

    /// The transform and the opacity of a particle `age` seconds after its birth, while it lives.
    pub(crate) fn particle(&self, birth: Birth, age: f32) -> Option<(Affine3A, f32)> {
        let life_fraction = Some(age / self.lifespan(birth.seed)).filter(|it| (0.0..1.0).contains(it))?;
        let mut rng = Rng(birth.seed);
        let (position, rotation) = self.trajectory(&mut rng, birth.place, birth.facing, age);
        let scale = Vec3::splat(rng.ramp(self.record.scale, self.rules.particle_scales(), life_fraction));
        let opacity = (1.0 - rng.ramp(self.record.translucency, 0.0..=1.0, life_fraction)).min(0.99);
        let transform = Affine3A::from_scale_rotation_translation(scale, rotation, birth.origin + position);
        (opacity > 0.0 && transform.is_finite()).then_some((transform, opacity))
    }

    /// Where a particle is and how it is turned, `age` seconds after it left a `place` on a source turned by `facing`.
    fn trajectory(&self, rng: &mut Rng, place: Vec3, facing: Quat, age: f32) -> (Vec3, Quat) {
        let ParticleEmitter { flight, offset, a, b, c, .. } = self.record;
        let around = rng.direction();
        let out = (around - offset.vector * offset.vector.dot(around)).normalize_or_zero();
        let start = facing * (place + out * offset.min.lerp(offset.max, rng.unit()));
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
}

/// The seed of an emitter's particle with this number.
pub(crate) fn particle_seed(emitter: u32, number: u32) -> u32 {
    number.wrapping_mul(0x2C1B_3C6D) ^ emitter.wrapping_mul(0x85EB_CA77)
}
