//! How far a lamp's light gets before a wall, a floor or a ceiling stops it.

use super::light::Lamp;
use glam::{Vec2, Vec3};

/// The directions round a lamp in which the distance to a wall is kept. `shaders/common.wgsl` has the same number.
pub(crate) const BEARINGS: usize = 64;
/// Walls are looked for at this height over the floor: above furniture and steps, and below the tops of doorways.
const WALL_HEIGHT: f32 = 1.6;
/// A face whose normal rises or falls by less than this is a wall.
const WALL_SLOPE: f32 = 0.5;

/// The space that a lamp lights: a plan of the walls round it, between one floor and one ceiling.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LitSpace {
    /// For each bearing, the distance to the nearest wall in 255ths of the lamp's reach.
    pub(crate) walls: [u8; BEARINGS],
    /// Metres down to the floor, and up to the ceiling.
    pub(crate) floor: f32,
    pub(crate) ceiling: f32,
}

/// The direction of a bearing. They are spaced evenly round a diamond, so that a shader finds one without an arc tangent.
fn direction(bearing: usize) -> Vec2 {
    let turn = bearing as f32 * 4.0 / BEARINGS as f32;
    let east = (turn - 2.0).abs() - 1.0;
    Vec2::new(east, (1.0 - east.abs()).copysign(2.0 - turn)).normalize()
}

impl LitSpace {
    /// That of a lamp with nothing round it.
    pub(crate) const OPEN: Self = Self { walls: [u8::MAX; BEARINGS], floor: 1e6, ceiling: 1e6 };

    /// The space among triangles that are measured from the lamp. `ground` is how far below it the terrain is.
    ///
    /// Only the front of a triangle stops light, so a torch that is set a little too deep in its wall still shines.
    pub fn among(lamp: &Lamp, triangles: &[[Vec3; 3]], ground: Option<f32>) -> Self {
        let mut space = Self::OPEN;
        let facing = || triangles.iter().filter(|&&[a, b, c]| (b - a).cross(c - a).dot(a) < 0.0);
        for height in facing().filter_map(height_over_origin) {
            let nearest = if height < 0.0 { &mut space.floor } else { &mut space.ceiling };
            *nearest = nearest.min(height.abs());
        }
        let floor = ground.filter(|&ground| ground >= 0.0).map_or(space.floor, |it| it.min(space.floor));
        let level = if floor < lamp.reach { (WALL_HEIGHT - floor).min(space.ceiling - 0.05) } else { 0.0 };
        let directions: [Vec2; BEARINGS] = std::array::from_fn(direction);
        for [from, to] in facing().filter_map(|triangle| wall_at(triangle, level)) {
            let along = to - from;
            for (wall, direction) in space.walls.iter_mut().zip(directions) {
                let crossing = direction.perp_dot(along);
                let (distance, share) =
                    (from.perp_dot(along) / crossing, from.perp_dot(direction) / crossing);
                if distance > 0.0 && (-0.001..=1.001).contains(&share) {
                    *wall = (*wall).min((distance / lamp.reach * 255.0).ceil() as u8);
                }
            }
        }
        space
    }
}

/// The height at which a triangle lies straight over or under the origin, if it does.
fn height_over_origin(&[a, b, c]: &[Vec3; 3]) -> Option<f32> {
    let weights = Vec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z);
    let area = weights.element_sum();
    let is_over = area.abs() > 1e-4 && (weights * area).min_element() >= 0.0;
    is_over.then(|| weights.dot(Vec3::new(a.z, b.z, c.z)) / area)
}

/// The line along which a wall's triangle crosses a height.
fn wall_at(&[a, b, c]: &[Vec3; 3], level: f32) -> Option<[Vec2; 2]> {
    let mut crossings = [(a, b), (b, c), (c, a)]
        .into_iter()
        .filter(|(from, to)| (from.z < level) != (to.z < level))
        .map(|(from, to)| from.lerp(to, (level - from.z) / (to.z - from.z)).truncate());
    let line = [crossings.next()?, crossings.next()?];
    ((b - a).cross(c - a).normalize_or_zero().z.abs() < WALL_SLOPE).then_some(line)
}
