//! The isometric projection. Screen x runs right and y down, in pixels, from the point (0, 0, 0).

use crate::{Point, Ray, Rect, Z};
use glam::{DVec3, Vec2, Vec3};

/// Half the width and half the height of a flat tile's diamond.
pub const TILE_PX: f32 = 22.0;
/// How far up one Z is.
pub const Z_PX: f32 = 4.0;

/// Where a position (x and y in tiles, z in Z) is drawn.
pub fn project(position: Vec3) -> Vec2 {
    Vec2::new(TILE_PX * (position.x - position.y), TILE_PX * (position.x + position.y) - Z_PX * position.z)
}

/// The position at height `z` that is drawn at `screen`.
pub fn unproject(screen: Vec2, z: f32) -> Vec2 {
    at_height(screen, z.into()).truncate().as_vec2()
}

/// Of two positions drawn on one pixel, the one with the greater depth is in front.
pub fn depth(position: Vec3) -> f32 {
    position.x + position.y
}

/// The line of sight through a pixel, from above the highest ground.
pub fn ray(screen: Vec2) -> Ray {
    let top = f64::from(Z::MAX.get() + 1);
    let origin = at_height(screen, top);
    Ray { origin, direction: at_height(screen, top - 1.0) - origin }
}

/// Points that hold every position between two heights that is drawn in a window.
pub fn window(min: Vec2, max: Vec2, (low, high): (Z, Z)) -> Rect {
    let (low, high) = (low.get() as f32, high.get() as f32);
    let west = unproject(min, low).x;
    let north = unproject(Vec2::new(max.x, min.y), low).y;
    let east = unproject(max, high).x;
    let south = unproject(Vec2::new(min.x, max.y), high).y;
    Rect { min: Point::nearest(Vec2::new(west, north)), max: Point::nearest(Vec2::new(east, south)) }.grown(1)
}

fn at_height(screen: Vec2, z: f64) -> DVec3 {
    let difference = f64::from(screen.x) / f64::from(TILE_PX);
    let sum = (f64::from(screen.y) + f64::from(Z_PX) * z) / f64::from(TILE_PX);
    DVec3::new((sum + difference) / 2.0, (sum - difference) / 2.0, z)
}
