//! Takes screenshots, and tells the player where they went.

use super::notices::Notices;
use crate::platform::{ScreenshotResult, Storage};
use egui::{ColorImage, Context, ScreenshotCallback, ViewportCommand};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Both reading a frame back from the GPU and saving it finish some frames later, so each reports through a channel.
pub(crate) struct Screenshots {
    picture_sender: Sender<Arc<ColorImage>>,
    pictures: Receiver<Arc<ColorImage>>,
    result_sender: Sender<ScreenshotResult>,
    results: Receiver<ScreenshotResult>,
}

impl Default for Screenshots {
    fn default() -> Self {
        let (picture_sender, pictures) = channel();
        let (result_sender, results) = channel();
        Self { picture_sender, pictures, result_sender, results }
    }
}

impl Screenshots {
    /// Asks the window for a picture of the next frame.
    pub(crate) fn request(&self, context: &Context) {
        let sender = self.picture_sender.clone();
        // Sending fails only if the game has closed in the meantime.
        let callback = ScreenshotCallback::new(move |picture| _ = sender.send(picture));
        context.send_viewport_cmd(ViewportCommand::Screenshot(callback));
    }

    /// Saves the pictures that have arrived, and reports on those that are done.
    pub(crate) fn update(&self, storage: &mut dyn Storage, notices: &mut Notices) {
        for picture in self.pictures.try_iter() {
            storage.save_screenshot(picture, self.result_sender.clone());
        }
        for result in self.results.try_iter() {
            match result {
                Ok(location) => notices.info(format!("Saved {location}")),
                Err(reason) => notices.error(reason),
            }
        }
    }
}
