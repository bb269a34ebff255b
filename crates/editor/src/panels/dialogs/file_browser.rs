//! Choosing a file, and doing with it what it was chosen for.

use super::dialogs::{choice, field};
use crate::editor::Editor;
use arwic_terrain::{MapError, Overwrite, heights};
use arwic_ui::theme;
use egui::{Button, ScrollArea, Ui};
use std::path::{Path, PathBuf};

const MAX_LISTED: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    SaveAs,
    Import,
    Export,
}

pub(crate) struct Browser {
    purpose: Purpose,
    folder: PathBuf,
    /// Whether each is a file, and its name: folders come first.
    entries: Vec<(bool, String)>,
    name: String,
    /// The name that the user has been asked about replacing.
    asked: Option<String>,
    error: Option<String>,
}

impl Browser {
    pub(crate) fn new(purpose: Purpose, map: &Path) -> Self {
        let suggested = match purpose {
            Purpose::SaveAs => map.into(),
            Purpose::Export => map.with_extension("png"),
            Purpose::Open | Purpose::Import => PathBuf::new(),
        };
        let name = suggested.file_name().unwrap_or_default().to_string_lossy().into();
        let mut browser =
            Self { purpose, folder: PathBuf::new(), entries: Vec::new(), name, asked: None, error: None };
        browser.enter(&std::path::absolute(map).unwrap_or_default().with_file_name(""));
        browser
    }

    /// The dialog's title, its button, and the extensions that it lists.
    pub(super) fn wording(&self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self.purpose {
            Purpose::Open => ("Open a map", "Open", &["map"]),
            Purpose::SaveAs => ("Save the map as", "Save", &["map"]),
            Purpose::Import => {
                ("Import heights from .png, .csv, .bmp or .mul", "Import", &["png", "csv", "bmp", "mul"])
            }
            Purpose::Export => ("Export heights to .png, .csv or .bmp", "Export", &["png", "csv", "bmp"]),
        }
    }

    /// Shows the dialog's body, and says whether it is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        ui.weak(self.folder.to_string_lossy());
        let mut chosen = self.list(ui);
        field(ui, "Name", &mut self.name);
        if let Some(error) = &self.error {
            ui.colored_label(theme::BAD, error);
        }
        let replacing = self.asked.as_ref() == Some(&self.name);
        match choice(ui, &[if replacing { "Replace" } else { self.wording().1 }, "Cancel"]) {
            Some(0) => chosen = true,
            Some(_) => return true,
            None => {}
        }
        let mut path = self.folder.join(self.name.trim());
        if !chosen || self.name.trim().is_empty() {
            return false;
        } else if path.is_dir() {
            self.name.clear();
            self.enter(&path);
            return false;
        } else if path.extension().is_none() && !path.exists() {
            path.set_extension(self.wording().2[0]);
        }
        if matches!(self.purpose, Purpose::SaveAs | Purpose::Export) && path.exists() && !replacing {
            self.asked = Some(self.name.clone());
            self.error = Some("That file exists. Replace it, or choose another name.".into());
            return false;
        }
        self.error = self.purpose.carry_out(editor, path).err().map(|error| error.to_string());
        self.error.is_none()
    }

    /// Says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let (mut folder, mut chosen) = (None, false);
        egui::Frame::new().fill(theme::WELL).inner_margin(4).show(ui, |ui| {
            let area = ScrollArea::vertical().auto_shrink(false).max_height(220.0).min_scrolled_height(220.0);
            area.show_rows(ui, 22.0, self.entries.len(), |ui, rows| {
                for (is_file, name) in &self.entries[rows] {
                    let text = if *is_file { name.clone() } else { format!("{name}/") };
                    let row = Button::selectable(*name == self.name, text).truncate().right_text("");
                    let row = ui.add(row.min_size(egui::vec2(ui.available_width(), 22.0)));
                    if row.clicked() && *is_file {
                        (self.name, chosen) = (name.clone(), row.double_clicked());
                    } else if row.clicked() {
                        folder = Some(self.folder.join(name));
                    }
                }
            });
        });
        folder.inspect(|folder| self.enter(folder));
        chosen
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let listing = std::fs::read_dir(&self.folder);
        self.error = listing.as_ref().err().map(|error| format!("cannot list this folder: {error}"));
        let entries = listing.into_iter().flatten().flatten().filter_map(|entry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            let fits = self
                .wording()
                .2
                .iter()
                .any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)));
            (!name.starts_with('.') && (fits || path.is_dir())).then(|| (!path.is_dir(), name))
        });
        let mut entries: Vec<_> = entries.take(MAX_LISTED).chain([(false, "..".into())]).collect();
        entries.sort_by_cached_key(|(is_file, name)| (*is_file, name != "..", name.to_lowercase()));
        (self.entries, self.asked) = (entries, None);
    }
}

impl Purpose {
    fn carry_out(self, editor: &mut Editor, path: PathBuf) -> Result<(), MapError> {
        let map = editor.bench.map();
        match self {
            Self::Open => editor.open(&path)?,
            Self::SaveAs => editor.save_to(path),
            Self::Import => {
                let source = heights::import(&path, Some((map.width(), map.height())))?;
                let copied = heights::copy(&source, &mut editor.bench.document.stroke("Import"));
                editor.bench.document.finish();
                copied?;
                editor.say("Imported the heights. Undo takes them back.");
            }
            Self::Export => match heights::export(map, &path, Overwrite::Yes)? {
                0 => editor.say("Exported the heights."),
                clipped => editor.warn(format!(
                    "Exported, but clipped {clipped} points to 8 bits: a .png keeps them all."
                )),
            },
        }
        Ok(())
    }
}
