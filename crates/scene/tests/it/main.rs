//! The scene's tests. They need a Vulkan, Metal or Direct3D driver: lavapipe will do.

mod conformance;
mod figures;
mod landscape;
mod maps;
mod pictures;
mod retail;
mod stage;
mod worlds;
