//! Where a sound seems to be. The figures are the retail client's, from Dereth's account of it.

use crate::support::*;
use arwic_audio::Listener;
use glam::Vec3;

fn decibels(ears: &mut Ears, east: f64, north: f64, volume: f32) -> Option<[i32; 2]> {
    ears.play(LOW, at(east, north), volume);
    ears.listen(0.6).decibels()
}

#[test]
fn a_sound_on_the_left_is_louder_on_the_left() {
    let mut ears = Ears::among_tones();
    assert_eq!(decibels(&mut ears, -10.0, 0.0, 1.0), Some([-12, -26]));
    assert_eq!(decibels(&mut ears, 10.0, 0.0, 1.0), Some([-26, -12]));
    // The sine of this bearing is 0.8, and behind sounds the same as ahead.
    assert_eq!(decibels(&mut ears, -8.1, 6.0, 1.0), Some([-12, -24]));
    assert_eq!(decibels(&mut ears, -8.1, -6.0, 1.0), Some([-12, -24]));
    assert_eq!(decibels(&mut ears, -4.9, 0.0, 1.0), Some([0, 0]));
}

#[test]
fn the_sides_turn_with_the_listener() {
    let mut ears = Ears::among_tones();
    ears.soundscape.set_listener(Some(Listener::new(at(0.0, 0.0).global(), Vec3::new(0.6, 0.0, -0.8))));
    assert_eq!(decibels(&mut ears, 0.0, 10.0, 1.0), Some([-12, -26]));
    assert_eq!(decibels(&mut ears, 10.0, 0.0, 1.0), Some([-12, -12]));
}

#[test]
fn a_sound_falls_with_distance_as_retails_does() {
    let mut ears = Ears::among_tones();
    let table = [
        (1.0, 0),
        (5.0, 0),
        (6.0, -3),
        (7.0, -5),
        (10.0, -12),
        (20.0, -24),
        (40.0, -36),
        (80.0, -48),
        (94.1, -50),
    ];
    for (metres, expected) in table {
        assert_eq!(decibels(&mut ears, 0.0, metres, 1.0), Some([expected; 2]), "at {metres} m");
    }
    assert_eq!(decibels(&mut ears, 0.0, 94.3, 1.0), None);
}

#[test]
fn a_volume_above_one_carries_farther_and_is_no_louder() {
    let mut ears = Ears::among_tones();
    assert_eq!(decibels(&mut ears, 0.0, 1.0, 0.5), Some([-6; 2]));
    assert_eq!(decibels(&mut ears, 0.0, 1.0, 10.0), Some([0; 2]));
    assert_eq!(decibels(&mut ears, 0.0, 20.0, 10.0), Some([-4; 2]));
    assert_eq!(decibels(&mut ears, 0.0, 20.0, f32::INFINITY), Some([0; 2]));
    for volume in [0.0, -1.0, f32::NAN] {
        assert_eq!(decibels(&mut ears, 0.0, 1.0, volume), None);
    }
}
