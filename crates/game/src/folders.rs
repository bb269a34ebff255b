//! Where the game keeps its files: the XDG folders, or the system's own.

use directories::{ProjectDirs, UserDirs};
use std::path::PathBuf;

/// With no home folder, files go beside where the program was started.
fn within(folder: fn(&ProjectDirs) -> &std::path::Path, name: &str) -> PathBuf {
    ProjectDirs::from("", "", "arwic")
        .map_or_else(|| ".arwic".into(), |dirs| folder(&dirs).to_owned())
        .join(name)
}

pub(crate) fn settings_file() -> PathBuf {
    within(ProjectDirs::config_dir, "settings.toml")
}

pub(crate) fn demo_save() -> PathBuf {
    within(ProjectDirs::data_dir, "demo")
}

pub(crate) fn dats() -> PathBuf {
    within(ProjectDirs::data_dir, "dats")
}

pub(crate) fn screenshots() -> PathBuf {
    let pictures = UserDirs::new().and_then(|dirs| Some(dirs.picture_dir()?.join("Arwic")));
    pictures.unwrap_or_else(|| within(ProjectDirs::data_dir, "screenshots"))
}

pub(crate) fn home() -> PathBuf {
    UserDirs::new().map_or_else(|| ".".into(), |dirs| dirs.home_dir().to_owned())
}
