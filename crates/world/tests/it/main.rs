//! The world crate, through its public API.

mod authored;
mod conformance;
mod dungeon;
mod extension;
mod kinds;
mod outdoors;
mod support;
