//! The real program, run as a user runs it.

mod help;
mod map;
mod support;
#[cfg(feature = "window")]
mod window;
