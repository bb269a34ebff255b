//! Creatures: where they spawn, and how they wander, hunt and go home.

pub(crate) mod ai;
pub(crate) mod spawns;
