//! A world from the DATs: each landblock's terrain, scenery, buildings and rooms.

mod cache;
mod landblock;
mod scenery;
mod statics;
mod terrain;

pub(crate) use cache::LandblockCache;
pub use landblock::{Interior, Landblock};
pub use terrain::Terrain;
