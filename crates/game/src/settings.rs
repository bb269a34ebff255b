//! What the game remembers between runs. A password is never part of it.

use crate::keys::Bindings;
use arwic_net::ServerEntry;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;
pub(crate) const UI_SCALES: RangeInclusive<f32> = 0.6..=2.5;
pub(crate) const MOUSE_SPEEDS: RangeInclusive<f32> = 0.2..=3.0;
pub(crate) const WORLD_SCALES: RangeInclusive<f32> = 0.2..=2.0;
pub(crate) const VIEW_DISTANCES: RangeInclusive<u8> = 1..=8;

/// Which camera shows the world.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum View {
    /// From behind the player, in perspective.
    #[default]
    #[serde(rename = "3d")]
    #[strum(serialize = "3d")]
    Perspective,
    /// From above, as tile games are drawn.
    #[serde(rename = "iso")]
    #[strum(serialize = "iso")]
    Isometric,
}

impl View {
    pub(crate) fn other(self) -> Self {
        if self == Self::Perspective { Self::Isometric } else { Self::Perspective }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: i64,
    pub(crate) dats: Option<PathBuf>,
    pub(crate) address: String,
    pub(crate) account: String,
    pub(crate) view: View,
    pub(crate) ui_scale: f32,
    pub(crate) full_screen: bool,
    pub(crate) overlay: bool,
    pub(crate) mouse_speed: f32,
    pub(crate) invert_mouse: bool,
    /// Landblocks drawn in full on each side of the player's.
    pub(crate) view_distance: u8,
    /// Pixels of the world's picture to one of the window's.
    pub(crate) world_scale: f32,
    pub(crate) shadows: bool,
    pub(crate) keys: Bindings,
    pub(crate) servers: Vec<ServerEntry>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            dats: None,
            address: String::new(),
            account: String::new(),
            view: View::default(),
            ui_scale: 1.0,
            full_screen: false,
            overlay: false,
            mouse_speed: 1.0,
            invert_mouse: false,
            view_distance: 4,
            world_scale: 1.0,
            shadows: true,
            keys: Bindings::default(),
            servers: Vec::new(),
        }
    }
}

impl Settings {
    /// Adds a server, or renames the one saved with its address.
    pub(crate) fn save_server(&mut self, server: ServerEntry) {
        let same = |saved: &&mut ServerEntry| {
            saved.host.eq_ignore_ascii_case(&server.host) && saved.port == server.port
        };
        match self.servers.iter_mut().find(same) {
            Some(saved) => *saved = server,
            None => self.servers.push(server),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            format!("line {line}: {}", error.message())
        })?;
        let mut value = lower_case_keys(table.into());
        if let Some(toml::Value::String(view)) = value.get_mut("view") {
            view.make_ascii_lowercase();
        }
        if let Some(version) =
            value.get("version").and_then(toml::Value::as_integer).filter(|&found| found > VERSION)
        {
            return Err(format!(
                "they are of version {version}, from a newer Arwic; this one reads version {VERSION}"
            ));
        }
        let settings: Self = value.try_into().map_err(|error| error.to_string().trim().replace('\n', " "))?;
        within("ui_scale", settings.ui_scale, &UI_SCALES)?;
        within("mouse_speed", settings.mouse_speed, &MOUSE_SPEEDS)?;
        within("world_scale", settings.world_scale, &WORLD_SCALES)?;
        within("view_distance", settings.view_distance, &VIEW_DISTANCES)?;
        Ok(settings)
    }
}

fn within<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<(), String> {
    let refusal = || format!("{name} is {value}, outside {} to {}", range.start(), range.end());
    if range.contains(&value) { Ok(()) } else { Err(refusal()) }
}

fn lower_case_keys(value: toml::Value) -> toml::Value {
    match value {
        toml::Value::Table(table) => toml::Value::Table(
            table.into_iter().map(|(key, value)| (key.to_lowercase(), lower_case_keys(value))).collect(),
        ),
        toml::Value::Array(values) => toml::Value::Array(values.into_iter().map(lower_case_keys).collect()),
        other => other,
    }
}

/// Why the settings could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("the settings in {} cannot be {verb}: {reason}", path.display())]
pub struct SettingsError {
    path: PathBuf,
    verb: &'static str,
    reason: String,
}

/// The settings' file, and what it holds now.
pub(crate) struct SettingsFile {
    path: PathBuf,
    saved: Settings,
}

impl SettingsFile {
    /// Reads the file. One that is not there yet holds the defaults.
    pub(crate) fn open(path: &Path) -> Result<Self, SettingsError> {
        let mut text = String::new();
        let read =
            std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut text));
        let settings = match read {
            Ok(length) if length as u64 > MAX_BYTES => Err("the file is larger than 1 MiB".to_owned()),
            Ok(_) => Settings::parse(&text),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Settings::default()),
            Err(error) => Err(error.to_string()),
        };
        let saved =
            settings.map_err(|reason| SettingsError { path: path.to_owned(), verb: "read", reason })?;
        Ok(Self { path: path.to_owned(), saved })
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.saved
    }

    /// Replaces the file in one step, if anything changed. A write that failed is not tried again until the next change.
    pub(crate) fn save(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        if *settings == self.saved {
            return Ok(());
        }
        self.saved = settings.clone();
        self.write().map_err(|error| SettingsError {
            path: self.path.clone(),
            verb: "saved",
            reason: error.to_string(),
        })
    }

    fn write(&self) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(toml::to_string(&self.saved).map_err(io::Error::other)?.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::Action;

    const VERSION_1: &str = include_str!("../tests/fixtures/settings-v1.toml");

    #[test]
    fn a_file_of_version_1_opens_whole() {
        let mut keys = Bindings::default();
        keys.bind(Action::Jump, egui::Key::J);
        let expected = Settings {
            version: 1,
            dats: Some("games/Asheron's Call".into()),
            address: "ace.example:9010".into(),
            account: "Zoë".into(),
            view: View::Isometric,
            ui_scale: 1.25,
            full_screen: true,
            overlay: true,
            mouse_speed: 0.5,
            invert_mouse: true,
            view_distance: 2,
            world_scale: 0.5,
            shadows: false,
            keys,
            servers: vec![ServerEntry::new("Example", "ace.example:9010".parse().unwrap())],
        };
        assert_eq!(Settings::parse(VERSION_1), Ok(expected));
    }

    #[test]
    fn a_file_as_people_save_it_reads_like_the_clean_one() {
        let messy =
            VERSION_1.replace("view = \"iso\"", "VIEW = \"ISO\"").replace("jump = [\"J\"]", "Jump = [\"j\"]");
        let messy = format!("\u{feff}{}", messy.replace("[keys]", "[Keys]").replace('\n', "\r\n\r\n"));
        assert_eq!(Settings::parse(&messy).unwrap(), Settings::parse(VERSION_1).unwrap());
    }

    #[test]
    fn a_bad_file_is_refused_with_the_cause() {
        for (text, cause) in [
            ("version = 2\nnovelty = 1", "newer Arwic"),
            ("\n\nui_scale = ", "line 3"),
            ("ui_scale = nan", "ui_scale"),
            ("view_distance = 200", "outside 1 to 8"),
            ("colour = 3", "colour"),
            ("[keys]\njump = [\"Hyper\"]", "Hyper"),
        ] {
            let error = Settings::parse(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn changes_are_there_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("arwic/settings.toml");
        let changed = Settings::parse(VERSION_1).unwrap();
        SettingsFile::open(&path).unwrap().save(&changed).unwrap();
        assert_eq!(SettingsFile::open(&path).unwrap().settings(), &changed);
    }
}
