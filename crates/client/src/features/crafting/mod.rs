//! Salvaging, tinkering and recipes.

pub(crate) mod recipes;
pub(crate) mod salvage;
pub(crate) mod types;
