//! Plumbing that several crates share: rate limits, text decoding, atomic file writes and the program's folders.
//!
//! Nothing here knows the game or reads a clock.

pub mod file;
pub mod folders;
pub mod graphics;
pub mod text;
mod token_bucket;

pub use token_bucket::{Rate, TokenBucket};
