//! A whole sound: its layers, mixed and brought to a stated loudness.

use arwic_dat::Wave;
use arwic_protocol::Sound;

use super::layer::{Layer, peak};

/// Loudness is measured over the loudest stretch of this many seconds.
const LOUDNESS_SECONDS: f32 = 0.1;
/// No sample is larger.
const CEILING: f32 = 0.8;
/// The factor on the pitch of each take.
const TUNINGS: [f32; 3] = [1.0, 0.92, 1.09];
/// Samples are multiples of this. The lowest bits are too faint to hear, and a world compresses better without them.
const SAMPLE_STEP: f32 = 8.0;

/// The sounds of one model, in groups that models share. Several recipes for one sound are its choices.
pub(crate) type SoundSet = &'static [&'static [(Sound, Recipe)]];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    layers: &'static [Layer],
    /// Its loudness against full scale. `None` for a bed.
    decibels: Option<f32>,
    /// How many versions there are, so that it does not repeat itself exactly.
    pub(super) takes: usize,
    pub(super) probability: f32,
}

impl Recipe {
    pub(crate) const fn new(decibels: f32, layers: &'static [Layer]) -> Self {
        Self { layers, decibels: Some(decibels), takes: 1, probability: 1.0 }
    }

    /// A long wash of noise. It is stored as loud as can be in 8 bits, and the Region gives its volume.
    pub(crate) const fn bed(layers: &'static [Layer]) -> Self {
        Self { layers, decibels: None, takes: 1, probability: 1.0 }
    }

    pub(crate) const fn takes(self, takes: usize) -> Self {
        Self { takes, ..self }
    }

    pub(crate) const fn sometimes(self, probability: f32) -> Self {
        Self { probability, ..self }
    }

    pub(super) fn wave(&self, take: usize) -> Wave {
        let is_bright = self.layers.iter().any(|layer| layer.brightness() > 3400.0);
        let sample_rate = if is_bright { 22_050 } else { 11_025 };
        let mut mix = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            layer.add_to(&mut mix, sample_rate as f32, TUNINGS[take], (16 * take + index) as u32);
        }
        let most = CEILING / peak(&mix);
        let Some(decibels) = self.decibels else {
            let bytes = mix.iter().map(|sample| (128.5 + 128.0 * most * sample) as u8);
            return Wave::pcm8(1, sample_rate, bytes.collect());
        };
        let gain = most.min(10.0_f32.powf(decibels / 20.0) / loudness(&mix, sample_rate));
        let quantise = |sample: &f32| ((sample * gain * 32768.0 / SAMPLE_STEP).round() * SAMPLE_STEP) as i16;
        Wave::pcm16(1, sample_rate, mix.iter().map(quantise))
    }
}

/// The root mean square of the loudest stretch.
fn loudness(samples: &[f32], sample_rate: u32) -> f32 {
    let window = (LOUDNESS_SECONDS * sample_rate as f32) as usize;
    let (mut energy, mut most) = (0.0, 0.0_f32);
    for (index, sample) in samples.iter().enumerate() {
        let leaving = index.checked_sub(window).map_or(0.0, |index| samples[index]);
        energy += sample * sample - leaving * leaving;
        most = most.max(energy);
    }
    (most / window as f32).sqrt()
}
