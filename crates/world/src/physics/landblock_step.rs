//! One step of a body through a DAT world: ACE's `Transition`, much simplified.
//!
//! Above the height of a stair, a character is an upright cylinder that solids push aside. Below it, the character
//! is a sphere that rests on floors, as in ACE. On terrain its feet are on the triangle itself, or under it in water.

use super::body::Body;
use super::surroundings::Surroundings;
use crate::collision::{Bounds, FLOOR_Z, Overlap, Solid};
use crate::place::Place;
use crate::placement::Placement;
use arwic_wire::{LandblockId, Position};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// How far above the floor the retail client reports its feet.
const CLEARANCE: f32 = 0.005;
/// Metres a second down ground that is too steep to stand on.
const SLIDE_SPEED: f32 = 4.0;
/// If a body still overlaps something after this many pushes, the corner is too tight for it.
const MAX_PUSHES: usize = 6;

/// Moves a body `delta` metres east and north as far as it can go, and `lift` metres up, in a step of `seconds`.
/// The step must be no longer than half the body's radius.
pub(super) fn step_in_landblocks(
    body: &mut Body,
    place: &Place,
    delta: Vec2,
    lift: f32,
    seconds: f32,
    obstacles: &[Placement],
) {
    let Some(around) = surroundings_of(body, place, obstacles) else {
        return body.step_without_collision(delta, lift);
    };
    let start = body.position.frame.origin;
    let delta = delta + body.downhill.unwrap_or_default() * SLIDE_SPEED * seconds;
    let attempt = |delta: Vec2| Attempt { around: &around, body: *body }.take(delta, lift);
    let along_slope = || {
        let downhill = around.terrain(start + delta.extend(0.0))?.1.xy().try_normalize()?;
        attempt(delta - downhill * delta.dot(downhill).min(0.0))
    };
    let moved = attempt(delta).or_else(along_slope).or_else(|| attempt(Vec2::ZERO));
    if let Some(moved) = moved.filter(|moved| !enters_sea(place, &body.position, &moved.position)) {
        *body = moved;
        return;
    }
    // It cannot even move vertically: its head has hit a ceiling, or its feet something that is not a floor.
    body.vertical_speed = (body.is_airborne() && lift > 0.0).then_some(0.0);
    body.downhill = None;
    let centre = start + Vec3::Z * body.figure.radius;
    body.position =
        around.find_right_cell(start, centre, body.position.frame.rotation).unwrap_or(body.position);
}

/// All that a body can touch in one step, the server's obstacles included. `None` if the DATs lack its cell.
fn surroundings_of<'a>(body: &Body, place: &'a Place, obstacles: &[Placement]) -> Option<Surroundings<'a>> {
    let Position { cell, frame } = body.position;
    let figure = body.figure;
    let centre = frame.origin + Vec3::Z * figure.radius;
    let reach = Vec2::splat(2.0 * figure.radius).extend(figure.height.max(figure.step + figure.radius));
    let mut around = Surroundings::of(place, cell, centre, reach)?;
    for obstacle in obstacles {
        let offset = (obstacle.position.cell.landblock().origin() - cell.landblock().origin()).as_vec3();
        place.models().gather(obstacle, offset, Bounds::around(centre, reach), &mut around.solids);
    }
    Some(around)
}

/// ACE lets nobody into a landblock that is all water.
fn enters_sea(place: &Place, from: &Position, to: &Position) -> bool {
    let is_sea = |id: LandblockId| place.landblock(id).is_some_and(|block| block.terrain.is_sea());
    let [from, to] = [from, to].map(|position| position.cell.landblock());
    from != to && is_sea(to) && !is_sea(from)
}

/// One attempt at a step, made on a copy of the body.
struct Attempt<'a> {
    around: &'a Surroundings<'a>,
    body: Body,
}

impl Attempt<'_> {
    /// The body after the step, or `None` if it cannot be taken.
    fn take(mut self, delta: Vec2, lift: f32) -> Option<Body> {
        let start = self.body.position.frame.origin;
        let figure = self.body.figure;
        let feet = self.resolve_overlaps(start + delta.extend(lift))?;
        let limit = feet.z.max(start.z) + figure.step;
        let floors = self
            .around
            .solids
            .iter()
            .filter_map(|solid| solid.support_height(feet.xy(), figure.radius, limit));
        let floor = floors.reduce(f32::max).map(|z| z + CLEARANCE);
        let terrain = self.around.terrain_underfoot(feet).map(|(z, normal)| (z + CLEARANCE, normal)).filter(
            |&(z, _)| {
                // A room's own floor may lie below the land.
                let is_highest = floor.is_none_or(|floor| z > floor);
                is_highest && (!self.body.position.cell.is_indoors() || (floor.is_none() && z <= limit))
            },
        );
        let steep = terrain.filter(|(_, normal)| normal.z < FLOOR_Z);
        if steep.is_some_and(|(z, _)| z > feet.z.max(start.z) + 1e-3 && feet.xy() != start.xy()) {
            return None;
        }
        let lacks_terrain = self.around.reaches_outdoors && self.around.terrain(feet).is_none();
        let ground = terrain.map(|(z, _)| z).or(floor).unwrap_or(if lacks_terrain {
            start.z
        } else {
            f32::NEG_INFINITY
        });
        if self.body.vertical_speed.is_none() && ground < feet.z - figure.step {
            self.body.vertical_speed = Some(0.0);
        }
        self.body.set_height(feet.z, ground);
        let feet = feet.with_z(self.body.position.frame.origin.z);
        let is_stuck = self.body.downhill.is_some() && feet.z >= start.z;
        let slope = steep.filter(|_| self.body.vertical_speed.is_none() && !is_stuck);
        self.body.downhill = slope.and_then(|(_, normal)| normal.xy().try_normalize());
        let rotation = self.body.position.frame.rotation;
        self.body.position = self.around.locate(feet, feet + Vec3::Z * figure.radius, rotation)?;
        Some(self.body)
    }

    /// The nearest place to `goal` where the body fits. A body that starts inside a solid may move anyway, so
    /// that it can get out.
    fn resolve_overlaps(&self, goal: Vec3) -> Option<Vec3> {
        let start = self.body.position.frame.origin;
        let (pushed, is_free) = self.push_out(goal);
        (is_free || !self.push_out(start).1).then_some(pushed)
    }

    /// Pushes the body out of the solids that it overlaps. Returns where it ends, and whether it is free there.
    fn push_out(&self, mut feet: Vec3) -> (Vec3, bool) {
        let start = self.body.position.frame.origin.xy();
        let figure = self.body.figure;
        let overlap = |solid: &Solid, feet: Vec3| {
            solid.overlap(feet.xy(), figure.radius, feet.z + figure.step, feet.z + figure.height)
        };
        for _ in 0..MAX_PUSHES {
            // The deepest overlap goes first, so that the body does not snag on the seam between a wall's triangles.
            let mut deepest = Vec2::ZERO;
            let mut is_pierced = false;
            for solid in &self.around.solids {
                match overlap(solid, feet) {
                    Overlap::Push(push) if push.length_squared() > deepest.length_squared() => deepest = push,
                    Overlap::Pierced => is_pierced = true,
                    Overlap::Push(_) | Overlap::None => {}
                }
            }
            if deepest == Vec2::ZERO {
                return (feet, !is_pierced);
            }
            // The body stays within a radius of its start, so that it cannot be pushed through a wall.
            feet =
                (start + (feet.xy() + deepest - start).clamp_length_max(0.9 * figure.radius)).extend(feet.z);
        }
        (feet, false)
    }
}
