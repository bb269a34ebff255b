//! The narrow phase of collision: what a figure's two spheres touch, with its feet at some point.

use super::surroundings::{Land, Source, Surroundings};
use crate::collision::{EPSILON, Figure, Solid};
use arwic_dat::Sphere;
use arwic_wire::CellId;
use glam::{Quat, Vec3, Vec3Swizzles};

/// The spheres of a figure, measured from its position.
#[derive(Clone, Copy)]
pub(super) struct Spheres {
    foot: Sphere,
    head: Option<Sphere>,
}

impl Spheres {
    pub(super) fn of(figure: &Figure, rotation: Quat) -> Self {
        let (foot, head) = figure.spheres(rotation);
        Self { foot, head }
    }

    pub(super) fn foot(self, feet: Vec3) -> Sphere {
        Sphere { origin: feet + self.foot.origin, ..self.foot }
    }

    pub(super) fn head(self, feet: Vec3) -> Option<Sphere> {
        self.head.map(|head| Sphere { origin: feet + head.origin, ..head })
    }

    pub(super) fn both(self, feet: Vec3) -> impl Iterator<Item = Sphere> {
        [self.foot(feet)].into_iter().chain(self.head(feet))
    }

    pub(super) fn touch(self, solid: &Solid, feet: Vec3) -> bool {
        self.both(feet).any(|sphere| solid.touches(sphere))
    }
}

/// What a moving figure has run into.
#[derive(Debug, Clone, Copy)]
pub(super) struct Touch {
    /// The way that the solid faces there. It is zero if that cannot be told.
    pub(super) normal: Vec3,
    /// Whether the figure has come at a polygon from behind, or is moving along it.
    pub(super) is_from_behind: bool,
    pub(super) is_at_head: bool,
    /// How far the figure must rise to clear a cylinder or a sphere.
    pub(super) height: Option<f32>,
}

/// A figure in its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) around: &'a Surroundings<'a>,
    pub(super) figure: &'a Figure,
    pub(super) spheres: Spheres,
    /// The cell that it is moving from.
    pub(super) cell: CellId,
    /// The height of its feet on the level ground that stands in for missing terrain.
    pub(super) last_ground: f32,
}

impl<'a> Probe<'a> {
    fn is_outdoors(&self, feet: Vec3) -> bool {
        !self.cell.is_indoors() || self.spheres.both(feet).any(|sphere| self.around.is_in_exit(sphere))
    }

    /// The solids that count there.
    pub(super) fn solids(&self, feet: Vec3) -> impl Iterator<Item = &'a (Source, Solid)> + use<'a> {
        let is_outdoors = self.is_outdoors(feet);
        self.around.solids.iter().filter(move |(source, _)| is_outdoors || !source.is_outdoors())
    }

    /// The land, if it counts there, and how far above it the figure is, at right angles to it.
    ///
    /// Land bears the lowest point of the sphere at the feet, where a floor bears the sphere itself.
    pub(super) fn land(&self, feet: Vec3) -> Option<(Land, f32)> {
        if !self.is_outdoors(feet) {
            return None;
        }
        let foot = self.spheres.foot(feet);
        let sole = foot.origin.z - foot.radius;
        let land = self.around.land(foot.origin).unwrap_or(Land {
            height: self.last_ground + sole - feet.z,
            normal: Vec3::Z,
            water_depth: 0.0,
            is_sea: false,
        });
        Some((land, (sole - land.height) * land.normal.z + land.water_depth))
    }

    pub(super) fn is_buried(&self, feet: Vec3) -> bool {
        self.land(feet).is_some_and(|(_, clearance)| clearance < -EPSILON)
    }

    /// Whether the figure overlaps nothing there.
    pub(super) fn fits(&self, feet: Vec3) -> bool {
        !self.is_buried(feet) && !self.solids(feet).any(|(_, solid)| self.spheres.touch(solid, feet))
    }

    /// What the figure touches of each solid at the end of a move: with its feet, and then with its head.
    pub(super) fn touches(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Touch> {
        self.solids(to).flat_map(move |(_, solid)| {
            let spheres = self.spheres.both(to).zip([false, true]);
            spheres.filter_map(move |(sphere, is_at_head)| touch(solid, sphere, to - from, is_at_head))
        })
    }
}

/// How a sphere that has just moved by `motion` touches a solid. A polygon met from the front comes before others.
fn touch(solid: &Solid, sphere: Sphere, motion: Vec3, is_at_head: bool) -> Option<Touch> {
    let start = sphere.origin - motion;
    let (normal, top) = match solid {
        Solid::Mesh(faces) => {
            let mut behind = None;
            for face in faces.iter().filter(|face| face.touches(sphere)) {
                let is_from_behind = face.normal.dot(motion) >= 0.0;
                let touch = Touch { normal: face.normal, is_from_behind, is_at_head, height: None };
                if !is_from_behind {
                    return Some(touch);
                }
                behind = Some(touch);
            }
            return behind;
        }
        _ if !solid.touches(sphere) => return None,
        Solid::Cylinder(cylinder) => {
            let outwards = (start - cylinder.origin).xy();
            let came_from_beside = outwards.length() > cylinder.radius + sphere.radius - EPSILON;
            let end = if motion.z <= 0.0 { Vec3::Z } else { Vec3::NEG_Z };
            (if came_from_beside { outwards.extend(0.0) } else { end }, cylinder.origin.z + cylinder.height)
        }
        Solid::Sphere(own) => (start - own.origin, own.origin.z + own.radius),
    };
    let height = Some(top + sphere.radius - sphere.origin.z);
    Some(Touch { normal: normal.normalize_or_zero(), is_from_behind: false, is_at_head, height })
}
