//! Recorded sounds, and the tables that give an object its own.

use arwic_wire::{Count, DataId, Reader, Result, Wire, Writer};
use serde::Serialize;

use super::surface::length;
use crate::table::{Packable, Table};

/// The bytes of a [`WaveFormat`].
const FORMAT_SIZE: usize = 16;

/// One sound (ids 0x0A): the two chunks of a WAV file, without the file around them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wave {
    pub format: WaveFormat,
    /// The rest of the WAVEFORMATEX: a 16-bit length, and that many bytes for the codec.
    pub extension: Vec<u8>,
    #[serde(rename = "data_length", serialize_with = "length")]
    pub data: Vec<u8>,
}

/// The fields that every WAVEFORMATEX starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct WaveFormat {
    /// [`Self::PCM`] or [`Self::MP3`].
    pub codec: u16,
    pub channels: u16,
    pub sample_rate: u32,
    pub bytes_per_second: u32,
    pub block_align: u16,
    /// 0 for MP3.
    pub bits_per_sample: u16,
}

impl WaveFormat {
    /// Samples are unsigned if they have 8 bits, and signed if they have 16.
    pub const PCM: u16 = 1;
    pub const MP3: u16 = 0x55;
}

impl Wave {
    /// A wave of 16-bit samples, in which the channels take turns.
    pub fn pcm16(channels: u16, sample_rate: u32, samples: impl IntoIterator<Item = i16>) -> Self {
        Self::pcm(channels, sample_rate, 2, samples.into_iter().flat_map(i16::to_le_bytes).collect())
    }

    /// A wave of 8-bit samples, in which 128 is silence.
    pub fn pcm8(channels: u16, sample_rate: u32, samples: Vec<u8>) -> Self {
        Self::pcm(channels, sample_rate, 1, samples)
    }

    fn pcm(channels: u16, sample_rate: u32, sample_size: u16, data: Vec<u8>) -> Self {
        let block_align = channels.saturating_mul(sample_size);
        let format = WaveFormat {
            codec: WaveFormat::PCM,
            channels,
            sample_rate,
            bytes_per_second: sample_rate.saturating_mul(block_align.into()),
            block_align,
            bits_per_sample: 8 * sample_size,
        };
        Self { format, extension: vec![0; 2], data }
    }

    /// A WAV file with the same format and the same data.
    pub fn to_wav(&self) -> Vec<u8> {
        let mut format = self.format.to_bytes();
        if self.format.codec != WaveFormat::PCM {
            format.extend(&self.extension);
        }
        riff_chunk(
            b"RIFF",
            &[&b"WAVE"[..], &riff_chunk(b"fmt ", &format), &riff_chunk(b"data", &self.data)].concat(),
        )
    }
}

/// A name, a length and the bytes, padded to an even size.
fn riff_chunk(name: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    let padding = &[0][..bytes.len() % 2];
    [name, &u32::from_len(bytes.len()).to_le_bytes(), bytes, padding].concat()
}

impl Wire for Wave {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let start = reader.position();
        let (header_size, data_size): (u32, u32) = reader.read()?;
        let Some(extension_size) = header_size.to_len().checked_sub(FORMAT_SIZE) else {
            return Err(reader.unknown(start, "size of a wave's header", header_size.into()));
        };
        Ok(Self {
            format: reader.read()?,
            extension: reader.take(extension_size)?.to_vec(),
            data: reader.take(data_size.to_len())?.to_vec(),
        })
    }

    fn write(&self, writer: &mut Writer) {
        writer.write(&[FORMAT_SIZE + self.extension.len(), self.data.len()].map(u32::from_len));
        writer.write(&self.format);
        writer.bytes(&self.extension);
        writer.bytes(&self.data);
    }
}

/// The waves for each thing that an object does, such as its footstep or its death (ids 0x20).
///
/// It is stored as a tree, of which the game reads only the root's children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct SoundTable {
    pub root_key: u32,
    /// One entry with no wave, which is never played.
    #[wire(len = u32)]
    pub root_entries: Vec<SoundEntry>,
    /// By the number that hooks and the server's Sound message give.
    #[wire(with = Packable)]
    pub sounds: Table<u32, SoundChoices>,
}

impl FromIterator<(u32, Vec<SoundEntry>)> for SoundTable {
    fn from_iter<I: IntoIterator<Item = (u32, Vec<SoundEntry>)>>(sounds: I) -> Self {
        let sounds = sounds.into_iter().map(|(key, entries)| (key, SoundChoices { entries, children: 0 }));
        Self {
            root_key: 0,
            root_entries: vec![SoundEntry::new(DataId(0))],
            sounds: Table::from_iter(sounds).without_buckets(),
        }
    }
}

/// The waves of which one is played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct SoundChoices {
    #[wire(len = u32)]
    pub entries: Vec<SoundEntry>,
    /// 0, since no table nests deeper.
    pub children: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct SoundEntry {
    pub wave: DataId,
    /// The game does not use it.
    pub priority: f32,
    /// The chance that it plays once it is chosen, from 0 to 1.
    pub probability: f32,
    /// 1 is full volume.
    pub volume: f32,
}

impl SoundEntry {
    /// An entry that always plays, at full volume.
    pub const fn new(wave: DataId) -> Self {
        Self { wave, priority: 0.0, probability: 1.0, volume: 1.0 }
    }
}
