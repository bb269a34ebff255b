//! What players do with each other: talk, and keep friends, fellowships and allegiances.

pub(crate) mod allegiance;
pub(crate) mod channels;
pub(crate) mod chat;
mod commands;
pub(crate) mod confirmations;
pub(crate) mod fellowship;
pub(crate) mod friends;
