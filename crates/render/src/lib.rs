//! Meshes, textures and a camera to pixels, on screen or off. It knows nothing of the game.
//!
//! Upload a [`Mesh`], a [`LandPatch`] or a [`GroundPatch`] from any thread, fill a [`DrawList`] each frame, and
//! hand the list to a [`Renderer`]. X is east, Y north and Z up, in metres. The GPU sees only offsets from a whole
//! metre near the camera, so a world may be tens of kilometres wide.

mod bounds;
mod calls;
mod camera;
mod globals;
mod gpu;
mod ground;
mod land;
mod light;
mod list;
mod mesh;
mod noise;
mod overlay;
mod pipelines;
mod renderer;
mod target;
mod texture;

pub use bounds::{Bounds, Frustum, Ray};
pub use camera::Camera;
pub use gpu::{Gpu, GpuError};
pub use ground::{GroundDetail, GroundPatch, GroundVertex};
pub use image::RgbaImage;
pub use land::{LandPatch, LandTextures, LandVertex};
pub use light::{Atmosphere, Lamp};
pub use list::{DrawList, Look, Role};
pub use mesh::{Blend, Flow, Material, Mesh, MeshBuilder, Vertex};
pub use overlay::Colour;
pub use renderer::{Drawn, Renderer};
pub use target::read_image;
pub use texture::{Texture, Wrap};
