//! A map file. What is read must be written so that it reads the same.
#![no_main]

use arwic_terrain::Map;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(map) = Map::parse(input) {
        assert!(Map::parse(map.to_text()).unwrap() == map);
    }
});
