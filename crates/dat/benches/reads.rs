//! Random reads from an archive of 200,000 records, which is left in `target/tmp` for other readers to be timed on.

use arwic_dat::{Archive, ArchiveWriter, Role};
use arwic_wire::DataId;
use divan::{Bencher, black_box, counter::ItemsCount};

const FILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/reads.dat");
const RECORDS: u32 = 200_000;
const READS: u32 = 1000;

fn id(index: u32) -> DataId {
    DataId((index / 4) << 16 | (0x100 + index % 4))
}

/// A cell file, as the largest directory is, with records of 100 to 499 bytes in one or two blocks.
fn main() -> std::io::Result<()> {
    let mut writer = ArchiveWriter::new(Role::Cell);
    for index in 0..RECORDS {
        writer.insert_bytes(id(index), vec![index as u8; 100 + index as usize % 400]);
    }
    std::fs::write(FILE, writer.finish())?;
    divan::main();
    Ok(())
}

#[divan::bench]
fn open_and_read_one() -> Option<usize> {
    Archive::open(FILE).ok()?.bytes(id(RECORDS / 3)).ok()?.map(|bytes| bytes.len())
}

/// Each record is copied out, as a reader that does not map the file must do.
#[divan::bench(sample_count = 2000, sample_size = 1)]
fn random_reads(bencher: Bencher<'_, '_>) {
    let archive = Archive::open(FILE).unwrap();
    let mut state = 1_u32;
    bencher.counter(ItemsCount::new(READS)).bench_local(|| {
        for _ in 0..READS {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            black_box(archive.bytes(id((state >> 8) % RECORDS)).unwrap().unwrap().into_owned());
        }
    });
}
