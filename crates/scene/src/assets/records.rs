//! Reading the records that other records refer to.

use super::rules::Rules;
use arwic_dat::{Dats, Record, Role};
use arwic_wire::DataId;
use std::sync::Arc;

/// A set of DATs and the rules to draw them by, for a reader that has a placeholder for whatever is missing.
#[derive(Clone)]
pub(crate) struct Records {
    dats: Arc<Dats>,
    rules: Rules,
}

impl Records {
    pub(super) fn new(dats: Arc<Dats>, rules: Rules) -> Self {
        Self { dats, rules }
    }

    pub(crate) fn dats(&self) -> &Arc<Dats> {
        &self.dats
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// Decodes a record, and logs once if it is missing or damaged.
    /// Nothing is logged for id 0, which means no record, or when there are no DATs at all.
    pub(crate) fn load<T: Record>(&self, id: DataId) -> Option<T> {
        if id.0 == 0 || self.dats.archive(Role::Portal).is_none() {
            return None;
        }
        self.dats.load(id)
    }
}
