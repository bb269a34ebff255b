//! Turns a Wave record into samples.

use arwic_dat::{Wave, WaveFormat};
use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use std::ops::RangeInclusive;

const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=192_000;
/// The most samples of one wave. That is 95 s of 44 kHz mono.
const MAX_SAMPLES: usize = 4 << 20;

/// Why a wave cannot be played.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("its format {0:#x} is neither PCM nor MP3")]
    Codec(u16),
    #[error("its samples have {0} bits, and not 8 or 16")]
    Bits(u16),
    #[error("it has {0} channels, and not 1 or 2")]
    Channels(u16),
    #[error("its rate of {0} samples a second is outside {SAMPLE_RATES:?}")]
    SampleRate(u32),
    #[error("its MP3 data does not decode")]
    Mp3,
    #[error("it has over {MAX_SAMPLES} samples")]
    TooLong,
}

/// Samples from -1 to 1, in which the channels take turns.
struct Pcm {
    channels: u16,
    sample_rate: u32,
    samples: Vec<f32>,
}

pub(crate) fn decode(wave: &Wave) -> Result<StaticSoundData, DecodeError> {
    let Pcm { channels, sample_rate, samples } = match wave.format.codec {
        WaveFormat::PCM => read_pcm(wave)?,
        WaveFormat::MP3 => read_mp3(&wave.data)?,
        other => return Err(DecodeError::Codec(other)),
    };
    if samples.len() > MAX_SAMPLES {
        return Err(DecodeError::TooLong);
    }
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(DecodeError::SampleRate(sample_rate));
    }
    let frames = match channels {
        1 => samples.into_iter().map(Frame::from_mono).collect(),
        2 => samples.as_chunks().0.iter().map(|&[left, right]| Frame::new(left, right)).collect(),
        other => return Err(DecodeError::Channels(other)),
    };
    Ok(StaticSoundData { sample_rate, frames, settings: StaticSoundSettings::default(), slice: None })
}

fn read_pcm(wave: &Wave) -> Result<Pcm, DecodeError> {
    let samples = match wave.format.bits_per_sample {
        8 => wave.data.iter().map(|&byte| f32::from(byte) / 128.0 - 1.0).collect(),
        16 => wave
            .data
            .as_chunks()
            .0
            .iter()
            .map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32768.0)
            .collect(),
        other => return Err(DecodeError::Bits(other)),
    };
    Ok(Pcm { channels: wave.format.channels, sample_rate: wave.format.sample_rate, samples })
}

/// Stops soon after the limit, since a little MP3 can hold a great many samples.
fn read_mp3(data: &[u8]) -> Result<Pcm, DecodeError> {
    let mut reader = nanomp3::SliceReader::<f32>::new(data);
    let mut samples = Vec::new();
    while samples.len() <= MAX_SAMPLES
        && let Some(frame) = reader.read_frame().map_err(|_| DecodeError::Mp3)?
    {
        samples.extend_from_slice(frame);
    }
    let channels = reader.channels().ok_or(DecodeError::Mp3)?.num().into();
    Ok(Pcm { channels, sample_rate: reader.sample_rate(), samples })
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_dat::{Dats, Role};

    #[test]
    fn a_wave_that_cannot_be_played_says_why() {
        let changed = |change: fn(&mut Wave)| {
            let mut wave = Wave::pcm16(1, 11_025, [0; 100]);
            change(&mut wave);
            decode(&wave).err()
        };
        assert_eq!(changed(|_| {}), None);
        assert_eq!(changed(|wave| wave.data.truncate(7)), None);
        assert_eq!(changed(|wave| wave.format.codec = 2), Some(DecodeError::Codec(2)));
        assert_eq!(changed(|wave| wave.format.codec = WaveFormat::MP3), Some(DecodeError::Mp3));
        assert_eq!(changed(|wave| wave.format.bits_per_sample = 0), Some(DecodeError::Bits(0)));
        assert_eq!(changed(|wave| wave.format.channels = 0), Some(DecodeError::Channels(0)));
        assert_eq!(changed(|wave| wave.format.sample_rate = 0), Some(DecodeError::SampleRate(0)));
        assert_eq!(
            changed(|wave| *wave = Wave::pcm8(1, 8000, vec![0; MAX_SAMPLES + 1])),
            Some(DecodeError::TooLong)
        );
    }

    mod retail {
        use super::*;

        #[test]
        #[ignore = "needs the retail DAT files in ARWIC_DATS"]
        fn every_wave_can_be_played() {
            let dats = Dats::open(std::env::var_os("ARWIC_DATS").expect("ARWIC_DATS is set")).unwrap();
            let entries = dats.archive(Role::Portal).unwrap().entries().unwrap();
            let waves = Vec::from_iter(entries.iter().map(|entry| entry.id).filter(|id| id.kind() == 0x0A));
            assert_eq!(waves.len(), 786);
            for id in waves {
                assert_eq!(decode(&dats.get(id).unwrap()).err(), None, "{id}");
            }
        }
    }
}
