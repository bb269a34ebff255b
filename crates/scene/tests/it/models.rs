//! What the game's own models hold and the samples lack: particles, markers, plain polygons, lights and damage.

use crate::pictures::{Picture, SIZE, scene, take};
use crate::sessions::{create, object, replay_session};
use crate::worlds::*;
use arwic_client::Session;
use arwic_dat::*;
use arwic_scene::{Camera, Scene, Shot, Subject};
use arwic_wire::{DataId, Frame, LandblockId, ObjectId, Position};
use glam::{DVec3, Quat, Vec3, dvec3, vec3};

const BLOCK: LandblockId = LandblockId(0x4050);
const MODEL: DataId = DataId(0x0200_0100);
const PART: DataId = DataId(0x0100_0100);
const SCRIPT: DataId = DataId(0x3300_0001);

fn spot(east: f64, up: f64) -> DVec3 {
    BLOCK.origin() + dvec3(96.0 + east, 96.0, 20.0 + up)
}

/// Object 1, with the Setup [`MODEL`] of a portal file that has been added to.
struct Fixture(Session, Scene);

impl Fixture {
    fn of(add: impl FnOnce(&mut ArchiveWriter)) -> Self {
        let mut file = portal();
        let mut cells = ArchiveWriter::new(Role::Cell);
        file.insert(MODEL, &setup(&[(PART, Frame::default())]));
        add(&mut file);
        landblock(&mut cells, BLOCK, 10, Vec::new(), 0);
        let mut session = replay_session(Some(dats([file, cells])));
        create(&mut session, object(1, MODEL, Position::outdoors(spot(0.0, 0.0), Quat::IDENTITY)));
        Self(session, scene())
    }

    fn from(&mut self, heading: f32, seconds: f64) -> Picture {
        let shot = Shot { seconds, ..Shot::new(Camera::orbit(spot(0.0, 1.5), heading, 0.0, 5.0), SIZE) };
        take(&mut self.1, Subject::Session(&self.0), shot)
    }
}

fn degrading(file: &mut ArchiveWriter, id: DataId, model: GfxObj, levels: &[(DataId, u32, f32)]) {
    let level = |&(model, mode, far): &(DataId, u32, f32)| DegradeLevel {
        model,
        mode,
        min_distance: far,
        ideal_distance: far,
        max_distance: far,
    };
    let degrade = DataId(id.0 | 0x1100_0000);
    file.insert(degrade, &DegradeInfo { levels: levels.iter().map(level).collect() });
    file.insert(id, &GfxObj { degrade: Some(degrade), ..model });
}

/// As the game's portals are: a cyan anchor that never shows, and a script that starts an emitter of red squares.
fn emitting(emitter: ParticleEmitter, loops: bool) -> Fixture {
    Fixture::of(|file| {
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
        let steps = [(0.0, Hook::CreateParticle { direction: 0, particles })]
            .into_iter()
            .chain(loops.then_some(again));
        file.insert(SCRIPT, &PhysicsScript { steps: steps.collect() });
        let selection_sphere = Sphere { origin: Vec3::Z, radius: 1.0 };
        file.insert(
            MODEL,
            &Setup { default_script: SCRIPT, selection_sphere, ..setup(&[(PART, Frame::default())]) },
        );
    })
}

/// A column from 0.5 m to 2.5 m.
fn rising() -> ParticleEmitter {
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
        assert!(fixture.1.stats().instances <= 1 + 64);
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

#[test]
fn a_models_light_falls_on_the_ground_by_night() {
    let mut fixture = Fixture::of(|file| {
        let light = Light {
            frame: at(0.0, 0.0, 1.0),
            colour: Colour::from_rgba(RED),
            intensity: 100.0,
            falloff: 2.0,
            cone_angle: -4.3e8,
        };
        file.insert(
            MODEL,
            &Setup { lights: vec![(0, light)].into(), ..setup(&[(CUBES[1], at(0.0, 0.0, 2.0))]) },
        );
    });
    fixture.1.settings.hour = 0.0;
    let picture = fixture.from(0.0, 0.0);
    let red = |east| picture.colour(spot(east, 0.0))[0];
    assert!(red(0.8) > red(3.5) + 25, "{} {}", red(0.8), red(3.5));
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
