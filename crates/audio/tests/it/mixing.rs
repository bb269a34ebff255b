//! Formats, volumes, crowds of sounds and bad records.

use crate::support::*;
use arwic_audio::Bus;
use arwic_dat::{Wave, WaveFormat};
use arwic_motion::CueKind;
use arwic_protocol::Sound;
use arwic_wire::DataId;

const OTHER: DataId = DataId(0x0A00_0100);

fn listen_to(wave: &Wave) -> Heard {
    let mut portal = portal_file();
    portal.insert(OTHER, wave);
    let mut ears = Ears::new(&place_of([portal]), at(0.0, 0.0));
    ears.play(OTHER, at(0.0, 0.0), 1.0);
    ears.listen(1.0)
}

#[test]
fn a_wave_keeps_its_pitch_its_level_and_its_sides_in_every_format() {
    let tone = |rate: u32| {
        (0..rate / 2)
            .map(move |index| AMPLITUDE * (std::f32::consts::TAU * 440.0 * index as f32 / rate as f32).sin())
    };
    // The same tone, from sox and encoded by LAME.
    let mut mp3 = Wave::pcm8(1, 22_050, include_bytes!("../fixtures/440-hertz.mp3").to_vec());
    mp3.format.codec = WaveFormat::MP3;
    for (wave, right) in [
        (Wave::pcm8(1, 8_000, tone(8_000).map(|sample| (128.5 + 128.0 * sample) as u8).collect()), 1.0),
        (Wave::pcm16(1, 11_127, tone(11_127).map(|sample| (32768.0 * sample) as i16)), 1.0),
        (Wave::pcm16(2, 44_100, tone(44_100).flat_map(|sample| [(32768.0 * sample) as i16, 0])), 0.0),
        (mp3, 1.0),
    ] {
        let heard = listen_to(&wave);
        let peaks = heard.peaks().map(|peak| peak / AMPLITUDE);
        assert!((heard.hertz() - 440.0).abs() < 10.0, "{:?}: {} Hz", wave.format, heard.hertz());
        assert!(
            (peaks[0] - 1.0).abs() < 0.1 && (peaks[1] - right).abs() < 0.1,
            "{:?}: {peaks:?}",
            wave.format
        );
    }
}

#[test]
fn a_record_that_is_missing_empty_or_damaged_is_silent_and_the_rest_still_play() {
    let mut portal = portal_file();
    portal.insert_bytes(OTHER, vec![0xFF; 40]);
    portal.insert(DataId(OTHER.0 + 1), &Wave::pcm16(1, 11_025, []));
    portal.insert_bytes(DataId(TABLE.0 + 1), vec![0xFF; 40]);
    let mut ears = Ears::new(&place_of([portal]), at(0.0, 0.0));
    // These are more than are remembered.
    for offset in 1..1500 {
        ears.play(DataId(OTHER.0 + offset - 1), at(0.0, 0.0), 1.0);
        ears.cue(
            at(0.0, 0.0),
            CueKind::SoundTable { table: DataId(TABLE.0 + offset), sound: Sound::FOOTSTEP1 },
        );
    }
    assert_eq!(ears.listen(0.1).decibels(), None);
    ears.play(LOW, at(0.0, 0.0), 1.0);
    assert_eq!(ears.listen(0.6).decibels(), Some([0, 0]));
}

#[test]
fn each_bus_has_its_own_volume_which_changes_without_a_click() {
    let mut ears = Ears::among_tones();
    ears.soundscape.set_volume(Bus::Interface, 0.5);
    ears.listen(0.1);
    ears.soundscape.play_interface(Sound::UI_BELL);
    assert_eq!(ears.listen(0.6).decibels(), Some([-6, -6]));

    ears.play(LOW, at(0.0, 0.0), 1.0);
    // This ends at the top of a swing.
    let mut heard = ears.listen(0.1006);
    assert_eq!(heard.decibels(), Some([0, 0]));
    let smooth = heard.largest_step();
    ears.soundscape.set_volume(Bus::Effects, 0.0);
    heard.0.extend(ears.listen(0.05).0);
    assert!(heard.largest_step() < 1.5 * smooth);
    assert_eq!(ears.listen(0.1).decibels(), None);
}

#[test]
fn a_crowd_of_sounds_is_turned_down_and_not_clipped() {
    let mut ears = Ears::among_tones();
    for _ in 0..1000 {
        ears.play(LOW, at(0.0, 0.0), 1.0);
    }
    let heard = ears.listen(1.2);
    assert!((0.8..0.9).contains(&heard.peaks()[0]), "{:?}", heard.peaks());
    // Clipping would add overtones.
    assert!((heard.hertz() - 441.0).abs() < 10.0, "{} Hz", heard.hertz());
    // A sound that has ended gives up its place when the next buffer is filled.
    ears.listen(0.01);
    ears.play(LOW, at(0.0, 0.0), 1.0);
    assert_eq!(ears.listen(0.6).decibels(), Some([0, 0]));
}

#[test]
fn a_bus_plays_32_sounds_at_once() {
    let mut ears = Ears::among_tones();
    for _ in 0..100 {
        ears.play(LOW, at(0.0, 20.0), 1.0);
    }
    // One is at -24 dB, and 32 are 30 dB more.
    assert_eq!(ears.listen(0.6).decibels(), Some([6, 6]));
}

#[test]
fn leaving_the_world_fades_its_sounds_out_and_leaves_the_interface() {
    let mut ears = Ears::among_tones();
    ears.play(LOW, at(0.0, 0.0), 1.0);
    ears.listen(0.01);
    ears.soundscape.set_listener(None);
    ears.play(HIGH, at(0.0, 0.0), 1.0);
    assert!((ears.listen(0.42).hertz() - 441.0).abs() < 10.0);
    assert_eq!(ears.listen(0.05).decibels(), None);
    ears.soundscape.play_interface(Sound::UI_BELL);
    assert_eq!(ears.listen(0.6).decibels(), Some([0, 0]));
}
