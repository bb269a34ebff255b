//! The shapes that block movement: of models, of rooms, and of a character. Nothing here moves.

mod bounds;
mod face;
mod figure;
mod mesh;
mod model;
mod room;
mod shape;
mod solid;

pub(crate) use bounds::Bounds;
pub(crate) use face::{EPSILON, Face};
pub use figure::Figure;
pub(crate) use model::{CollisionModels, Geometry, drawn_bounds};
pub(crate) use room::{MAX_ROOMS, RoomShape};
pub(crate) use shape::Shape;
pub(crate) use solid::Solid;
