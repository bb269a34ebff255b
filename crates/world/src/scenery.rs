//! Trees, bushes and rocks. They are not stored: every client and server derives the same ones from hashes.

use crate::land::{CELLS, cell_at};
use crate::{Placement, Terrain};
use arwic_dat::{Dats, Region, Scene, SceneObject};
use arwic_wire::{Frame, LANDBLOCK_SIZE, LANDCELL_SIZE, LandblockId, Position};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::num::Wrapping;

/// The hashes of one vertex, each from 0 up to 1.
#[derive(Clone, Copy)]
struct Dice {
    x: Wrapping<u32>,
    y: Wrapping<u32>,
}

/// What a hash of one object of a scene decides.
#[derive(Clone, Copy)]
enum Throw {
    Presence = 23399,
    Scale = 32593,
    East = 45773,
    Heading = 63127,
    North = 72719,
}

fn unit(hash: Wrapping<u32>) -> f64 {
    f64::from(hash.0) * 2.328_306_4e-10
}

impl Dice {
    fn scene(self) -> f64 {
        let (Self { x, y }, w) = (self, Wrapping);
        unit(y * (w(712_977_289) * x + w(1_813_693_831)) - w(1_109_124_029) * x + w(2_139_937_281))
    }

    fn quarter(self) -> f64 {
        let (Self { x, y }, w) = (self, Wrapping);
        unit(w(1_813_693_831) * y - x * (w(1_870_387_557) * y + w(1_109_124_029)) - w(402_451_965))
    }

    fn throw(self, throw: Throw, object: u32) -> f64 {
        let (Self { x, y }, w) = (self, Wrapping);
        let mixed = w(1_360_117_743) * x * y + w(1_888_038_839);
        unit(w(1_813_693_831) * y - w(1_109_124_029) * x - (w(throw as u32) + w(object)) * mixed)
    }

    /// Metres from the vertex.
    fn offset(self, object: &SceneObject, index: u32) -> Vec2 {
        let displaced = |throw, base: f32, range: f32| {
            (self.throw(throw, index) * f64::from(range.max(0.0)) + f64::from(base)) as f32
        };
        let east = displaced(Throw::East, object.base.origin.x, object.displace_x);
        let north = displaced(Throw::North, object.base.origin.y, object.displace_y);
        (0..(self.quarter() * 4.0) as u32).fold(Vec2::new(east, north), |offset, _| offset.perp())
    }

    fn scale(self, object: &SceneObject, index: u32) -> f32 {
        if object.min_scale == object.max_scale {
            return object.max_scale;
        }
        let ratio = f64::from(object.max_scale / object.min_scale);
        (ratio.powf(self.throw(Throw::Scale, index)) * f64::from(object.min_scale)) as f32
    }
}

/// The scenery of a landblock, in ACE's order.
pub(crate) fn grow(
    dats: &Dats,
    region: &Region,
    id: LandblockId,
    terrain: &Terrain,
    buildings: &[Placement],
) -> Vec<Placement> {
    let cell = |point: Vec2| (cell_at(point).0, cell_at(point).1);
    let built: Vec<_> =
        buildings.iter().map(|building| cell(building.position.frame.origin.truncate())).collect();
    let is_clear = |point: Vec2| {
        let is_inside = point.to_array().iter().all(|metres| (0.0..LANDBLOCK_SIZE).contains(metres));
        is_inside && !terrain.is_on_road(point) && !built.contains(&cell(point))
    };
    let mut scenes = FxHashMap::default();
    let mut scenery = Vec::new();
    for (x, y) in (0..=CELLS).flat_map(|x| (0..=CELLS).map(move |y| (x, y))) {
        let (gx, gy) = terrain.global_index(x, y);
        let dice = Dice { x: Wrapping(gx), y: Wrapping(gy) };
        let choice = region.scenes(terrain.word(x, y));
        let Some(&scene) = choice.get((choice.len() as f64 * dice.scene()) as usize).or(choice.first())
        else {
            continue;
        };
        let Some(scene) = scenes.entry(scene).or_insert_with(|| dats.load::<Scene>(scene)) else { continue };
        for (object, index) in scene.objects.iter().zip(0..) {
            let point = Vec2::new(x as f32, y as f32) * LANDCELL_SIZE + dice.offset(object, index);
            let is_present =
                object.weenie == 0 && dice.throw(Throw::Presence, index) < object.frequency.into();
            if is_present
                && is_clear(point)
                && let Some(frame) = stand(terrain, point, object, dice.throw(Throw::Heading, index))
            {
                scenery.push(Placement {
                    scale: dice.scale(object, index),
                    ..outdoors(id, object.model, frame)
                });
            }
        }
    }
    scenery
}

/// None on a slope that the object does not grow on.
fn stand(terrain: &Terrain, point: Vec2, object: &SceneObject, turn: f64) -> Option<Frame> {
    let (origin, normal) = (point.extend(terrain.height(point.x, point.y)), terrain.normal(point.x, point.y));
    let frame = if object.align != 0 {
        let uphill = (-normal.truncate()).normalize_or(Vec2::Y);
        Frame::facing(origin, uphill.x.atan2(uphill.y).to_degrees())
    } else if object.max_rotation > 0.0 {
        Frame::facing(origin, (turn * f64::from(object.max_rotation)) as f32)
    } else {
        Frame { origin, ..object.base }
    };
    (object.min_slope..=object.max_slope).contains(&normal.z).then_some(frame)
}

/// A model in the outdoor cell of its landblock that is nearest to it.
pub(crate) fn outdoors(block: LandblockId, model: arwic_wire::DataId, frame: Frame) -> Placement {
    let (column, row, _) = cell_at(frame.origin.truncate());
    Placement {
        model,
        position: Position { cell: block.cell((column * CELLS + row + 1) as u16), frame },
        scale: 1.0,
    }
}
