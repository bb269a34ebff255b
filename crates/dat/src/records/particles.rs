//! Sources of particles, and the scripts that start them.

use arwic_wire::{DataId, List, Wire};
use glam::Vec3;
use serde::Serialize;

use super::Hook;
use crate::table::{Counted, Table};

/// Hooks that fire at set times (ids 0x33). A Setup's default script lights its torch or swirls its portal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct PhysicsScript {
    /// Seconds from the start, and what happens then.
    #[wire(len = u32)]
    pub steps: Vec<(f64, Hook)>,
}

/// The scripts of the effects that a server can play on an object (ids 0x34).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct PhysicsScriptTable {
    /// By effect, pairs of the greatest intensity and the PhysicsScript for it.
    #[wire(with = Counted<u32, List<u32>>)]
    pub effects: Table<u32, Vec<(f32, DataId)>>,
}

impl PhysicsScriptTable {
    /// The first of an effect's scripts that is for this intensity or a greater one.
    pub fn script(&self, effect: u32, intensity: f32) -> Option<DataId> {
        let scripts = self.effects.get(effect)?;
        scripts.iter().find(|(greatest, _)| intensity <= *greatest).map(|&(_, script)| script)
    }
}

/// A source of small meshes that move, grow and fade (ids 0x32).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct ParticleEmitter {
    pub category: u32,
    /// 1 emits by the second, and 2 by the metre that it moves.
    pub trigger: u32,
    pub flight: Flight,
    /// A GfxObj, for renderers with no graphics card.
    pub plain_model: DataId,
    /// A GfxObj.
    pub model: DataId,
    /// Seconds or metres from one particle to the next.
    pub interval: f64,
    pub max_particles: i32,
    pub initial_particles: i32,
    /// 0 for no end.
    pub total_particles: i32,
    /// 0 for no end.
    pub total_seconds: f64,
    pub lifespan: f64,
    pub lifespan_spread: f64,
    /// A particle starts this far from the source, at right angles to the vector.
    pub offset: RandomVector,
    /// Mostly a velocity: see [`Flight`].
    pub a: RandomVector,
    /// Mostly an acceleration.
    pub b: RandomVector,
    /// Mostly a spin.
    pub c: RandomVector,
    pub scale: Ramp,
    pub translucency: Ramp,
    /// Not 0 if the particles move with their source.
    pub follows_source: i32,
}

impl ParticleEmitter {
    /// The trigger of an emitter that leaves a trail: it emits nothing while its source stands still.
    pub const BY_THE_METRE: u32 = 2;
}

/// How particles move, which ACE calls `ParticleType`. It gives the meaning of an emitter's three vectors.
/// Local vectors turn with the source, and the others are in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Wire)]
#[wire(tag = u32)]
pub enum Flight {
    #[default]
    #[wire(id = 1)]
    Still,
    #[wire(id = 2)]
    LocalVelocity,
    /// A local velocity and the world's acceleration.
    #[wire(id = 3)]
    Thrown,
    #[wire(id = 4)]
    ThrownSpinning,
    /// Round a moving centre: B is the rate on each axis, and C the reach.
    #[wire(id = 5)]
    Swarm,
    /// Outwards at the speed in A's X, and upwards at that in its Z.
    #[wire(id = 6)]
    Explode,
    /// In through the source and out again, at the rate in A's X.
    #[wire(id = 7)]
    Implode,
    #[wire(id = 8)]
    LocalArc,
    #[wire(id = 9)]
    LocalArcSpinning,
    #[wire(id = 10)]
    Arc,
    #[wire(id = 11)]
    ArcSpinning,
    #[wire(id = 12)]
    Velocity,
    #[wire(other)]
    Other(u32),
}

/// A vector, and the range of the factor that each particle draws for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct RandomVector {
    pub vector: Vec3,
    pub min: f32,
    pub max: f32,
}

/// A value at a particle's birth and at its death, and the random spread of both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Ramp {
    pub start: f32,
    pub end: f32,
    pub spread: f32,
}
