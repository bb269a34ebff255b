//! The container, with the quirks of the retail files and the damage of hostile ones.

use crate::archive;
use arwic_dat::*;
use arwic_wire::DataId;
use proptest::prelude::*;

const ID: DataId = DataId(0x0A00_0001);
const BLOCK_SIZE_AT: usize = 0x144;
const ROOT_AT: usize = 0x160;
/// Where the first record lies, and the block size of [`one_record`], in which a node takes one block.
const FIRST: usize = 1024;
const BLOCK: usize = 2048;

fn word(file: &[u8], at: usize) -> usize {
    u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize
}

fn with(mut file: Vec<u8>, changes: &[(usize, usize)]) -> Vec<u8> {
    for &(at, value) in changes {
        file[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }
    file
}

fn content(len: usize) -> Vec<u8> {
    (0..len).map(|index| (index % 251) as u8).collect()
}

/// A file whose first record takes three blocks, and where its root's children and its first entry are.
fn one_record() -> (Vec<u8>, usize, usize) {
    let mut writer = ArchiveWriter::new(Role::Portal).with_block_size(BLOCK as u32);
    writer.insert_bytes(ID, content(5000));
    let file = writer.finish();
    let children = word(&file, ROOT_AT) + 4;
    (file, children, children + 4 * 63)
}

fn read(file: Vec<u8>) -> Result<Vec<u8>> {
    let archive = Archive::from_bytes("test.dat", file)?;
    archive.entries()?;
    Ok(archive.bytes(ID)?.unwrap().into_owned())
}

#[test]
fn every_record_is_found_at_any_depth_and_block_size() {
    for (count, block_size) in [(0, 1024), (60, 32), (61, 256), (3843, 256), (5000, 1024)] {
        let ids = Vec::from_iter((0..count).map(|index: u32| DataId(index * 800_000 + 1)));
        let mut writer = ArchiveWriter::new(Role::Cell).with_block_size(block_size);
        let bytes = |id: DataId| id.0.to_le_bytes().repeat(1 + id.0 as usize % 97);
        for &id in &ids {
            writer.insert_bytes(id, bytes(id));
        }
        let archive = archive(writer);
        assert!(
            archive
                .entries()
                .unwrap()
                .iter()
                .map(|entry| entry.id)
                .eq(ids.iter().copied().chain([Iterations::ID]))
        );
        for id in ids {
            assert_eq!(archive.bytes(id).unwrap().as_deref(), Some(&*bytes(id)));
            assert_eq!(archive.entry(DataId(id.0 + 1)).unwrap(), None);
        }
    }
}

#[test]
fn junk_in_unused_slots_and_chains_that_go_backwards_are_read() {
    let (file, children, entry) = one_record();
    for junk in [
        [(children, 0xCDCD_CDCD), (children + 4, 0xCDCD_CDCD)],
        [(children + 4, children - 4), (entry + 52, 5)],
    ] {
        assert_eq!(read(with(file.clone(), &junk)).unwrap(), content(5000));
    }
    let mut backwards = file;
    let last = FIRST + 2 * BLOCK;
    let (head, tail) = backwards.split_at_mut(last);
    head[FIRST..FIRST + BLOCK].swap_with_slice(&mut tail[..BLOCK]);
    assert_eq!(read(with(backwards, &[(entry + 8, last), (FIRST + BLOCK, FIRST)])).unwrap(), content(5000));
}

#[test]
fn each_kind_of_damage_is_named() {
    let (file, children, entry) = one_record();
    let root = children - 4;
    for (changes, words) in [
        (&[(0x140, 0)][..], "no DAT header"),
        (&[(BLOCK_SIZE_AT, 4)], "block size of 4"),
        (&[(ROOT_AT, 0xFFFF_FFF0)], "outside the file"),
        (&[(entry - 4, 62)], "claims 62 entries"),
        (&[(children, root), (children + 4, root), (children + 8, root)], "directory loops"),
        (&[(entry + 28, 1)], "out of order"),
        (&[(FIRST, 0)], "0x0A000001 is damaged: a chain of blocks ends early"),
        (&[(FIRST, 0x8000_0000 + FIRST)], "outside the file"),
        (&[(FIRST + BLOCK, FIRST)], "a chain of blocks loops"),
        (&[(entry + 12, 0xFFFF_FFFF), (FIRST, FIRST)], "claims 4294967295 bytes"),
        (&[(entry, 1), (FIRST + 4, 100)], "does not inflate"),
        (&[(entry, 1), (FIRST + 4, MAX_RECORD_SIZE as usize + 1)], "over the limit of 83886080"),
    ] {
        let error = read(with(file.clone(), changes)).unwrap_err().to_string();
        assert!(error.starts_with("test.dat") && error.contains(words), "{error}");
    }
}

#[test]
fn a_compressed_record_stops_at_its_stated_length() {
    let mut writer = ArchiveWriter::new(Role::Portal);
    writer.insert_compressed(ID, &content(100_000));
    let file = writer.finish();
    assert_eq!(read(file.clone()).unwrap(), content(100_000));
    assert!(matches!(read(with(file, &[(FIRST + 4, 10)])), Err(Error::Record { fault: Fault::Inflate, .. })));
}

#[test]
fn a_folder_may_use_any_letter_case_and_language_and_have_a_damaged_optional_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: Vec<u8>| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("CLIENT_PORTAL.DAT", ArchiveWriter::new(Role::Portal).finish());
    assert!(Dats::open(&folder).unwrap_err().to_string().contains("has no client_cell_1.dat"));
    write("client_cell_1.dat", ArchiveWriter::new(Role::Portal).finish());
    assert!(Dats::open(&folder).unwrap_err().to_string().contains("a portal file where a cell file belongs"));
    write("client_cell_1.dat", ArchiveWriter::new(Role::Cell).finish());
    write("client_local_Deutsch.dat", ArchiveWriter::new(Role::Language).finish());
    write("client_highres.dat", Vec::new());
    let dats = Dats::open(&folder).unwrap();
    assert_eq!(Role::ALL.map(|role| dats.archive(role).is_some()), [true, true, true, false]);
}

proptest! {
    #![proptest_config(arwic_testkit::seeded(500))]

    #[test]
    fn whatever_a_damaged_directory_lists_can_be_found(changes in proptest::collection::vec((0..6000_usize, 0..30_000_usize), 1..20)) {
        let mut writer = ArchiveWriter::new(Role::Cell);
        for id in 0..70 { writer.insert_bytes(DataId(400 * id), vec![1]); }
        let file = writer.finish();
        let changes = Vec::from_iter(changes.into_iter().map(|(at, value)| (file.len() - 4 - at / 4 * 4, value)));
        let archive = Archive::from_bytes("test.dat", with(file, &changes)).unwrap();
        for entry in archive.entries().unwrap_or_default() {
            prop_assert_eq!(archive.entry(entry.id).unwrap(), Some(entry));
            prop_assert!(archive.entry_bytes(&entry).ok().is_none_or(|bytes| bytes.len() == entry.size as usize));
        }
    }
}
