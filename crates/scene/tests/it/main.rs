//! The scene's tests. They need a Vulkan, Metal or Direct3D driver: lavapipe will do.

mod conformance;
mod cues;
mod demo;
mod figures;
mod landscape;
mod maps;
mod models;
mod pictures;
mod stage;
mod worlds;
