//! Which sound or effect a hook asks for.

use arwic_dat::{Hook, Particles, Setup};
use arwic_motion::CueKind;
use arwic_protocol::{Effect, PhysicsDesc, Sound};
use arwic_wire::DataId;

#[test]
fn hooks_that_name_a_record_need_nothing_of_the_object() {
    let direction = 0;
    let wave = DataId(0x0A00_0001);
    let script = DataId(0x3300_0001);
    let particles = Particles { emitter: DataId(0x3200_0001), handle: 7, ..Particles::default() };
    for (hook, cue) in [
        (Hook::Sound { direction, wave }, Some(CueKind::Wave { wave, probability: 1.0, volume: 1.0 })),
        (
            Hook::SoundTweaked { direction, wave, probability: 0.25, priority: 0.5, volume: 0.75 },
            Some(CueKind::Wave { wave, probability: 0.25, volume: 0.75 }),
        ),
        (
            Hook::CallScript { direction, script, pause: 2.0 },
            Some(CueKind::Script { script, max_delay: 2.0 }),
        ),
        (Hook::CreateParticle { direction, particles }, Some(CueKind::StartEmitter(particles))),
        (Hook::StopParticle { direction, handle: 7 }, Some(CueKind::StopEmitter { handle: 7 })),
        (Hook::DestroyParticle { direction, handle: 7 }, Some(CueKind::DestroyEmitter { handle: 7 })),
        (Hook::Ethereal { direction, ethereal: true }, None),
    ] {
        assert_eq!(CueKind::from_hook(&hook, &PhysicsDesc::default(), &Setup::default()), cue);
    }
}

#[test]
fn a_sound_table_comes_from_the_server_or_else_from_the_setup() {
    let cue = |own: Option<u32>, of_setup: u32| {
        let physics = PhysicsDesc { sound_table: own.map(DataId), ..PhysicsDesc::default() };
        let setup = Setup { sound_table: DataId(of_setup), ..Setup::default() };
        CueKind::from_hook(&Hook::SoundTable { direction: 0, sound: 3 }, &physics, &setup)
    };
    let from = |table| Some(CueKind::SoundTable { table: DataId(table), sound: Sound::ATTACK1 });
    assert_eq!(cue(Some(0x2000_0001), 0x2000_0002), from(0x2000_0001));
    assert_eq!(cue(None, 0x2000_0002), from(0x2000_0002));
    assert_eq!(cue(Some(0), 0x2000_0002), from(0x2000_0002));
    assert_eq!(cue(None, 0), None);
}

#[test]
fn the_default_script_is_the_objects_default_effect() {
    let hook = Hook::DefaultScript { direction: 0 };
    let table = DataId(0x3400_0001);
    let setup = Setup { script_table: table, ..Setup::default() };
    let physics = PhysicsDesc {
        default_effect: Some(Effect::EXPLODE),
        default_effect_intensity: Some(0.5),
        ..PhysicsDesc::default()
    };
    let explosion = CueKind::Effect { table, effect: Effect::EXPLODE, intensity: 0.5 };
    assert_eq!(CueKind::from_hook(&hook, &physics, &setup), Some(explosion));
    assert_eq!(CueKind::from_hook(&hook, &PhysicsDesc::default(), &setup), None);
}
