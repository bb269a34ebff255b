//! An authored map: its chunks, the sea around it, and the editor's marks on it.

mod chunks;
mod marks;
mod models;
mod sea;
mod source;

pub(crate) use chunks::MapView;
pub use marks::Mark;
pub(crate) use sea::Sea;
pub(crate) use source::{MapSource, visibility};
