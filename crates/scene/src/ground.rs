//! The terrain of either kind of world, for whatever stands on it or is hidden by it.

use crate::landblocks::Landscape;
use arwic_render::Ray;
use arwic_terrain::{Map, Z_METRES};
use arwic_wire::Position;
use arwic_world::MapSpace;
use glam::{DVec3, Vec2};

/// How far a ray is followed over landblocks, in metres.
const RAY_RANGE: u16 = 1500;

#[derive(Clone, Copy)]
pub(crate) enum Ground<'a> {
    Map(&'a Map),
    Landblocks(&'a Landscape),
}

impl Ground<'_> {
    /// The height of the drawn terrain under a point, where that is loaded.
    pub(crate) fn height(self, point: DVec3) -> Option<f64> {
        match self {
            Self::Map(map) => {
                let space = MapSpace::of(map);
                let at = space.point(point);
                Some(space.global(at, map.ground(at)?).z)
            }
            Self::Landblocks(landscape) => landscape.height(point).filter(|_| landscape.shows_outdoors()),
        }
    }

    /// Where an object at a position is drawn. On a map it is put on the terrain, unless it is flying above it.
    pub(crate) fn feet(self, position: &Position, is_flying: bool) -> DVec3 {
        let point = position.global();
        let ground = if matches!(self, Self::Map(_)) { self.height(point) } else { None };
        ground.filter(|&ground| !is_flying || point.z < ground).map_or(point, |ground| point.with_z(ground))
    }

    /// How far along a ray it first goes into the terrain.
    pub(crate) fn hit(self, ray: &Ray) -> Option<f32> {
        if let Self::Map(map) = self {
            let space = MapSpace::of(map);
            let to_map = DVec3::new(1.0, -1.0, f64::from(Z_METRES).recip());
            let origin = (ray.origin - space.global(Vec2::ZERO, 0.0)) * to_map;
            let hit =
                map.cast(arwic_terrain::Ray { origin, direction: ray.direction.as_dvec3() * to_map })?;
            return Some(space.global(hit.position.truncate(), hit.position.z).distance(ray.origin) as f32);
        }
        // March a metre at a time to the first point under the ground, and then bisect.
        let is_under = |distance: f32| {
            let point = ray.at(distance);
            self.height(point).is_some_and(|height| point.z < height)
        };
        let mut under =
            (1..RAY_RANGE).map(f32::from).find(|&step| is_under(step) && !is_under(step - 1.0))?;
        for halving in 1..12 {
            let nearer = under - 0.5_f32.powi(halving);
            if is_under(nearer) {
                under = nearer;
            }
        }
        Some(under)
    }
}
