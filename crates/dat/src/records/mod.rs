//! The types of record, field for field as they are stored. An id of 0 means none.

#![expect(missing_docs, reason = "a field has a comment wherever its name and type leave something unsaid")]

mod animation;
mod bsp;
mod cell;
mod chargen;
mod clothing;
mod contracts;
mod id_map;
mod iterations;
mod land;
mod layout;
mod mesh;
mod motion;
mod particles;
mod pixel_format;
mod property;
mod region;
mod setup;
mod sound;
mod spells;
mod stats;
mod strings;
mod surface;

pub use animation::*;
pub use bsp::*;
pub use cell::*;
pub use chargen::*;
pub use clothing::*;
pub use contracts::*;
pub use id_map::*;
pub use iterations::*;
pub use land::*;
pub use layout::*;
pub use mesh::*;
pub use motion::*;
pub use particles::*;
pub use pixel_format::*;
pub use property::*;
pub use region::*;
pub use setup::*;
pub use sound::*;
pub use spells::*;
pub use stats::*;
pub use strings::*;
pub use surface::*;
