//! Adds up the sounds that are playing. Kira does the work, on a backend that has no device.

use crate::limiter::Limiter;
use crate::listener::Level;
use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, Tween};
use std::convert::Infallible;
use std::time::Duration;

/// The most sounds that one bus plays at once. Any more are not started, as in the retail client.
const MAX_VOICES: usize = 32;
/// How long a sound takes to stop.
const FADE_OUT: Duration = Duration::from_millis(400);

/// A sort of sound, which has a volume of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// What objects do: footsteps, blows, doors and spells.
    Effects,
    /// The land: wind, water, birds and fires.
    Ambient,
    /// Buttons, portal space and the server's sounds for the whole world.
    Interface,
}

/// The mixed sound. It may go to another thread, and never waits for the one that plays sounds.
pub struct Output(Renderer);

impl Output {
    /// Writes the next samples, from -1 to 1, with `channels` of them to a frame. The first two are left and right.
    ///
    /// # Panics
    /// If there are no channels, or the samples are no whole number of frames.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        self.0.on_start_processing();
        self.0.process(samples, channels);
    }
}

/// Takes the renderer from Kira, so that it can become an [`Output`].
struct NoDevice(Option<Renderer>);

impl Backend for NoDevice {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Track {
    handle: TrackHandle,
    volume: f32,
    playing: Vec<StaticSoundHandle>,
}

pub(crate) struct Mixer {
    /// One for each [`Bus`].
    tracks: [Track; 3],
    _manager: AudioManager<NoDevice>,
}

impl Mixer {
    pub(crate) fn new(sample_rate: u32) -> (Self, Output) {
        let Ok(mut manager) = AudioManager::<NoDevice>::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(Limiter::new())),
            backend_settings: sample_rate.max(1),
            ..AudioManagerSettings::default()
        });
        let tracks = std::array::from_fn(|_| {
            let track = manager.add_sub_track(TrackBuilder::new().sound_capacity(MAX_VOICES));
            Track {
                handle: track.expect("a new manager has room for tracks"),
                volume: 1.0,
                playing: Vec::new(),
            }
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager has started its backend");
        (Self { tracks, _manager: manager }, Output(renderer))
    }

    pub(crate) fn set_volume(&mut self, bus: Bus, volume: f32) {
        let track = &mut self.tracks[bus as usize];
        if track.volume != volume {
            track.volume = volume;
            let level = Decibels(20.0 * volume.min(1.0).log10());
            let level = if volume > 0.001 { level } else { Decibels::SILENCE };
            track.handle.set_volume(level, Tween::default());
        }
    }

    pub(crate) fn play(&mut self, bus: Bus, wave: &StaticSoundData, level: Level) {
        // Retail turns the far ear down and leaves the near one. Kira keeps the sum of their powers, so that is undone.
        let far_power = 10.0_f32.powf(-level.pan.abs() / 10.0);
        let panning = Panning(((1.0 - far_power) / (1.0 + far_power)).copysign(level.pan));
        let decibels = Decibels(level.decibels + 10.0 * ((1.0 + far_power) / 2.0).log10());

        let track = &mut self.tracks[bus as usize];
        track.playing.retain(|sound| sound.state() != PlaybackState::Stopped);
        track.playing.extend(track.handle.play(wave.volume(decibels).panning(panning)).ok());
    }

    /// Fades out all that a bus is playing.
    pub(crate) fn stop(&mut self, bus: Bus) {
        for mut sound in self.tracks[bus as usize].playing.drain(..) {
            sound.stop(Tween { duration: FADE_OUT, ..Tween::default() });
        }
    }
}
