//! What to play, and the window that plays it.

use crate::app::Game;
use crate::settings::{SettingsError, SettingsFile, View};
use crate::{dat_folder, folders};
use arwic_client::{Choice, Ending};
use arwic_dat::Dats;
use arwic_net::{ConnectOptions, ServerAddress};
use arwic_terrain::{Map, StepLimit};
use arwic_ui::{WindowError, WindowOptions, open_window};
use arwic_wire::{LandblockId, Password};
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A world on a server inside this process.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct LocalWorld {
    /// A map to try, of which nothing is saved. `None` is the demo, which keeps its characters.
    pub map: Option<Map>,
    /// The UDP port on loopback, for other clients to join. 0 is any that is free.
    pub port: u16,
    /// The most that Z may change in one step.
    pub step_limit: StepLimit,
    /// Neither read nor write the demo's save.
    pub fresh: bool,
}

/// An account on a server. The start screen asks for what is missing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Login {
    /// Where the server is.
    pub address: Option<ServerAddress>,
    /// The account's name.
    pub account: Option<String>,
    /// Its password.
    pub password: Option<Password>,
    /// The character to enter as. `None` stops at the list.
    pub character: Option<String>,
}

/// Where the game begins.
#[non_exhaustive]
pub enum Start {
    /// In a world of its own.
    Local(LocalWorld),
    /// On a server, or at the start screen.
    Server(Login),
    /// Watching a capture.
    Replay(PathBuf),
    /// Over a landblock of the DAT files, with no connection.
    Fly(LandblockId),
}

/// How to run the game, beyond what its settings hold.
#[derive(Clone)]
#[non_exhaustive]
pub struct Launch {
    /// The DAT folder. Without it, the remembered one or the first of the usual places.
    pub dats: Option<PathBuf>,
    /// The camera to begin with.
    pub view: Option<View>,
    /// Luau files to run.
    pub plugins: Vec<PathBuf>,
    /// Recording and simulated loss. Its password is not used.
    pub network: ConnectOptions,
    /// The window closes when this is set.
    pub stop: Arc<AtomicBool>,
    /// Whether someone reads standard error. If so, a first connection that fails ends the program; if not, the window says why.
    pub from_terminal: bool,
}

impl Default for Launch {
    fn default() -> Self {
        let network = ConnectOptions::new(Password::default());
        Self {
            dats: None,
            view: None,
            plugins: Vec::new(),
            network,
            stop: Arc::default(),
            from_terminal: true,
        }
    }
}

/// Why the game could not run, or how its last connection failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no window, or no GPU.
    #[error(transparent)]
    Window(#[from] WindowError),
    /// A picture could not be read back.
    #[error(transparent)]
    Gpu(#[from] arwic_scene::GpuError),
    /// The settings are damaged.
    #[error("{0}. Mend that file, or delete it to start again")]
    Settings(#[from] SettingsError),
    /// A plugin does not load.
    #[error(transparent)]
    Plugin(#[from] arwic_bot::PluginError),
    /// The DAT files do not open.
    #[error(transparent)]
    Dats(#[from] arwic_dat::Error),
    /// The connection could not begin.
    #[error(transparent)]
    Net(#[from] arwic_net::Error),
    /// The embedded server could not start.
    #[error(transparent)]
    Server(#[from] arwic_server::Error),
    /// The server refused the login, or the connection was lost.
    #[error(transparent)]
    Ended(#[from] Ending),
    /// Anything else, as a sentence.
    #[error("{0}")]
    Other(String),
}

impl Error {
    pub(crate) fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }
}

/// Opens the window and runs the game until it closes.
pub fn play(start: Start, mut launch: Launch) -> Result<(), Error> {
    let file = SettingsFile::open(&folders::settings_file())?;
    // A folder that was named must open. One that was only remembered or found may have gone.
    let named = launch.dats.as_ref().map(Dats::open).transpose()?;
    launch.dats = launch.dats.or_else(|| file.settings().dats.clone()).or_else(dat_folder::find);
    let dats = named.or_else(|| Dats::open(launch.dats.as_ref()?).ok());

    let window = WindowOptions {
        title: "Arwic".into(),
        size: [1280.0, 720.0],
        full_screen: file.settings().full_screen,
    };
    let screen = crate::app::Screen::first(start, &launch, dats, file.settings())?;
    let failure = Rc::new(Cell::new(None));
    open_window(window, |context, gpu| {
        Ok(Game::new(context, gpu, screen, launch, Some(file), failure.clone()))
    })?;
    failure.take().map_or(Ok(()), Err)
}

pub(crate) fn choice(character: Option<String>) -> Choice {
    character.map_or(Choice::Ask, Choice::Named)
}
