//! Puts models into a draw list: culling, levels of detail, lamps, and clearing the view of the player.

use crate::animator::idle_pose;
use crate::library::{Facing, Model, Part};
use arwic_render::{Bounds, Camera, DrawList, Frustum, Lamp, Look, Mesh, Role};
use arwic_wire::Frame;
use arwic_world::Placement;
use glam::{Affine3A, DVec3, Mat3, UVec2, Vec3};
use std::sync::Arc;

/// A model whose radius covers fewer pixels than this is not drawn.
const MIN_PIXELS: f32 = 1.5;
/// Lamps farther than this from the camera give no light, in metres.
const LAMP_RANGE: f32 = 90.0;
/// The opacity of what stands between the camera and the player.
const SEE_THROUGH: f32 = 0.3;
/// A part that begins this far above the player's feet is a roof, in metres.
const HEADROOM: f32 = 1.9;
/// How far towards the isometric camera something can stand and still hide the player, in metres.
const ISOMETRIC_REACH: f32 = 30.0;

/// A model that stands still.
pub(crate) struct Thing {
    model: Arc<Model>,
    /// From the origin of its group.
    transform: Affine3A,
    centre: Vec3,
    radius: f32,
    is_building: bool,
}

/// The things of one landblock, room or chunk.
pub(crate) struct Things {
    origin: DVec3,
    things: Vec<Thing>,
    /// Each with the box of its building, in which it burns by day too.
    lamps: Vec<(Lamp, Option<Bounds>)>,
    bounds: Bounds,
}

/// The transform of a placement, measured from `origin`.
pub(crate) fn placed(placement: &Placement, origin: DVec3) -> Affine3A {
    let (position, scale) = (&placement.position, Vec3::splat(placement.scale));
    Affine3A::from_scale_rotation_translation(
        scale,
        position.frame.unit_rotation(),
        (position.global() - origin).as_vec3(),
    )
}

fn lamps<'a>(model: &'a Model, transform: &'a Affine3A, origin: DVec3) -> impl Iterator<Item = Lamp> + 'a {
    model.setup.lights.values().filter(|light| light.falloff > 0.0 && light.intensity > 0.0).map(
        move |light| {
            let [red, green, blue, _] = light.colour.rgba().map(f32::from);
            Lamp {
                position: origin + transform.transform_point3(light.frame.origin).as_dvec3(),
                // Intensities run to 100 and mean only that the light is at full strength for longer.
                colour: Vec3::new(red, green, blue) / 255.0 * light.intensity.min(1.0),
                reach: light.falloff.min(40.0) * 1.3,
            }
        },
    )
}

impl Things {
    pub(crate) fn new(origin: DVec3) -> Self {
        Self { origin, things: Vec::new(), lamps: Vec::new(), bounds: Bounds::EMPTY }
    }

    pub(crate) fn add(&mut self, model: Arc<Model>, placement: &Placement, is_building: bool) {
        let transform = placed(placement, self.origin);
        if transform.is_finite() {
            let (bounds, radius) =
                (model.bounds.transformed(&transform), model.radius * placement.scale.abs());
            let ball = Bounds::around([bounds.centre()]).grown(radius);
            self.bounds = self.bounds.union(if model.emitters.is_empty() { bounds } else { ball });
            let house = is_building.then_some(bounds);
            self.lamps.extend(lamps(&model, &transform, self.origin).map(|lamp| (lamp, house)));
            self.things.push(Thing { model, transform, centre: bounds.centre(), radius, is_building });
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.things.len()
    }
}

/// A drawn mesh that a line of sight can meet.
pub(crate) struct Solid {
    mesh: Mesh,
    /// From the list's positions to the mesh's own.
    inverse: Affine3A,
}

impl Solid {
    pub(crate) fn new(mesh: &Mesh, transform: &Affine3A) -> Self {
        Self { mesh: mesh.clone(), inverse: transform.inverse() }
    }

    /// How many lengths of `direction` from `origin` it is met.
    pub(crate) fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.mesh.hit(self.inverse.transform_point3(origin), self.inverse.transform_vector3(direction))
    }
}

/// One frame's list, and what is needed to fill it. Positions are the list's.
pub(crate) struct Painter<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) camera: Camera,
    pub(crate) size: UVec2,
    pub(crate) frustum: Frustum,
    pub(crate) eye: Vec3,
    pub(crate) seconds: f64,
    /// The feet of the player, who is never hidden.
    pub(crate) player: Option<Vec3>,
    /// The walls that were drawn: they hide names and stop the pointer.
    pub(crate) solids: Vec<Solid>,
    /// How many more particles may be drawn.
    pub(crate) particles_left: usize,
    /// How far a model of radius 1 can be seen, or in the isometric view the least radius that shows.
    sight: (f32, f32),
    visibility: f32,
    pose: Vec<Frame>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        list: &'a mut DrawList,
        camera: Camera,
        size: UVec2,
        seconds: f64,
        visibility: f32,
    ) -> Self {
        let pixels = camera.pixels_per_metre(1.0, size) / MIN_PIXELS;
        Self {
            frustum: list.frustum(),
            eye: list.relative(camera.eye()),
            sight: if camera.is_isometric() { (f32::MAX, pixels.recip()) } else { (pixels, 0.0) },
            visibility: if camera.is_isometric() { f32::MAX } else { visibility },
            player: None,
            solids: Vec::new(),
            particles_left: 0,
            pose: Vec::new(),
            list,
            camera,
            size,
            seconds,
        }
    }

    /// Whether a box is in view and not lost in the fog.
    pub(crate) fn sees(&self, bounds: &Bounds) -> bool {
        self.frustum.sees(bounds) && bounds.distance(self.eye) < self.visibility
    }

    /// The distance that chooses a ball's level of detail, unless it is out of view or too small to see.
    #[inline]
    pub(crate) fn distance_if_seen(&self, centre: Vec3, radius: f32) -> Option<f32> {
        if !self.frustum.sees_ball(centre, radius) || radius < self.sight.1 {
            return None;
        }
        let distance = centre.distance(self.eye);
        let seen = distance < radius * self.sight.0 && distance - radius < self.visibility;
        seen.then_some(if self.camera.is_isometric() { self.sight.1 * 400.0 } else { distance })
    }

    /// The way from a point to the camera. In the isometric view, as much of it as can hold anything.
    pub(crate) fn to_camera(&self, from: Vec3) -> Vec3 {
        if self.camera.is_isometric() { self.camera.forward() * -ISOMETRIC_REACH } else { self.eye - from }
    }

    /// A transform of the same size and place that faces the camera.
    fn turned(&self, transform: &Affine3A, facing: Facing) -> Affine3A {
        let towards = self.to_camera(transform.translation.into());
        let away =
            -if facing == Facing::Upright { towards.with_z(0.0) } else { towards }.normalize_or(Vec3::Y);
        let (right, axes) = (away.cross(Vec3::Z).normalize_or(Vec3::X), transform.matrix3);
        let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| axis.length());
        Affine3A { matrix3: Mat3::from_cols(right * x, away * y, right.cross(away) * z).into(), ..*transform }
    }

    /// Draws a part, and gives the mesh that was chosen.
    #[inline(always)]
    pub(crate) fn part<'p>(
        &mut self,
        part: &'p Part,
        transform: &Affine3A,
        distance: f32,
        look: Look,
    ) -> Option<&'p Mesh> {
        let level = part.level(distance);
        let mesh = level.mesh.as_ref()?;
        if level.facing != Facing::Fixed {
            self.list.mesh(mesh, &self.turned(transform, level.facing), look);
        } else {
            self.list.mesh(mesh, transform, look);
        }
        Some(mesh)
    }

    fn lamp(&mut self, lamp: Lamp, role: Role) {
        let strength = if role == Role::Outdoors { self.list.atmosphere.darkness() } else { 1.0 };
        let position = self.list.relative(lamp.position);
        if strength > 0.0
            && position.distance(self.eye) < LAMP_RANGE
            && self.frustum.sees_ball(position, lamp.reach)
        {
            self.list.lamps.push(Lamp { colour: lamp.colour * strength, ..lamp });
        }
    }

    /// Lights the lamps of a model that moves.
    pub(crate) fn lamps_of(&mut self, model: &Model, transform: &Affine3A, role: Role) {
        lamps(model, transform, self.list.origin()).for_each(|lamp| self.lamp(lamp, role));
    }

    /// Draws those of a group that are in view, and lights their lamps.
    pub(crate) fn things(&mut self, group: &Things, role: Role) {
        let offset = self.list.relative(group.origin);
        let visitor = self.player.unwrap_or(self.eye) - offset;
        for &(lamp, house) in &group.lamps {
            let is_visited = house.is_some_and(|house| house.distance(visitor + Vec3::Z) == 0.0);
            self.lamp(lamp, if is_visited { Role::Indoors } else { role });
        }
        if !self.sees(&group.bounds.moved(offset)) {
            return;
        }
        for thing in &group.things {
            if let Some(distance) = self.distance_if_seen(thing.centre + offset, thing.radius) {
                let translation = thing.transform.translation + glam::Vec3A::from(offset);
                let player =
                    self.player.filter(|&feet| self.may_hide(feet, thing.centre + offset, thing.radius));
                self.thing(thing, &Affine3A { translation, ..thing.transform }, distance, role, player);
            }
        }
    }

    fn may_hide(&self, feet: Vec3, centre: Vec3, radius: f32) -> bool {
        let way = self.to_camera(feet);
        let nearest = feet + way * ((centre - feet).dot(way) / way.length_squared()).clamp(0.0, 1.0);
        nearest.distance(centre) < radius + HEADROOM
    }

    fn thing(
        &mut self,
        thing: &Thing,
        transform: &Affine3A,
        distance: f32,
        role: Role,
        player: Option<Vec3>,
    ) {
        let model = &*thing.model;
        if let Some(idle) = &model.idle {
            self.pose.resize(model.parts.len(), Frame::default());
            idle_pose(idle, self.seconds, &mut self.pose);
        }
        let animated = model.idle.as_ref().map_or(0, |idle| idle.part_count as usize);
        for (number, (part, rest)) in model.parts.iter().zip(&model.rest).enumerate() {
            let own = if number < animated {
                model.setup.part_transform(number, &self.pose[number])
            } else {
                *rest
            };
            let at = *transform * own;
            let opacity = player.map_or(1.0, |feet| self.opacity(thing, transform, part, &at, feet));
            if opacity > 0.0
                && let Some(mesh) = self.part(part, &at, distance, Look { opacity, ..role.into() })
                && thing.is_building
                && opacity == 1.0
                && distance < LAMP_RANGE
            {
                self.solids.push(Solid::new(mesh, &at));
            }
        }
        let seed = (thing.centre.x * 16.0 + thing.centre.y * 4096.0) as i32 as u32;
        for emitter in &model.emitters {
            let source = emitter
                .part
                .and_then(|part| model.rest.get(part))
                .map_or(*transform, |rest| *transform * *rest);
            emitter.draw(self, &source, seed, distance, role.into());
        }
    }

    /// How much shows of a part near the player: none of a roof that he is under, and little of what is in the way.
    fn opacity(&self, thing: &Thing, transform: &Affine3A, part: &Part, at: &Affine3A, feet: Vec3) -> f32 {
        let inverse = transform.inverse();
        let within = |point: Vec3, by: f32| {
            thing.model.bounds.grown(by).distance(inverse.transform_point3(point)) == 0.0
        };
        let camera_outside = self.camera.is_isometric() || !within(self.eye, -0.5);
        let bounds = part.bounds.transformed(at);
        if thing.is_building && within(feet + Vec3::Z, -0.5) {
            if bounds.min.z > feet.z + HEADROOM && (camera_outside || self.eye.z > bounds.min.z) {
                return 0.0;
            }
            let towards = self.to_camera(feet).with_z(0.0).normalize_or_zero();
            let is_near_wall = (bounds.centre() - transform.transform_point3(thing.model.bounds.centre()))
                .dot(towards)
                > 0.7;
            if camera_outside && is_near_wall && bounds.max.z > feet.z + HEADROOM {
                return SEE_THROUGH;
            }
        }
        let Some(mesh) = part.level(0.0).mesh.as_ref().filter(|_| bounds.max.z > feet.z + HEADROOM) else {
            return 1.0;
        };
        let solid = Solid::new(mesh, at);
        let hides = |height: f32| {
            let (target, way) = (feet + Vec3::Z * height, self.to_camera(feet + Vec3::Z * height));
            solid.hit(target + way, -way).is_some_and(|share| share < 1.0)
        };
        let camera_in_leaves = !thing.is_building
            && !self.camera.is_isometric()
            && bounds.distance(self.eye) == 0.0
            && bounds.radius() < 6.0;
        if camera_in_leaves || hides(0.8) || hides(1.5) { SEE_THROUGH } else { 1.0 }
    }
}
