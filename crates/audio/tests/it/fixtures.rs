//! Things that sound by themselves.

use crate::demo::field;
use crate::support::*;
use arwic_dat::{
    Animation, ArchiveWriter, Hook, LandBlock, LandBlockInfo, PhysicsScript, Pose, Region, Role, Setup,
    StaticObject,
};
use arwic_wire::{DataId, Position};
use arwic_world::Place;

const MODEL: DataId = DataId(0x0200_0001);
const SCRIPT: DataId = DataId(0x3300_0001);
const ANIMATION: DataId = DataId(0x0300_0001);
const SOUND: Hook = Hook::Sound { direction: 0, wave: LOW };
const AGAIN: Hook = Hook::CallScript { direction: 0, script: SCRIPT, pause: 0.0 };

/// A landblock on which the model stands 10 m west of the middle. Its animation lasts 3 s, and sounds after 1 s.
fn land(setup: Setup, steps: Vec<(f64, Hook)>) -> Place {
    let (mut portal, mut cell) = (portal_file(), ArchiveWriter::new(Role::Cell));
    let mut frames = vec![Pose::default(); 90];
    frames[29].hooks.push(SOUND);
    portal.insert(Region::ID, &Region::default());
    portal.insert(ANIMATION, &Animation { frames, ..Animation::default() });
    portal.insert(SCRIPT, &PhysicsScript { steps });
    portal.insert(MODEL, &setup);
    let objects = vec![StaticObject { model: MODEL, frame: at(-10.0, 0.0).frame }];
    cell.insert(LandBlock::id(LANDBLOCK), &LandBlock { has_info: true, ..LandBlock::default() });
    cell.insert(LandBlockInfo::id(LANDBLOCK), &LandBlockInfo { objects, ..LandBlockInfo::default() });
    place_of([portal, cell])
}

fn scripted(steps: Vec<(f64, Hook)>) -> Place {
    land(Setup { default_script: SCRIPT, ..Setup::default() }, steps)
}

/// Five seconds.
fn listen(place: &Place, position: Position) -> Heard {
    let (mut ears, mut heard) = (Ears::new(place, position), Heard::default());
    for frame in 0..250 {
        ears.soundscape.play_fixtures(f64::from(frame) / 50.0, &position);
        heard.0.extend(ears.listen(0.02).0);
    }
    heard
}

fn tenths(heard: &Heard) -> Vec<f32> {
    heard.onsets().iter().map(|seconds| (10.0 * seconds).round()).collect()
}

#[test]
fn scenery_sounds_by_its_script_or_its_animation_from_where_it_stands() {
    let place = scripted(vec![(0.2, SOUND), (2.0, AGAIN)]);
    let heard = listen(&place, at(0.0, 0.0));
    assert_eq!((tenths(&heard), heard.decibels()), (vec![2.0, 22.0, 42.0], Some([-12, -26])));
    assert_eq!(listen(&place, at(45.0, 0.0)).decibels(), None);

    let place = land(Setup { default_animation: ANIMATION, ..Setup::default() }, Vec::new());
    assert_eq!(tenths(&listen(&place, at(0.0, 0.0))), [10.0, 40.0]);
}

#[test]
fn a_script_that_calls_itself_at_once_and_twice_over_is_held_in_check() {
    let place = scripted(vec![(0.0, SOUND), (-1.0, AGAIN), (0.0, AGAIN), (f64::NAN, SOUND)]);
    assert!((0.05..0.9).contains(&listen(&place, at(0.0, 0.0)).peaks()[0]));
}

#[test]
fn the_demos_fire_crackles_without_a_break() {
    let (place, middle) = field("dirt", 16, "campfire 8 6");
    let heard = listen(&place, middle);
    assert_eq!(heard.onsets().len(), 1);
    assert!(Heard(heard.0[heard.0.len() - 10_000..].to_vec()).peaks()[0] > 0.01);
}
