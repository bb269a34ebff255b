//! Salvaging, tinkering and recipes.

pub(crate) mod questions;
pub(crate) mod recipes;
pub(crate) mod salvage;
mod tinkering;
