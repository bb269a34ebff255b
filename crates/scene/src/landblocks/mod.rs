//! A world from the DATs: landblocks that stream in and out, their terrain, and their rooms.

mod blending;
mod furniture;
mod landscape;
mod portals;
mod room;
mod rooms;
mod terrain;

pub(crate) use landscape::{Landscape, landblock_distance};
