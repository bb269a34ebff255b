//! A body on its way through a DAT world: gravity, friction and bounces, and the cutting of a move into strides.

use super::body::{Body, Contact, Footing, REST_SPEED, TERMINAL_SPEED};
use super::probe::{Probe, Spheres};
use super::spawn::{SEARCH_RADIUS, find_room};
use super::stride::{Outcome, Stride};
use super::surroundings::{Surroundings, find_right_cell};
use crate::collision::{Bounds, EPSILON};
use crate::pace::GRAVITY;
use crate::place::Place;
use crate::placement::Placement;
use arwic_wire::Position;
use glam::{Vec2, Vec3};

/// The fraction of its speed that a body keeps after skidding for a second.
const SPEED_KEPT: f32 = 0.05;
/// The fraction of its speed into a solid with which a body comes back.
const ELASTICITY: f32 = 0.05;
/// A falling body that has been held up for this many steps in a row is wedged, and can stand there.
const WEDGED: u8 = 3;
/// The most strides of one step. A step that needs more is cut short.
const MAX_STRIDES: f32 = 64.0;

/// The surroundings of a body, for as many steps as stay within a distance.
///
/// Its steps take the body with its position measured from the landblock that it began in, and [`Mover::finish`]
/// measures it from its own again.
pub(super) struct Mover<'a> {
    around: Surroundings<'a>,
    spheres: Spheres,
}

impl<'a> Mover<'a> {
    /// Gathers all that a body can touch within `distance`. None if the DATs lack its cell.
    pub(super) fn new(body: &Body, place: &'a Place, obstacles: &[Placement], distance: f32) -> Option<Self> {
        let Position { cell, frame } = body.position;
        let figure = &body.figure;
        let spheres = Spheres::of(figure, frame.unit_rotation());
        let boxes =
            spheres.both(frame.origin).map(|it| Bounds::around(it.origin, Vec3::splat(it.radius + distance)));
        let mut region = boxes.fold(Bounds::default(), Bounds::union);
        // A body looks for ground a step down, and from there for more ground half as far again.
        region.min.z -= 1.5 * figure.step_down + distance;
        region.max.z += 2.0 * figure.step + distance;
        let mut around = Surroundings::of(place, cell, region)?;
        around.add_obstacles(obstacles, |solid| spheres.touch(solid, frame.origin));
        Some(Self { around, spheres })
    }

    pub(super) fn finish(&self, body: &mut Body) {
        let Position { cell, frame } = body.position;
        body.position = self.around.position(frame.origin, cell, frame.rotation);
    }

    fn probe<'b>(&'b self, body: &'b Body) -> Probe<'b> {
        Probe {
            around: &self.around,
            figure: &body.figure,
            spheres: self.spheres,
            cell: body.position.cell,
            last_ground: body.last_ground,
        }
    }

    /// Stands a body that the server has just put somewhere. If there is no room, it stays as it is.
    pub(super) fn settle(body: &mut Body, place: &Place, obstacles: &[Placement]) {
        let frame = body.position.frame;
        let centre = Spheres::of(&body.figure, frame.unit_rotation()).foot(frame.origin).origin;
        body.position = find_right_cell(place, body.position, centre).unwrap_or(body.position);
        body.footing = Footing::Standing(Contact::LEVEL);
        for radius in [0.0, SEARCH_RADIUS] {
            let Some(mover) = Mover::new(body, place, obstacles, radius + body.figure.radius) else { return };
            if let Some(support) = find_room(&mover.probe(body), body.position.frame.origin, radius) {
                let (feet, contact) = (support.feet, support.contact);
                mover.put(body, feet);
                body.footing = Footing::on(contact);
                return mover.finish(body);
            }
        }
    }

    /// Moves a body to a point nearby, unless that is in the void outside the rooms, out at sea or behind a barrier.
    fn put(&self, body: &mut Body, feet: Vec3) -> bool {
        let is_sea = |feet: Vec3| self.probe(body).land(feet).is_some_and(|(land, _)| land.is_sea);
        let cell = self.around.locate(self.spheres.foot(feet), body.position.cell);
        if let Some(house) = cell.and_then(|cell| self.around.barrier_between(body.position.cell, cell)) {
            body.barrier = Some(house);
            return false;
        }
        let Some(cell) = cell.filter(|_| !is_sea(feet) || is_sea(body.position.frame.origin)) else {
            return false;
        };
        body.position.cell = cell;
        body.position.frame.origin = feet;
        true
    }

    /// One step of `seconds`. A body that stands goes by `walk`, and if that takes it off the ground, it flies on
    /// with the velocity `leap`. Returns whether it ran into something.
    pub(super) fn step(&self, body: &mut Body, walk: Vec3, leap: Vec2, seconds: f32) -> bool {
        let stood = matches!(body.footing, Footing::Standing(_));
        let start = body.position.frame.origin;
        // The move is rounded as ACE rounds it. Which of two walls a body follows round a corner can hang on that.
        let goal = start + if stood { walk } else { Vec3::ZERO } + coast(body, seconds);
        let offset = goal - start;
        if offset.abs().max_element() <= EPSILON {
            return false;
        }
        let offset = offset.clamp_length_max(MAX_STRIDES * body.figure.radius);
        let strides = (offset.length() / body.figure.radius).ceil().max(1.0);
        let mut hit = None;
        body.wall = body.wall.filter(|wall| wall.length() >= EPSILON).map(Vec2::normalize);
        for count in 0..strides as u32 {
            let rebounds =
                count == 0 && body.footing.contact().is_some_and(|it| body.velocity.dot(it.normal) > EPSILON);
            if !self.stride(body, offset / strides, rebounds, &mut hit) {
                if count == 0 {
                    return true;
                }
                break;
            }
            if body.held_up > 0 {
                break;
            }
        }
        let stands = matches!(body.footing, Footing::Standing(_));
        if stands {
            body.last_ground = body.position.frame.origin.z;
        } else if stood && leap != Vec2::ZERO {
            body.velocity = leap.extend(0.0);
        }
        if body.held_up > 1 {
            body.velocity = Vec3::ZERO;
            body.held_up %= WEDGED;
        } else if let Some(normal) = hit.filter(|_| !(stood && stands)) {
            body.velocity -= normal * body.velocity.dot(normal).min(0.0) * (1.0 + ELASTICITY);
        }
        hit.is_some()
    }

    /// Takes one stride, and notes in `hit` what it runs into. Returns false if nothing is left of it to take.
    /// A body that `rebounds` is leaving the ground that it touches.
    fn stride(&self, body: &mut Body, offset: Vec3, rebounds: bool, hit: &mut Option<Vec3>) -> bool {
        let from = body.position.frame.origin;
        let last_contact = body.footing.contact();
        let ground = last_contact.filter(|_| !rebounds);
        let can_stand = ground.is_some() && matches!(body.footing, Footing::Standing(_));
        let mut offset = deflect(offset, ground, body.wall);
        if let Some((house, normal)) =
            self.around.barrier_ahead(body.position.cell, self.spheres.foot(from), offset)
        {
            body.barrier = Some(house);
            offset = deflect(offset, ground, Some(normal.truncate()));
            *hit = Some(normal);
        }
        if offset.length() < EPSILON {
            return false;
        }
        let mut stride = Stride { probe: self.probe(body), from, hit: *hit };
        let outcome = match ground {
            Some(ground) => stride.walk(from + offset + Vec3::Z * ground.lift, ground, can_stand),
            None => stride.fly(from + offset),
        };
        *hit = stride.hit;
        let (contact, is_held_up) = match outcome {
            Outcome::Moved { feet, contact } if self.put(body, feet) => {
                (contact, feet.abs_diff_eq(from, EPSILON))
            }
            Outcome::Bumped { normal } => {
                *hit = Some(if last_contact.is_some() { hit.unwrap_or(Vec3::Z) } else { normal });
                body.velocity *= f32::from(last_contact.is_none());
                (None, true)
            }
            Outcome::Moved { .. } | Outcome::Blocked => {
                hit.get_or_insert(Vec3::Z);
                body.velocity *= f32::from(last_contact.is_none());
                (last_contact, !can_stand)
            }
        };
        body.wall = hit.map(Vec3::truncate);
        body.held_up = if is_held_up { body.held_up + 1 } else { 0 };
        body.footing = Footing::on(if body.held_up == WEDGED { Some(Contact::LEVEL) } else { contact });
        true
    }
}

/// Applies friction or gravity for a time, and returns how far the body's velocity carries it.
fn coast(body: &mut Body, seconds: f32) -> Vec3 {
    body.velocity = body.velocity.clamp_length_max(TERMINAL_SPEED);
    let speed = body.velocity.length();
    let mut gravity = Vec3::NEG_Z * GRAVITY;
    if let Footing::Standing(Contact { normal, .. }) = body.footing {
        gravity = Vec3::ZERO;
        if body.velocity.dot(normal) < REST_SPEED {
            body.velocity = body.velocity.reject_from_normalized(normal) * SPEED_KEPT.powf(seconds);
        }
    }
    // In steps so short that gravity adds less than the speed of rest, a body could never start to fall.
    let may_rest = gravity == Vec3::ZERO || GRAVITY * seconds > REST_SPEED;
    if may_rest && speed * speed < REST_SPEED * REST_SPEED + EPSILON {
        body.velocity = Vec3::ZERO;
    }
    // A body that was at rest starts to fall only in the next step.
    let offset = if speed > 0.0 { (body.velocity + gravity * seconds / 2.0) * seconds } else { Vec3::ZERO };
    body.velocity += gravity * seconds;
    offset
}

/// Turns a stride along the wall that the body last ran into, and along the ground. Going uphill shortens it.
fn deflect(offset: Vec3, ground: Option<Contact>, wall: Option<Vec2>) -> Vec3 {
    let wall = wall.map(|wall| wall.extend(0.0)).filter(|wall| wall.dot(offset) < 0.0);
    match (ground, wall) {
        (Some(ground), Some(wall)) => {
            offset.project_onto_normalized(ground.normal.cross(wall).normalize_or_zero())
        }
        (Some(ground), None) if offset.dot(ground.normal) > 0.0 => ground.along(offset.truncate()),
        (Some(ground), None) => offset.reject_from_normalized(ground.normal),
        (None, Some(wall)) => offset - wall * offset.dot(wall),
        (None, None) => offset,
    }
}
