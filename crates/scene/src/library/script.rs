//! What a Setup's default script does for good: the emitters that it starts, and the textures that it sets flowing.

use super::Library;
use super::surface::Paint;
use crate::particles::Emitter;
use arwic_dat::{Hook, ParticleEmitter, Particles, PhysicsScript};
use arwic_wire::DataId;
use glam::Vec2;

/// The most scripts that are followed from one, and the most emitters of one model.
const MAX_SCRIPTS: usize = 8;
const MAX_EMITTERS: usize = 16;

/// The hooks of a script and of those that it calls.
#[derive(Default)]
pub(super) struct Script {
    hooks: Vec<Hook>,
    loops: bool,
}

impl Script {
    pub(super) fn load(library: &Library, id: DataId) -> Self {
        let (mut ids, mut all) = (vec![id], Self::default());
        for number in 0..MAX_SCRIPTS {
            let record = ids.get(number).and_then(|&id| library.record::<PhysicsScript>(id));
            for (_, hook) in record.into_iter().flat_map(|record| record.steps) {
                match hook {
                    Hook::CallScript { script, .. }
                        if ids.iter().take(MAX_SCRIPTS).any(|&id| id == script) =>
                    {
                        all.loops = true
                    }
                    Hook::CallScript { script, .. } => ids.push(script),
                    other => all.hooks.push(other),
                }
            }
        }
        all
    }

    /// How fast the textures of a part flow, in widths of their images a second.
    pub(super) fn flow(&self, index: usize) -> Vec2 {
        let velocity = |hook: &Hook| match *hook {
            Hook::TextureVelocity { velocity, .. } => Some(velocity),
            Hook::TextureVelocityPart { part, velocity, .. } if part as usize == index => Some(velocity),
            _ => None,
        };
        self.hooks.iter().rev().find_map(velocity).unwrap_or_default()
    }

    /// The emitters that last. One that ends counts only if the script loops.
    pub(super) fn emitters(&self, library: &Library) -> Vec<Emitter> {
        let emitter = |hook: &Particles| {
            let record: ParticleEmitter = library.record(hook.emitter)?;
            let endless = record.total_particles <= 0 && record.total_seconds <= 0.0;
            let lasts = (self.loops || endless) && record.trigger != ParticleEmitter::BY_THE_METRE;
            let mut models = [record.model, record.plain_model].into_iter().filter(|id| lasts && id.0 != 0);
            let particle = models.find_map(|id| library.part(id, &Paint::default()))?;
            Emitter::new(record, particle, hook)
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
