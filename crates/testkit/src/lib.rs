//! What the tests of every crate share.

mod shapes;

pub use shapes::{Shaped, shaped};

use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};

/// The root of the repository.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The text of every file in a folder of the repository, and in those below it.
pub fn sources_in(folder: impl AsRef<Path>) -> String {
    let paths = std::fs::read_dir(repository().join(folder))
        .expect("a folder")
        .map(|entry| entry.expect("an entry").path());
    paths
        .map(
            |path| {
                if path.is_dir() { sources_in(path) } else { std::fs::read_to_string(path).expect("text") }
            },
        )
        .collect()
}

/// A path in the shared conformance material: under `ARWIC_SHARED`, or else `../shared`.
///
/// # Panics
/// If it is not there: a conformance test must never pass without its data.
pub fn shared(relative: &str) -> PathBuf {
    let root = std::env::var_os("ARWIC_SHARED").map_or_else(|| repository().join("../shared"), PathBuf::from);
    let path = root.join(relative);
    assert!(path.exists(), "{} is missing: set ARWIC_SHARED to the shared material", path.display());
    path
}

/// The bytes of a shared file.
pub fn shared_bytes(relative: &str) -> Vec<u8> {
    std::fs::read(shared(relative)).expect("the shared file is readable")
}

/// A shared JSON file.
pub fn shared_json(relative: &str) -> serde_json::Value {
    serde_json::from_slice(&shared_bytes(relative)).expect("the shared file is JSON")
}

/// The bytes that a JSON string of hexadecimal digits spells.
pub fn hex_bytes(value: &serde_json::Value) -> Vec<u8> {
    hex::decode(value.as_str().expect("a string")).expect("hexadecimal digits")
}

/// A JSON number, or a string such as `"0xF745"`.
pub fn number(value: &serde_json::Value) -> u64 {
    let from_hex = || u64::from_str_radix(value.as_str()?.strip_prefix("0x")?, 16).ok();
    value.as_u64().or_else(from_hex).unwrap_or_else(|| panic!("{value} is not a number"))
}

/// Settings for a property test that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
