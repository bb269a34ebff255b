//! Picks a folder or a file.

use arwic_ui::theme;
use egui::{Id, Modal, ScrollArea, Ui};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    DatFolder,
    ServerList,
}

pub(super) enum Browsed {
    Pending,
    Cancelled,
    Picked(PathBuf),
}

pub(super) struct Browser {
    pub(super) wanted: Wanted,
    folder: PathBuf,
    /// Folders and then files, each by name.
    entries: Result<Vec<(bool, String, PathBuf)>, String>,
}

impl Browser {
    pub(super) fn at(folder: &Path, wanted: Wanted) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let entries = std::fs::read_dir(&folder).map_err(|error| error.to_string()).map(|entries| {
            let describe = |entry: std::fs::DirEntry| {
                (!entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned(), entry.path())
            };
            let is_list = |name: &str| wanted == Wanted::ServerList && name.to_lowercase().ends_with(".xml");
            let mut entries: Vec<_> =
                entries.flatten().map(describe).filter(|(file, name, _)| !file || is_list(name)).collect();
            entries.sort_by_cached_key(|(file, name, _)| (*file, name.starts_with('.'), name.to_lowercase()));
            entries
        });
        Self { wanted, folder, entries }
    }

    pub(super) fn show(&mut self, ui: &Ui) -> Browsed {
        let modal = Modal::new(Id::unique("browser")).show(ui.ctx(), |ui| {
            ui.set_width(440.0);
            ui.heading(if self.wanted == Wanted::DatFolder {
                "The folder of your DAT files"
            } else {
                "A launcher's server list"
            });
            ui.weak(self.folder.display().to_string());
            let list = ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).auto_shrink(false);
            let mut browsed = match list.show(ui, |ui| self.list(ui)).inner {
                Some(folder) if folder.is_dir() => {
                    *self = Self::at(&folder, self.wanted);
                    Browsed::Pending
                }
                file => file.map_or(Browsed::Pending, Browsed::Picked),
            };
            ui.horizontal(|ui| {
                if self.wanted == Wanted::DatFolder && ui.button("Use this folder").clicked() {
                    browsed = Browsed::Picked(self.folder.clone());
                }
                if ui.button("Cancel").clicked() {
                    browsed = Browsed::Cancelled;
                }
            });
            browsed
        });
        if modal.should_close() { Browsed::Cancelled } else { modal.inner }
    }

    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut clicked = self.folder.parent().filter(|_| ui.selectable_label(false, "⬆ Up").clicked());
        match &self.entries {
            Ok(entries) => {
                for (is_file, name, path) in entries {
                    if ui
                        .selectable_label(false, format!("{} {name}", if *is_file { "🗋" } else { "🗀" }))
                        .clicked()
                    {
                        clicked = Some(path);
                    }
                }
            }
            Err(error) => _ = ui.colored_label(theme::BAD, error),
        }
        clicked.map(Path::to_owned)
    }
}
