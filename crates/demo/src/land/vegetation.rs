//! Scatters trees, plants and rocks over the ground that is still free.

use arwic_terrain::{Point, Rect, Terrain};

use super::{MapBuilder, SIDE, SQUARE, index, object};
use crate::procgen::{hash_noise, noise, smoothstep};

pub(super) fn populate(builder: &mut MapBuilder) {
    scatter(builder, 5, 2, large);
    scatter(builder, 3, 0, small);
    scatter(builder, 2, 0, tufts);
}

/// What decides the growth on one tile.
struct Spot {
    terrain: Terrain,
    z: i32,
    /// From 0 in the open to 1 deep in a wood.
    wooded: f32,
    /// Slowly varying noise, so that plants of one kind grow in patches.
    patch: f32,
    from_square: f32,
    random: f32,
}

/// Tries one tile in each square of a grid, if it is `margin` tiles from any road or water.
fn scatter(builder: &mut MapBuilder, spacing: i32, margin: i32, choose: fn(&Spot) -> Option<&'static str>) {
    for cell in Rect::spanning(Point::default(), Point::new(SIDE / spacing - 1, SIDE / spacing - 1)).points()
    {
        let roll = |which: i32| hash_noise(cell.x, cell.y, (100 * spacing + which) as u32);
        let jitter = |which| (roll(which) * (spacing - margin / 2) as f32) as i32;
        let at = Point::new(cell.x * spacing + jitter(0), cell.y * spacing + jitter(1));
        let Some(tile) = builder.map.tile(at).filter(|_| !builder.taken[index(at)]) else { continue };
        let (x, y, from_square) = (at.x as f32, at.y as f32, at.as_vec2().distance(SQUARE.as_vec2()));
        let wooded = smoothstep(0.42, 0.68, noise(x, y, 34.0, 31)) * smoothstep(26.0, 44.0, from_square);
        let spot = Spot {
            terrain: tile.terrain,
            z: tile.z.get(),
            wooded,
            patch: noise(x, y, 15.0, 32),
            from_square,
            random: roll(2),
        };
        let open = |point| {
            builder
                .map
                .tile(point)
                .is_some_and(|tile| !matches!(tile.terrain, Terrain::Dirt | Terrain::Water))
        };
        // Nothing is placed on a cliff, where half of its model would hang in the air.
        let is_level = |point| builder.map.z(point).is_some_and(|z| (z.get() - spot.z).abs() <= 5);
        let fits = |_: &&str| {
            Rect::around(at, margin).points().all(open) && Rect::around(at, 1).points().all(is_level)
        };
        if let Some(kind) = choose(&spot).filter(fits) {
            builder.add(object(kind, at, 15 * (24.0 * roll(3)) as i32), margin / 2);
        }
    }
}

fn large(spot: &Spot) -> Option<&'static str> {
    let Spot { random, patch, .. } = *spot;
    match spot.terrain {
        Terrain::Grass if spot.from_square < 24.0 => None,
        Terrain::Grass if spot.z > 30 => (random < 0.45).then_some("pine"),
        Terrain::Grass if random < 0.05 + 0.55 * spot.wooded => {
            Some(match patch + 0.5 * (random * 50.0).fract() {
                ..0.5 => "pine",
                ..0.92 => "tree",
                ..1.13 => "birch",
                _ => "maple",
            })
        }
        Terrain::RockyGround if random < 0.22 => Some("pine"),
        Terrain::RockyGround | Terrain::MountainRock => (random > 0.7).then_some("boulder"),
        _ => None,
    }
}

fn small(spot: &Spot) -> Option<&'static str> {
    let lush = 0.1 + 0.6 * smoothstep(60.0, 20.0, spot.from_square);
    match spot.terrain {
        Terrain::Grass if spot.random > 0.985 - 0.04 * spot.wooded => Some("bush"),
        Terrain::Grass if spot.random < lush => Some(match spot.patch + 0.4 * (spot.random * 50.0).fract() {
            ..0.4 => "bluebells",
            ..0.75 => "long_grass",
            ..0.95 => "daisies",
            _ => "poppies",
        }),
        Terrain::Sand | Terrain::RockyGround => {
            (spot.random < 0.04 && spot.from_square > 30.0).then_some("rock")
        }
        _ => None,
    }
}

/// Long grass in and around the village, where a player looks closest.
fn tufts(spot: &Spot) -> Option<&'static str> {
    let lush = 0.4 * smoothstep(46.0, 20.0, spot.from_square) * smoothstep(0.3, 0.6, spot.patch);
    (spot.terrain == Terrain::Grass && spot.random < lush).then_some("long_grass")
}
