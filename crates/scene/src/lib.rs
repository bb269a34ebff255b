//! Turns a world and its objects into pictures: streaming, models, animation, picking and the places for names.
//!
//! ```no_run
//! use arwic_scene::{Camera, Gpu, Scene, Shot, Subject};
//! use arwic_wire::LandblockId;
//! use glam::{UVec2, dvec3};
//!
//! let place = arwic_world::Place::from_dats(arwic_dat::Dats::open("dats")?.into());
//! let town = LandblockId(0xA9B4).origin() + dvec3(96.0, 96.0, 94.0);
//! let mut scene = Scene::new(&Gpu::headless()?);
//! scene.settings.wait = true;
//! scene.draw(Subject::Place(&place), &Shot::new(Camera::orbit(town, 0.0, -25.0, 90.0), UVec2::new(1280, 720)));
//! scene.image()?.save("town.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animator;
mod authored;
mod figures;
mod land;
mod landscape;
mod layers;
mod library;
mod marks;
mod painter;
mod particles;
mod rooms;
mod scene;
mod sea;
mod shadows;
mod shot;
mod sight;
mod surface;
mod tasks;
mod viewpoint;

pub use arwic_render::{Camera, Colour, Gpu, GpuError, Ray, RgbaImage, read_image};
pub use marks::Mark;
pub use scene::Scene;
pub use shot::{Settings, Shot, Stats, Subject};
pub use sight::{Label, Pick};
pub use viewpoint::Viewpoint;
