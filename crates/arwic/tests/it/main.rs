//! The real program, run as a user runs it.

mod dat;
mod help;
mod map;
#[cfg(feature = "window")]
mod render;
mod retail;
mod support;
#[cfg(feature = "window")]
mod window;
