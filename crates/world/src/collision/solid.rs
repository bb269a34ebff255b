//! The three kinds of thing that block: meshes, upright cylinders and spheres.

use super::bounds::Bounds;
use super::face::{EPSILON, Face};
use arwic_dat::{Cylinder, Sphere};
use glam::{Vec3, Vec3Swizzles};

/// A room's walls, one part of a model, or one of a Setup's cylinders or spheres.
#[derive(Debug, Clone)]
pub(crate) enum Solid {
    Mesh(Vec<Face>),
    Cylinder(Cylinder),
    Sphere(Sphere),
}

impl Solid {
    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            Self::Mesh(faces) => faces.iter().map(|face| face.bounds).fold(Bounds::default(), Bounds::union),
            &Self::Cylinder(Cylinder { origin, radius, height }) => Bounds {
                min: origin - Vec3::new(radius, radius, 0.0),
                max: origin + Vec3::new(radius, radius, height),
            },
            Self::Sphere(sphere) => Bounds::around(sphere.origin, Vec3::splat(sphere.radius)),
        }
    }

    /// What of it is in `region`, moved by `offset`.
    pub(super) fn part_in(&self, region: Bounds, offset: Vec3) -> Option<Self> {
        match *self {
            Self::Mesh(ref faces) => {
                let near = faces.iter().filter(|face| face.bounds.intersects(&region));
                let near: Vec<_> = near.map(|face| face.translated(offset)).collect();
                (!near.is_empty()).then_some(Self::Mesh(near))
            }
            _ if !self.bounds().intersects(&region) => None,
            Self::Cylinder(cylinder) => {
                Some(Self::Cylinder(Cylinder { origin: cylinder.origin + offset, ..cylinder }))
            }
            Self::Sphere(sphere) => Some(Self::Sphere(Sphere { origin: sphere.origin + offset, ..sphere })),
        }
    }

    /// Its polygons. Only a mesh has any.
    pub(crate) fn faces(&self) -> &[Face] {
        match self {
            Self::Mesh(faces) => faces,
            Self::Cylinder(_) | Self::Sphere(_) => &[],
        }
    }

    /// Whether a sphere overlaps it. As in ACE, a sphere counts as a cylinder against a cylinder.
    pub(crate) fn touches(&self, sphere: Sphere) -> bool {
        let reach = sphere.radius - EPSILON;
        match self {
            Self::Mesh(faces) => faces.iter().any(|face| face.touches(sphere)),
            Self::Cylinder(cylinder) => {
                let offset = sphere.origin - cylinder.origin;
                offset.xy().length() <= cylinder.radius + reach
                    && (-reach..=cylinder.height + reach).contains(&offset.z)
            }
            Self::Sphere(own) => own.origin.distance(sphere.origin) <= own.radius + reach,
        }
    }

    /// Whether a camera's sphere touches this. Cylinders and spheres are posts and tree trunks, which it passes through.
    pub(crate) fn blocks_camera(&self, origin: Vec3, radius: f32) -> bool {
        self.faces().iter().any(|face| face.touches(Sphere { origin, radius }))
    }
}
