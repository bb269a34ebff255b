//! What the game needs from the system that it runs on. A shell, such as `desktop`, implements these traits.

mod audio;
mod connection;
mod plugins;
mod storage;

pub(crate) use audio::Audio;
pub(crate) use connection::{Connection, Connector, PendingConnection, ServerLogin};
pub(crate) use plugins::{PluginHost, PluginMessage, Plugins};
pub(crate) use storage::{Files, FolderEntry, ScreenshotResult, Storage};

/// One backend of each kind.
pub(crate) struct Platform {
    pub(crate) connector: Box<dyn Connector>,
    pub(crate) storage: Box<dyn Storage>,
    pub(crate) files: Box<dyn Files>,
    pub(crate) audio: Box<dyn Audio>,
    pub(crate) plugin_host: Box<dyn PluginHost>,
}
