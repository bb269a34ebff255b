//! A whole DAT file.
#![no_main]

use arwic_dat::{Archive, Iterations};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(archive) = Archive::from_bytes("fuzz.dat", input.to_vec()) else { return };
    drop(archive.bytes(Iterations::ID));
    for entry in archive.entries().unwrap_or_default() {
        assert_eq!(archive.entry(entry.id).unwrap(), Some(entry));
        drop(archive.entry_bytes(&entry));
    }
});
