//! The settings file and the screenshot folder.

use crate::platform::{ScreenshotResult, Storage};
use arwic_common::file::AtomicFile;
use arwic_common::{folders, text};
use egui::ColorImage;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

const MAX_SETTINGS_BYTES: u64 = 1 << 20;

pub(super) struct DiskStorage {
    settings_file: PathBuf,
}

impl Default for DiskStorage {
    fn default() -> Self {
        Self { settings_file: folders::settings_file() }
    }
}

impl Storage for DiskStorage {
    fn settings_location(&self) -> String {
        self.settings_file.display().to_string()
    }

    fn read_settings(&self) -> io::Result<Option<String>> {
        match text::read_file(&self.settings_file, MAX_SETTINGS_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    fn write_settings(&mut self, text: &str) -> io::Result<()> {
        AtomicFile::new(&self.settings_file).create_folder().owner_only().write_bytes(text.as_bytes())
    }

    fn save_screenshot(&mut self, picture: Arc<ColorImage>, done: Sender<ScreenshotResult>) {
        std::thread::spawn(move || {
            let folder = folders::screenshots();
            done.send(match save_png(&picture, &folder) {
                Ok(path) => Ok(path.display().to_string()),
                Err(error) => {
                    Err(format!("The screenshot could not be saved in {}: {error}", folder.display()))
                }
            })
        });
    }
}

/// Saves the picture under the first number that is free in the folder.
fn save_png(picture: &ColorImage, folder: &Path) -> image::ImageResult<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let mut number = 1_u64;
    let (file, path) = loop {
        let path = folder.join(format!("arwic-{number:04}.png"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            file => break (file?, path),
        }
    };
    let [width, height] = picture.resolution();
    let rgb = image::RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let colour = picture[(x as usize, y as usize)];
        image::Rgb([colour.r(), colour.g(), colour.b()])
    });
    rgb.write_with_encoder(image::codecs::png::PngEncoder::new(BufWriter::new(file)))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{SavedSettings, Settings};

    const VERSION_1: &str = include_str!("../../tests/fixtures/settings-v1.toml");

    /// Loads the settings from a file with these contents.
    fn load(contents: &[u8]) -> Result<Settings, String> {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = DiskStorage { settings_file: folder.path().join("settings.toml") };
        std::fs::write(&storage.settings_file, contents).unwrap();
        SavedSettings::load(&mut storage).map(|saved| saved.get().clone()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_as_people_save_it_reads_like_the_clean_one() {
        let messy =
            VERSION_1.replace("view = \"iso\"", "VIEW = \"ISO\"").replace("jump = [\"J\"]", "Jump = [\"j\"]");
        let messy = format!("\u{feff}{}", messy.replace("[keys]", "[Keys]").replace('\n', "\r\n\r\n"));
        assert_eq!(load(messy.as_bytes()).unwrap(), load(VERSION_1.as_bytes()).unwrap());
    }

    #[test]
    fn a_file_over_the_limit_is_refused_by_name() {
        let error = load(&vec![b'\n'; MAX_SETTINGS_BYTES as usize + 1]).unwrap_err();
        assert!(error.contains("settings.toml cannot be read") && error.contains("1 MiB"), "{error}");
    }

    #[test]
    fn a_password_that_was_saved_with_the_account_is_removed_from_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = DiskStorage { settings_file: folder.path().join("settings.toml") };
        std::fs::write(&storage.settings_file, VERSION_1.replace("Zoë", "Zoë:hunter:2")).unwrap();
        let loaded = SavedSettings::load(&mut storage).unwrap();
        assert_eq!(loaded.get(), &load(VERSION_1.as_bytes()).unwrap());
        let text = std::fs::read_to_string(&storage.settings_file).unwrap();
        assert!(text.contains("\"Zoë\"") && !text.contains("hunter"), "{text}");
    }

    #[test]
    fn changes_are_there_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = DiskStorage { settings_file: folder.path().join("arwic/settings.toml") };
        let changed = load(VERSION_1.as_bytes()).unwrap();
        SavedSettings::load(&mut storage).unwrap().update(&changed, &mut storage).unwrap();
        assert_eq!(SavedSettings::load(&mut storage).unwrap().get(), &changed);
    }
}
