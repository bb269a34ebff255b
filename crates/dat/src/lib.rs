//! DAT archives and their records, read and written.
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
mod builder;
mod check;
mod error;
mod kind;
mod picture;
mod pixels;
mod record;
mod records;
mod resolve;
mod set;
mod table;

pub use archive::{Archive, ArchiveWriter, Entry, Header, MAX_RECORD_SIZE, Role};
pub use builder::MeshBuilder;
pub use check::{Report, Tally};
pub use error::{Error, Fault, Result};
pub use kind::{AnyRecord, type_name};
pub use pixels::{Image, PixelFormat};
pub use record::Record;
pub use records::*;
pub use resolve::{Element, Layout};
pub use set::{Dats, Detail};
pub use table::Table;
