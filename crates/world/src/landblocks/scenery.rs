//! Trees, bushes and rocks. They are not stored: every client and server derives the same ones from hashes.

use super::terrain::{CELLS, Terrain, cell_at};
use crate::placement::Placement;
use arwic_dat::{Dats, GfxObj, Record, Region, Scene, SceneObject, Setup, Sphere};
use arwic_wire::{DataId, Frame, LANDBLOCK_SIZE, LANDCELL_SIZE, LandblockId, Position};
use glam::{Quat, Vec2, Vec3};
use rustc_hash::FxHashMap;
use std::num::Wrapping;

/// A terrain vertex, counted from the world's corner. Its methods are the game's hashes of it, each from 0 up to 1.
#[derive(Clone, Copy)]
struct VertexHash {
    x: Wrapping<u32>,
    y: Wrapping<u32>,
}

/// The constant that goes into the hash for each property of a scenery object.
#[derive(Clone, Copy)]
enum Salt {
    Presence = 23399,
    Scale = 32593,
    East = 45773,
    Heading = 63127,
    North = 72719,
}

fn to_fraction(hash: Wrapping<u32>) -> f64 {
    f64::from(hash.0) * 2.328_306_4e-10
}

impl VertexHash {
    fn scene(self) -> f64 {
        let Self { x, y } = self;
        to_fraction(
            y * (Wrapping(712_977_289) * x + Wrapping(1_813_693_831)) - Wrapping(1_109_124_029) * x
                + Wrapping(2_139_937_281),
        )
    }

    fn quadrant(self) -> f64 {
        let Self { x, y } = self;
        to_fraction(
            Wrapping(1_813_693_831) * y
                - x * (Wrapping(1_870_387_557) * y + Wrapping(1_109_124_029))
                - Wrapping(402_451_965),
        )
    }

    fn for_object(self, salt: Salt, object: u32) -> f64 {
        let Self { x, y } = self;
        let mixed = Wrapping(1_360_117_743) * x * y + Wrapping(1_888_038_839);
        to_fraction(
            Wrapping(1_813_693_831) * y
                - Wrapping(1_109_124_029) * x
                - (Wrapping(salt as u32) + Wrapping(object)) * mixed,
        )
    }

    /// Metres from the vertex.
    fn offset(self, object: &SceneObject, index: u32) -> Vec2 {
        let displaced = |salt, base: f32, range: f32| {
            (self.for_object(salt, index) * f64::from(range.max(0.0)) + f64::from(base)) as f32
        };
        let east = displaced(Salt::East, object.base.origin.x, object.displace_x);
        let north = displaced(Salt::North, object.base.origin.y, object.displace_y);
        (0..(self.quadrant() * 4.0) as u32).fold(Vec2::new(east, north), |offset, _| offset.perp())
    }

    fn scale(self, object: &SceneObject, index: u32) -> f32 {
        if object.min_scale == object.max_scale {
            return object.max_scale;
        }
        let ratio = f64::from(object.max_scale / object.min_scale);
        (ratio.powf(self.for_object(Salt::Scale, index)) * f64::from(object.min_scale)) as f32
    }
}

/// The scenery of a landblock, in ACE's order.
pub(super) fn generate(
    dats: &Dats,
    region: &Region,
    id: LandblockId,
    terrain: &Terrain,
    buildings: &[Placement],
) -> Vec<Placement> {
    let cell = |point: Vec2| (cell_at(point).0, cell_at(point).1);
    let building_cells: Vec<_> =
        buildings.iter().map(|building| cell(building.position.frame.origin.truncate())).collect();
    let is_clear = |point: Vec2| {
        let is_inside = point.to_array().iter().all(|metres| (0.0..LANDBLOCK_SIZE).contains(metres));
        is_inside && !terrain.is_on_road(point) && !building_cells.contains(&cell(point))
    };
    let mut scenes = FxHashMap::default();
    let mut footprints = FxHashMap::default();
    let mut scenery = Vec::new();
    for (x, y) in (0..=CELLS).flat_map(|x| (0..=CELLS).map(move |y| (x, y))) {
        let (gx, gy) = terrain.global_index(x, y);
        let hash = VertexHash { x: Wrapping(gx), y: Wrapping(gy) };
        let candidates = region.scenes(terrain.word(x, y));
        let Some(&scene) =
            candidates.get((candidates.len() as f64 * hash.scene()) as usize).or(candidates.first())
        else {
            continue;
        };
        let Some(scene) = scenes.entry(scene).or_insert_with(|| dats.load::<Scene>(scene)) else { continue };
        for (object, index) in scene.objects.iter().zip(0..) {
            let point = Vec2::new(x as f32, y as f32) * LANDCELL_SIZE + hash.offset(object, index);
            let is_present =
                object.weenie == 0 && hash.for_object(Salt::Presence, index) < object.frequency.into();
            if is_present
                && is_clear(point)
                && let Some(frame) =
                    frame_on_terrain(terrain, point, object, hash.for_object(Salt::Heading, index))
                && is_within_block(
                    footprints.entry(object.model).or_insert_with(|| footprint(dats, object.model)),
                    frame,
                )
            {
                scenery.push(Placement {
                    scale: hash.scale(object, index),
                    ..outdoor_placement(id, object.model, frame)
                });
            }
        }
    }
    scenery
}

/// The circles, given as spheres, that must lie within the landblock for a model to be kept. Its scale plays no part.
fn footprint(dats: &Dats, model: DataId) -> Vec<Sphere> {
    if GfxObj::owns(model) {
        let physics = dats.get::<GfxObj>(model).ok().and_then(|mesh| mesh.physics);
        return physics
            .iter()
            .filter_map(|physics| physics.tree.nodes().first())
            .map(|root| root.sphere)
            .collect();
    }
    let Ok(setup) = dats.get::<Setup>(model) else { return Vec::new() };
    if setup.flags & Setup::HAS_PHYSICS_MESH != 0 || (setup.cylinders.is_empty() && !setup.spheres.is_empty())
    {
        return vec![setup.sorting_sphere];
    }
    setup
        .cylinders
        .iter()
        .map(|cylinder| Sphere { origin: cylinder.origin, radius: cylinder.radius })
        .collect()
}

fn is_within_block(footprint: &[Sphere], frame: Frame) -> bool {
    footprint.iter().all(|&Sphere { origin, radius }| {
        let middle = (frame.origin + frame.unit_rotation() * origin).truncate();
        middle.min_element() >= radius && middle.max_element() < LANDBLOCK_SIZE - radius
    })
}

/// Where an object stands and how it is turned, or `None` if the slope there is outside its range.
fn frame_on_terrain(
    terrain: &Terrain,
    point: Vec2,
    object: &SceneObject,
    heading_hash: f64,
) -> Option<Frame> {
    let origin = point.extend(terrain.height(point.x, point.y));
    let normal = terrain.normal(point.x, point.y);
    let heading = if object.align != 0 {
        let uphill = (-normal.truncate()).normalize_or(Vec2::Y);
        Some(uphill.x.atan2(uphill.y).to_degrees())
    } else {
        (object.max_rotation > 0.0).then(|| (heading_hash * f64::from(object.max_rotation)) as f32)
    };
    // An object that is given a heading keeps the pitch of its base frame.
    let pitch = Quat::from_rotation_x((object.base.unit_rotation() * Vec3::Y).z.atan());
    let turned = |heading| Frame::facing(origin, heading).rotation * pitch;
    let frame = Frame { origin, rotation: heading.map_or(object.base.rotation, turned) };
    (object.min_slope..=object.max_slope).contains(&normal.z).then_some(frame)
}

/// Places a model in the outdoor cell of `block` that is nearest to its frame.
pub(super) fn outdoor_placement(block: LandblockId, model: DataId, frame: Frame) -> Placement {
    let (column, row, _) = cell_at(frame.origin.truncate());
    Placement {
        model,
        position: Position { cell: block.cell((column * CELLS + row + 1) as u16), frame },
        scale: 1.0,
    }
}
