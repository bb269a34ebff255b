//! Heights and kinds of ground.

use arwic_terrain::{Map, Point, Rect, Terrain};
use glam::{FloatExt, Vec2};

use super::{FIELD, MILL, SIDE, SQUARE, STONES, SUMMIT, index};
use crate::procgen::{fractal, noise, smoothstep};

const VILLAGE_Z: f32 = 10.0;
/// The steepest that a road climbs, in Z a tile: even a diagonal step then stays within the default limit of 2.
const ROAD_GRADE: f32 = 1.15;

/// The roads' waypoints. They are laid in this order, so that each starts on ground that no later one changes.
const ROADS: [&[(i32, i32)]; 7] = [
    &[
        (135, 162),
        (135, 140),
        (135, 126),
        (150, 116),
        (163, 102),
        (154, 95),
        (126, 104),
        (102, 98),
        (95, 86),
        (108, 84),
        (130, 90),
        (149, 82),
        (151, 70),
        (138, 73),
        (118, 78),
        (110, 68),
        (118, 63),
        (126, 62),
    ],
    &[(138, 166), (150, 163), (160, 166), (172, 174)],
    &[(126, 163), (116, 160), (104, 161), (92, 158), (80, 166), (68, 175)],
    &[(134, 174), (135, 186), (130, 200), (134, 216), (130, 230)],
    &[(122, 158), (123, 161), (127, 164)],
    &[(121, 170), (123, 170), (126, 170)],
    &[(143, 171), (141, 171), (138, 170)],
];

/// How many tiles inland a point is; negative at sea.
fn inland(at: Vec2) -> f32 {
    let from_middle = (at - Vec2::splat(127.5)).abs();
    let coast = 117.0 - (from_middle.x.powi(3) + from_middle.y.powi(3)).cbrt();
    let bay = at.distance(Vec2::new(222.0, 184.0)) - 48.0;
    coast.min(bay) + 16.0 * (fractal(at.x, at.y, 30.0, 21) - 0.5)
}

fn mountain(at: Vec2) -> f32 {
    let peak = |x: f32, y: f32, radius: f32, height: f32| {
        let share = (1.0 - at.distance(Vec2::new(x, y)) / radius).max(0.0);
        height * share * (0.55 + 0.45 * share)
    };
    let mass = peak(126.0, 60.0, 68.0, 215.0)
        .max(peak(98.0, 50.0, 52.0, 262.0))
        .max(peak(158.0, 52.0, 46.0, 225.0))
        .max(peak(66.0, 70.0, 40.0, 120.0));
    if mass == 0.0 {
        return 0.0;
    }
    let ridges = 1.0 - (2.0 * fractal(at.x, at.y, 17.0, 22) - 1.0).abs();
    mass + (44.0 * (ridges - 0.7) + 10.0 * (noise(at.x, at.y, 3.3, 23) - 0.5)) * smoothstep(5.0, 90.0, mass)
}

fn natural_height(at: Vec2, inland: f32) -> f32 {
    if inland <= 0.0 {
        return 0.0;
    }
    let knoll = 14.0 * smoothstep(26.0, 4.0, at.distance(MILL.as_vec2()));
    let hills = 4.0 + 19.0 * noise(at.x, at.y, 38.0, 24) + knoll;
    let level = VILLAGE_Z.lerp(hills, smoothstep(30.0, 48.0, at.distance(SQUARE.as_vec2() - Vec2::Y * 4.0)));
    (level * smoothstep(0.0, 16.0, inland) + mountain(at) * smoothstep(0.0, 22.0, inland)).max(0.0)
}

struct Ground {
    heights: Vec<f32>,
    /// Tiles to the middle of the nearest road.
    road: Vec<f32>,
}

impl Ground {
    /// Cuts and fills so that the road follows the land as closely as its grade allows.
    fn lay_road(&mut self, waypoints: &[(i32, i32)]) {
        let mut line: Vec<_> = waypoints.iter().map(|&(x, y)| Point::new(x, y).as_vec2()).collect();
        for _ in 0..4 {
            let cut =
                line.windows(2).flat_map(|ends| [ends[0].lerp(ends[1], 0.25), ends[0].lerp(ends[1], 0.75)]);
            line = line[..1].iter().copied().chain(cut).chain(line.last().copied()).collect();
        }
        let mut nearest = std::collections::BTreeMap::new();
        let mut z = self.heights[index(Point::nearest(line[0]))];
        for ends in line.windows(2) {
            let (length, from) = (ends[0].distance(ends[1]), z);
            z = self.heights[index(Point::nearest(ends[1]))]
                .clamp(z - ROAD_GRADE * length, z + ROAD_GRADE * length);
            for point in Rect::around(Point::nearest(ends[0]), if z > 30.0 { 7 } else { 4 }).points() {
                let along =
                    ((point.as_vec2() - ends[0]).dot(ends[1] - ends[0]) / (length * length)).clamp(0.0, 1.0);
                let distance = point.as_vec2().distance(ends[0].lerp(ends[1], along));
                let best = nearest.entry(index(point)).or_insert((f32::MAX, z));
                if distance < best.0 {
                    *best = (distance, from.lerp(z, along));
                }
            }
        }
        for (index, (distance, z)) in nearest {
            self.heights[index] = z.lerp(self.heights[index], smoothstep(2.2, 6.0, distance));
            self.road[index] = self.road[index].min(distance);
        }
    }

    /// Levels a disc to the height of its middle.
    fn level(&mut self, middle: Point, radius: f32) {
        let z = self.heights[index(middle)];
        for point in Rect::around(middle, radius as i32 + 9).points() {
            let height = &mut self.heights[index(point)];
            *height =
                z.lerp(*height, smoothstep(radius, radius + 9.0, point.as_vec2().distance(middle.as_vec2())));
        }
    }

    fn terrain(&self, point: Point, inland: f32) -> Terrain {
        let (at, z) = (point.as_vec2(), self.heights[index(point)]);
        if inland <= 0.0 {
            return Terrain::Water;
        }
        let rise = |dx, dy| {
            (self.heights[index(point.offset(dx, dy))] - self.heights[index(point.offset(-dx, -dy))]) / 2.0
        };
        let (slope, patch) = (rise(1, 0).hypot(rise(0, 1)), noise(at.x, at.y, 6.0, 25));
        let ruggedness = slope * 12.0 + z * 0.55 + 30.0 * patch;
        if inland < 4.0 + 4.0 * patch && z < 12.0 {
            Terrain::Sand
        } else if self.road[index(point)] < 1.5 || at.distance(SQUARE.as_vec2()) < 9.6 {
            Terrain::Dirt
        } else if ruggedness > 122.0 {
            Terrain::MountainRock
        } else if ruggedness > 96.0 {
            Terrain::RockyGround
        } else {
            Terrain::Grass
        }
    }
}

pub(super) fn shape() -> Map {
    let mut map = Map::new(SIDE, SIDE).expect("the size is within the limit");
    let points: Vec<_> = (0..SIDE * SIDE)
        .map(|index| Point::new(index % SIDE, index / SIDE))
        .map(|point| (point, inland(point.as_vec2())))
        .collect();
    let heights = points.iter().map(|&(point, inland)| natural_height(point.as_vec2(), inland)).collect();
    let mut ground = Ground { heights, road: vec![f32::MAX; points.len()] };
    ground.level(MILL, 4.0);
    ground.level(FIELD, 5.0);
    ground.level(STONES, 7.0);
    ground.heights[index(SUMMIT)] = 172.0;
    ground.level(SUMMIT, 8.0);
    for road in ROADS {
        ground.lay_road(road);
    }
    for (point, inland) in points {
        map.set_z(point, if inland > 0.0 { ground.heights[index(point)].round() as i32 } else { 0 });
        map.set_terrain(point, ground.terrain(point, inland));
    }
    map
}
