//! Finds the player's DAT files and checks how new they are.

use crate::folders;
use arwic_dat::{Archive, Dats, Role};
use std::path::{Path, PathBuf};

/// The first of the usual places that holds a portal DAT. A launcher starts us in the game's own folder.
pub(crate) fn find() -> Option<PathBuf> {
    const INSTALLED: &str = "Turbine/Asheron's Call";
    let drives = [
        "C:/".into(),
        folders::home().join(".wine/drive_c"),
        folders::home().join("Games/asherons-call/drive_c"),
    ];
    let places = std::env::current_dir()
        .into_iter()
        .chain([folders::dats()])
        .chain(drives.map(|drive| drive.join(INSTALLED)));
    places.into_iter().find(|folder| matches!(Archive::open_in(folder, Role::Portal), Ok(Some(_))))
}

/// Opens a folder as a person types it: perhaps quoted, perhaps from `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| folders::home().join(rest))
}

/// A sentence for each file that is older than the last retail one.
pub(crate) fn outdated(dats: &Dats) -> Vec<String> {
    let judge = |role: Role| {
        let (name, last) = (role.file_name(), role.retail_iteration());
        match dats.archive(role)?.iterations() {
            Ok(found) if found.total >= last => None,
            Ok(found) => {
                Some(format!("{name} is at iteration {}; the last retail one is {last}.", found.total))
            }
            Err(error) => Some(error.to_string()),
        }
    };
    Role::ALL.into_iter().filter_map(judge).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_files_are_named_with_both_numbers() {
        let archive = |role: Role, iteration| {
            Archive::from_bytes(
                role.file_name(),
                arwic_dat::ArchiveWriter::new(role).with_iteration(iteration).finish(),
            )
            .unwrap()
        };
        let dats = Dats::from_archives([
            archive(Role::Portal, 2071),
            archive(Role::Cell, 982),
            archive(Role::Language, 995),
        ]);
        assert_eq!(outdated(&dats), ["client_portal.dat is at iteration 2071; the last retail one is 2072."]);
    }
}
