//! The sounds and effects that animations ask for, through a scene and without one.

use crate::pictures::scene;
use crate::sessions::{create, movement, object, replay_session, send};
use crate::worlds::{CUBES, dats, landblock, portal, setup};
use arwic_client::Session;
use arwic_dat::{Animation, ArchiveWriter, Clip, Hook, MotionData, MotionTable, Pose, Role, Setup};
use arwic_motion::Animator;
use arwic_protocol::Sound;
use arwic_scene::{Camera, Cue, CueKind, Scene, Shot, Subject};
use arwic_wire::{DataId, Frame, LandblockId, Motion, ObjectId, Position};
use glam::{Quat, UVec2, dvec3};
use std::sync::Arc;

const BLOCK: LandblockId = LandblockId(0xC0D0);
/// Its motion table's only cycle lasts a second, with a footstep at 0.2 s and a wave at 0.7 s.
const WALKER: DataId = DataId(0x0200_0100);
/// It has the same animation as its default one, which plays three times as fast.
const WINDMILL: DataId = DataId(0x0200_0101);
const SOUND_TABLE: DataId = DataId(0x2000_0001);
const WAVE: DataId = DataId(0x0A00_0001);

const FOOTSTEP_CUE: CueKind = CueKind::SoundTable { table: SOUND_TABLE, sound: Sound::FOOTSTEP1 };
const WAVE_CUE: CueKind = CueKind::Wave { wave: WAVE, probability: 1.0, volume: 1.0 };

fn position() -> Position {
    Position::outdoors(BLOCK.origin() + dvec3(96.0, 96.0, 20.0), Quat::IDENTITY)
}

/// A session with so many objects of one model, all in the same place.
fn session_with(model: DataId, count: u32) -> Session {
    let animation = DataId(0x0300_0100);
    let mut frames = vec![Pose { parts: vec![Frame::default()], hooks: Vec::new() }; 10];
    frames[1].hooks.push(Hook::SoundTable { direction: 0, sound: Sound::FOOTSTEP1.0 });
    frames[6].hooks.push(Hook::Sound { direction: 0, wave: WAVE });
    let mut portal = portal();
    portal.insert(animation, &Animation { part_count: 1, frames, ..Animation::default() });

    let motion_table = DataId(0x0900_0100);
    let clips = vec![Clip { animation, low_frame: 0, high_frame: -1, frame_rate: 10.0 }];
    let key = MotionTable::key(Motion::NON_COMBAT, Motion::READY);
    let cycles = vec![(key, MotionData { clips, ..MotionData::default() })].into();
    portal.insert(
        motion_table,
        &MotionTable { default_stance: Motion::NON_COMBAT, cycles, ..MotionTable::default() },
    );
    let cube = Setup { sound_table: SOUND_TABLE, ..setup(&[(CUBES[0], Frame::default())]) };
    portal.insert(WALKER, &Setup { motion_table, ..cube.clone() });
    portal.insert(WINDMILL, &Setup { default_animation: animation, ..cube });

    let mut cells = ArchiveWriter::new(Role::Cell);
    landblock(&mut cells, BLOCK, 10, Vec::new(), 0);
    let mut session = replay_session(Some(dats([portal, cells])));
    for id in 1..=count {
        create(&mut session, object(id, model, position()));
    }
    session
}

/// Draws a picture that looks away from the objects.
fn draw(scene: &mut Scene, session: &Session, seconds: f64) {
    let camera = Camera::looking(position().global() + dvec3(0.0, 10.0, 2.0), 0.0, 0.0);
    scene.draw(Subject::Session(session), &Shot { seconds, ..Shot::new(camera, UVec2::splat(16)) });
    assert!(scene.labels().is_empty());
}

fn kinds_at(scene: &mut Scene, session: &Session, seconds: f64) -> Vec<CueKind> {
    draw(scene, session, seconds);
    scene.take_cues().iter().map(|cue| cue.kind).collect()
}

#[test]
fn an_object_out_of_view_gives_each_cue_once_as_its_frame_goes_by() {
    let session = session_with(WALKER, 1);
    let mut scene = scene();
    assert_eq!(kinds_at(&mut scene, &session, 0.0), []);
    assert_eq!(kinds_at(&mut scene, &session, 0.15), []);
    draw(&mut scene, &session, 0.25);
    assert_eq!(scene.take_cues(), [Cue::new(ObjectId(1), position(), FOOTSTEP_CUE)]);
    assert_eq!(kinds_at(&mut scene, &session, 0.25), []);
    assert_eq!(kinds_at(&mut scene, &session, 1.24), [WAVE_CUE, FOOTSTEP_CUE]);
    assert_eq!(
        kinds_at(&mut scene, &session, 600.5),
        [WAVE_CUE, FOOTSTEP_CUE],
        "only the last second of a stall"
    );
}

#[test]
fn a_default_animation_gives_cues_too() {
    let session = session_with(WINDMILL, 1);
    let mut scene = scene();
    assert_eq!(kinds_at(&mut scene, &session, 50.01), []);
    assert_eq!(kinds_at(&mut scene, &session, 50.45), [FOOTSTEP_CUE, WAVE_CUE, FOOTSTEP_CUE]);
    assert_eq!(kinds_at(&mut scene, &session, 600.01).len(), 6, "only the last second of a stall");
}

#[test]
fn only_the_newest_cues_wait_when_nobody_takes_them() {
    let session = session_with(WALKER, 600);
    let mut scene = scene();
    for seconds in [0.0, 0.5, 0.9] {
        draw(&mut scene, &session, seconds);
    }
    let cues = scene.take_cues();
    assert_eq!(cues.len(), 1024);
    assert!(cues[..424].iter().all(|cue| cue.kind == FOOTSTEP_CUE));
    assert!(cues[424..].iter().all(|cue| cue.kind == WAVE_CUE));
}

#[test]
fn a_sessions_walking_object_gives_its_footstep_with_no_scene_and_no_gpu() {
    let mut frames = vec![Pose { parts: Vec::new(), hooks: Vec::new() }; 10];
    frames[1].hooks.push(Hook::SoundTable { direction: 0, sound: Sound::FOOTSTEP1.0 });
    let walk = Arc::new(Animation { frames, ..Animation::default() });
    let clips = vec![Clip { animation: DataId(0x0300_0100), low_frame: 0, high_frame: -1, frame_rate: 10.0 }];
    let key = MotionTable::key(Motion::NON_COMBAT, Motion::WALK_FORWARD);
    let cycles = vec![(key, MotionData { clips, ..MotionData::default() })].into();
    let table = MotionTable { default_stance: Motion::NON_COMBAT, cycles, ..MotionTable::default() };
    let setup = Setup { sound_table: SOUND_TABLE, ..Setup::default() };

    let id = ObjectId(1);
    let mut animator = Animator::new(table.into());
    let mut play_half_a_second = |session: &Session| {
        let object = session.objects().get(id).unwrap();
        let pose = session.pose(id).unwrap();
        animator.set_input(pose.motion_input(object), &[], |_| Some(walk.clone()));
        let mut cues = Vec::new();
        animator.advance_in_place(0.5, &[], |hook| {
            let kind = CueKind::from_hook(hook, &object.physics, &setup);
            cues.extend(kind.map(|kind| Cue::new(id, pose.position, kind)));
        });
        cues
    };

    let mut session = replay_session(None);
    create(&mut session, object(id.0, WALKER, position()));
    assert_eq!(play_half_a_second(&session), []);
    send(&mut session, id.0, 1, movement(Motion::WALK_FORWARD));
    assert_eq!(play_half_a_second(&session), [Cue::new(id, position(), FOOTSTEP_CUE)]);
}
