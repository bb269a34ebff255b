//! What the game's own models hold and the samples lack: particles, markers, plain polygons, lights and damage.

use crate::one_model::*;
use crate::sessions::receive;
use crate::worlds::*;
use arwic_dat::*;
use arwic_protocol::{Attachment, ParentLocation, PhysicsState, ServerMessage};
use arwic_scene::Subject;
use arwic_wire::{DataId, Frame, Motion, ObjectId};
use glam::{Quat, Vec3, vec3};

const SCRIPT: DataId = DataId(0x3300_0001);

/// As the game's portals are: a cyan anchor that never shows, and a script that starts an emitter of red squares.
pub(crate) fn add_emitter(file: &mut ArchiveWriter, emitter: ParticleEmitter, loops: bool) {
    let square = DataId(0x0100_0101);
    let id = DataId(0x3200_0001);
    let anchor = block(surface(3), Vec3::splat(-0.5), Vec3::splat(0.5));
    degrading(file, PART, anchor, &[(PART, 1, 0.0), (DataId(0), 1, f32::MAX)]);
    let mut builder = MeshBuilder::default();
    builder.wall(surface(0), &faces(vec3(-0.2, 0.0, -0.2), Vec3::splat(0.2))[2]);
    degrading(file, square, builder.into_model(), &[(square, 2, 100.0)]);
    file.insert(id, &ParticleEmitter { model: square, ..emitter });
    let particles = Particles { emitter: id, part: 0, offset: at(0.0, 0.0, 0.5), handle: 0 };
    let again = (1.0, Hook::CallScript { direction: 0, script: SCRIPT, pause: 0.0 });
    let steps =
        [(0.0, Hook::CreateParticle { direction: 0, particles })].into_iter().chain(loops.then_some(again));
    file.insert(SCRIPT, &PhysicsScript { steps: steps.collect() });
    let selection_sphere = Sphere { origin: Vec3::Z, radius: 1.0 };
    file.insert(
        MODEL,
        &Setup { default_script: SCRIPT, selection_sphere, ..setup(&[(PART, Frame::default())]) },
    );
}

fn emitting(emitter: ParticleEmitter, loops: bool) -> Fixture {
    Fixture::of(|file| add_emitter(file, emitter, loops))
}

/// A column from 0.5 m to 2.5 m.
pub(crate) fn rising() -> ParticleEmitter {
    ParticleEmitter {
        trigger: 1,
        flight: Flight::LocalVelocity,
        interval: 0.1,
        max_particles: 20,
        lifespan: 2.0,
        a: RandomVector { vector: Vec3::Z, min: 1.0, max: 1.0 },
        scale: Ramp { start: 1.0, end: 1.0, spread: 0.0 },
        ..ParticleEmitter::default()
    }
}

#[test]
fn a_portal_of_particles_shows_from_every_side_and_can_be_picked() {
    let mut portal = emitting(rising(), false);
    for heading in [0.0, 90.0, 200.0] {
        let picture = portal.from(heading, 7.0);
        assert!([0.6, 1.5, 2.4].iter().all(|&up| picture.shows(spot(0.0, up), RED)), "from {heading}");
        assert!(!picture.shows(spot(0.0, 3.0), RED) && picture.count(CYAN) == 0, "from {heading}");
        let pick = portal.1.pick(Subject::Session(&portal.0), picture.pixel(spot(0.6, 1.0)));
        assert_eq!((pick.object, portal.1.labels().len()), (Some(ObjectId(1)), 1));
    }
}

#[test]
fn particles_move_with_the_clock_and_a_burst_lasts_only_in_a_loop() {
    let mut lone = emitting(ParticleEmitter { max_particles: 1, ..rising() }, false);
    let first = lone.from(0.0, 0.0);
    let later = lone.from(0.0, 0.7);
    let again = lone.from(0.0, 2.0);
    assert!(first.count(RED) > 100 && !first.shows_same(&later, RED) && first.shows_same(&again, RED));
    for loops in [false, true] {
        let mut burst = emitting(ParticleEmitter { total_particles: 5, ..rising() }, loops);
        assert_eq!(burst.from(0.0, 60.0).count(RED) > 0, loops);
    }
}

#[test]
fn a_damaged_emitter_costs_no_more_than_its_limit() {
    let huge = RandomVector { vector: Vec3::MAX, min: f32::NAN, max: f32::INFINITY };
    for emitter in [
        ParticleEmitter { interval: 0.0, max_particles: i32::MAX, lifespan: 1e30, ..rising() },
        ParticleEmitter { interval: f64::NAN, max_particles: -1, a: huge, offset: huge, ..rising() },
        ParticleEmitter { lifespan: f64::NAN, flight: Flight::Other(99), ..rising() },
    ] {
        let mut fixture = emitting(emitter, true);
        fixture.from(0.0, 1e9);
        assert!(fixture.1.stats().instances <= 1 + 1024);
    }
}

#[test]
fn a_polygon_with_no_texture_coordinates_shows_if_it_is_of_one_colour() {
    for (number, colour, shows) in [(2, YELLOW, true), (4, BLUE, false)] {
        let mut model = block(surface(number), vec3(-1.0, -1.0, 0.0), vec3(1.0, 1.0, 2.0));
        let drawing = model.drawing.as_mut().unwrap();
        let bare = |polygon: &Polygon| Polygon {
            stippling: Polygon::NO_FRONT,
            front_uvs: Vec::new(),
            ..polygon.clone()
        };
        drawing.polygons = drawing.polygons.iter().map(|(key, polygon)| (key, bare(polygon))).collect();
        let picture = Fixture::of(|file| file.insert(PART, &model)).from(0.0, 0.0);
        assert_eq!(picture.shows(spot(0.0, 1.0), colour), shows);
    }
}

#[test]
fn a_surfaces_flags_make_it_hide_mix_with_or_add_to_what_is_behind() {
    let solid = Surface {
        flags: Surface::SOLID,
        colour: Colour::from_rgba(BLUE),
        luminosity: 1.0,
        ..Surface::default()
    };
    for (front, expected) in [
        (solid, BLUE),
        (Surface { translucency: 0.5, ..solid }, [125, 0, 125, 255]),
        (Surface { translucency: 1.0, ..solid }, RED),
        (Surface { flags: Surface::SOLID | Surface::ADDITIVE, ..solid }, [250, 0, 250, 255]),
    ] {
        let mut fixture = Fixture::of(|file| {
            file.insert(surface(9), &front);
            file.insert(PART, &block(surface(9), vec3(-1.0, -1.0, 1.0), vec3(1.0, -0.9, 2.0)));
            file.insert(MODEL, &setup(&[(PART, Frame::default()), (CUBES[0], at(0.0, 0.0, 1.25))]));
        });
        assert!(fixture.from(0.0, 0.0).shows(spot(0.0, 1.5), expected), "{front:?}");
    }
}

/// A cube with a red light under it.
fn lantern_setup() -> Setup {
    let light = Light {
        frame: at(0.0, 0.0, 1.0),
        colour: Colour::from_rgba(RED),
        intensity: 100.0,
        falloff: 3.0,
        cone_angle: -4.3e8,
    };
    Setup { lights: vec![(0, light)].into(), ..setup(&[(CUBES[1], at(0.0, 0.0, 2.0))]) }
}

pub(crate) fn add_lantern(file: &mut ArchiveWriter) {
    file.insert(MODEL, &lantern_setup());
}

fn at_midnight(add: impl FnOnce(&mut ArchiveWriter)) -> Fixture {
    let mut fixture = Fixture::of(add);
    fixture.1.settings.hour = 0.0;
    fixture
}

fn lights_the_ground(fixture: &mut Fixture, seconds: f64) -> bool {
    let picture = fixture.from(0.0, seconds);
    let red = |east| picture.colour(spot(east, 0.0))[0];
    red(0.8) > red(4.2) + 10
}

#[test]
fn a_models_light_falls_on_the_ground_while_the_server_has_it_on() {
    let mut fixture = at_midnight(add_lantern);
    assert!(!lights_the_ground(&mut fixture, 0.0));
    for (state_sequence, state) in (1..).zip([PhysicsState::LIGHTING_ON, PhysicsState::GRAVITY]) {
        let switch = ServerMessage::SetState { id: ObjectId(1), state, instance_sequence: 0, state_sequence };
        receive(&mut fixture.0, &switch);
        assert_eq!(lights_the_ground(&mut fixture, 0.0), state == PhysicsState::LIGHTING_ON);
    }
}

#[test]
fn a_hook_switches_the_lights_until_the_server_next_sends_the_state() {
    // Ten seconds of animation, which light it after 1 s and put it out after 6 s.
    let id = DataId(0x0300_0200);
    let mut frames = vec![Pose { parts: vec![at(0.0, 0.0, 2.0)], hooks: Vec::new() }; 300];
    frames[30].hooks.push(Hook::SetLight { direction: 0, lit: true });
    frames[180].hooks.push(Hook::SetLight { direction: 0, lit: false });
    let animation = Animation { part_count: 1, frames, ..Animation::default() };
    let clips = vec![Clip { animation: id, low_frame: 0, high_frame: -1, frame_rate: 30.0 }];
    let table = MotionTable {
        default_stance: Motion::NON_COMBAT,
        stance_defaults: vec![(Motion::NON_COMBAT, Motion::READY)].into(),
        cycles: vec![(
            MotionTable::key(Motion::NON_COMBAT, Motion::READY),
            MotionData { clips, ..MotionData::default() },
        )]
        .into(),
        ..MotionTable::default()
    };
    let motion_table = DataId(0x0900_0200);
    for setup in
        [Setup { default_animation: id, ..lantern_setup() }, Setup { motion_table, ..lantern_setup() }]
    {
        let mut fixture = at_midnight(|file| {
            file.insert(id, &animation);
            file.insert(motion_table, &table);
            file.insert(MODEL, &setup);
        });
        // The step to 9 s is a stall, in which the hook is too old to count as a cue.
        let lit = [0.0, 0.8, 1.5, 9.0].map(|seconds| lights_the_ground(&mut fixture, seconds));
        assert_eq!(lit, [false, false, true, false]);
        let state = PhysicsState::LIGHTING_ON;
        receive(
            &mut fixture.0,
            &ServerMessage::SetState { id: ObjectId(1), state, instance_sequence: 0, state_sequence: 1 },
        );
        assert_eq!([9.5, 16.5].map(|seconds| lights_the_ground(&mut fixture, seconds)), [true, false]);
    }
}

#[test]
fn a_held_light_shines_while_the_server_has_it_on() {
    let mut fixture = at_midnight(add_lantern);
    fixture.create(1, |holder| holder.physics.setup = Some(FIGURE));
    for state in [PhysicsState::LIGHTING_ON, PhysicsState::empty()] {
        fixture.create(2, |torch| {
            torch.physics.parent = Some(Attachment { id: ObjectId(1), location: ParentLocation(1) });
            torch.physics.state = state;
            torch.physics.scale = Some(0.1);
        });
        assert_eq!(lights_the_ground(&mut fixture, 0.0), !state.is_empty());
    }
}

#[test]
fn a_damaged_part_surface_or_image_is_a_placeholder() {
    let whole = block(surface(4), vec3(-1.0, -1.0, 0.0), vec3(1.0, 1.0, 2.0));
    for id in [PART, surface(4), TEXTURES[0], DataId(0x0600_0001), PALETTES[0]] {
        let mut fixture = Fixture::of(|file| {
            file.insert(PART, &whole);
            file.insert_bytes(id, vec![0xFF; 7]);
        });
        assert!(fixture.from(0.0, 0.0).placeholders() > 300, "{id}");
    }
}

#[test]
fn a_script_scrolls_a_texture() {
    let mut waterfall = Fixture::of(|file| {
        let stripes = Image::from_fn(16, 16, |_, y| if y < 8 { RED } else { YELLOW });
        file.insert(DataId(0x0600_0001), &RenderSurface::from(&stripes));
        file.insert(PART, &block(surface(4), vec3(-1.0, 0.0, 0.0), vec3(1.0, 1.0, 2.0)));
        let hook = Hook::TextureVelocityPart { direction: 0, part: 0, velocity: glam::Vec2::Y * 0.25 };
        file.insert(SCRIPT, &PhysicsScript { steps: vec![(0.0, hook)] });
        file.insert(MODEL, &Setup { default_script: SCRIPT, ..setup(&[(PART, Frame::default())]) });
    });
    for (seconds, colour) in [(0.0, RED), (2.0, YELLOW), (4.0, RED), (4002.0, YELLOW)] {
        assert!(waterfall.from(0.0, seconds).shows(spot(0.0, 1.75), colour), "at {seconds}");
    }
}

#[test]
fn an_explosion_rises_by_the_z_of_its_first_vector() {
    let exactly = |vector| RandomVector { vector, min: 1.0, max: 1.0 };
    let eastwards_or_westwards = exactly(Vec3::X);
    let emitter = ParticleEmitter {
        flight: Flight::Explode,
        a: exactly(vec3(1.0, 0.0, 1.0)),
        c: eastwards_or_westwards,
        interval: 0.02,
        max_particles: 60,
        lifespan: 1.2,
        ..rising()
    };
    let picture = emitting(emitter, false).from(0.0, 3.0);
    for east in [-1.0, 1.0] {
        assert!(picture.shows(spot(east, 1.5), RED) && !picture.shows(spot(east, 0.5), RED));
    }
}

#[test]
fn a_particle_is_never_smaller_than_a_tenth() {
    let pixels = |size| {
        let scale = Ramp { start: size, end: size, spread: 0.0 };
        emitting(ParticleEmitter { scale, ..rising() }, false).from(0.0, 0.0).count(RED)
    };
    assert!(pixels(0.1) > 10);
    assert_eq!(pixels(0.0), pixels(0.1));
}

#[test]
fn an_emitter_has_as_many_particles_as_its_record_says_up_to_a_limit() {
    for (max_particles, expected) in [(200, 200), (5000, 1024)] {
        let emitter = ParticleEmitter { max_particles, interval: 0.0, lifespan: 128.0, ..rising() };
        let mut fixture = emitting(emitter, false);
        fixture.from(0.0, 0.0);
        assert_eq!(fixture.1.stats().instances, 1 + expected, "with the terrain");
    }
}

#[test]
fn a_card_turns_to_the_camera_about_the_axis_that_its_degrade_mode_names() {
    // The mode, the face of a cube that it shows, and a turn of the part that stands its axis upright.
    let quarter = std::f32::consts::FRAC_PI_2;
    for (mode, face, rotation) in [
        (3, 4, Quat::from_rotation_y(quarter)),
        (4, 0, Quat::from_rotation_x(quarter)),
        (5, 2, Quat::IDENTITY),
    ] {
        let card = |rotation| {
            Fixture::of(|file| {
                let mut builder = MeshBuilder::default();
                builder.wall(surface(0), &faces(Vec3::splat(-0.5), Vec3::splat(0.5))[face]);
                degrading(file, PART, builder.into_model(), &[(PART, mode, 100.0)]);
                file.insert(MODEL, &setup(&[(PART, Frame { rotation, ..at(0.0, 0.0, 1.5) })]));
            })
        };
        let mut upright = card(rotation);
        for heading in [0.0, 90.0, 180.0, 250.0] {
            assert!(upright.from(heading, 0.0).count(RED) > 1500, "mode {mode} from {heading}");
        }
        // With its axis along the line of sight, it cannot turn its face to the camera.
        let mut lying = card(Quat::from_rotation_x(quarter) * rotation);
        assert_eq!(lying.from(0.0, 0.0).count(RED), 0, "mode {mode}");
        assert!(lying.from(90.0, 0.0).count(RED) > 1500, "mode {mode}");
    }
}

#[test]
fn an_object_with_no_placement_takes_placement_0_unless_it_came_with_a_motion() {
    let mut fixture = Fixture::of(|file| {
        let pose = |east| Pose { parts: vec![at(east, 0.0, 1.0)], hooks: Vec::new() };
        let placements = vec![(0, pose(-1.0)), (Setup::RESTING, pose(1.0))].into();
        file.insert(MODEL, &Setup { placements, ..setup(&[(CUBES[0], Frame::default())]) });
    });
    let is_resting = |fixture: &mut Fixture| {
        let picture = fixture.from(0.0, 0.0);
        let [default, resting] = [-1.0, 1.0].map(|east| picture.shows(spot(east, 1.25), RED));
        assert_ne!(default, resting);
        resting
    };
    assert!(!is_resting(&mut fixture));
    fixture.create(1, |item| item.physics.placement = Some(arwic_protocol::Placement::RESTING));
    assert!(is_resting(&mut fixture));
    fixture.create(1, |door| door.physics.motion = Some(Default::default()));
    assert!(is_resting(&mut fixture));
}

#[test]
fn a_servers_object_turns_by_its_omega_each_second_or_each_tick_if_it_is_static() {
    let mut fixture = Fixture::of(|file| bird(file, MODEL, 2.0, std::f32::consts::PI / 30.0));
    for (state, half_turn) in [(PhysicsState::empty(), 30.0), (PhysicsState::STATIC, 1.0)] {
        fixture.create(1, |bird| bird.physics.state = state);
        assert!(fixture.from(0.0, 0.0).shows(spot(2.0, 1.25), RED));
        assert!(fixture.from(0.0, half_turn).shows(spot(-2.0, 1.25), RED), "{state:?}");
    }
}
