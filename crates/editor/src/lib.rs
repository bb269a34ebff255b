//! The map editor's window.
//!
//! The pointer picks a tile, a tool changes the map's chunks as one step of undo, and the scene draws the map
//! as the game would. Panels only show state and ask for actions.

mod actions;
mod app;
mod canvas;
mod editor;
mod layers;
mod minimap;
mod overlay;
mod panels;
mod pen;
mod piece;
mod playtest;
mod problems;
mod storage;
#[cfg(test)]
mod tests;
mod thumbnails;
mod tools;
mod view;
mod workbench;

use arwic_terrain::{Map, MapError, Point, StepLimit};
use arwic_ui::{WindowError, WindowOptions, open_window};
use arwic_world::Pack;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Makes the command that plays a map file from a tile, with a step limit.
pub type Launcher = fn(&Path, Point, StepLimit) -> std::io::Result<Command>;

/// What to edit, and with what.
pub struct Options {
    /// The map file. If it is not there, the editor offers to make it.
    pub path: PathBuf,
    /// The kinds of object, and their models.
    pub pack: Pack,
    /// The limit that the overlay of refused steps is drawn for.
    pub step_limit: StepLimit,
    /// The tile to look at first, if not the start.
    pub at: Option<Point>,
    /// Starts the game.
    pub launcher: Launcher,
}

/// Why the editor did not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The map file is there, but cannot be read.
    #[error(transparent)]
    Map(#[from] MapError),
    /// There is no display or no GPU.
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// Runs the editor until its window closes.
pub fn open(options: Options) -> Result<(), Error> {
    let map =
        options.path.try_exists().map_err(MapError::Io)?.then(|| Map::load(&options.path)).transpose()?;
    let window = WindowOptions { title: "Arwic editor".into(), size: [1280.0, 720.0], full_screen: false };
    Ok(open_window(window, |_, gpu| Ok(app::App::new(options, map, gpu)?))?)
}
