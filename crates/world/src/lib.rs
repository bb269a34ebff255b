//! A place, from DAT landblocks or from an authored map: what stands where, what blocks the way, and how an
//! authored world reaches a client.
//!
//! ```no_run
//! use arwic_world::Place;
//! use arwic_wire::LandblockId;
//!
//! let place = Place::from_dats(arwic_dat::Dats::open("dats")?.into());
//! if let Some(block) = place.landblock(LandblockId(0xA9B4)) {
//!     println!("{} trees and rocks, ground at {} m", block.scenery.len(), block.terrain.height(84.0, 7.0));
//! }
//! # Ok::<(), arwic_dat::Error>(())
//! ```

mod authored;
mod collision;
mod error;
mod extension;
mod footprint;
mod kinds;
mod land;
mod landblock;
pub mod pace;
mod pack;
mod place;
mod route;
mod scenery;
mod space;

pub use authored::Authored;
pub use collision::{Body, Figure, Sweep};
pub use error::Error;
pub use extension::{Cache, Fetcher, Publisher};
pub use footprint::{Footprint, Footprints};
pub use kinds::{Kind, Kinds};
pub use land::Terrain;
pub use landblock::{Interior, Landblock};
pub use pack::Pack;
pub use place::{Place, Placement};
pub use route::{Progress, Search};
pub use space::MapSpace;
