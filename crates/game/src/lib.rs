//! The game's window: panels that show a session's state and give it commands.

mod app;
mod camera;
mod canvas;
mod dat_folder;
mod fly;
mod folders;
mod keys;
mod launch;
mod link;
mod online;
mod panels;
mod play;
mod screens;
mod screenshot;
mod settings;
mod sprites;
mod tour;

pub use launch::{Error, Launch, LocalWorld, Login, Start, play};
pub use settings::{SettingsError, View};
pub use tour::{Tour, tour};
