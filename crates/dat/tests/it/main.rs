//! Archives and records, sound and damaged.

mod archive;
mod conformance;
mod images;
mod layouts;
mod records;
mod sources;

use arwic_dat::{Archive, ArchiveWriter};

fn archive(writer: ArchiveWriter) -> Archive {
    Archive::from_bytes("test.dat", writer.finish()).unwrap()
}
