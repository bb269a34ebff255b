//! Interface layouts, ready to use: their inheritance resolved, and a still picture of one.

mod anchors;
mod draft;
mod layout;
mod picture;
mod resolve;

pub use layout::{Element, Layout};
