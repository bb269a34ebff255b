//! Saves what the window shows.

use egui::{ColorImage, Context, ScreenshotCallback, ViewportCommand};
use std::fs::File;
use std::io::{BufWriter, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

/// A sentence for the player, either way.
pub(crate) type Outcome = Result<String, String>;

/// Saves the next frame in `folder` on another thread, and sends its path or why it failed.
pub(crate) fn take(context: &Context, folder: PathBuf, done: Sender<Outcome>) {
    context.send_viewport_cmd(ViewportCommand::Screenshot(ScreenshotCallback::new(move |picture| {
        std::thread::spawn(move || {
            done.send(match save(&picture, &folder) {
                Ok(path) => Ok(format!("Saved {}", path.display())),
                Err(error) => {
                    Err(format!("The screenshot could not be saved in {}: {error}", folder.display()))
                }
            })
        });
    })));
}

fn save(picture: &ColorImage, folder: &Path) -> image::ImageResult<PathBuf> {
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
