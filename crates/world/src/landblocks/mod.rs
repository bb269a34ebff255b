//! A world from the DATs: each landblock's terrain, scenery, buildings and rooms.

mod cache;
mod interior;
mod landblock;
mod scenery;
mod statics;
mod terrain;

pub(crate) use cache::LandblockCache;
pub use interior::Interior;
pub use landblock::Landblock;
pub use terrain::Terrain;
