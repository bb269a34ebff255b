//! What a Setup's default script does for good: the emitters that it starts.

use super::Library;
use super::surface::Paint;
use crate::particles::Emitter;
use arwic_dat::{Hook, ParticleEmitter, PhysicsScript};
use arwic_wire::DataId;

/// The most scripts that are followed from one, and the most emitters of one model.
const MAX_SCRIPTS: usize = 8;
const MAX_EMITTERS: usize = 16;

impl Library {
    /// The emitters of a script and of those that it calls. One that ends counts only if the scripts loop.
    pub(super) fn emitters(&self, script: DataId) -> Vec<Emitter> {
        let (mut scripts, mut hooks, mut loops) = (vec![script], Vec::new(), false);
        for number in 0..MAX_SCRIPTS {
            let record = scripts.get(number).and_then(|&id| self.record::<PhysicsScript>(id));
            for (_, hook) in record.into_iter().flat_map(|record| record.steps) {
                match hook {
                    Hook::CallScript { script, .. } if scripts.contains(&script) => loops = true,
                    Hook::CallScript { script, .. } => scripts.push(script),
                    Hook::CreateParticle { particles, .. }
                    | Hook::CreateBlockingParticle { particles, .. } => hooks.push(particles),
                    _ => {}
                }
            }
        }
        let emitter = |hook: &arwic_dat::Particles| {
            let record: ParticleEmitter = self.record(hook.emitter)?;
            let endless = record.total_particles <= 0 && record.total_seconds <= 0.0;
            let lasts = (loops || endless) && record.trigger != ParticleEmitter::BY_THE_METRE;
            let mut models = [record.model, record.plain_model].into_iter().filter(|id| lasts && id.0 != 0);
            let particle = models.find_map(|id| self.part(id, &Paint::default()))?;
            Emitter::new(record, particle, hook)
        };
        hooks.iter().take(MAX_EMITTERS).filter_map(emitter).collect()
    }
}
