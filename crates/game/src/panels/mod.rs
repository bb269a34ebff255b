//! The panels. Each shows the session's state and gives commands; none decides a rule of the game.

pub(crate) mod appraisal;
pub(crate) mod bars;
pub(crate) mod character;
pub(crate) mod chat;
mod hud;
pub(crate) mod inventory;
mod notices;
mod options;
mod overlay;
pub(crate) mod radar;
pub(crate) mod shop;
mod slot;
pub(crate) mod social;
pub(crate) mod spells;
mod stack;
pub(crate) mod strip;
pub(crate) mod strip_layout;
#[cfg(test)]
mod strip_pictures;
pub(crate) mod target;
pub(crate) mod vitals;
mod widgets;

pub(crate) use hud::{Aim, Hud};
pub(crate) use notices::Notices;
pub(crate) use options::Options;
pub(crate) use overlay::Overlay;
pub(crate) use stack::StackChooser;
pub(crate) use widgets::*;
