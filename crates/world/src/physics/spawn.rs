//! Standing a body at a position that a server gave, which may be in a wall, in the floor or a little above it.

use super::body::LANDING_Z;
use super::probe::Probe;
use super::stride::step_down;
use super::support::Support;
use crate::collision::Face;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// How far from a position room is sought, in metres. The figure is ACE's.
pub(super) const SEARCH_RADIUS: f32 = 4.0;
/// The points that are tried are about a radius apart, and for a small creature this many metres.
const MIN_SPACING: f32 = 0.48;
/// How many polygons a body is pushed out of.
const MAX_PUSHES: usize = 20;
/// A body that is no deeper than this in an object, in metres, is pushed out of it as it is out of a wall.
const SHALLOW: f32 = 0.01;

/// The nearest place within `radius` where a figure fits, on the ground if that is within a step down.
///
/// As in ACE, it is pushed out of walls and floors. If it is then in an object, rings of points round it are tried,
/// each clockwise from the north.
pub(super) fn find_room<'a>(probe: &Probe<'a>, feet: Vec3, radius: f32) -> Option<Support<'a>> {
    let feet = push_out(probe, feet);
    let spacing = probe.figure.radius.max(MIN_SPACING);
    let rings = (radius / spacing).ceil();
    let offsets = (1..=rings as u32).flat_map(|ring| {
        let distance = radius * ring as f32 / rings;
        let points = 2.0 * (PI * distance / spacing).ceil();
        (0..points as u32).map(move |point| Vec2::from_angle(-TAU * point as f32 / points).perp() * distance)
    });
    let free_point = |offset: Vec2| {
        let mut support = Support::none(feet + offset.extend(0.0));
        support.rise_onto_land(probe);
        probe.around.locate(probe.spheres.foot(support.feet), probe.cell)?;
        probe.fits(support.feet).then_some(support.feet)
    };
    let feet = [Vec2::ZERO].into_iter().chain(offsets).find_map(free_point)?;
    Some(step_down(probe, feet, probe.figure.step_down, LANDING_Z, false).unwrap_or(Support::none(feet)))
}

/// Moves a figure up out of the land, and out of each wall and floor to its front.
fn push_out(probe: &Probe<'_>, feet: Vec3) -> Vec3 {
    let mut support = Support::none(feet);
    for _ in 0..MAX_PUSHES {
        support.rise_onto_land(probe);
        let way_out = |face: &Face, is_structure: bool| {
            let sphere = probe.spheres.both(support.feet).find(|&sphere| face.touches(sphere))?;
            let depth = sphere.radius - face.distance(sphere.origin);
            (is_structure || depth < SHALLOW).then_some(face.normal * depth)
        };
        let push = probe.solids(support.feet).find_map(|(source, solid)| {
            solid.faces().iter().find_map(|face| way_out(face, source.is_structure()))
        });
        let Some(push) = push else { break };
        support.feet += push;
    }
    support.feet
}
