//! Reading the records that other records refer to.

use arwic_dat::{Dats, Record, Role};
use arwic_wire::DataId;
use std::sync::Arc;

/// A set of DATs, for a reader that has a placeholder for whatever is missing.
#[derive(Clone)]
pub(crate) struct Records(Arc<Dats>);

impl Records {
    pub(super) fn new(dats: Arc<Dats>) -> Self {
        Self(dats)
    }

    pub(crate) fn dats(&self) -> &Arc<Dats> {
        &self.0
    }

    /// Decodes a record, and logs once if it is missing or damaged.
    /// Nothing is logged for id 0, which means no record, or when there are no DATs at all.
    pub(crate) fn load<T: Record>(&self, id: DataId) -> Option<T> {
        if id.0 == 0 || self.0.archive(Role::Portal).is_none() {
            return None;
        }
        self.0.load(id)
    }
}
