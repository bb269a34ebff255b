//! A pack looks as the world extension's version 1 first drew it, where retail's rules would differ.

use crate::models::{add_emitter, add_lantern, rising};
use crate::one_model::{MODEL, PART};
use crate::pictures::{Picture, SIZE, scene, take};
use crate::sessions::{create, object, on_map};
use crate::surfaces::{BLUE_565, cards, colour_block, dxt, indexed, paint};
use crate::worlds::*;
use arwic_client::Session;
use arwic_dat::*;
use arwic_protocol::CreateObject;
use arwic_scene::{Camera, Scene, Shot, Subject};
use arwic_terrain::Map;
use arwic_wire::{DataId, Frame, ObjDesc, SubPalette};
use arwic_world::{MapSpace, Pack};
use glam::{DVec3, Vec2, dvec3};

/// An object that a server sends with no state and no placement, on a level map. Its Setup is [`MODEL`].
struct Fixture {
    session: Session,
    scene: Scene,
    feet: DVec3,
}

impl Fixture {
    fn of(add: impl FnOnce(&mut ArchiveWriter)) -> Self {
        Self::wearing(ObjDesc::default(), add)
    }

    fn wearing(looks: ObjDesc, add: impl FnOnce(&mut ArchiveWriter)) -> Self {
        let mut file = portal();
        file.insert(MODEL, &setup(&[(PART, Frame::default())]));
        add(&mut file);
        let pack = Pack::new("version = 1\n[kinds]\n", vec![file.finish()]).unwrap();
        let map = Map::new(64, 64).unwrap();
        let mut session = on_map(&map, &pack, CUBES[3], Vec2::ONE);
        let position = MapSpace::of(&map).position(&map, Vec2::splat(32.0), 0.0);
        create(&mut session, CreateObject { looks, ..object(2, MODEL, position) });
        Self { session, scene: scene(), feet: position.global() }
    }

    /// A card with an image, which it shows `repeats` times across. No polygon has any stippling.
    fn showing(flags: u32, image: &RenderSurface, repeats: f32) -> Self {
        Self::of(|file| {
            paint(file, 10, flags, image);
            let mut model = cards(&[(10, 0.0)], repeats);
            let drawing = model.drawing.as_mut().unwrap();
            let polygon = Polygon { stippling: 0, ..drawing.polygons.get(0).unwrap().clone() };
            drawing.polygons = vec![(0, polygon)].into();
            file.insert(PART, &model);
        })
    }

    fn spot(&self, east: f64, up: f64) -> DVec3 {
        self.feet + dvec3(east, 0.0, up)
    }

    fn from(&mut self, distance: f32) -> Picture {
        let shot = Shot::new(Camera::orbit(self.spot(0.0, 1.5), 0.0, 0.0, distance), SIZE);
        take(&mut self.scene, Subject::Session(&self.session), shot)
    }

    fn shows(&mut self, east: f64, up: f64, colour: [u8; 4]) -> bool {
        self.from(5.0).shows(self.spot(east, up), colour)
    }
}

#[test]
fn a_texture_repeats_if_its_coordinates_leave_the_image_and_is_otherwise_clamped() {
    let halves = RenderSurface::from(&Image::from_fn(4, 4, |x, _| if x < 2 { RED } else { YELLOW }));
    assert!(Fixture::showing(Surface::IMAGE, &halves, 2.0).shows(0.25, 2.0, RED));
    assert!(Fixture::showing(Surface::IMAGE, &halves, 1.0).shows(-0.95, 2.0, RED), "no yellow bleeds in");
}

#[test]
fn a_clip_map_with_no_palette_is_cut_at_an_alpha_of_100() {
    for alpha in [95, 105] {
        let leaves = RenderSurface::from(&Image::from_fn(4, 4, |_, _| [250, 0, 0, alpha]));
        assert_eq!(Fixture::showing(Surface::CLIP_MAP, &leaves, 1.0).shows(0.0, 2.0, RED), alpha >= 100);
    }
}

#[test]
fn black_is_a_hole_in_a_dxt_clip_map_and_in_no_other_image() {
    let image = dxt(PixelFormat::Dxt1, 8, |x, _| colour_block(if x == 0 { 0 } else { BLUE_565 }));
    for flags in [Surface::CLIP_MAP, Surface::IMAGE] {
        let mut fixture = Fixture::showing(flags, &image, 1.0);
        assert!(fixture.shows(0.5, 2.0, BLUE));
        assert_eq!(fixture.shows(-0.5, 2.0, [0, 0, 0, 255]), flags == Surface::IMAGE);
    }
}

#[test]
fn a_dye_colours_each_image_that_has_its_base_palette_and_every_image_if_it_names_none() {
    let red_dye = DataId(0x0400_0003);
    for (base_palette, first) in [(PALETTES[1], BLUE), (DataId(0), RED)] {
        let sub_palettes = vec![SubPalette { palette: red_dye, offset: 1, length: 1 }];
        let mut fixture =
            Fixture::wearing(ObjDesc { base_palette, sub_palettes, ..ObjDesc::default() }, |file| {
                file.insert(red_dye, &Palette { colours: vec![Colour::from_rgba(RED); 256] });
                paint(file, 10, Surface::IMAGE, &indexed(PALETTES[0]));
                paint(file, 11, Surface::IMAGE, &indexed(PALETTES[1]));
                file.insert(PART, &cards(&[(10, -1.0), (11, 1.0)], 1.0));
            });
        assert!(fixture.shows(-1.0, 2.0, first) && fixture.shows(1.0, 2.0, RED), "{base_palette}");
    }
}

#[test]
fn a_model_degrades_at_each_levels_ideal_distance() {
    let mut fixture = Fixture::of(|file| {
        let near =
            DegradeLevel { model: PART, mode: 1, min_distance: 0.0, ideal_distance: 5.0, max_distance: 50.0 };
        let gone = DegradeLevel { model: DataId(0), ideal_distance: 500.0, max_distance: 500.0, ..near };
        let degrade = DataId(0x1100_0100);
        file.insert(degrade, &DegradeInfo { levels: vec![near, gone] });
        file.insert(PART, &GfxObj { degrade: Some(degrade), ..cards(&[(0, 0.0)], 1.0) });
    });
    let is_drawn = [50.0, 60.0].map(|distance| {
        let [red, green, ..] = fixture.from(distance).colour(fixture.spot(0.0, 1.5));
        red / 2 > green
    });
    assert_eq!(is_drawn, [true, false]);
}

#[test]
fn a_particle_may_be_smaller_than_a_tenth() {
    let pixels = |size| {
        let emitter = ParticleEmitter { scale: Ramp { start: size, end: size, spread: 0.0 }, ..rising() };
        Fixture::of(|file| add_emitter(file, emitter, false)).from(3.0).count(RED)
    };
    assert!(pixels(0.1) > 10 && pixels(0.05) < pixels(0.1) / 2);
    assert_eq!(pixels(0.0), 0);
}

#[test]
fn an_objects_light_needs_no_lighting_on() {
    let mut fixture = Fixture::of(add_lantern);
    fixture.scene.settings.hour = 0.0;
    let picture = fixture.from(5.0);
    let red = |east| picture.colour(fixture.spot(east, 0.0))[0];
    assert!(red(0.8) > red(4.2) + 15, "{} {}", red(0.8), red(4.2));
}

#[test]
fn an_object_with_no_placement_rests() {
    let mut fixture = Fixture::of(|file| {
        let pose = |east| Pose { parts: vec![at(east, 0.0, 1.0)], hooks: Vec::new() };
        let placements = vec![(0, pose(-1.0)), (Setup::RESTING, pose(1.0))].into();
        file.insert(MODEL, &Setup { placements, ..setup(&[(CUBES[0], Frame::default())]) });
    });
    assert!(fixture.shows(1.0, 1.25, RED));
}
