//! The server's objects, as the client knows them.

mod descriptions;
mod flight;
mod object;
mod table;
mod updates;
mod whereabouts;

pub use descriptions::Descriptions;
pub(crate) use object::is_newer;
pub use object::{Kind, Object};
pub use table::{MAX_OBJECTS, Objects};
