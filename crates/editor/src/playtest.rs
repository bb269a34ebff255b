//! Plays a snapshot of the map in a process of its own, so that unsaved work can be tried and is never at risk.

use crate::Launcher;
use arwic_terrain::{Map, Overwrite, Point, StepLimit};
use std::process::Stdio;
use std::sync::mpsc::Sender;

/// Starts the game at a tile. If it fails, now or later, `failures` is told why and the window is woken.
pub(crate) fn start(
    map: Map,
    at: Point,
    limit: StepLimit,
    launch: Launcher,
    failures: Sender<String>,
    window: egui::Context,
) {
    let play = move || -> Result<(), Box<dyn std::error::Error>> {
        let folder = tempfile::Builder::new().prefix("arwic-play-").tempdir()?;
        let path = folder.path().join("snapshot.map");
        map.save(&path, Overwrite::No)?;
        let game = launch(&path, at, limit)?.stdin(Stdio::null()).output()?;
        let said = String::from_utf8_lossy(&game.stderr);
        let why = said.lines().find(|line| line.starts_with("arwic: ") || line.starts_with("error"));
        if game.status.success() {
            Ok(())
        } else {
            Err(why.map_or(game.status.to_string(), str::to_owned).into())
        }
    };
    std::thread::spawn(move || {
        if let Err(error) = play() {
            let _ = failures.send(format!("The game did not run: {error}"));
            window.request_repaint();
        }
    });
}
