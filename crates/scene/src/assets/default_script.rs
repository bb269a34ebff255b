//! The lasting effects of a Setup's default script: the emitters that it starts, and the textures that it scrolls.

use super::emitter::Emitter;
use super::meshes::Meshes;
use super::particles::ParticleKind;
use super::records::Records;
use arwic_dat::{Hook, Particles, PhysicsScript};
use arwic_wire::DataId;
use glam::Vec2;

/// The most scripts that are followed through calls, the first included.
const MAX_SCRIPTS: usize = 8;
/// The most emitters of one model.
const MAX_EMITTERS: usize = 16;

/// The hooks of a PhysicsScript and of those that it calls.
#[derive(Default)]
pub(super) struct DefaultScript {
    hooks: Vec<Hook>,
    /// Whether a script calls one that has run already, and so starts over for ever.
    loops: bool,
}

impl DefaultScript {
    pub(super) fn load(records: &Records, id: DataId) -> Self {
        let mut ids = vec![id];
        let mut all = Self::default();
        for index in 0..MAX_SCRIPTS {
            let Some(record) = ids.get(index).and_then(|&id| records.load::<PhysicsScript>(id)) else {
                continue;
            };
            for (_, hook) in record.steps {
                let Hook::CallScript { script, .. } = hook else {
                    all.hooks.push(hook);
                    continue;
                };
                if ids.iter().take(MAX_SCRIPTS).any(|&id| id == script) {
                    all.loops = true;
                } else {
                    ids.push(script);
                }
            }
        }
        all
    }

    /// How fast the textures of a part scroll, in widths of their images a second.
    pub(super) fn texture_velocity(&self, index: usize) -> Vec2 {
        let velocity = |hook: &Hook| match *hook {
            Hook::TextureVelocity { velocity, .. } => Some(velocity),
            Hook::TextureVelocityPart { part, velocity, .. } if part as usize == index => Some(velocity),
            _ => None,
        };
        self.hooks.iter().rev().find_map(velocity).unwrap_or_default()
    }

    /// The emitters that run for ever: those with no end, and all of them if the script loops.
    pub(super) fn emitters(&self, records: &Records, meshes: &Meshes) -> Vec<Emitter> {
        let emitter = |hook: &Particles| {
            let kind = ParticleKind::load(records, meshes, hook.emitter)?;
            let is_endless = kind.record.total_particles <= 0 && kind.record.total_seconds <= 0.0;
            ((self.loops || is_endless) && !kind.is_trail()).then(|| Emitter::new(kind, hook))
        };
        let started = self.hooks.iter().filter_map(|hook| match hook {
            Hook::CreateParticle { particles, .. } | Hook::CreateBlockingParticle { particles, .. } => {
                Some(particles)
            }
            _ => None,
        });
        started.take(MAX_EMITTERS).filter_map(emitter).collect()
    }
}
