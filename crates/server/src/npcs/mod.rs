//! Non-player characters that talk and trade.

pub(crate) mod barber;
pub(crate) mod dialogue;
pub(crate) mod vendors;
