//! The ground of either kind of world, for whatever lies on it or is hidden by it.

use crate::landscape::Landscape;
use crate::painter::Painter;
use arwic_render::Ray;
use arwic_terrain::{Map, Z_METRES};
use arwic_wire::Position;
use arwic_world::MapSpace;
use glam::{DVec3, Vec3};

/// How far the pointer reaches over landblocks, in steps of a metre.
const REACH: u16 = 1500;
/// At how many points a line of sight is compared with the ground.
const SIGHT_SAMPLES: u8 = 16;

#[derive(Clone, Copy)]
pub(crate) enum Surface<'a> {
    Map(&'a Map),
    Land(&'a Landscape),
}

impl Surface<'_> {
    /// The height of the drawn triangles under a point, where they are loaded.
    pub(crate) fn height(self, point: DVec3) -> Option<f64> {
        match self {
            Self::Map(map) => {
                let space = MapSpace::of(map);
                let at = space.point(point);
                Some(space.global(at, map.ground(at)?).z)
            }
            Self::Land(landscape) => landscape.height(point).filter(|_| landscape.shows_outdoors()),
        }
    }

    /// Where something at a position is drawn. On a map, all that does not fly stands on the drawn triangles.
    pub(crate) fn feet(self, position: &Position, flies: bool) -> DVec3 {
        let point = position.global();
        let ground = if matches!(self, Self::Map(_)) { self.height(point) } else { None };
        ground.filter(|&ground| !flies || point.z < ground).map_or(point, |ground| point.with_z(ground))
    }

    fn is_under(self, point: DVec3) -> bool {
        self.height(point).is_some_and(|height| point.z < height)
    }

    /// Whether no hill stands between a position of the list and the camera.
    pub(crate) fn leaves_in_sight(self, painter: &Painter<'_>, point: Vec3) -> bool {
        let way = painter.to_camera(point) / f32::from(SIGHT_SAMPLES + 1);
        !(1..=SIGHT_SAMPLES)
            .any(|step| self.is_under(painter.list.origin() + (point + way * f32::from(step)).as_dvec3()))
    }

    /// How far along a ray it first goes into the ground.
    pub(crate) fn hit(self, ray: &Ray) -> Option<f32> {
        if let Self::Map(map) = self {
            let space = MapSpace::of(map);
            let to_map = DVec3::new(1.0, -1.0, f64::from(Z_METRES).recip());
            let origin = (ray.origin - space.global(glam::Vec2::ZERO, 0.0)) * to_map;
            let hit =
                map.cast(arwic_terrain::Ray { origin, direction: ray.direction.as_dvec3() * to_map })?;
            return Some(space.global(hit.position.truncate(), hit.position.z).distance(ray.origin) as f32);
        }
        let is_under = |distance: f32| self.is_under(ray.at(distance));
        let mut below = (1..REACH).map(f32::from).find(|&step| is_under(step) && !is_under(step - 1.0))?;
        for halving in 1..12 {
            let nearer = below - 0.5_f32.powi(halving);
            below = if is_under(nearer) { nearer } else { below };
        }
        Some(below)
    }
}
