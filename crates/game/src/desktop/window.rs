//! Runs the game in a native window.

use super::files;
use super::launch::{Launch, Start};
use crate::app::Game;
use crate::error::Error;
use crate::settings::SavedSettings;
use arwic_dat::Dats;
use arwic_ui::{WindowOptions, open_window};
use egui::{Context, Ui, ViewportCommand};
use std::sync::atomic::{AtomicBool, Ordering};

/// Opens the window and runs the game until it closes.
pub fn play(start: Start, mut launch: Launch) -> Result<(), Error> {
    let mut platform = launch.platform();
    let saved = SavedSettings::load(&mut *platform.storage)?;
    // A folder that the user named must open. One that was only remembered or found may have gone since.
    let dats = match &launch.dats {
        Some(named) => Some(Dats::open(named)?),
        None => {
            launch.dats = saved.get().dats.clone().or_else(files::find_dat_folder);
            launch.dats.as_ref().and_then(|folder| Dats::open(folder).ok())
        }
    };
    let window =
        WindowOptions { title: "Arwic".into(), size: [1280.0, 720.0], full_screen: saved.get().full_screen };
    // This comes before the window, so that a missing file is reported even where there is no display.
    let startup = launch.startup(start, dats, Some(saved), &platform)?;

    let mut result = Ok(());
    let shared_result = &mut result;
    open_window(window, |context, gpu| {
        Ok(Window {
            game: Game::new(context, gpu, platform, startup),
            stop: &launch.stop,
            result: shared_result,
        })
    })?;
    result
}

struct Window<'a> {
    game: Game,
    stop: &'a AtomicBool,
    /// Where to leave the game's result when the window closes.
    result: &'a mut Result<(), Error>,
}

impl eframe::App for Window<'_> {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if self.stop.load(Ordering::Relaxed) {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.game.tick(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.game.frame(ui);
    }

    fn on_exit(&mut self) {
        *self.result = self.game.close();
    }
}
