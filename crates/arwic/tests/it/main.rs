//! The real program, run as a user runs it.

mod dat;
mod help;
mod map;
mod retail;
#[cfg(feature = "window")]
mod render;
mod support;
#[cfg(feature = "window")]
mod window;
