//! The floors on a map that sound unlike the ground beneath them, such as a house's boards.
//!
//! Any scenery whose sound table has a footstep has one: its level faces near the ground.

use crate::bank;
use arwic_dat::{Dats, GfxObj, SoundTable};
use arwic_protocol::Sound;
use arwic_terrain::Rect;
use arwic_wire::{DataId, Position};
use arwic_world::Authored;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

/// The most tiles from the middle of an object at which its floor is looked for.
const REACH: i32 = 16;
/// The most metres above or below its object's feet that a floor lies.
const MAX_HEIGHT: f32 = 0.6;

struct Floor {
    table: DataId,
    /// Seen from above, counter-clockwise, in the model's own space.
    triangles: Vec<[Vec2; 3]>,
}

impl Floor {
    fn load(dats: &Dats, model: DataId) -> Option<Self> {
        let setup = bank::setup(dats, model).filter(|setup| setup.sound_table.0 != 0)?;
        dats.load::<SoundTable>(setup.sound_table)?.sounds.get(Sound::FOOTSTEP1.0)?;
        let mut triangles = Vec::new();
        for (part, transform) in setup.placed_parts(0) {
            for triangle in dats.load::<GfxObj>(part)?.triangles() {
                let corners = triangle.corners.map(|corner| transform.transform_point3(corner.position));
                let [a, b, c] = corners;
                let faces_up = (b - a).cross(c - a).normalize_or_zero().z > 0.9;
                if faces_up && corners.iter().all(|corner| corner.z.abs() <= MAX_HEIGHT) {
                    triangles.push(corners.map(Vec3::truncate));
                }
            }
        }
        Some(Self { table: setup.sound_table, triangles })
    }

    fn covers(&self, point: Vec2) -> bool {
        let is_left_of = |from: Vec2, to: Vec2| (to - from).perp_dot(point - from) >= 0.0;
        self.triangles.iter().any(|&[a, b, c]| is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a))
    }
}

/// The floor of each model that has been asked about.
#[derive(Default)]
pub(crate) struct Floors(FxHashMap<DataId, Option<Floor>>);

impl Floors {
    /// The sound table of the floor under some feet.
    pub(crate) fn table_under(&mut self, world: &Authored, feet: &Position) -> Option<DataId> {
        let area = Rect::around(world.space().tile(feet), REACH);
        world.scenery(area.min, area.max).into_iter().find_map(|object| {
            let load = || Floor::load(world.pack().dats(), object.model);
            let floor = self.0.entry(object.model).or_insert_with(load).as_ref()?;
            let offset = (feet.global() - object.position.global()).as_vec3();
            let local = object.position.frame.unit_rotation().inverse() * offset / object.scale;
            floor.covers(local.truncate()).then_some(floor.table)
        })
    }
}
