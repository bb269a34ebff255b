//! An emitter that a hook has started. It remembers where each particle was born, so a moving source leaves a trail.

use crate::assets::{Birth, Part, ParticleKind, particle_seed};
use arwic_dat::Particles;
use glam::{Affine3A, DVec3, Quat, Vec3};
use std::sync::Arc;

/// An emitter that has not been drawn for a while makes up for at most this many seconds.
const MAX_CATCH_UP: f64 = 20.0;
/// A source that moves farther than this in one frame has been teleported, and leaves no trail. In metres.
const MAX_TRAIL: f64 = 20.0;

#[derive(Clone, Copy)]
struct Source {
    position: DVec3,
    facing: Quat,
    seconds: f64,
}

impl Source {
    /// The source `share` of the way to a later one.
    fn towards(self, later: Self, share: f64) -> Self {
        let seconds = self.seconds + (later.seconds - self.seconds) * share;
        Self { position: self.position.lerp(later.position, share), facing: later.facing, seconds }
    }
}

pub(super) struct LiveEmitter {
    kind: Arc<ParticleKind>,
    handle: u32,
    attached_to: Option<usize>,
    place: Vec3,
    seed: u32,
    start: f64,
    /// The time after which it emits nothing. It is infinite for an emitter with no end.
    end: f64,
    /// The source when it last emitted.
    source: Option<Source>,
    /// The seconds or metres since the last particle was due.
    since_due: f64,
    emitted: u32,
    /// Each living particle's seed, and the source at its birth.
    particles: Vec<(u32, Source)>,
}

impl LiveEmitter {
    pub(super) fn new(kind: Arc<ParticleKind>, hook: &Particles, start: f64, seed: u32) -> Self {
        let record = &kind.record;
        let mut duration = if record.total_seconds > 0.0 { record.total_seconds } else { f64::INFINITY };
        if record.total_particles > 0 && !kind.is_trail() {
            // This ends an emitter that is never drawn. One that is drawn counts its particles, and ends no later.
            let pace = kind.interval().max(kind.longest_life / kind.capacity() as f64);
            duration = duration.min(f64::from(record.total_particles) * (pace + kind.interval()));
        }
        Self {
            handle: hook.handle,
            attached_to: hook.part.try_into().ok(),
            place: hook.offset.origin,
            end: start + duration,
            source: None,
            since_due: 0.0,
            emitted: 0,
            particles: Vec::new(),
            kind,
            seed,
            start,
        }
    }

    /// Handle 0 names no emitter.
    pub(super) fn has_handle(&self, handle: u32) -> bool {
        handle != 0 && handle == self.handle
    }

    pub(super) fn attached_to(&self) -> Option<usize> {
        self.attached_to
    }

    pub(super) fn is_endless(&self) -> bool {
        self.end.is_infinite()
    }

    /// Its particles live out their time.
    pub(super) fn stop(&mut self, seconds: f64) {
        self.end = self.end.min(seconds);
    }

    pub(super) fn is_over(&self, seconds: f64) -> bool {
        seconds > self.end + self.kind.longest_life
    }

    /// Gives birth to the particles that have fallen due, along the way that the source has come.
    pub(super) fn emit(&mut self, position: DVec3, facing: Quat, seconds: f64) {
        let now = Source { position, facing, seconds };
        let mut last = self.source.replace(now).unwrap_or_else(|| {
            let first = Source { seconds: self.start, ..now };
            for _ in 0..self.kind.record.initial_particles.clamp(0, self.kind.capacity() as i32) {
                self.give_birth(first);
            }
            first
        });
        last.seconds = last.seconds.max(seconds - MAX_CATCH_UP);
        if last.position.distance(position) > MAX_TRAIL {
            last.position = position;
        }
        let gone =
            if self.kind.is_trail() { last.position.distance(position) } else { seconds - last.seconds };
        let mut due = self.kind.interval() - self.since_due;
        while gone > 0.0 && due <= gone {
            let source = last.towards(now, due / gone);
            self.remove_dead(source.seconds);
            self.give_birth(source);
            due += self.kind.interval();
        }
        self.since_due = self.kind.interval() - (due - gone.max(0.0));
        self.remove_dead(seconds);
    }

    fn remove_dead(&mut self, seconds: f64) {
        self.particles.retain(|&(seed, born)| seconds - born.seconds < self.kind.lifespan(seed).into());
    }

    fn give_birth(&mut self, source: Source) {
        let total = u32::try_from(self.kind.record.total_particles).ok().filter(|&total| total > 0);
        let is_spent = source.seconds > self.end || total.is_some_and(|total| self.emitted >= total);
        if !is_spent && self.particles.len() < self.kind.capacity() {
            self.particles.push((particle_seed(self.seed, self.emitted), source));
            self.emitted = self.emitted.wrapping_add(1);
            if total == Some(self.emitted) {
                self.stop(source.seconds);
            }
        }
    }

    /// Gives `draw` each living particle, with its transform measured from `origin`, and its opacity.
    pub(super) fn draw(&self, origin: DVec3, seconds: f64, draw: &mut impl FnMut(&Part, &Affine3A, f32)) {
        let followed = self.source.filter(|_| self.kind.record.follows_source != 0);
        for &(seed, born) in &self.particles {
            let position = (followed.unwrap_or(born).position - origin).as_vec3();
            let birth = Birth { seed, origin: position, facing: born.facing, place: self.place };
            if let Some((transform, opacity)) = self.kind.particle(birth, (seconds - born.seconds) as f32) {
                draw(&self.kind.part, &transform, opacity);
            }
        }
    }
}
