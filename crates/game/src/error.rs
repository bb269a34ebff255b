//! Why the game could not run.

use arwic_client::Ending;

/// Why the game could not run, or how its last connection failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no window, or no GPU.
    #[cfg(feature = "desktop")]
    #[error(transparent)]
    Window(#[from] arwic_ui::WindowError),
    /// A picture could not be read back.
    #[error(transparent)]
    Gpu(#[from] arwic_scene::GpuError),
    /// The settings are damaged.
    #[error("{0}. Mend that file, or delete it to start again")]
    Settings(#[from] SettingsError),
    /// A plugin does not load.
    #[cfg(feature = "desktop")]
    #[error(transparent)]
    Plugin(#[from] arwic_bot::PluginError),
    /// The DAT files do not open.
    #[error(transparent)]
    Dats(#[from] arwic_dat::Error),
    /// The connection could not begin.
    #[error(transparent)]
    Net(#[from] arwic_net::Error),
    /// The embedded server could not start.
    #[cfg(feature = "desktop")]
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

/// Why the settings could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("the settings in {location} cannot be {verb}: {reason}")]
pub struct SettingsError {
    location: String,
    verb: &'static str,
    reason: String,
}

impl SettingsError {
    pub(crate) fn reading(location: String, reason: String) -> Self {
        Self { location, verb: "read", reason }
    }

    pub(crate) fn saving(location: String, reason: String) -> Self {
        Self { location, verb: "saved", reason }
    }
}
