//! One stride through a DAT world.
//!
//! Above the height of a stair, a character is an upright cylinder that solids push aside. Below it, the character
//! is a ball that rests on floors, as in ACE. On terrain its feet are on the triangle itself, or under it
//! in water.

use super::Body;
use super::solid::{Bounds, FLOOR_Z, Overlap, Solid};
use super::surroundings::Surroundings;
use crate::{Place, Placement};
use arwic_wire::{LandblockId, Position};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// How far above the floor the retail client reports its feet.
const CLEARANCE: f32 = 0.005;
/// Metres a second down ground that is too steep to stand on.
const SLIDE_SPEED: f32 = 4.0;
/// How often solids may push in turn before a corner counts as too tight.
const PUSHES: usize = 6;

/// Strides through one place among one set of obstacles.
pub(super) struct Walker<'a> {
    place: &'a Place,
    obstacles: &'a [Placement],
}

impl<'a> Walker<'a> {
    pub(super) fn new(place: &'a Place, obstacles: &'a [Placement]) -> Self {
        Self { place, obstacles }
    }

    /// Moves by at most half the body's radius. None if there is no data here.
    pub(super) fn stride(&self, body: &mut Body, delta: Vec2, lift: f32, seconds: f32) -> Option<()> {
        let around = self.surroundings(body)?;
        let start = body.position.frame.origin;
        let delta = delta + body.downhill.unwrap_or_default() * SLIDE_SPEED * seconds;
        let attempt =
            |body: &Body, delta: Vec2, lift: f32| Stride { around: &around, body: *body }.take(delta, lift);
        let along_slope = || {
            let downhill = around.terrain(start + delta.extend(0.0))?.1.xy().try_normalize()?;
            attempt(body, delta - downhill * delta.dot(downhill).min(0.0), lift)
        };
        let moved =
            attempt(body, delta, lift).or_else(along_slope).or_else(|| attempt(body, Vec2::ZERO, lift));
        match moved.filter(|moved| !self.enters_sea(&body.position, &moved.position)) {
            Some(moved) => *body = moved,
            // Its head has met a ceiling, or its feet something that is no floor.
            None => {
                (body.rise, body.downhill) = (body.rise.filter(|_| lift > 0.0).map(|_| 0.0), None);
                let (centre, rotation) = (start + Vec3::Z * body.figure.radius, body.position.frame.rotation);
                body.position = around.rehouse(start, centre, rotation).unwrap_or(body.position);
            }
        }
        Some(())
    }

    fn surroundings(&self, body: &Body) -> Option<Surroundings<'a>> {
        let (Position { cell, frame }, figure) = (body.position, body.figure);
        let centre = frame.origin + Vec3::Z * figure.radius;
        let reach = Vec3::new(
            2.0 * figure.radius,
            2.0 * figure.radius,
            figure.height.max(figure.step + figure.radius),
        );
        let mut around = Surroundings::of(self.place, cell, centre, reach)?;
        for obstacle in self.obstacles {
            let shift = (obstacle.position.cell.landblock().origin() - cell.landblock().origin()).as_vec3();
            self.place.models().gather(obstacle, shift, Bounds::around(centre, reach), &mut around.solids);
        }
        Some(around)
    }

    /// ACE lets nobody into a landblock that is all water.
    fn enters_sea(&self, from: &Position, to: &Position) -> bool {
        let is_sea = |id: LandblockId| self.place.landblock(id).is_some_and(|block| block.terrain.is_sea());
        let (from, to) = (from.cell.landblock(), to.cell.landblock());
        from != to && is_sea(to) && !is_sea(from)
    }
}

struct Stride<'a> {
    around: &'a Surroundings<'a>,
    body: Body,
}

impl Stride<'_> {
    /// The body after the stride, if the stride can be taken.
    fn take(mut self, delta: Vec2, lift: f32) -> Option<Body> {
        let (start, figure) = (self.body.position.frame.origin, self.body.figure);
        let feet = self.pushed_free(start + delta.extend(lift))?;
        let limit = feet.z.max(start.z) + figure.step;
        let floors =
            self.around.solids.iter().filter_map(|solid| solid.support(feet.xy(), figure.radius, limit));
        let floor = floors.reduce(f32::max).map(|z| z + CLEARANCE);
        let terrain =
            self.around.footing(feet).map(|(z, normal)| (z + CLEARANCE, normal)).filter(|&(z, _)| {
                // A room's own floor may lie below the land.
                let is_highest = floor.is_none_or(|floor| z > floor);
                is_highest && (!self.body.position.cell.is_indoors() || (floor.is_none() && z <= limit))
            });
        let steep = terrain.filter(|(_, normal)| normal.z < FLOOR_Z);
        if steep.is_some_and(|(z, _)| z > feet.z.max(start.z) + 1e-3 && feet.xy() != start.xy()) {
            return None;
        }
        let unknown = self.around.open && self.around.terrain(feet).is_none();
        let ground =
            terrain.map(|(z, _)| z).or(floor).unwrap_or(if unknown { start.z } else { f32::NEG_INFINITY });
        if self.body.rise.is_none() && ground < feet.z - figure.step {
            self.body.rise = Some(0.0);
        }
        self.body.come_down(feet.z, ground);
        let feet = feet.with_z(self.body.position.frame.origin.z);
        let is_stuck = self.body.downhill.is_some() && feet.z >= start.z;
        let slope = steep.filter(|_| self.body.rise.is_none() && !is_stuck);
        self.body.downhill = slope.and_then(|(_, normal)| normal.xy().try_normalize());
        let rotation = self.body.position.frame.rotation;
        self.body.position = self.around.locate(feet, feet + Vec3::Z * figure.radius, rotation)?;
        Some(self.body)
    }

    /// The nearest place to `goal` where the body fits. One that was put inside something may work its way out.
    fn pushed_free(&self, goal: Vec3) -> Option<Vec3> {
        let start = self.body.position.frame.origin;
        let (pushed, is_free) = self.push(goal);
        (is_free || !self.push(start).1).then_some(pushed)
    }

    fn push(&self, mut feet: Vec3) -> (Vec3, bool) {
        let (start, figure) = (self.body.position.frame.origin.xy(), self.body.figure);
        let overlap = |solid: &Solid, feet: Vec3| {
            solid.overlap(feet.xy(), figure.radius, feet.z + figure.step, feet.z + figure.height)
        };
        for _ in 0..PUSHES {
            // The deepest overlap goes first, so that the seam between two triangles of a wall snags nothing.
            let (mut deepest, mut is_pierced) = (Vec2::ZERO, false);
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
            // Less than a radius from the start, nothing can be pushed through a wall.
            feet =
                (start + (feet.xy() + deepest - start).clamp_length_max(0.9 * figure.radius)).extend(feet.z);
        }
        (feet, false)
    }
}
