//! Which object and which ground the last picture showed at a pixel.

use crate::draw::{HitMesh, Painter};
use crate::ground::Ground;
use crate::objects::{DrawnObject, ObjectViews};
use arwic_render::{Bounds, Camera};
use arwic_terrain::Point;
use arwic_wire::ObjectId;
use arwic_world::MapSpace;
use glam::{DVec3, IVec2, UVec2, Vec2, Vec3};

/// By how many metres the pointer may miss an object.
const TOLERANCE: f32 = 0.15;

/// What is under a pixel.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pick {
    /// The object there. The player is picked only if nothing else is. An object that is hidden from the UI is never
    /// picked, and nor is anything through it.
    pub object: Option<ObjectId>,
    /// The ground there, or in a DAT world any floor or wall. Objects do not hide it.
    pub ground: Option<DVec3>,
    /// On an authored map, the tile that holds `ground`.
    pub tile: Option<IVec2>,
}

/// What is kept of the last picture, to cast rays into it.
pub(crate) struct Picker {
    camera: Camera,
    size: UVec2,
    /// The origin of the picture's draw list, from which the objects and walls are measured.
    origin: DVec3,
    objects: Vec<DrawnObject>,
    walls: Vec<HitMesh>,
}

struct ObjectHit {
    id: ObjectId,
    is_player: bool,
    is_ui_hidden: bool,
    /// Whether the ray passed through its box and missed its triangles.
    is_near_miss: bool,
    distance: f32,
}

impl Picker {
    pub(crate) fn new(painter: Painter<'_>, objects: Vec<DrawnObject>) -> Self {
        Self {
            camera: *painter.camera(),
            size: painter.size(),
            origin: painter.list.origin(),
            objects,
            walls: painter.into_walls(),
        }
    }

    /// Its list of objects, emptied, so that the next picture need not allocate one.
    pub(crate) fn into_empty_list(mut self) -> Vec<DrawnObject> {
        self.objects.clear();
        self.objects
    }

    pub(crate) fn pick(&self, pixel: Vec2, ground: Ground<'_>, views: &ObjectViews) -> Pick {
        let ray = self.camera.ray(pixel, self.size);
        let origin = (ray.origin - self.origin).as_vec3();
        let terrain_hit = ground.hit(&ray);
        let wall_hits = self.walls.iter().filter_map(|wall| wall.hit(origin, ray.direction));
        let nearest = terrain_hit.into_iter().chain(wall_hits).min_by(f32::total_cmp);

        // Any other object beats the player, and a real hit beats a near miss. Only then does distance decide.
        let rank = |hit: &ObjectHit| (hit.is_player, hit.is_near_miss);
        let object = self
            .objects
            .iter()
            .filter_map(|object| hit_object(object, views, origin, ray.direction))
            .filter(|hit| nearest.is_none_or(|limit| hit.distance < limit + TOLERANCE))
            .min_by(|a, b| rank(a).cmp(&rank(b)).then(a.distance.total_cmp(&b.distance)))
            .filter(|hit| !hit.is_ui_hidden)
            .map(|hit| hit.id);
        let Ground::Map(map) = ground else {
            return Pick { object, ground: nearest.map(|distance| ray.at(distance)), tile: None };
        };
        let point = terrain_hit.map(|distance| ray.at(distance));
        let tile = point.map(|point| map.bounds().clamp(Point::nearest(MapSpace::of(map).point(point))));
        Pick { object, ground: point, tile: tile.map(|tile| IVec2::new(tile.x, tile.y)) }
    }
}

/// Tests a ray against an object's bounding sphere, then its posed box, then its triangles.
fn hit_object(object: &DrawnObject, views: &ObjectViews, origin: Vec3, direction: Vec3) -> Option<ObjectHit> {
    Bounds::around([object.centre]).grown(object.radius + 1.0).hit(origin, direction)?;
    let view = views.get(object.id)?;
    let (transform, bounds) = view.drawn_bounds()?;
    let inverse = transform.inverse();
    let box_hit = bounds
        .grown(TOLERANCE)
        .hit(inverse.transform_point3(origin), inverse.transform_vector3(direction))?;
    let triangle_hit = view.hit(origin, direction);
    if object.is_ui_hidden && triangle_hit.is_none() {
        return None;
    }
    Some(ObjectHit {
        id: object.id,
        is_player: object.is_player,
        is_ui_hidden: object.is_ui_hidden,
        is_near_miss: triangle_hit.is_none(),
        distance: triangle_hit.unwrap_or(box_hit),
    })
}
