//! The two ways of saving. Items are saved before they move, and everything else after it has changed.

pub(crate) mod autosave;
pub(crate) mod transactions;
