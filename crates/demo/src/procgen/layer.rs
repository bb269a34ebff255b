//! One ingredient of a sound: a source, its pitch and its loudness over time.

use std::f32::consts::{PI, TAU};

use super::noise::hash_noise;

/// A filter follows its pitch once in this many samples.
const RETUNE_SAMPLES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A band of noise. The sharper it is, the more it whistles.
    Noise { sharpness: f32 },
    /// Tiny bursts of noise at random times, as of gravel or a fire.
    Grains { per_second: f32 },
    /// Sines at these multiples of the pitch. The higher ones are fainter, and die sooner.
    Partials(&'static [f32]),
    /// A buzz through two resonances, as of a throat or a hinge. Roughness unsteadies it.
    Voice { formants: [f32; 2], roughness: f32 },
}

/// Times are in seconds. A pitch is in hertz, at the start, in the middle and at the end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layer {
    source: Source,
    pitch: [f32; 3],
    start: f32,
    seconds: f32,
    attack: f32,
    /// With none, it dies away from its attack on, as a struck thing does.
    release: Option<f32>,
    /// Its peak, against those of the other layers.
    gain: f32,
    /// How often a second the pitch wavers, and by what part of itself.
    vibrato: (f32, f32),
    /// How many times it sounds, how far apart, and the factor on its pitch from each to the next.
    repeats: (u32, f32, f32),
}

pub(crate) const fn noise(seconds: f32, pitch: [f32; 3]) -> Layer {
    Layer::new(Source::Noise { sharpness: 0.8 }, seconds, pitch)
}

pub(crate) const fn whistle(seconds: f32, pitch: [f32; 3]) -> Layer {
    Layer::new(Source::Noise { sharpness: 3.5 }, seconds, pitch)
}

pub(crate) const fn grains(seconds: f32, pitch: f32, per_second: f32) -> Layer {
    Layer::new(Source::Grains { per_second }, seconds, [pitch; 3])
}

pub(crate) const fn tone(seconds: f32, pitch: [f32; 3]) -> Layer {
    Layer::new(Source::Partials(&[1.0]), seconds, pitch)
}

/// A low tone that sinks, as of something heavy that lands.
pub(crate) const fn thud(seconds: f32, pitch: f32) -> Layer {
    tone(seconds, [pitch, 0.65 * pitch, 0.5 * pitch])
}

/// A musical note.
pub(crate) const fn chime(seconds: f32, pitch: f32) -> Layer {
    Layer::new(Source::Partials(&[1.0, 2.0, 3.0]), seconds, [pitch; 3])
}

/// A struck bar: metal if it rings for long, and wood if not.
pub(crate) const fn bar(seconds: f32, pitch: f32) -> Layer {
    Layer::new(Source::Partials(&[1.0, 1.59, 2.76]), seconds, [pitch; 3])
}

pub(crate) const fn voice(seconds: f32, pitch: [f32; 3], formants: [f32; 2], roughness: f32) -> Layer {
    Layer::new(Source::Voice { formants, roughness }, seconds, pitch).held(0.1 * seconds, 0.6 * seconds)
}

impl Layer {
    const fn new(source: Source, seconds: f32, pitch: [f32; 3]) -> Self {
        let (vibrato, repeats) = ((0.0, 0.0), (1, 0.0, 1.0));
        Self { source, pitch, start: 0.0, seconds, attack: 0.004, release: None, gain: 1.0, vibrato, repeats }
    }

    pub(crate) const fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub(crate) const fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    pub(crate) const fn rising(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Steady between a fade in and a fade out. One that fades in as another fades out keeps their sum as loud.
    pub(crate) const fn held(self, attack: f32, release: f32) -> Self {
        Self { attack, release: Some(release), ..self }
    }

    pub(crate) const fn wavering(self, per_second: f32, depth: f32) -> Self {
        Self { vibrato: (per_second, depth), ..self }
    }

    pub(crate) const fn times(self, count: u32, apart: f32, pitch_factor: f32) -> Self {
        Self { repeats: (count, apart, pitch_factor), ..self }
    }

    /// About the highest frequency that matters in it.
    pub(super) fn brightness(&self) -> f32 {
        let (count, _, factor) = self.repeats;
        let pitch = self.pitch.into_iter().fold(0.0, f32::max) * factor.max(1.0).powi(count as i32 - 1);
        match self.source {
            Source::Noise { .. } | Source::Grains { .. } => 1.5 * pitch,
            Source::Partials(multiples) => pitch * multiples[multiples.len() - 1],
            Source::Voice { formants, .. } => 1.3 * formants[1],
        }
    }

    /// Adds it to a mix, which grows as needed. `tuning` is a factor on all its frequencies.
    pub(super) fn add_to(&self, mix: &mut Vec<f32>, sample_rate: f32, tuning: f32, seed: u32) {
        let (count, apart, factor) = self.repeats;
        for index in 0..count {
            let samples = self.render(sample_rate, tuning * factor.powi(index as i32), 16 * seed + index);
            let gain = self.gain / peak(&samples);
            let start = ((self.start + apart * index as f32) * sample_rate) as usize;
            mix.resize(mix.len().max(start + samples.len()), 0.0);
            for (sum, sample) in mix[start..].iter_mut().zip(samples) {
                *sum += gain * sample;
            }
        }
    }

    fn render(&self, sample_rate: f32, tuning: f32, seed: u32) -> Vec<f32> {
        let mut samples = vec![0.0; (self.seconds * sample_rate) as usize];
        let mut filters = [BandPass::default(); 2];
        // The step is in turns a sample. The level is a grain's loudness, or how far a voice is off its pitch.
        let (mut phase, mut step, mut level) = (0.0, 0.0, 0.0_f32);
        let grain_decay = 1.0 - 400.0 / sample_rate;
        for (index, sample) in samples.iter_mut().enumerate() {
            let time = index as f32 / sample_rate;
            let random = |stream| hash_noise(index as i32, stream, seed);
            if index % RETUNE_SAMPLES == 0 {
                step = tuning * self.pitch_at(time) / sample_rate;
                match self.source {
                    Source::Noise { sharpness } => filters = filters.map(|it| it.tuned(step, sharpness)),
                    Source::Grains { .. } => filters = filters.map(|it| it.tuned(step, 0.7)),
                    Source::Voice { formants, .. } => {
                        filters = [0, 1].map(|n| filters[n].tuned(tuning * formants[n] / sample_rate, 4.0));
                    }
                    Source::Partials(_) => {}
                }
            }
            let [first, second] = &mut filters;
            let value = match self.source {
                Source::Noise { .. } => second.pass(first.pass(random(0) - 0.5)),
                Source::Grains { per_second } => {
                    let is_new = random(1) < per_second / sample_rate;
                    level = if is_new { level.max(0.3 + random(2)) } else { level * grain_decay };
                    second.pass(first.pass((level + 0.05) * (random(0) - 0.5)))
                }
                Source::Partials(multiples) => {
                    phase += step;
                    let (mut sum, mut weight) = (0.0, 1.0);
                    for multiple in multiples {
                        sum += weight * (TAU * (phase * multiple).fract()).sin();
                        weight *= 0.5 * (1.0 - time / self.seconds);
                    }
                    sum
                }
                Source::Voice { roughness, .. } => {
                    phase += step * (1.0 + roughness * level);
                    if phase >= 1.0 {
                        phase -= 1.0;
                        level = random(1) - 0.5;
                    }
                    let buzz = sawtooth(phase, step) + roughness * (random(0) - 0.5);
                    first.pass(buzz) + 0.6 * second.pass(buzz)
                }
            };
            *sample = value * self.envelope(time);
        }
        samples
    }

    fn pitch_at(&self, time: f32) -> f32 {
        let [start, middle, end] = self.pitch;
        // The parabola through the three, from -1 to 1.
        let x = 2.0 * time / self.seconds - 1.0;
        let glide = middle + x * (end - start) / 2.0 + x * x * ((start + end) / 2.0 - middle);
        glide * (1.0 + self.vibrato.1 * (TAU * self.vibrato.0 * time).sin())
    }

    /// It is 0 at both ends, so that no layer clicks.
    fn envelope(&self, time: f32) -> f32 {
        // Nearly a quarter of a sine.
        let fade = |part: f32| if part < 1.0 { part * (3.0 - part * part) / 2.0 } else { 1.0 };
        let left = self.seconds - time;
        let tail = match self.release {
            Some(release) => fade(left / release),
            None => {
                let part = (left / (self.seconds - self.attack)).min(1.0);
                part * part * part
            }
        };
        fade(time / self.attack) * tail
    }
}

pub(super) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// From -1 to 1 over one turn. Its edge is rounded off, which keeps it from aliasing.
fn sawtooth(phase: f32, step: f32) -> f32 {
    let after = (1.0 - phase / step).max(0.0);
    let before = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

/// A state-variable filter, which stays stable while its pitch moves.
#[derive(Clone, Copy, Default)]
struct BandPass {
    tangent: f32,
    feedback: f32,
    band: f32,
    low: f32,
}

impl BandPass {
    /// The same filter, centred on so many turns a sample.
    fn tuned(self, step: f32, sharpness: f32) -> Self {
        let tangent = (PI * step).tan();
        Self { tangent, feedback: 1.0 / (1.0 + tangent * (tangent + 1.0 / sharpness)), ..self }
    }

    fn pass(&mut self, input: f32) -> f32 {
        let output = self.feedback * (self.band + self.tangent * (input - self.low));
        self.band = 2.0 * output - self.band;
        self.low += 2.0 * self.tangent * output;
        output
    }
}
