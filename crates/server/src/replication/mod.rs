//! Telling clients about the world: the messages that describe its state, and who is sent them. No game rule is
//! decided here.

pub(crate) mod animation;
pub(crate) mod broadcast;
pub(crate) mod describe;
pub(crate) mod fellows;
pub(crate) mod inventory;
pub(crate) mod player_description;
pub(crate) mod properties;
pub(crate) mod visibility;
