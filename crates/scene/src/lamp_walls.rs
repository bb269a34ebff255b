//! Keeps the light of lamps from passing through walls.

use arwic_render::{Bounds, DrawList, Lamp, LitSpace};
use glam::{DVec3, I64Vec3, Vec3};
use rustc_hash::FxHashMap;

/// The walls round a moving lamp are found again each time that it has gone this far, in metres.
const GRID: f64 = 0.1;
/// The most spaces that are kept. When there are more, all are found afresh.
const MAX_SPACES: usize = 2048;

/// The space that each lamp lights, by the lamp's place and reach. Most lamps never move, so theirs is found once.
#[derive(Default)]
pub(crate) struct LampWalls {
    spaces: FxHashMap<(I64Vec3, u32), LitSpace>,
    revision: u64,
}

impl LampWalls {
    /// Gives each of a list's lamps its space. `revision` changes with the world's walls.
    ///
    /// `walls` gives the triangles that may reach into a box, both measured from a point, and `ground` gives the
    /// terrain's height.
    pub(crate) fn enclose(
        &mut self,
        list: &mut DrawList,
        revision: u64,
        walls: impl Fn(DVec3, &Bounds) -> Vec<[Vec3; 3]>,
        ground: impl Fn(DVec3) -> Option<f64>,
    ) {
        if self.revision != revision || self.spaces.len() > MAX_SPACES {
            self.spaces.clear();
            self.revision = revision;
        }
        let find = |lamp: &Lamp| {
            let triangles = walls(lamp.position, &Bounds::around([Vec3::ZERO]).grown(lamp.reach));
            LitSpace::among(lamp, &triangles, ground(lamp.position).map(|z| (lamp.position.z - z) as f32))
        };
        for lamp in &list.lamps {
            let key = ((lamp.position / GRID).round().as_i64vec3(), lamp.reach.to_bits());
            list.lit_spaces.push(*self.spaces.entry(key).or_insert_with(|| find(lamp)));
        }
    }
}
