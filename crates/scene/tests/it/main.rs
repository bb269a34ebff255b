//! The scene's tests. They need a Vulkan, Metal or Direct3D driver: lavapipe will do.

mod bodies;
mod conformance;
mod cues;
mod demo;
mod effects;
mod indoors;
mod landscape;
mod maps;
mod models;
mod objects;
mod one_model;
mod packs;
mod pictures;
mod sessions;
mod sky;
mod surfaces;
mod turntable;
mod worlds;
