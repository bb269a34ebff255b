//! One step of a body over an authored map.

use super::body::Body;
use crate::map::Authored;
use crate::placement::Placement;
use arwic_terrain::{Point, StepRule};
use glam::Vec2;

/// Moves a body `delta` metres east and north as far as the step rule allows, and `lift` metres up.
/// The rule applies in the air too, so a jump climbs nothing that a step cannot.
pub(super) fn step_on_map(
    body: &mut Body,
    world: &Authored,
    delta: Vec2,
    lift: f32,
    obstacles: &[Placement],
) {
    let space = world.space();
    let before = body.position;
    let from = space.point(before.global());
    if !world.has(Point::nearest(from)) {
        return body.step_without_collision(Vec2::ZERO, lift);
    }
    if delta != Vec2::ZERO {
        let rule = StepRule::new(world.map(), world.step_limit(), |tile| world.is_occupied(tile, obstacles));
        let to = rule.slide(from, space.point(before.global() + delta.extend(0.0).as_dvec3()) - from);
        if to != from {
            body.position = space.position(world.map(), to, 0.0);
            body.position.frame.rotation = before.frame.rotation;
        }
    }
    let ground = world.ground(body.position.global()).map_or(body.last_ground, |z| z as f32);
    body.set_height(before.frame.origin.z + lift, ground);
}
