//! What grows and lies wherever there is room.

use arwic_terrain::{Point, Rect, Terrain};

use super::{SIDE, SQUARE, Site, index, object};
use crate::craft::{chance, noise, smoothstep};

pub(super) fn populate(site: &mut Site) {
    scatter(site, 5, 2, large);
    scatter(site, 3, 0, small);
    scatter(site, 2, 0, tufts);
}

/// What decides the growth on one tile.
struct Spot {
    terrain: Terrain,
    z: i32,
    /// From 0 in the open to 1 deep in a wood.
    wooded: f32,
    /// Varies slowly, so that like grows near like.
    patch: f32,
    from_square: f32,
    luck: f32,
}

/// Tries one tile in each square of a grid, if it is `margin` tiles from any road or water.
fn scatter(site: &mut Site, spacing: i32, margin: i32, choose: fn(&Spot) -> Option<&'static str>) {
    for cell in Rect::spanning(Point::default(), Point::new(SIDE / spacing - 1, SIDE / spacing - 1)).points()
    {
        let roll = |which: i32| chance(cell.x, cell.y, (100 * spacing + which) as u32);
        let jitter = |which| (roll(which) * (spacing - margin / 2) as f32) as i32;
        let at = Point::new(cell.x * spacing + jitter(0), cell.y * spacing + jitter(1));
        let Some(tile) = site.map.tile(at).filter(|_| !site.taken[index(at)]) else { continue };
        let (x, y, from_square) = (at.x as f32, at.y as f32, at.as_vec2().distance(SQUARE.as_vec2()));
        let wooded = smoothstep(0.42, 0.68, noise(x, y, 34.0, 31)) * smoothstep(26.0, 44.0, from_square);
        let spot = Spot {
            terrain: tile.terrain,
            z: tile.z.get(),
            wooded,
            patch: noise(x, y, 15.0, 32),
            from_square,
            luck: roll(2),
        };
        let open = |point| {
            site.map.tile(point).is_some_and(|tile| !matches!(tile.terrain, Terrain::Dirt | Terrain::Water))
        };
        // On a cliff, half of it would hang in the air.
        let is_level = |point| site.map.z(point).is_some_and(|z| (z.get() - spot.z).abs() <= 5);
        let fits = |_: &&str| {
            Rect::around(at, margin).points().all(open) && Rect::around(at, 1).points().all(is_level)
        };
        if let Some(kind) = choose(&spot).filter(fits) {
            site.add(object(kind, at, 15 * (24.0 * roll(3)) as i32), margin / 2);
        }
    }
}

fn large(spot: &Spot) -> Option<&'static str> {
    let Spot { luck, patch, .. } = *spot;
    match spot.terrain {
        Terrain::Grass if spot.from_square < 24.0 => None,
        Terrain::Grass if spot.z > 30 => (luck < 0.45).then_some("pine"),
        Terrain::Grass if luck < 0.05 + 0.55 * spot.wooded => {
            Some(match patch + 0.5 * (luck * 50.0).fract() {
                ..0.5 => "pine",
                ..0.92 => "tree",
                ..1.13 => "birch",
                _ => "maple",
            })
        }
        Terrain::RockyGround if luck < 0.22 => Some("pine"),
        Terrain::RockyGround | Terrain::MountainRock => (luck > 0.7).then_some("boulder"),
        _ => None,
    }
}

fn small(spot: &Spot) -> Option<&'static str> {
    let lush = 0.1 + 0.6 * smoothstep(60.0, 20.0, spot.from_square);
    match spot.terrain {
        Terrain::Grass if spot.luck > 0.985 - 0.04 * spot.wooded => Some("bush"),
        Terrain::Grass if spot.luck < lush => Some(match spot.patch + 0.4 * (spot.luck * 50.0).fract() {
            ..0.4 => "bluebells",
            ..0.75 => "long_grass",
            ..0.95 => "daisies",
            _ => "poppies",
        }),
        Terrain::Sand | Terrain::RockyGround => {
            (spot.luck < 0.04 && spot.from_square > 30.0).then_some("rock")
        }
        _ => None,
    }
}

/// Long grass in and around the village, where a player looks closest.
fn tufts(spot: &Spot) -> Option<&'static str> {
    let lush = 0.4 * smoothstep(46.0, 20.0, spot.from_square) * smoothstep(0.3, 0.6, spot.patch);
    (spot.terrain == Terrain::Grass && spot.luck < lush).then_some("long_grass")
}
