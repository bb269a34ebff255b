//! Archives over sources that are not in memory.

use arwic_dat::*;
use arwic_wire::DataId;
use proptest::prelude::*;
use std::borrow::Cow;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const PALETTE: DataId = DataId(0x0400_0001);

/// A source that only copies ranges, as a browser's file does. It panics if it is asked for bytes outside the file.
#[derive(Clone)]
struct Copying {
    file: Arc<[u8]>,
    bytes_read: Arc<AtomicUsize>,
    is_failing: Arc<AtomicBool>,
}

impl Copying {
    fn new(file: Vec<u8>) -> Self {
        Self { file: file.into(), bytes_read: Arc::default(), is_failing: Arc::default() }
    }
}

impl DatSource for Copying {
    fn size(&self) -> u64 {
        self.file.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if self.is_failing.load(Relaxed) {
            return Err(io::Error::other("the drive was unplugged"));
        }
        self.bytes_read.fetch_add(buffer.len(), Relaxed);
        buffer.copy_from_slice(&self.file[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

fn content(id: u32) -> Vec<u8> {
    (0..id * 7 % 900).map(|index| (index + id) as u8).collect()
}

/// A file of 256-byte blocks, whose records take from none to four of them. Every tenth is compressed.
fn file_of(count: u32) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Role::Cell);
    for id in 0..count {
        if id % 10 == 9 {
            writer.insert_compressed(DataId(id), &content(id));
        } else {
            writer.insert_bytes(DataId(id), content(id));
        }
    }
    writer.finish()
}

#[test]
fn a_copying_source_gives_every_record_and_is_read_only_where_needed() {
    let source = Copying::new(file_of(5000));
    let archive = Archive::from_source("picked.dat", source.clone()).unwrap();
    assert_eq!((archive.role(), source.bytes_read.load(Relaxed)), (Role::Cell, 80));
    assert_eq!(archive.bytes(DataId(4000)).unwrap().unwrap(), content(4000));
    assert!(source.bytes_read.load(Relaxed) < 6000, "three nodes of the directory and one record");

    assert_eq!(archive.entries().unwrap().len(), 5001);
    for id in 0..5000 {
        assert_eq!(archive.bytes(DataId(id)).unwrap().unwrap_or_default(), content(id));
    }
}

#[test]
fn a_record_of_one_block_is_borrowed_from_memory_and_from_a_mapped_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mapped.dat");
    std::fs::write(&path, file_of(40)).unwrap();
    for archive in [Archive::open(path), Archive::from_bytes("test.dat", file_of(40))] {
        assert!(
            matches!(archive.unwrap().bytes(DataId(36)).unwrap(), Some(Cow::Borrowed(bytes)) if bytes.len() == 252)
        );
    }
}

#[test]
fn a_failing_source_is_named_with_its_cause_and_works_again_once_it_recovers() {
    let source = Copying::new(file_of(5000));
    let archive = Archive::from_source("picked.dat", source.clone()).unwrap();
    archive.entry(DataId(1)).unwrap();
    source.is_failing.store(true, Relaxed);
    let header = Archive::from_source("picked.dat", source.clone()).unwrap_err();
    let record = archive.bytes(DataId(1)).unwrap_err();
    let directory_node = archive.bytes(DataId(4000)).unwrap_err();
    for error in [header, record, directory_node, archive.entries().unwrap_err()] {
        assert!(matches!(error, Error::Read { .. }));
        assert_eq!(error.to_string(), "cannot read picked.dat: the drive was unplugged");
    }
    source.is_failing.store(false, Relaxed);
    assert_eq!(archive.bytes(DataId(4000)).unwrap().unwrap(), content(4000));
}

#[test]
fn a_check_counts_a_record_that_cannot_be_read_as_failed_and_gives_the_cause() {
    let mut portal = ArchiveWriter::new(Role::Portal);
    portal.insert(PALETTE, &Palette { colours: vec![Colour::from_rgba([1, 2, 3, 4]); 2048] });
    let source = Copying::new(portal.finish());
    let archive = Archive::from_source("picked.dat", source.clone()).unwrap();
    let entry = archive.entry(PALETTE).unwrap();
    source.is_failing.store(true, Relaxed);
    let report = Dats::default().check(&archive, entry);
    assert_eq!(report.total.failed, 1);
    assert_eq!(report.failures, [format!("{PALETTE}: cannot read picked.dat: the drive was unplugged")]);
    source.is_failing.store(false, Relaxed);
    assert_eq!(Dats::default().check(&archive, entry).total.failed, 0);
}

/// Everything that can be read from an archive, or the errors.
fn outcome(archive: Result<Archive>) -> Vec<Result<Vec<u8>, String>> {
    let archive = match archive {
        Ok(archive) => archive,
        Err(error) => return vec![Err(error.to_string())],
    };
    let records =
        (0..100).map(|id| archive.bytes(DataId(id)).map(|bytes| bytes.unwrap_or_default().into_owned()));
    let listing = archive.entries().map(|entries| entries.iter().map(|entry| entry.id.0 as u8).collect());
    records.chain([listing]).map(|result| result.map_err(|error| error.to_string())).collect()
}

proptest! {
    #![proptest_config(arwic_testkit::seeded(200))]

    #[test]
    fn a_damaged_file_reads_the_same_from_a_source_as_from_memory(
        links in prop::collection::vec((4..200_usize, 0..300_u32), 0..40),
        cut in prop_oneof![Just(0), 0..2000_usize, 0..60_000_usize],
    ) {
        let mut file = file_of(100);
        for (block, next) in links {
            file[block * 256..][..4].copy_from_slice(&(next * 256).to_le_bytes());
        }
        file.truncate(file.len().saturating_sub(cut));
        let copied = outcome(Archive::from_source("test.dat", Copying::new(file.clone())));
        prop_assert_eq!(copied, outcome(Archive::from_bytes("test.dat", file)));
    }
}
