//! The particle emitters that a model runs for as long as it exists: flames, smoke, and a portal's swirl.
//!
//! A particle's position is a function of its number and the clock, so nothing is kept from frame to frame.

use super::particles::{Birth, ParticleKind, Rng, particle_seed};
use arwic_dat::Particles;
use glam::{Affine3A, Vec3};

pub(crate) struct Emitter {
    pub(crate) kind: ParticleKind,
    /// The number by which a hook stops it.
    pub(crate) handle: u32,
    attached_to: Option<usize>,
    place: Vec3,
    /// Seconds between births, long enough that no more than the record allows are alive.
    interval: f64,
    /// The most particles that are alive at once.
    count: usize,
}

impl Emitter {
    /// The emitter that a hook starts.
    pub(super) fn new(kind: ParticleKind, hook: &Particles) -> Self {
        let interval = kind.interval().max(kind.longest_life / kind.capacity() as f64);
        Self {
            handle: hook.handle,
            attached_to: hook.part.try_into().ok(),
            place: hook.offset.origin,
            count: ((kind.longest_life / interval).ceil() as usize).min(kind.capacity()),
            interval,
            kind,
        }
    }

    /// The part of the model that it is attached to, if not to the model as a whole.
    pub(crate) fn attached_to(&self) -> Option<usize> {
        self.attached_to
    }

    pub(crate) fn max_particles(&self) -> usize {
        self.count
    }

    /// About how far from the model's origin its particles get, in metres.
    pub(super) fn reach(&self) -> f32 {
        self.kind.reach(self.place)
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
        (0..self.count as u32).filter_map(move |births_ago| {
            let number = (births.floor() as i64).wrapping_sub(births_ago.into()) as u32;
            let age = ((births - births.floor() + f64::from(births_ago)) * self.interval) as f32;
            self.kind
                .particle(Birth { seed: particle_seed(seed, number), origin, facing, place: self.place }, age)
        })
    }
}
