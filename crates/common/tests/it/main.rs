//! The crate's integration tests, in one binary.

mod file;
#[cfg(target_os = "linux")]
mod folders;
mod text;
mod token_bucket;
