//! How far a camera can go before ground or a wall is in its way.

use super::surroundings::Surroundings;
use crate::collision::{Bounds, Solid};
use crate::map::Authored;
use crate::place::Place;
use arwic_dat::Sphere;
use arwic_terrain::{Point, Rect};
use arwic_wire::{CellId, Position};
use glam::{DVec3, Vec3};

/// The most steps of one sweep. A longer one takes longer steps.
const MAX_STEPS: f32 = 512.0;
/// How often the last step is halved to find the contact, so that the camera moves smoothly.
const BISECTIONS: usize = 6;
/// How far beyond an opening a sphere may be when it is first found outdoors, in metres.
const EXIT_REACH: f32 = 0.3;

/// Where a sphere stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The fraction of the line that is free, from 0 to 1.
    pub fraction: f32,
    /// The cell that holds the sphere there.
    pub cell: CellId,
}

impl Place {
    /// Moves a sphere in a straight line until it hits the ground, a wall or a roof.
    ///
    /// `from` is its middle at the start, such as a player's head, in the player's cell.
    pub fn sweep(&self, from: &Position, to: DVec3, radius: f32) -> Sweep {
        let start = from.global();
        let radius = radius.max(0.01);
        let steps = (start.distance(to) as f32 / radius).ceil().clamp(1.0, MAX_STEPS);
        let walls = self.authored().map(|world| (world, walls_between(self, world, from, to, radius)));
        let fit = |last: &Position, fraction: f32| {
            let global = start.lerp(to, fraction.into());
            match &walls {
                Some((world, walls)) => {
                    let centre = (global - from.cell.landblock().origin()).as_vec3();
                    let is_hit = world.ground(global).is_some_and(|z| global.z - z < radius.into())
                        || walls.iter().any(|wall| wall.blocks_camera(centre, radius));
                    (!is_hit).then(|| Position::outdoors(global, last.frame.rotation))
                }
                None => fit_in_landblocks(self, last, global, radius),
            }
        };
        let mut last = *from;
        let mut free = 0.0;
        for step in 1..=steps as u32 {
            let mut blocked = step as f32 / steps;
            if let Some(next) = fit(&last, blocked) {
                last = next;
                free = blocked;
                continue;
            }
            for _ in 0..BISECTIONS {
                let middle = free.midpoint(blocked);
                match fit(&last, middle) {
                    Some(next) => {
                        last = next;
                        free = middle;
                    }
                    None => blocked = middle,
                }
            }
            break;
        }
        Sweep { fraction: free, cell: last.cell }
    }
}

/// The position of a sphere at `global`, one step after `last`, if it fits there.
fn fit_in_landblocks(place: &Place, last: &Position, global: DVec3, radius: f32) -> Option<Position> {
    let centre = (global - last.cell.landblock().origin()).as_vec3();
    let region = Bounds::around(centre, Vec3::splat(radius + EXIT_REACH));
    let Some(around) = Surroundings::of(place, last.cell, region) else {
        return Some(if last.cell.is_indoors() {
            *last
        } else {
            Position::outdoors(global, last.frame.rotation)
        });
    };
    let reach = Sphere { origin: centre, radius: radius + EXIT_REACH };
    let cell = around.locate(reach, last.cell)?;
    let is_outdoors = !cell.is_indoors() || around.is_in_exit(Sphere { radius, ..reach });
    let is_buried =
        !cell.is_indoors() && around.land(centre).is_some_and(|land| centre.z - land.height < radius);
    let mut solids = around.solids.iter().filter(|(source, _)| is_outdoors || !source.is_outdoors());
    let is_hit = is_buried || solids.any(|(_, solid)| solid.blocks_camera(centre, radius));
    (!is_hit).then(|| around.position(centre, cell, last.frame.rotation))
}

/// The drawn triangles of an authored map's houses near a line, measured from the landblock of its start.
fn walls_between(place: &Place, world: &Authored, from: &Position, to: DVec3, radius: f32) -> Vec<Solid> {
    let origin = from.cell.landblock().origin();
    let ends = [from.global(), to];
    let [a, b] = ends.map(|end| Bounds::around((end - origin).as_vec3(), Vec3::splat(radius)));
    let [first, last] = ends.map(|end| Point::nearest(world.space().point(end)));
    let mut walls = Vec::new();
    for house in world.buildings(Rect::spanning(first, last)) {
        let offset = (house.position.cell.landblock().origin() - origin).as_vec3();
        place.models().gather(&house, offset, a.union(b), &mut walls);
    }
    walls
}
