//! Captures of every shape, read and written.

mod conformance;
mod connections;
mod containers;
mod lines;
mod recording;
mod support;
