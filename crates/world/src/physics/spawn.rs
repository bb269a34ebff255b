//! Standing a body at a position that a server gave, which may be in a wall, in the floor or a little above it.

use super::body::LANDING_Z;
use super::probe::Probe;
use super::stride::step_down;
use super::support::Support;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// How far from a position room is sought, in metres. The figure is ACE's.
pub(super) const SEARCH_RADIUS: f32 = 4.0;
/// Metres between the points that are tried.
const SPACING: f32 = 0.45;
/// How many polygons a body is pushed out of.
const MAX_PUSHES: usize = 20;

/// The nearest place where a figure fits, on the ground if that is within a step down.
pub(super) fn find_room<'a>(probe: &Probe<'a>, feet: Vec3, radius: f32) -> Option<Support<'a>> {
    let rings = (1..=(radius / SPACING) as u32).flat_map(|ring| {
        let points = 6 * ring;
        let direction = move |point: u32| Vec2::from_angle(-TAU * point as f32 / points as f32).perp();
        (0..points).map(move |point| (direction(point) * ring as f32 * SPACING).extend(0.0))
    });
    let is_free = |feet: &Vec3| {
        probe.fits(*feet) && probe.around.locate(probe.spheres.foot(*feet), probe.cell).is_some()
    };
    let mut candidates = [Vec3::ZERO].into_iter().chain(rings).map(|offset| push_out(probe, feet + offset));
    let feet = candidates.find(is_free)?;
    Some(step_down(probe, feet, probe.figure.step_down, LANDING_Z, false).unwrap_or(Support::none(feet)))
}

/// Moves a figure up out of the land, and out of each polygon to its front.
fn push_out(probe: &Probe<'_>, feet: Vec3) -> Vec3 {
    let mut support = Support::none(feet);
    for _ in 0..MAX_PUSHES {
        support.rise_onto_land(probe);
        let Some((face, sphere)) = probe.overlaps(support.feet).next() else { break };
        support.feet += face.normal * (sphere.radius - face.distance(sphere.origin));
    }
    support.feet
}
