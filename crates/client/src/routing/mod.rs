//! Routing: which feature gets each command, each message and each tick.
//!
//! The matches here have no default arm, so a command or a message that nothing handles does not compile.

#![deny(clippy::wildcard_enum_match_arm)]

pub(crate) mod commands;
pub(crate) mod events;
pub(crate) mod ignored;
pub(crate) mod messages;
pub(crate) mod needs;
mod objects;
pub(crate) mod queue;
pub(crate) mod tick;
