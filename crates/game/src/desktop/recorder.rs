//! Takes the sound in place of a sound card, and keeps it.

use crate::platform::Audio;
use arwic_audio::{Output, Soundscape};
use arwic_dat::Wave;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

const SAMPLE_RATE: u32 = 44_100;
const CHANNELS: u16 = 2;
/// The recording fades out over this many frames, or it would end in a click.
const FADE_FRAMES: usize = SAMPLE_RATE as usize / 10;

/// Its clones share one recording.
#[derive(Clone, Default)]
pub(super) struct Recorder(Rc<RefCell<Option<Recording>>>);

struct Recording {
    output: Output,
    began: Instant,
    frames: Vec<[f32; CHANNELS as usize]>,
}

impl Recorder {
    /// All that has been heard, from the first sound on.
    pub(super) fn wave(&self) -> Wave {
        let recording = self.0.borrow();
        let frames = recording.as_ref().map_or(&[][..], |recording| &recording.frames);
        let heard = frames.iter().enumerate().skip_while(|(_, frame)| **frame == [0.0; 2]);
        let samples = heard.flat_map(|(index, frame)| {
            let fade = ((frames.len() - index) as f32 / FADE_FRAMES as f32).min(1.0);
            frame.map(|sample| (sample * fade * f32::from(i16::MAX)).round() as i16)
        });
        Wave::pcm16(CHANNELS, SAMPLE_RATE, samples)
    }
}

impl Audio for Recorder {
    fn start(&mut self) -> Result<Soundscape, String> {
        let (soundscape, output) = Soundscape::new(SAMPLE_RATE);
        self.0.replace(Some(Recording { output, began: Instant::now(), frames: Vec::new() }));
        Ok(soundscape)
    }

    fn tick(&mut self) -> Result<(), String> {
        if let Some(Recording { output, began, frames }) = &mut *self.0.borrow_mut() {
            let mixed = frames.len();
            frames.resize((began.elapsed().as_secs_f64() * f64::from(SAMPLE_RATE)) as usize, [0.0; 2]);
            output.fill(frames[mixed..].as_flattened_mut(), CHANNELS);
        }
        Ok(())
    }
}
