//! What animations and the server ask for, and which wave that plays.

use crate::support::*;
use arwic_client::{Event, Options, Session};
use arwic_dat::{Animation, Clip, Hook, MotionData, MotionTable, Pose, Setup, SoundEntry, SoundTable};
use arwic_motion::{Animator, CueKind, MotionInput};
use arwic_protocol::{CreateObject, PhysicsDesc, ServerMessage, Sound};
use arwic_wire::{DataId, Motion, ObjectId};
use std::sync::Arc;
use std::time::Duration;

const OTHER_TABLE: DataId = DataId(0x2000_0002);

#[test]
fn a_footstep_comes_on_its_frame() {
    // A walk of 30 frames in a second, with the step in the tenth.
    let mut frames = vec![Pose::default(); 30];
    frames[9].hooks.push(Hook::SoundTable { direction: 0, sound: Sound::FOOTSTEP1.0 });
    let walk = Arc::new(Animation { frames, ..Animation::default() });
    let clips = vec![Clip { animation: DataId(0x0300_0001), low_frame: 0, high_frame: -1, frame_rate: 30.0 }];
    let key = MotionTable::key(Motion::NON_COMBAT, Motion::WALK_FORWARD);
    let cycles = vec![(key, MotionData { clips, ..MotionData::default() })].into();
    let table = MotionTable { default_stance: Motion::NON_COMBAT, cycles, ..MotionTable::default() };
    let setup = Setup { sound_table: TABLE, ..Setup::default() };
    let mut animator = Animator::new(table.into());
    let mut input = MotionInput::new(Motion::NON_COMBAT);
    input.forward = (Motion::WALK_FORWARD, 1.0);
    animator.set_input(input, &[], |_| Some(walk.clone()));

    let (mut ears, mut heard) = (Ears::among_tones(), Heard::default());
    for _ in 0..300 {
        heard.0.extend(ears.listen(0.01).0);
        animator.advance_in_place(0.01, &[], |hook| {
            ears.cue(at(0.0, 0.0), CueKind::from_hook(hook, &PhysicsDesc::default(), &setup).unwrap());
        });
    }
    let frames = Vec::from_iter(heard.onsets().into_iter().map(|seconds| (30.0 * seconds).round()));
    assert_eq!(frames, [10.0, 40.0, 70.0]);
}

#[test]
fn a_table_picks_any_entry_but_the_last_and_then_rolls_its_chance() {
    let entry = |volume, probability| {
        let mut entry = SoundEntry::new(LOW);
        entry.volume = volume;
        entry.probability = probability;
        entry
    };
    let mut portal = portal_file();
    let entries = vec![entry(1.0, 1.0), entry(0.5, 0.5), entry(0.25, 1.0)];
    portal.insert(OTHER_TABLE, &SoundTable::from_iter([(Sound::ATTACK1.0, entries)]));
    let mut ears = Ears::new(&place_of([portal]), at(0.0, 0.0));
    let levels = Vec::from_iter((0..80).map(|_| {
        ears.cue(at(0.0, 0.0), CueKind::SoundTable { table: OTHER_TABLE, sound: Sound::ATTACK1 });
        ears.listen(0.52).decibels().map(|[left, _]| left)
    }));
    let counts =
        [Some(0), Some(-6), None].map(|level| levels.iter().filter(|&&found| found == level).count());
    assert_eq!(counts.iter().sum::<usize>(), 80);
    assert!(
        counts.iter().zip([40, 20, 20]).all(|(count, expected)| count.abs_diff(expected) <= 10),
        "{counts:?}"
    );
}

#[test]
fn the_servers_sound_is_from_the_objects_table_or_else_its_models_and_at_its_place() {
    let model = DataId(0x0200_0001);
    let mut portal = portal_file();
    portal.insert(model, &Setup { sound_table: TABLE, ..Setup::default() });
    portal.insert(OTHER_TABLE, &SoundTable::from_iter([(Sound::FOOTSTEP1.0, vec![SoundEntry::new(HIGH)])]));
    let mut ears = Ears::new(&place_of([portal]), at(0.0, 0.0));

    let mut session = Session::new(Options { replay: true, ..Options::default() });
    let mut objects = [1, 2, 3].map(|id| CreateObject { id: ObjectId(id), ..CreateObject::default() });
    objects[0].physics.position = Some(at(-10.0, 0.0));
    objects[1].physics.position = Some(at(10.0, 0.0));
    objects[1].physics.sound_table = Some(OTHER_TABLE);
    objects[2].weenie.container = Some(ObjectId(1));
    for mut object in objects {
        object.physics.setup = Some(model);
        session.receive_message(Duration::ZERO, &ServerMessage::CreateObject(Box::new(object)));
    }
    let mut hear = |message| {
        session.receive_message(Duration::ZERO, &message);
        while let Some(event) = session.poll_event() {
            if let Event::Sound(heard) = event {
                ears.soundscape.play_heard(&heard);
            }
        }
        let heard = ears.listen(0.6);
        heard.decibels().map(|decibels| (decibels, (heard.hertz() / 441.0).round()))
    };
    let step = |id, volume| ServerMessage::Sound { id: ObjectId(id), sound: Sound::FOOTSTEP1, volume };
    assert_eq!(hear(step(1, 1.0)), Some(([-12, -26], 1.0)));
    assert_eq!(hear(step(2, 0.5)), Some(([-32, -18], 2.0)));
    assert_eq!(hear(step(3, 1.0)), Some(([-12, -26], 1.0)), "what is carried sounds from its holder");
    assert_eq!(hear(step(4, 1.0)), None);
    assert_eq!(hear(ServerMessage::AdminEnvirons { change: 102 }), Some(([0, 0], 1.0)));
    assert_eq!(hear(ServerMessage::AdminEnvirons { change: 115 }), None);
}
