//! Turns a world and its objects into pictures: streaming, models, animation, picking and the places for names.
//!
//! The animations' hooks become [`Cue`]s, the sounds and effects to play, in [`Scene::draw`]. A scene needs a GPU.
//! A program that has none plays an [`Animator`](arwic_motion::Animator) itself, from
//! [`Pose::motion_input`](arwic_client::Pose::motion_input).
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

mod assets;
mod draw;
mod effects;
mod ground;
mod labels;
mod lamp_walls;
mod landblocks;
mod map;
mod objects;
mod picking;
mod scene;
mod settings;
mod shadows;
mod shot;
mod sky;
mod stats;
mod subject;
mod turntable;
mod viewpoint;
mod workers;
mod world_view;

pub use arwic_motion::{Cue, CueKind};
pub use arwic_render::{Camera, Colour, Gpu, GpuError, Ray, RgbaImage, read_image};
pub use labels::Label;
pub use map::Mark;
pub use picking::Pick;
pub use scene::Scene;
pub use settings::Settings;
pub use shot::Shot;
pub use stats::Stats;
pub use subject::Subject;
pub use turntable::{Turntable, TurntableShot};
pub use viewpoint::Viewpoint;
