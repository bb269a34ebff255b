//! What the game remembers between runs. A password is never part of it.

use crate::error::SettingsError;
use crate::input::Bindings;
use crate::platform::Storage;
use crate::widgets::WindowPlaces;
use arwic_net::ServerEntry;
use serde::{Deserialize, Serialize};
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

const VERSION: i64 = 2;
pub(crate) const UI_SCALES: RangeInclusive<f32> = 0.6..=2.5;
pub(crate) const MOUSE_SPEEDS: RangeInclusive<f32> = 0.2..=3.0;
pub(crate) const WORLD_SCALES: RangeInclusive<f32> = 0.2..=2.0;
pub(crate) const VIEW_DISTANCES: RangeInclusive<u8> = 1..=8;
pub(crate) const VOLUMES: RangeInclusive<f32> = 0.0..=1.0;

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

/// Each volume is a factor on the samples. `master` applies on top of the others.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SoundSettings {
    pub(crate) master: f32,
    pub(crate) effects: f32,
    pub(crate) ambient: f32,
    pub(crate) interface: f32,
    /// Whether the game is heard while another window has the focus.
    pub(crate) in_background: bool,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, ambient: 1.0, interface: 1.0, in_background: true }
    }
}

impl SoundSettings {
    fn is_default(&self) -> bool {
        *self == Self::default()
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
    /// The resolution of the world's picture, as a fraction of the window's.
    pub(crate) world_scale: f32,
    /// Whether a software renderer may draw below `world_scale`, and with less detail, to keep up.
    pub(crate) auto_quality: bool,
    pub(crate) shadows: bool,
    /// Whether the first steps are still to be shown.
    pub(crate) hints: bool,
    #[serde(skip_serializing_if = "SoundSettings::is_default")]
    pub(crate) sound: SoundSettings,
    pub(crate) keys: Bindings,
    #[serde(skip_serializing_if = "WindowPlaces::is_empty")]
    pub(crate) windows: WindowPlaces,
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
            auto_quality: true,
            shadows: true,
            hints: true,
            sound: SoundSettings::default(),
            keys: Bindings::default(),
            windows: WindowPlaces::default(),
            servers: Vec::new(),
        }
    }
}

impl Settings {
    /// Remembers an account up to its first colon, since launchers write a password after one.
    pub(crate) fn remember_account(&mut self, account: &str) {
        self.account = account.split_once(':').map_or(account, |(name, _)| name).to_owned();
    }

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
        check_range("ui_scale", settings.ui_scale, &UI_SCALES)?;
        check_range("mouse_speed", settings.mouse_speed, &MOUSE_SPEEDS)?;
        check_range("world_scale", settings.world_scale, &WORLD_SCALES)?;
        check_range("view_distance", settings.view_distance, &VIEW_DISTANCES)?;
        let SoundSettings { master, effects, ambient, interface, .. } = settings.sound;
        for (name, volume) in
            [("master", master), ("effects", effects), ("ambient", ambient), ("interface", interface)]
        {
            check_range(&format!("sound.{name}"), volume, &VOLUMES)?;
        }
        // Each version has only added to the one before, so what an older file lacks has its default.
        Ok(Self { version: VERSION, ..settings })
    }
}

fn check_range<T: PartialOrd + std::fmt::Display>(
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

/// The settings as they were last loaded or saved, so that they are written only when they change.
pub(crate) struct SavedSettings(Settings);

impl SavedSettings {
    /// Reads the settings. If none have been saved yet, they are the defaults.
    ///
    /// A password that an earlier version saved as part of the account is removed from the file at once.
    pub(crate) fn load(storage: &mut dyn Storage) -> Result<Self, SettingsError> {
        let settings = match storage.read_settings() {
            Ok(Some(text)) => Settings::parse(&text),
            Ok(None) => Ok(Settings::default()),
            Err(error) => Err(error.to_string()),
        };
        let mut settings =
            settings.map_err(|reason| SettingsError::reading(storage.settings_location(), reason))?;
        let mut saved = Self(settings.clone());
        settings.remember_account(&saved.0.account);
        if let Err(error) = saved.update(&settings, storage) {
            tracing::warn!("the saved account may still hold a password, because {error}");
        }
        Ok(saved)
    }

    pub(crate) fn get(&self) -> &Settings {
        &self.0
    }

    /// Saves the settings if they have changed. A write that fails is not tried again until the next change.
    pub(crate) fn update(
        &mut self,
        settings: &Settings,
        storage: &mut dyn Storage,
    ) -> Result<(), SettingsError> {
        if *settings == self.0 {
            return Ok(());
        }
        self.0 = settings.clone();
        let written = toml::to_string(settings)
            .map_err(io::Error::other)
            .and_then(|text| storage.write_settings(&text));
        written.map_err(|error| SettingsError::saving(storage.settings_location(), error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Action;

    const VERSION_1: &str = include_str!("../tests/fixtures/settings-v1.toml");

    #[test]
    fn a_file_of_version_1_opens_whole() {
        let mut keys = Bindings::default();
        keys.bind(Action::Jump, 0, Some(egui::Key::J.into()));
        let expected = Settings {
            version: VERSION,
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
            auto_quality: true,
            shadows: false,
            hints: true,
            sound: SoundSettings::default(),
            keys,
            windows: WindowPlaces::default(),
            servers: vec![ServerEntry::new("Example", "ace.example:9010".parse().unwrap())],
        };
        assert_eq!(Settings::parse(VERSION_1), Ok(expected));
    }

    #[test]
    fn a_file_of_version_2_opens_whole_and_is_written_back_the_same() {
        let text = include_str!("../tests/fixtures/settings-v2.toml");
        let settings = Settings::parse(text).unwrap();
        assert_eq!([Action::AutoRun, Action::Use].map(|action| settings.keys.name(action)), ["Mouse4", "R"]);
        let written: toml::Table = toml::to_string(&settings).unwrap().parse().unwrap();
        for (name, value) in text.parse::<toml::Table>().unwrap() {
            assert!(name == "version" || written[&name] == value, "{name}");
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_the_cause() {
        for (text, cause) in [
            ("version = 3\nnovelty = 1", "newer Arwic"),
            ("\n\nui_scale = ", "line 3"),
            ("ui_scale = nan", "ui_scale"),
            ("[sound]\nambient = 50", "sound.ambient is 50, outside 0 to 1"),
            ("view_distance = 200", "outside 1 to 8"),
            ("colour = 3", "colour"),
            ("[windows.chat]\nat = [-5, 0]", "windows.chat.at"),
            ("[keys]\njump = [\"Hyper\"]", "Hyper"),
            ("[keys]\njump = [\"Fn+J\"]", "not Ctrl, Alt or Shift"),
            ("[keys]\nleap = []", "leap"),
            ("[keys]\npreset = \"emacs\"", "emacs"),
        ] {
            let error = Settings::parse(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
