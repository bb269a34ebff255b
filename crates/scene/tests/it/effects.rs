//! The server's effects, the timing of scripts, and the hooks that change what is seen.

use crate::one_model::{Fixture, MODEL, spot};
use crate::sessions::receive;
use crate::worlds::*;
use arwic_dat::{
    Animation, ArchiveWriter, Fade, Flight, Hook, ParticleEmitter, Particles, PhysicsScript,
    PhysicsScriptTable, Pose, Ramp, Setup,
};
use arwic_protocol::{Effect, PhysicsState, ServerMessage};
use arwic_scene::CueKind;
use arwic_wire::{DataId, Frame, ObjectId, PartSwap};
use glam::Vec3;
use std::time::Duration;

const ID: ObjectId = ObjectId(1);
const TABLE: DataId = DataId(0x3400_0001);
/// One red cube that stays a second where it was born.
const PUFF: DataId = DataId(0x3200_0001);
/// Such cubes without end, five a second.
const STREAM: DataId = DataId(0x3200_0002);
/// Such cubes, one to each metre that the source moves.
const TRAIL: DataId = DataId(0x3200_0003);

type Steps = Vec<(f64, Hook)>;

/// A blue cube, whose table has these scripts.
fn with_effects(effects: Vec<(Effect, Steps)>) -> Fixture {
    with_setup(effects, |_, setup| setup)
}

fn with_setup(
    effects: Vec<(Effect, Steps)>,
    change: impl FnOnce(&mut ArchiveWriter, Setup) -> Setup,
) -> Fixture {
    let mut fixture = Fixture::of(|file| {
        let stream = ParticleEmitter {
            model: CUBES[0],
            flight: Flight::Still,
            interval: 0.2,
            max_particles: 8,
            lifespan: 1.0,
            scale: Ramp { start: 1.0, end: 1.0, spread: 0.0 },
            trigger: 1,
            ..ParticleEmitter::default()
        };
        file.insert(PUFF, &ParticleEmitter { initial_particles: 1, total_particles: 1, ..stream.clone() });
        file.insert(
            TRAIL,
            &ParticleEmitter { trigger: ParticleEmitter::BY_THE_METRE, interval: 1.0, ..stream.clone() },
        );
        file.insert(STREAM, &stream);
        let mut table = PhysicsScriptTable::default();
        table.effects =
            effects.iter().map(|(effect, _)| (effect.0, vec![(1.0, script_of(*effect))])).collect();
        file.insert(TABLE, &table);
        for (effect, steps) in effects {
            file.insert(script_of(effect), &PhysicsScript { steps });
        }
        let setup = change(file, Setup { script_table: TABLE, ..setup(&[(CUBES[1], Frame::default())]) });
        file.insert(MODEL, &setup);
    });
    fixture.from(0.0, 0.0);
    fixture
}

fn script_of(effect: Effect) -> DataId {
    DataId(0x3300_0000 + effect.0)
}

/// Starts an emitter so far east of the object, and a metre up.
fn emit(emitter: DataId, east: f32, handle: u32) -> Hook {
    Hook::CreateParticle {
        direction: 0,
        particles: Particles { emitter, part: -1, offset: at(east, 0.0, 1.0), handle },
    }
}

fn fade(start: f32, end: f32, seconds: f32) -> Hook {
    Hook::Transparent { direction: 0, fade: Fade { start, end, seconds } }
}

fn play(fixture: &mut Fixture, effect: Effect) {
    receive(&mut fixture.0, &ServerMessage::PlayEffect { id: ID, effect, speed: 1.0 });
}

fn set_state(fixture: &mut Fixture, state: PhysicsState, state_sequence: u16) {
    receive(&mut fixture.0, &ServerMessage::SetState { id: ID, state, instance_sequence: 0, state_sequence });
}

/// Whether there is a particle a metre west of the object, and a metre east.
fn particles(fixture: &mut Fixture, seconds: f64) -> [bool; 2] {
    let picture = fixture.from(0.0, seconds);
    [-1.0, 1.0].map(|east| picture.shows(spot(east, 1.25), RED))
}

fn body_shows(fixture: &mut Fixture, seconds: f64) -> bool {
    fixture.from(0.0, seconds).shows(spot(0.0, 0.25), BLUE)
}

#[test]
fn hooks_fire_at_their_times_and_a_second_script_waits_for_the_first() {
    let mut fixture = with_effects(vec![
        (Effect::TEST1, vec![(0.5, emit(PUFF, -1.0, 0)), (2.0, Hook::Nothing { direction: 0 })]),
        (Effect::TEST2, vec![(0.0, emit(PUFF, 1.0, 0))]),
    ]);
    play(&mut fixture, Effect::TEST1);
    receive(&mut fixture.0, &ServerMessage::PlayScript { id: ID, script: script_of(Effect::TEST2) });
    let seen = [10.0, 10.4, 10.6, 11.9, 12.1, 13.1].map(|seconds| particles(&mut fixture, seconds));
    assert_eq!(seen, [[false; 2], [false; 2], [true, false], [false; 2], [false, true], [false; 2]]);
}

#[test]
fn an_effect_that_the_table_lacks_or_that_came_long_ago_shows_nothing() {
    let mut fixture = with_effects(vec![(Effect::TEST1, vec![(0.0, emit(PUFF, 1.0, 0))])]);
    play(&mut fixture, Effect::TEST1);
    fixture.0.tick(Duration::from_secs(3));
    play(&mut fixture, Effect::TEST2);
    receive(&mut fixture.0, &ServerMessage::PlayScript { id: ID, script: DataId(0x3300_FFFF) });
    receive(&mut fixture.0, &ServerMessage::PlayEffect { id: ID, effect: Effect::TEST1, speed: f32::NAN });
    assert_eq!(particles(&mut fixture, 3.0), [false; 2]);
}

#[test]
fn a_stopped_emitters_particles_live_on_and_a_destroyed_ones_go_at_once() {
    let start = vec![(0.0, emit(STREAM, -1.0, 1)), (0.0, emit(STREAM, 1.0, 2))];
    let end = vec![
        (0.0, Hook::StopParticle { direction: 0, handle: 1 }),
        (0.0, Hook::DestroyParticle { direction: 0, handle: 2 }),
    ];
    let mut fixture = with_effects(vec![(Effect::TEST1, start), (Effect::TEST2, end)]);
    play(&mut fixture, Effect::TEST1);
    particles(&mut fixture, 1.0);
    assert_eq!(particles(&mut fixture, 9.0), [true; 2]);
    play(&mut fixture, Effect::TEST2);
    assert_eq!(particles(&mut fixture, 9.1), [true, false]);
    assert_eq!(particles(&mut fixture, 10.2), [false; 2]);
}

#[test]
fn scripts_that_call_each_other_for_ever_hang_nothing_and_give_their_sounds() {
    let wave = DataId(0x0A00_0001);
    let call = || (0.0, Hook::CallScript { direction: 0, script: script_of(Effect::TEST1), pause: 0.0 });
    let mut fixture =
        with_effects(vec![(Effect::TEST1, vec![(0.0, Hook::Sound { direction: 0, wave }), call(), call()])]);
    play(&mut fixture, Effect::TEST1);
    assert!(body_shows(&mut fixture, 1.0));
    let cues = fixture.1.take_cues();
    assert_eq!(cues.len(), 256);
    assert_eq!(cues[0].kind, CueKind::Wave { wave, probability: 1.0, volume: 1.0 });
}

#[test]
fn each_hook_that_changes_the_looks_does_so_from_a_script_and_from_an_animation() {
    let direction = 0;
    let gone = Fade { start: 0.0, end: 1.0, seconds: 0.2 };
    // Each hook, with a point at which the picture then gains or loses a colour. The cube stands a metre east.
    let cases = [
        (fade(0.0, 1.0, 0.2), spot(1.0, 0.25), BLUE),
        (Hook::TransparentPart { direction, part: 0, fade: gone }, spot(1.0, 0.25), BLUE),
        (Hook::NoDraw { direction, hidden: true }, spot(1.0, 0.25), BLUE),
        (
            Hook::ReplaceObject { direction, swap: PartSwap { part: 0, model: CUBES[2] } },
            spot(1.0, 0.25),
            YELLOW,
        ),
        (Hook::Scale { direction, end: 2.0, seconds: 0.2 }, spot(2.0, 0.75), BLUE),
        (emit(PUFF, -1.0, 0), spot(-1.0, 1.25), RED),
    ];
    for (hook, point, colour) in cases {
        for is_animated in [false, true] {
            let mut fixture = with_setup(vec![(Effect::TEST1, vec![(0.0, hook.clone())])], |file, own| {
                let mut frames = vec![Pose { parts: vec![at(1.0, 0.0, 0.0)], hooks: Vec::new() }; 300];
                frames[40].hooks.extend(is_animated.then(|| hook.clone()));
                let default_animation = DataId(0x0300_0200);
                file.insert(default_animation, &Animation { part_count: 1, frames, ..Animation::default() });
                Setup { default_animation, ..own }
            });
            let before = fixture.from(0.0, 1.0).shows(point, colour);
            if !is_animated {
                play(&mut fixture, Effect::TEST1);
            }
            fixture.from(0.0, 1.5);
            assert_ne!(
                fixture.from(0.0, 2.0).shows(point, colour),
                before,
                "{hook:?}, animated: {is_animated}"
            );
        }
    }
}

#[test]
fn hooks_spin_an_object_and_change_the_light_that_it_takes_and_gives() {
    let direction = 0;
    let to = |end| Fade { start: end, end, seconds: 0.0 };
    let effects = vec![
        (Effect::TEST1, vec![(0.0, Hook::Diffuse { direction, fade: to(0.0) })]),
        (Effect::TEST2, vec![(0.0, Hook::Luminous { direction, fade: to(1.0) })]),
        (Effect::TEST3, vec![(0.0, Hook::SetOmega { direction, omega: Vec3::Z * std::f32::consts::PI })]),
    ];
    let mut fixture = with_setup(effects, |file, own| {
        let (matt, part) = (surface(20), DataId(0x0100_0200));
        let colour = arwic_dat::Colour::from_rgba(YELLOW);
        file.insert(
            matt,
            &arwic_dat::Surface { flags: arwic_dat::Surface::SOLID, colour, ..Default::default() },
        );
        file.insert(part, &block(matt, Vec3::new(0.75, -0.25, 0.0), Vec3::new(1.25, 0.25, 0.5)));
        Setup { parts: vec![part], ..own }
    });
    assert!(fixture.from(0.0, 1.0).colour(spot(1.0, 0.25))[0] > 100);
    for (seconds, effect, colour) in
        [(2.0, Effect::TEST1, [0, 0, 0, 255]), (3.0, Effect::TEST2, YELLOW), (4.0, Effect::TEST3, YELLOW)]
    {
        play(&mut fixture, effect);
        assert!(fixture.from(0.0, seconds).shows(spot(1.0, 0.25), colour), "{effect:?}");
    }
    assert!(fixture.from(0.0, 5.0).shows(spot(-1.0, 0.25), YELLOW));
}

#[test]
fn a_bolt_leaves_a_trail_and_explodes_where_it_has_got_to_as_ace_sends_it() {
    let launch = (Effect::LAUNCH, vec![(0.0, emit(TRAIL, 0.0, 0))]);
    let mut fixture = with_effects(vec![launch, (Effect::EXPLODE, vec![(0.0, emit(PUFF, -1.0, 0))])]);
    fixture.create(1, |bolt| {
        bolt.weenie.item_type = Default::default();
        bolt.physics.state = PhysicsState::MISSILE;
        bolt.physics.velocity = Some(Vec3::X * 2.5);
    });
    play(&mut fixture, Effect::LAUNCH);
    assert_eq!(particles(&mut fixture, 1.0), [false; 2]);
    fixture.0.tick(Duration::from_millis(600));
    assert_eq!(particles(&mut fixture, 1.6), [false, true], "the trail");

    fixture.0.tick(Duration::from_millis(800));
    fixture.from(0.0, 1.8);
    let (instance_sequence, still) = (1, Vec3::ZERO);
    let state = PhysicsState::MISSILE | PhysicsState::NO_DRAW | PhysicsState::CLOAKED;
    receive(&mut fixture.0, &ServerMessage::SetState { id: ID, state, instance_sequence, state_sequence: 1 });
    play(&mut fixture, Effect::EXPLODE);
    let stop = ServerMessage::VectorUpdate {
        id: ID,
        velocity: still,
        omega: still,
        instance_sequence,
        vector_sequence: 1,
    };
    receive(&mut fixture.0, &stop);
    fixture.0.tick(Duration::from_millis(2000));
    let picture = fixture.from(0.0, 3.0);
    assert!(picture.shows(spot(1.0, 1.25), RED), "the explosion, a metre back from 2 m east");
    assert_eq!((picture.count(BLUE), fixture.1.labels().len()), (0, 0));
}

#[test]
fn an_effect_outlasts_its_object() {
    let mut fixture = with_effects(vec![(Effect::DESTROY, vec![(0.0, emit(STREAM, 1.0, 0))])]);
    play(&mut fixture, Effect::DESTROY);
    fixture.from(0.0, 1.0);
    receive(&mut fixture.0, &ServerMessage::DeleteObject { id: ID, instance_sequence: 0 });
    assert!(!body_shows(&mut fixture, 1.5));
    assert_eq!([1.6, 2.6].map(|seconds| particles(&mut fixture, seconds)), [[false, true], [false; 2]]);
}

#[test]
fn a_default_script_sounds_until_its_object_goes() {
    let script = script_of(Effect::TEST1);
    let steps = vec![
        (1.0, Hook::Sound { direction: 0, wave: DataId(0x0A00_0001) }),
        (1.0, Hook::CallScript { direction: 0, script, pause: 0.0 }),
    ];
    let mut fixture =
        with_setup(vec![(Effect::TEST1, steps)], |_, own| Setup { default_script: script, ..own });
    let sounds = |fixture: &mut Fixture, from: f64| {
        for frame in 1..=7 {
            fixture.from(0.0, from + 0.5 * f64::from(frame));
        }
        fixture.1.take_cues().iter().filter(|cue| matches!(cue.kind, CueKind::Wave { .. })).count()
    };
    assert_eq!(sounds(&mut fixture, 0.0), 3);
    receive(&mut fixture.0, &ServerMessage::DeleteObject { id: ID, instance_sequence: 0 });
    assert_eq!(sounds(&mut fixture, 3.5), 0);
}

#[test]
fn one_in_portal_space_shows_as_its_effect_and_comes_out_whole() {
    let hide = (Effect::HIDE, vec![(0.0, fade(0.0, 1.0, 0.5))]);
    let hidden = (Effect::HIDDEN, vec![(0.0, emit(STREAM, -1.0, 0))]);
    let mut fixture = with_effects(vec![hide, hidden, (Effect::UN_HIDE, vec![(0.0, emit(PUFF, 1.0, 0))])]);
    play(&mut fixture, Effect::HIDE);
    assert!(body_shows(&mut fixture, 1.0) && !body_shows(&mut fixture, 2.0));
    set_state(&mut fixture, PhysicsState::HIDDEN, 1);
    assert_eq!([3.0, 6.0].map(|seconds| particles(&mut fixture, seconds))[1], [true, false]);
    set_state(&mut fixture, PhysicsState::GRAVITY, 2);
    assert!(body_shows(&mut fixture, 7.0));
    assert_eq!([7.1, 8.5].map(|seconds| particles(&mut fixture, seconds)), [[true; 2], [false; 2]]);
}
