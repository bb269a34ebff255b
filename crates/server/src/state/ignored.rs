//! Counts of the messages that the server did not act on.

use crate::api::stats::{IgnoreReason, IgnoredMessage};
use std::collections::BTreeMap;

/// Names and reasons are both fixed sets, so no client can make this grow without bound.
#[derive(Debug, Default)]
pub(crate) struct IgnoredMessages {
    counts: BTreeMap<(Option<&'static str>, IgnoreReason), u64>,
}

impl IgnoredMessages {
    /// `name` is None for a message that was not decoded.
    pub(crate) fn record(&mut self, name: Option<&'static str>, reason: IgnoreReason) {
        *self.counts.entry((name, reason)).or_default() += 1;
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = IgnoredMessage> {
        self.counts.iter().map(|(&(name, reason), &count)| IgnoredMessage { name, reason, count })
    }
}
