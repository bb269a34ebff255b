//! DAT archives and their records, read and written.
//!
//! Files are mapped into memory, or read a piece at a time from any [`DatSource`].
//!
//! ```no_run
//! use arwic_dat::{Dats, Region};
//!
//! let dats = Dats::open("dats")?;
//! let region: Region = dats.get(Region::ID)?;
//! println!("{}", region.name);
//! # Ok::<(), arwic_dat::Error>(())
//! ```

mod archive;
mod check;
mod dats;
mod error;
mod layouts;
mod limits;
mod mesh_builder;
mod pixels;
mod record;
mod record_types;
mod records;
mod role;
mod table;

pub use archive::{Archive, ArchiveWriter, DatSource, Entry, Header, MAX_RECORD_SIZE};
pub use check::{Report, Tally};
pub use dats::{Dats, Detail};
pub use error::{Error, Fault, Result};
pub use layouts::{Element, Layout};
pub use mesh_builder::MeshBuilder;
pub use pixels::Image;
pub use record::Record;
pub use record_types::{AnyRecord, type_name};
pub use records::*;
pub use role::Role;
pub use table::Table;
