//! Small pictures of kinds and terrains, drawn by the game's renderer when a panel first shows them.

use arwic_scene::{Camera, Gpu, Scene, Shot, Subject};
use arwic_terrain::{Brush, Map, Object, Point, Terrain, Tool};
use arwic_world::{MapSpace, Pack};
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use glam::{DVec3, UVec2};
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

/// Pixels along a side: twice what a palette shows, which smooths the edges.
const SIDE: u32 = 120;
/// How long one frame goes on making pictures.
const TURN: Duration = Duration::from_millis(30);
/// Where the sitter stands, on a map that is wide enough to fill the picture of a house.
const MIDDLE: Point = Point::new(15, 15);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sitter {
    Kind(String),
    Terrain(Terrain),
}

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// None where the device failed.
    made: FxHashMap<Sitter, Option<TextureHandle>>,
    wanted: Vec<Sitter>,
}

impl Thumbnails {
    /// A picture if it is made. If not, a later frame has it.
    pub(crate) fn get(&mut self, sitter: Sitter) -> Option<&TextureHandle> {
        if !self.made.contains_key(&sitter) {
            self.wanted.push(sitter);
            return None;
        }
        self.made[&sitter].as_ref()
    }
}

/// Has a scene of its own, so that the map's meshes stay loaded.
pub(crate) struct Studio {
    gpu: Gpu,
    scene: Option<Scene>,
}

impl Studio {
    pub(crate) fn new(gpu: Gpu) -> Self {
        Self { gpu, scene: None }
    }

    /// Makes some of the pictures that this frame wanted.
    pub(crate) fn work(&mut self, context: &Context, pack: &Pack, thumbnails: &mut Thumbnails) {
        let start = Instant::now();
        for sitter in thumbnails.wanted.drain(..).take_while(|_| start.elapsed() < TURN) {
            let picture = self.take(pack, &sitter);
            let texture =
                picture.map(|picture| context.load_texture("thumbnail", picture, TextureOptions::LINEAR));
            thumbnails.made.insert(sitter, texture);
            context.request_repaint();
        }
    }

    fn take(&mut self, pack: &Pack, sitter: &Sitter) -> Option<ColorImage> {
        let mut map = Map::new(32, 32).ok()?;
        let feet = MapSpace::of(&map).global(MIDDLE.as_vec2(), 0.0);
        let (terrain, camera) = match sitter {
            Sitter::Terrain(terrain) => (*terrain, Camera::isometric(feet, 1.0)),
            Sitter::Kind(name) => {
                let (min, max) = pack.extent(pack.kinds().get(name)?)?;
                map.add_object(Object::new(name, MIDDLE));
                let middle = feet + DVec3::from(min.midpoint(max));
                (Terrain::Sand, Camera::orbit(middle, 205.0, -22.0, min.distance(max).max(0.3)))
            }
        };
        Brush::new(Tool::Paint(terrain), 32).dab(&mut map, MIDDLE);
        let scene = self.scene.get_or_insert_with(|| Scene::new(&self.gpu));
        (scene.settings.wait, scene.settings.shadows, scene.settings.hour) = (true, false, 11.0);
        scene.draw(Subject::Map { map: &map, pack, marks: &[] }, &Shot::new(camera, UVec2::splat(SIDE)));
        Some(ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &scene.image().ok()?))
    }
}
