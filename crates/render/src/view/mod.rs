//! The maths of looking at a world, with no GPU: cameras, culling and light.

mod bounds;
mod camera;
mod light;
mod lit_space;

pub use bounds::{Bounds, Frustum, Ray};
pub use camera::Camera;
pub use light::{Atmosphere, Lamp};
pub(crate) use lit_space::BEARINGS;
pub use lit_space::LitSpace;
