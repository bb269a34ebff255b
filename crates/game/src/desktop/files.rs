//! The player's files on disk.

use crate::platform::{Files, FolderEntry};
use arwic_common::folders;
use arwic_dat::{Archive, Dats, Role};
use arwic_net::{ServerList, ServerListError};
use std::io;
use std::path::{Path, PathBuf};

pub(super) struct DiskFiles;

impl Files for DiskFiles {
    fn home(&self) -> PathBuf {
        folders::home()
    }

    /// The path may be in quotes, and may start with `~`.
    fn resolve(&self, typed: &str) -> PathBuf {
        let typed = Path::new(typed.trim().trim_matches('"'));
        let path = typed.strip_prefix("~").map_or_else(|_| typed.to_owned(), |rest| self.home().join(rest));
        std::path::absolute(&path).unwrap_or(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        let describe = |entry: std::fs::DirEntry| FolderEntry {
            name: entry.file_name().to_string_lossy().into_owned(),
            is_folder: entry.path().is_dir(),
            path: entry.path(),
        };
        Ok(std::fs::read_dir(folder)?.flatten().map(describe).collect())
    }

    fn open_dats(&self, folder: &Path) -> Result<Dats, arwic_dat::Error> {
        Dats::open(folder)
    }

    fn read_server_list(&self, file: &Path) -> Result<ServerList, ServerListError> {
        ServerList::read(file)
    }
}

/// The first of the usual places that holds a portal DAT.
///
/// The current folder comes first, because a launcher starts the client in the game's own folder.
pub(super) fn find_dat_folder() -> Option<PathBuf> {
    const INSTALLED: &str = "Turbine/Asheron's Call";
    let drives = [
        "C:/".into(),
        folders::home().join(".wine/drive_c"),
        folders::home().join("Games/asherons-call/drive_c"),
    ];
    let mut places = std::env::current_dir()
        .into_iter()
        .chain([folders::dats()])
        .chain(drives.map(|drive| drive.join(INSTALLED)));
    places.find(|folder| matches!(Archive::open_in(folder, Role::Portal), Ok(Some(_))))
}
