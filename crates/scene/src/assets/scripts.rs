//! Physics scripts, the tables that choose them and the particles that they start, each loaded once.

use super::cache::{Cache, is_shared};
use super::meshes::Meshes;
use super::particles::ParticleKind;
use super::records::Records;
use arwic_dat::{PhysicsScript, PhysicsScriptTable};
use arwic_protocol::Effect;
use arwic_wire::DataId;
use std::sync::Arc;

pub(crate) struct Scripts {
    records: Records,
    tables: Cache<DataId, Option<Arc<PhysicsScriptTable>>>,
    scripts: Cache<DataId, Option<Arc<PhysicsScript>>>,
    particles: Cache<DataId, Option<Arc<ParticleKind>>>,
}

impl Scripts {
    pub(super) fn new(records: Records) -> Self {
        Self { records, tables: Cache::default(), scripts: Cache::default(), particles: Cache::default() }
    }

    /// The id of the script that a table has for an effect.
    pub(crate) fn choose(&self, table: DataId, effect: Effect, intensity: f32) -> Option<DataId> {
        self.tables.get(table, |&id| self.records.load(id).map(Arc::new))?.script(effect.0, intensity)
    }

    /// A script with its steps in order of time. A step whose time is no finite number is left out.
    pub(crate) fn script(&self, id: DataId) -> Option<Arc<PhysicsScript>> {
        self.scripts.get(id, |&id| {
            let mut script: PhysicsScript = self.records.load(id)?;
            script.steps.retain(|(time, _)| time.is_finite());
            script.steps.sort_by(|a, b| a.0.total_cmp(&b.0));
            Some(Arc::new(script))
        })
    }

    pub(super) fn particles(&self, meshes: &Meshes, id: DataId) -> Option<Arc<ParticleKind>> {
        self.particles.get(id, |&id| ParticleKind::load(&self.records, meshes, id).map(Arc::new))
    }

    pub(super) fn evict_unused(&self) {
        self.tables.evict_unused(is_shared);
        self.scripts.evict_unused(is_shared);
        self.particles.evict_unused(is_shared);
    }
}
