//! Objects that never move: scenery, buildings and furniture.

use super::painter::{Painter, lamps, placement_transform};
use super::see_through::{Occluder, may_hide};
use crate::assets::Model;
use arwic_render::{Bounds, Lamp, Look, Role};
use arwic_world::Placement;
use glam::{Affine3A, DVec3, Vec3, Vec3A};
use std::sync::Arc;

/// Within this many metres of the camera, a building hides names and stops the pointer.
const WALL_RANGE: f32 = 90.0;

/// All its measures are from the origin of its group.
struct StaticObject {
    model: Arc<Model>,
    transform: Affine3A,
    centre: Vec3,
    radius: f32,
    is_building: bool,
}

struct StaticLamp {
    lamp: Lamp,
    /// The box of the building that it belongs to. While the player is in there, the lamp shines by day too.
    building: Option<Bounds>,
}

/// The static objects of one landblock, room or chunk, which are culled together.
pub(crate) struct StaticGroup {
    origin: DVec3,
    objects: Vec<StaticObject>,
    lamps: Vec<StaticLamp>,
    bounds: Bounds,
}

impl StaticGroup {
    pub(crate) fn new(origin: DVec3) -> Self {
        Self { origin, objects: Vec::new(), lamps: Vec::new(), bounds: Bounds::EMPTY }
    }

    pub(crate) fn add(&mut self, model: Arc<Model>, placement: &Placement, is_building: bool) {
        let transform = placement_transform(placement, self.origin);
        if !transform.is_finite() {
            return;
        }
        let bounds = model.bounds.transformed(&transform);
        let radius = model.radius * placement.scale.abs();
        let with_particles = Bounds::around([bounds.centre()]).grown(radius);
        self.bounds = self.bounds.union(if model.emitters.is_empty() { bounds } else { with_particles });
        let building = is_building.then_some(bounds);
        self.lamps.extend(lamps(&model, &transform, self.origin).map(|lamp| StaticLamp { lamp, building }));
        self.objects.push(StaticObject { model, transform, centre: bounds.centre(), radius, is_building });
    }

    pub(crate) fn len(&self) -> usize {
        self.objects.len()
    }

    /// Draws the objects that are in view, and adds their lamps.
    pub(crate) fn draw(&self, painter: &mut Painter<'_>, role: Role) {
        let offset = painter.list.relative(self.origin);
        let visitor = painter.player().unwrap_or(painter.eye()) - offset;
        for StaticLamp { lamp, building } in &self.lamps {
            let is_visited = building.is_some_and(|building| building.distance(visitor + Vec3::Z) == 0.0);
            painter.lamp(*lamp, if is_visited { Role::Indoors } else { role });
        }
        if !painter.sees(&self.bounds.moved(offset)) {
            return;
        }
        for object in &self.objects {
            if let Some(distance) = painter.lod_distance(object.centre + offset, object.radius) {
                object.draw(painter, offset, distance, role);
            }
        }
    }
}

impl StaticObject {
    /// `offset` is the group's origin in the draw list.
    fn draw(&self, painter: &mut Painter<'_>, offset: Vec3, distance: f32, role: Role) {
        let model = &*self.model;
        let transform =
            Affine3A { translation: self.transform.translation + Vec3A::from(offset), ..self.transform };
        let occluder =
            painter.player().filter(|&feet| may_hide(painter, feet, self.centre + offset, self.radius));
        let occluder = occluder.map(|feet| Occluder {
            feet,
            transform: &transform,
            bounds: &model.bounds,
            is_building: self.is_building,
        });
        let mut animated =
            model.default_animation.as_ref().map(|animation| animation.parts(painter.seconds()));
        for (index, (part, rest)) in model.parts.iter().zip(&model.rest_pose).enumerate() {
            let frame = animated.as_mut().and_then(Iterator::next);
            let part_transform =
                transform * frame.map_or(*rest, |frame| model.setup.part_transform(index, &frame));
            let opacity =
                occluder.as_ref().map_or(1.0, |occluder| occluder.opacity(painter, part, &part_transform));
            if opacity > 0.0
                && let Some(mesh) =
                    painter.part(part, &part_transform, distance, Look { opacity, ..role.into() })
                && self.is_building
                && opacity == 1.0
                && distance < WALL_RANGE
            {
                painter.add_wall(mesh, &part_transform);
            }
        }
        for emitter in &model.emitters {
            let seed = (self.centre.x * 16.0 + self.centre.y * 4096.0) as i32 as u32;
            let part = emitter.attached_to().and_then(|part| model.rest_pose.get(part));
            painter.particles(
                emitter,
                &part.map_or(transform, |part| transform * *part),
                seed,
                distance,
                role.into(),
            );
        }
    }
}
