//! Finding what bears a figure. Stepping up, stepping down and landing all do it alike: the figure is put where it
//! may be sunk in a floor, and is drawn back along a line until it rests on top.

use super::body::{Contact, FLOOR_Z};
use super::probe::Probe;
use super::surroundings::{Land, Source};
use crate::collision::{EPSILON, Face, Solid};
use arwic_dat::Sphere;
use glam::{Vec3, Vec3Swizzles};

/// By what fraction of its length the line may be overrun: to rest on a polygon, and on anything else.
const POLYGON_OVERRUN: f32 = 0.5;
const OTHER_OVERRUN: f32 = 0.1;
/// Rising out of one floor can sink a figure in another, so the solids are gone through up to this many times.
const MAX_ROUNDS: usize = 8;

/// Where a figure has been drawn back to, and what bears it there.
#[derive(Clone, Copy)]
pub(super) struct Support<'a> {
    pub(super) feet: Vec3,
    pub(super) contact: Option<Contact>,
    /// The last polygon that it was put on.
    pub(super) floor: Option<&'a Face>,
}

/// The land, a cylinder or a sphere is in the way, and its top is beyond the end of the line.
pub(super) struct TooHigh;

impl<'a> Support<'a> {
    pub(super) fn none(feet: Vec3) -> Self {
        Self { feet, contact: None, floor: None }
    }

    /// Rises by up to `height` onto the land, or onto a floor whose normal has a Z above `min_z`.
    pub(super) fn rise(&mut self, probe: &Probe<'a>, height: f32, min_z: f32) -> Result<(), TooHigh> {
        let bottom = self.feet.z;
        if self.rise_onto_land(probe).is_some() && self.feet.z - bottom > height * (1.0 + OTHER_OVERRUN) {
            return Err(TooHigh);
        }
        self.retreat(probe, Vec3::Z * height, 1.0 - (self.feet.z - bottom) / height, min_z)
    }

    /// Stands on the land, if the figure is on or under it.
    pub(super) fn rise_onto_land(&mut self, probe: &Probe<'_>) -> Option<Land> {
        let (land, clearance) = probe.land(self.feet).filter(|(_, clearance)| *clearance <= EPSILON)?;
        if clearance < -EPSILON {
            self.feet.z -= clearance / land.normal.z;
        }
        let radius = probe.figure.radius;
        let sunk = radius * (1.0 / land.normal.z - 1.0);
        let is_lifted = land.water_depth == 0.0 && sunk * land.normal.z > EPSILON && sunk < radius;
        self.contact = Some(Contact { normal: land.normal, lift: if is_lifted { sunk } else { 0.0 } });
        Some(land)
    }

    /// Goes back along `line`, of which the fraction `left` remains, until the figure is out of every floor.
    pub(super) fn retreat(
        &mut self,
        probe: &Probe<'a>,
        line: Vec3,
        mut left: f32,
        min_z: f32,
    ) -> Result<(), TooHigh> {
        for _ in 0..MAX_ROUNDS {
            let before = self.feet;
            for (source, solid) in probe.solids(self.feet) {
                let way = line * left;
                for face in solid.faces().iter().filter(|face| face.normal.z > min_z) {
                    let foot = probe.spheres.foot(self.feet);
                    let rate = face.normal.dot(way);
                    // The figure rests on the polygon's plane, even if it touches no more than an edge.
                    let fraction = (foot.radius - face.distance(foot.origin)) / rate;
                    if rate > EPSILON && left * (1.0 - fraction) >= -POLYGON_OVERRUN && face.touches(foot) {
                        self.rest(way * fraction, face.normal);
                        self.floor = Some(face);
                        left *= 1.0 - fraction;
                    }
                }
                // The server's spheres are creatures, and nobody stands on those.
                let is_creature = *source == Source::Server && matches!(solid, Solid::Sphere(_));
                if !is_creature
                    && solid.faces().is_empty()
                    && probe.spheres.touch(solid, self.feet)
                    && let Some((fraction, normal)) = top_of(solid, probe.spheres.foot(self.feet), way)
                {
                    if !(fraction > 0.0 && left > 0.0 && left * (1.0 - fraction) >= -OTHER_OVERRUN) {
                        return Err(TooHigh);
                    }
                    if normal.z > min_z {
                        self.rest(way * fraction, normal);
                        left *= 1.0 - fraction;
                    }
                }
            }
            if self.feet == before {
                break;
            }
        }
        Ok(())
    }

    fn rest(&mut self, offset: Vec3, normal: Vec3) {
        self.feet += offset;
        self.contact = Some(Contact { normal, lift: 0.0 });
    }

    /// Whether the figure rests on something whose normal has a Z of `min_z` or more.
    pub(super) fn is_on(&self, min_z: f32) -> bool {
        self.contact.is_some_and(|contact| contact.normal.z >= min_z)
    }

    /// Whether the figure is more than half its radius over the edge of its floor.
    pub(super) fn overhangs(&self, probe: &Probe<'_>) -> bool {
        let foot = probe.spheres.foot(self.feet);
        self.floor.is_some_and(|floor| !floor.is_under(foot.origin, foot.radius / 2.0))
    }

    /// Whether the figure would be in the ground if it were `depth` lower, as it would over the next of some stairs.
    pub(super) fn has_ground_below(&self, probe: &Probe<'_>, depth: f32) -> bool {
        let lower = self.feet - Vec3::Z * depth;
        let foot = probe.spheres.foot(lower);
        let margin = foot.radius / 2.0;
        let bears = |solid: &Solid| match solid {
            Solid::Mesh(faces) => faces.iter().any(|face| {
                face.normal.z > FLOOR_Z && face.touches(foot) && face.is_under(foot.origin, margin)
            }),
            Solid::Cylinder(_) | Solid::Sphere(_) => probe.spheres.touch(solid, lower),
        };
        probe.is_buried(lower) || probe.solids(lower).any(|(_, solid)| bears(solid))
    }
}

/// The fraction of `way` that brings a sphere onto a cylinder or a sphere, and the normal there. None if it misses.
fn top_of(solid: &Solid, foot: Sphere, way: Vec3) -> Option<(f32, Vec3)> {
    match solid {
        Solid::Mesh(_) => None,
        Solid::Cylinder(cylinder) => {
            let offset = foot.origin - cylinder.origin;
            let fraction = (cylinder.height + foot.radius - offset.z) / way.z;
            let misses = (offset + way * fraction).xy().length() > cylinder.radius + foot.radius - EPSILON;
            (way.z.abs() < EPSILON || !misses).then_some((fraction, Vec3::Z))
        }
        Solid::Sphere(sphere) => {
            let offset = foot.origin - sphere.origin;
            let apart = sphere.radius + foot.radius;
            let direction = way.try_normalize()?;
            let nearest = -offset.dot(direction);
            let metres = nearest + (apart * apart - (offset + direction * nearest).length_squared()).sqrt();
            Some((metres / way.length(), (offset + direction * metres) / apart))
        }
    }
}
