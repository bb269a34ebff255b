//! The map that a picture shows.

use arwic_render::Camera;
use arwic_terrain::{Map, Z_METRES};
use arwic_world::{Kinds, MapSpace};

/// A map, and which of its objects to show.
#[derive(Clone, Copy)]
pub(crate) struct MapSource<'a> {
    pub(crate) map: &'a Map,
    pub(crate) kinds: &'a Kinds,
    /// Set when a server creates the objects that have a behaviour, so that only scenery comes from the map.
    pub(crate) scenery_only: bool,
}

/// How far a perspective camera sees over a map, in metres. It sees farther from higher up.
pub(crate) fn visibility(map: &Map, camera: &Camera) -> f32 {
    let ground = map.ground(MapSpace::of(map).point(camera.eye())).unwrap_or(0.0) * Z_METRES;
    (200.0 + 3.0 * (camera.eye().z as f32 - ground.min(0.0)).max(0.0)).min(600.0)
}
