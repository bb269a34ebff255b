//! What blocks a character or a camera, and how they move among it.

mod body;
mod model;
mod room;
mod solid;
mod surroundings;
mod sweep;
mod walk;

pub use body::{Body, Figure};
pub(crate) use model::Models;
pub(crate) use room::Room;
pub(crate) use surroundings::Outside;
pub use sweep::Sweep;
