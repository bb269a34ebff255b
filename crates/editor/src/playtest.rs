//! Plays a snapshot of the map in a process of its own, so that unsaved work can be tried and is never at risk.

use crate::options::Launcher;
use arwic_terrain::{Map, Overwrite, Point, StepLimit};
use std::error::Error;
use std::process::Stdio;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Starts games, and collects the reasons that any of them failed.
pub(crate) struct Playtests {
    launcher: Launcher,
    report_failure: Sender<String>,
    failures: Receiver<String>,
}

impl Playtests {
    pub(crate) fn new(launcher: Launcher) -> Self {
        let (report_failure, failures) = channel();
        Self { launcher, report_failure, failures }
    }

    /// Starts the game at a tile. If it fails, now or later, `window` is woken to call [`Self::next_failure`].
    pub(crate) fn start(&self, map: Map, at: Point, limit: StepLimit, window: egui::Context) {
        let launcher = self.launcher;
        let report_failure = self.report_failure.clone();
        std::thread::spawn(move || {
            if let Err(error) = play(&map, at, limit, launcher) {
                let _ = report_failure.send(format!("The game did not run: {error}"));
                window.request_repaint();
            }
        });
    }

    pub(crate) fn next_failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }
}

/// Returns when the game ends.
fn play(map: &Map, at: Point, limit: StepLimit, launcher: Launcher) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::Builder::new().prefix("arwic-play-").tempdir()?;
    let path = folder.path().join("snapshot.map");
    map.save(&path, Overwrite::No)?;
    let game = launcher(&path, at, limit)?.stdin(Stdio::null()).output()?;
    if game.status.success() {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&game.stderr);
    let why = stderr.lines().find(|line| line.starts_with("arwic: ") || line.starts_with("error"));
    Err(why.map_or(game.status.to_string(), str::to_owned).into())
}
