//! Smoke, flames, spray and sparks, as particle emitters.

use arwic_dat::{Flight, ParticleEmitter, Ramp, RandomVector};
use glam::Vec3;

use super::{Texture, v};

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Smoke,
    /// Tongues of fire, at a size of 1 for a campfire.
    Flames(f32),
    /// A jet of water that arcs northwards.
    Spout,
    /// Rising sparks: their colour, and the radius in metres that they start within.
    Motes(u32, f32),
}

impl Effect {
    /// The texture of a particle that is a metre wide, and the emitter with its model still to be set.
    pub(super) fn parts(self) -> (Texture, ParticleEmitter) {
        let ramp = |start, end| Ramp { start, end, spread: 0.0 };
        let about = |vector: Vec3, spread: f32| RandomVector { vector, min: 1.0 - spread, max: 1.0 + spread };
        let within = |max| RandomVector { vector: Vec3::Z, min: 0.0, max };
        let stream = |max_particles: i32, lifespan: f64| ParticleEmitter {
            trigger: 1,
            flight: Flight::Thrown,
            interval: lifespan / f64::from(max_particles),
            max_particles,
            lifespan,
            ..ParticleEmitter::default()
        };
        match self {
            Self::Smoke => (
                Texture::Puff(0xEEECEA, false),
                ParticleEmitter {
                    offset: within(0.12),
                    a: about(Vec3::Z * 0.7, 0.12),
                    b: about(v(0.16, 0.03, -0.05), 0.4),
                    scale: ramp(0.5, 2.6),
                    translucency: ramp(0.4, 1.0),
                    ..stream(10, 6.0)
                },
            ),
            Self::Flames(size) => (
                Texture::Puff(0xFF7A1C, true),
                ParticleEmitter {
                    offset: within(0.17 * size),
                    a: about(Vec3::Z * 0.55 * size, 0.4),
                    b: about(Vec3::Z * size, 0.3),
                    scale: ramp(0.62 * size, 0.08 * size),
                    translucency: ramp(0.0, 0.45),
                    ..stream(14, 0.8)
                },
            ),
            Self::Spout => (
                Texture::Puff(0xE4F6FF, false),
                ParticleEmitter {
                    offset: within(0.015),
                    a: about(v(0.0, 0.95, 1.0), 0.06),
                    b: about(Vec3::NEG_Z * 6.0, 0.0),
                    scale: ramp(0.09, 0.2),
                    translucency: ramp(0.1, 0.45),
                    ..stream(14, 0.72)
                },
            ),
            Self::Motes(colour, radius) => (
                Texture::Puff(colour, true),
                ParticleEmitter {
                    offset: within(radius),
                    a: about(Vec3::Z * 0.8, 0.5),
                    scale: ramp(0.2, 0.02),
                    ..stream(14, 3.0)
                },
            ),
        }
    }
}
