//! Motion tables and animations, decoded once and shared by every object that plays them.

use super::cache::{Cache, is_shared};
use super::records::Records;
use arwic_dat::{Animation, MotionTable};
use arwic_wire::DataId;
use std::sync::Arc;

pub(crate) struct Animations {
    records: Records,
    motion_tables: Cache<DataId, Option<Arc<MotionTable>>>,
    animations: Cache<DataId, Option<Arc<Animation>>>,
}

impl Animations {
    pub(super) fn new(records: Records) -> Self {
        Self { records, motion_tables: Cache::default(), animations: Cache::default() }
    }

    pub(crate) fn motion_table(&self, id: DataId) -> Option<Arc<MotionTable>> {
        self.motion_tables.get(id, |&id| self.records.load(id).map(Arc::new))
    }

    pub(crate) fn animation(&self, id: DataId) -> Option<Arc<Animation>> {
        self.animations.get(id, |&id| self.records.load(id).map(Arc::new))
    }

    pub(super) fn evict_unused(&self) {
        self.motion_tables.evict_unused(is_shared);
        self.animations.evict_unused(is_shared);
    }
}
