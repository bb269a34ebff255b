//! A world of pure tones, and ways to measure what is heard in it.

use arwic_audio::{Listener, Output, Soundscape};
use arwic_dat::{Archive, ArchiveWriter, Dats, IdMap, Role, SoundEntry, SoundTable, Wave};
use arwic_motion::{Cue, CueKind};
use arwic_protocol::Sound;
use arwic_wire::{DataId, LandblockId, ObjectId, Position};
use arwic_world::Place;
use glam::{DVec3, Quat, Vec3};
use std::f32::consts::TAU;

pub(crate) const SAMPLE_RATE: u32 = 44_100;
pub(crate) const LANDBLOCK: LandblockId = LandblockId(0x1010);
/// Half a second of 441 Hz, and of 882 Hz.
pub(crate) const LOW: DataId = DataId(0x0A00_0001);
pub(crate) const HIGH: DataId = DataId(0x0A00_0002);
/// The largest sample of each.
pub(crate) const AMPLITUDE: f32 = 0.25;
/// Its footstep, bell and first ambient sound are [`LOW`], and its second is [`HIGH`]. It is the interface's table too.
pub(crate) const TABLE: DataId = DataId(0x2000_0001);

pub(crate) fn portal_file() -> ArchiveWriter {
    let tone = |hertz: f32| {
        let sample =
            move |index| (AMPLITUDE * 32768.0 * (TAU * hertz * index as f32 / 11_025.0).sin()) as i16;
        Wave::pcm16(1, 11_025, (0..5_500).map(sample))
    };
    let map_of = |key, id| {
        let mut map = IdMap::default();
        map.ids = vec![(key, id)].into();
        map
    };
    let sounds =
        [(Sound::FOOTSTEP1, LOW), (Sound::UI_BELL, LOW), (Sound::AMBIENT1, LOW), (Sound::AMBIENT2, HIGH)];
    let mut portal = ArchiveWriter::new(Role::Portal);
    portal.insert(LOW, &tone(441.0));
    portal.insert(HIGH, &tone(882.0));
    portal.insert(
        TABLE,
        &SoundTable::from_iter(sounds.map(|(sound, wave)| (sound.0, vec![SoundEntry::new(wave)]))),
    );
    portal.insert(IdMap::MASTER, &map_of(IdMap::INTERFACE_ASSETS, DataId(0x2500_0001)));
    portal.insert(DataId(0x2500_0001), &map_of(IdMap::INTERFACE_SOUND_TABLE, TABLE));
    portal
}

pub(crate) fn place_of(files: impl IntoIterator<Item = ArchiveWriter>) -> Place {
    let archives = files.into_iter().map(|file| Archive::from_bytes("test", file.finish()).unwrap());
    Place::from_dats(Dats::from_archives(archives).into())
}

/// So many metres east and north of the middle of [`LANDBLOCK`].
pub(crate) fn at(east: f64, north: f64) -> Position {
    Position::outdoors(LANDBLOCK.origin() + DVec3::new(96.0 + east, 96.0 + north, 0.0), Quat::IDENTITY)
}

pub(crate) struct Ears {
    pub(crate) soundscape: Soundscape,
    pub(crate) output: Output,
}

impl Ears {
    /// Facing north.
    pub(crate) fn new(place: &Place, position: Position) -> Self {
        let (mut soundscape, output) = Soundscape::new(SAMPLE_RATE);
        soundscape.set_place(Some(place));
        soundscape.set_listener(Some(Listener::new(position.global(), Vec3::Y)));
        Self { soundscape, output }
    }

    /// In the middle of the world of tones.
    pub(crate) fn among_tones() -> Self {
        Self::new(&place_of([portal_file()]), at(0.0, 0.0))
    }

    pub(crate) fn cue(&mut self, position: Position, kind: CueKind) {
        self.soundscape.play_cue(&Cue::new(ObjectId(1), position, kind));
    }

    pub(crate) fn play(&mut self, wave: DataId, position: Position, volume: f32) {
        self.cue(position, CueKind::Wave { wave, probability: 1.0, volume });
    }

    pub(crate) fn listen(&mut self, seconds: f64) -> Heard {
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(SAMPLE_RATE)).round() as usize];
        self.output.fill(frames.as_flattened_mut(), 2);
        Heard(frames)
    }
}

/// Left and right.
#[derive(Default)]
pub(crate) struct Heard(pub(crate) Vec<[f32; 2]>);

impl Heard {
    pub(crate) fn peaks(&self) -> [f32; 2] {
        [0, 1].map(|ear| self.0.iter().fold(0.0, |peak, frame| frame[ear].abs().max(peak)))
    }

    /// The peak of each ear, in whole decibels against a tone at full volume. `None` is silence.
    #[track_caller]
    pub(crate) fn decibels(&self) -> Option<[i32; 2]> {
        let peaks = Some(self.peaks()).filter(|peaks| *peaks != [0.0; 2])?;
        Some(peaks.map(|peak| {
            let decibels = 20.0 * (peak / AMPLITUDE).log10();
            assert!((decibels - decibels.round()).abs() < 0.15, "{decibels} dB is no whole number");
            decibels.round() as i32
        }))
    }

    /// The seconds at which a sound starts, after at least 20 ms of silence.
    pub(crate) fn onsets(&self) -> Vec<f32> {
        let (mut onsets, mut quiet) = (Vec::new(), u32::MAX / 2);
        for (index, frame) in self.0.iter().enumerate() {
            let is_loud = frame[0].abs().max(frame[1].abs()) > 1e-4;
            if is_loud && quiet > SAMPLE_RATE / 50 {
                onsets.push(index as f32 / SAMPLE_RATE as f32);
            }
            quiet = if is_loud { 0 } else { quiet + 1 };
        }
        onsets
    }

    /// The frequency at the middle of the left ear's power, near enough. It comes from how steep the samples are.
    pub(crate) fn hertz(&self) -> f32 {
        let power: f32 = self.0.iter().map(|frame| frame[0].powi(2)).sum();
        let steepness: f32 = self.0.windows(2).map(|pair| (pair[1][0] - pair[0][0]).powi(2)).sum();
        (steepness / power).sqrt() * SAMPLE_RATE as f32 / TAU
    }

    /// The largest step from one sample to the next. A click is a large one.
    pub(crate) fn largest_step(&self) -> f32 {
        self.0.windows(2).fold(0.0, |most, pair| (pair[1][0] - pair[0][0]).abs().max(most))
    }
}
