//! Filling a draw list, for either kind of world: culling, levels of detail, lamps, static objects and decals.

mod decals;
mod enclosure;
mod hit_mesh;
mod painter;
mod see_through;
mod statics;

pub(crate) use decals::{Decal, placeholder_floor};
pub(crate) use hit_mesh::{HitMesh, placed_triangles};
pub(crate) use painter::{Painter, placement_transform};
pub(crate) use statics::StaticGroup;
