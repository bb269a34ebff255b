//! Housing: buying a house, paying for it and running it.

pub(crate) mod barrier;
pub(crate) mod commands;
pub(crate) mod hooks;
pub(crate) mod payment;
pub(crate) mod types;
pub(crate) mod updates;
