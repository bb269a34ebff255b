//! What the last picture showed where: the object and the ground under a pixel, and the places for names.

use crate::figures::Figures;
use crate::painter::{Painter, Solid};
use crate::surface::Surface;
use arwic_render::{Bounds, Camera};
use arwic_terrain::Point;
use arwic_wire::ObjectId;
use arwic_world::MapSpace;
use glam::{DVec3, IVec2, UVec2, Vec2, Vec3};

/// Names show over objects this near the player, or the camera, in metres.
const LABEL_RANGE: f32 = 40.0;
/// The most names in one picture, nearest first.
const MAX_LABELS: usize = 64;
/// By how many metres the pointer may miss an object.
const SLACK: f32 = 0.15;

/// What is under a pixel.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pick {
    /// The object there. The player is picked only if nothing else is.
    pub object: Option<ObjectId>,
    /// The ground there, or in a DAT world any floor or wall. Objects do not hide it.
    pub ground: Option<DVec3>,
    /// On an authored map, the tile that holds `ground`.
    pub tile: Option<IVec2>,
}

/// Where an object's name belongs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Label {
    /// The object.
    pub id: ObjectId,
    /// A pixel just over its top.
    pub pixel: Vec2,
    /// Metres from the player, or with no player from the camera.
    pub distance: f32,
}

/// An object that was drawn.
pub(crate) struct Target {
    pub(crate) id: ObjectId,
    /// A ball that holds it in any likely pose.
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    pub(crate) is_player: bool,
}

/// The last picture. Positions are its draw list's.
pub(crate) struct Sight {
    camera: Camera,
    size: UVec2,
    origin: DVec3,
    targets: Vec<Target>,
    solids: Vec<Solid>,
    pub(crate) labels: Vec<Label>,
}

impl Sight {
    pub(crate) fn new(
        painter: Painter<'_>,
        targets: Vec<Target>,
        surface: Surface<'_>,
        figures: &Figures,
    ) -> Self {
        let from = painter.player.unwrap_or(painter.eye);
        let near = targets.iter().map(|target| (target.id, target.centre.distance(from)));
        let mut near: Vec<_> = near.filter(|(_, distance)| *distance < LABEL_RANGE).collect();
        near.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        near.truncate(MAX_LABELS);
        let origin = painter.list.origin();
        let label = |&(id, distance): &(ObjectId, f32)| {
            let (transform, bounds) = figures.posed(id)?;
            // A name that followed the swing of arms would tremble.
            let under = if bounds.distance(Vec3::ZERO) < 0.3 { Vec3::ZERO } else { bounds.centre() };
            let top = transform.transform_point3(under.with_z(bounds.max.z)) + Vec3::Z * 0.2;
            let pixel = painter.camera.project(origin + top.as_dvec3(), painter.size)?;
            let (head, way) = (top - Vec3::Z * 0.3, painter.to_camera(top - Vec3::Z * 0.3));
            let behind_wall = || {
                painter
                    .solids
                    .iter()
                    .any(|solid| solid.hit(head + way, -way).is_some_and(|share| share < 0.97))
            };
            let on_screen = pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(painter.size.as_vec2()).all();
            let hidden = !on_screen
                || behind_wall()
                || !(painter.list.indoors || surface.leaves_in_sight(&painter, top));
            (!hidden).then_some(Label { id, pixel, distance })
        };
        let labels = near.iter().rev().filter_map(label).collect();
        Self { camera: painter.camera, size: painter.size, origin, targets, solids: painter.solids, labels }
    }

    pub(crate) fn pick(&self, pixel: Vec2, surface: Surface<'_>, figures: &Figures) -> Pick {
        let ray = self.camera.ray(pixel, self.size);
        let (origin, direction) = ((ray.origin - self.origin).as_vec3(), ray.direction);
        let terrain = surface.hit(&ray);
        let wall = self.solids.iter().filter_map(|solid| solid.hit(origin, direction)).min_by(f32::total_cmp);
        let nearest = terrain.into_iter().chain(wall).min_by(f32::total_cmp);

        // A hit on an object's own triangles beats a near miss of another's.
        let hit = |target: &Target| {
            Bounds::around([target.centre]).grown(target.radius + 1.0).hit(origin, direction)?;
            let (transform, bounds) = figures.posed(target.id)?;
            let inverse = transform.inverse();
            let near = bounds
                .grown(SLACK)
                .hit(inverse.transform_point3(origin), inverse.transform_vector3(direction))?;
            let exact = figures.hit(target.id, origin, direction);
            let distance = exact.unwrap_or(near);
            nearest.is_none_or(|limit| distance < limit + SLACK).then_some((
                (target.is_player, exact.is_none()),
                distance,
                target.id,
            ))
        };
        let best = self.targets.iter().filter_map(hit).min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let object = best.map(|(.., id)| id);
        let Surface::Map(map) = surface else {
            return Pick { object, ground: nearest.map(|distance| ray.at(distance)), tile: None };
        };
        let ground = terrain.map(|distance| ray.at(distance));
        let tile = ground.map(|ground| map.bounds().clamp(Point::nearest(MapSpace::of(map).point(ground))));
        Pick { object, ground, tile: tile.map(|tile| IVec2::new(tile.x, tile.y)) }
    }
}
