//! Fights between players and creatures.

pub(crate) mod attacks;
pub(crate) mod damage;
pub(crate) mod death;
pub(crate) mod projectiles;
mod sounds;
pub(crate) mod suicide;
