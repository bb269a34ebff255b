//! Puts parts, particles and lamps into a draw list, after culling them and choosing their levels of detail.

use super::hit_mesh::HitMesh;
use crate::assets::{Billboard, Emitter, Model, Part};
use arwic_render::{Bounds, Camera, DrawList, Frustum, Lamp, Look, Mesh, Role, Shading, Side};
use arwic_world::Placement;
use glam::{Affine3A, DVec3, UVec2, Vec2, Vec3};

/// A model whose radius covers fewer pixels than this is not drawn.
const MIN_PIXELS: f32 = 1.5;
/// Lamps farther than this from the camera give no light, in metres.
const LAMP_RANGE: f32 = 90.0;
/// Emitters farther than this from the camera give no particles, in metres.
const EMITTER_RANGE: f32 = 110.0;
/// The most particles in one picture.
const MAX_PARTICLES: usize = 4096;
/// How far towards the isometric camera something can stand and still hide a point, in metres.
const ISOMETRIC_REACH: f32 = 30.0;
/// At how many points a line of sight is compared with the terrain.
const SIGHT_SAMPLES: u8 = 16;

/// The transform of a placement, measured from `origin`.
pub(crate) fn placement_transform(placement: &Placement, origin: DVec3) -> Affine3A {
    let position = &placement.position;
    Affine3A::from_scale_rotation_translation(
        Vec3::splat(placement.scale),
        position.frame.unit_rotation(),
        (position.global() - origin).as_vec3(),
    )
}

/// The lights of a model whose transform is measured from `origin`.
pub(super) fn lamps<'a>(
    model: &'a Model,
    transform: &'a Affine3A,
    origin: DVec3,
) -> impl Iterator<Item = Lamp> + 'a {
    let lights = model.setup.lights.values().filter(|light| light.falloff > 0.0 && light.intensity > 0.0);
    lights.map(move |light| {
        let [red, green, blue, _] = light.colour.rgba().map(f32::from);
        Lamp {
            position: origin + transform.transform_point3(light.frame.origin).as_dvec3(),
            // Stored intensities run to 100. Above 1 a light is no brighter; it only fades later.
            colour: Vec3::new(red, green, blue) / 255.0 * light.intensity.min(1.0),
            reach: light.falloff.min(40.0) * 1.3,
        }
    })
}

/// The doors and windows through which a camera in a room sees the outdoors.
struct Exits {
    openings: Vec<Bounds>,
    /// What the rectangle around them can show.
    through: Frustum,
    /// What the whole picture can.
    whole: Frustum,
}

/// One frame's draw list, and the view that it is filled for. Every `Vec3` is measured from the list's origin.
pub(crate) struct Painter<'a> {
    pub(crate) list: &'a mut DrawList,
    camera: Camera,
    size: UVec2,
    /// What can show on the side that is being drawn.
    frustum: Frustum,
    exits: Option<Exits>,
    eye: Vec3,
    seconds: f64,
    /// The feet of the player, whom nothing may hide.
    player: Option<Vec3>,
    /// The walls that were drawn. They hide names and stop the pointer.
    walls: Vec<HitMesh>,
    shows_movement: bool,
    particles_left: usize,
    /// In perspective, how far away a model with a radius of 1 m is still large enough to draw.
    range_per_radius: f32,
    /// In the isometric view, the smallest radius that is large enough to draw.
    min_radius: f32,
    /// The distance at which the fog hides everything.
    visibility: f32,
    /// How many times farther than they are things count, in choosing their levels of detail.
    coarseness: f32,
}

impl<'a> Painter<'a> {
    /// A painter that draws no particles or birds and keeps nobody in sight, as for a shadow map.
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
            range_per_radius: if camera.is_isometric() { f32::MAX } else { pixels },
            min_radius: if camera.is_isometric() { pixels.recip() } else { 0.0 },
            visibility: if camera.is_isometric() { f32::MAX } else { visibility },
            coarseness: 1.0,
            player: None,
            walls: Vec::new(),
            exits: None,
            shows_movement: false,
            particles_left: MAX_PARTICLES,
            list,
            camera,
            size,
            seconds,
        }
    }

    /// Makes it draw what never stays in one place: particles, and static objects that circle.
    pub(crate) fn with_movement(self) -> Self {
        Self { shows_movement: true, ..self }
    }

    /// Makes each level of detail end at this share of its distance.
    pub(crate) fn with_detail(self, detail: f32) -> Self {
        Self { coarseness: detail.recip(), range_per_radius: self.range_per_radius * detail, ..self }
    }

    pub(super) fn shows_movement(&self) -> bool {
        self.shows_movement
    }

    /// Keeps the outside to a rectangle of the picture, from `min` to `max` in normalised device coordinates, which
    /// holds these `openings`.
    pub(crate) fn look_out(&mut self, min: Vec2, max: Vec2, openings: Vec<Bounds>) {
        self.exits =
            Some(Exits { openings, through: self.list.look_out(min, max), whole: self.list.frustum() });
    }

    /// Sets the side of the openings that is drawn from now on. With no openings, there is only one.
    #[inline]
    pub(crate) fn set_side(&mut self, side: Side) {
        if let Some(exits) = &self.exits {
            self.frustum = if side == Side::Outside { exits.through } else { exits.whole };
            self.list.set_side(side);
        }
    }

    /// The side to draw a bounding sphere on: that of its cell, unless it reaches into an opening.
    #[inline]
    pub(crate) fn side_of(&self, centre: Vec3, radius: f32, own: Side) -> Side {
        let mut openings = self.exits.iter().flat_map(|exits| &exits.openings);
        if openings.any(|opening| opening.distance(centre) < radius) { Side::Both } else { own }
    }

    /// Makes whatever would hide a player at these feet fade or vanish.
    pub(crate) fn with_player(self, feet: Option<DVec3>) -> Self {
        Self { player: feet.map(|feet| self.list.relative(feet)), ..self }
    }

    pub(crate) fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The picture's size in pixels.
    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.eye
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(crate) fn player(&self) -> Option<Vec3> {
        self.player
    }

    /// Whether a box is in the frustum and nearer than the fog.
    pub(crate) fn sees(&self, bounds: &Bounds) -> bool {
        self.frustum.sees(bounds) && bounds.distance(self.eye) < self.visibility
    }

    /// The distance that chooses a bounding sphere's level of detail, or `None` if the sphere is culled.
    #[inline]
    pub(crate) fn lod_distance(&self, centre: Vec3, radius: f32) -> Option<f32> {
        if !self.frustum.sees_ball(centre, radius) || radius < self.min_radius {
            return None;
        }
        let distance = centre.distance(self.eye);
        let is_visible = distance < radius * self.range_per_radius && distance - radius < self.visibility;
        // The isometric view has no distance, so its zoom chooses one level for everything.
        is_visible.then_some(if self.camera.is_isometric() {
            self.min_radius * 400.0
        } else {
            distance * self.coarseness
        })
    }

    /// The vector from a point to the camera. In the isometric view it ends at [`ISOMETRIC_REACH`].
    pub(crate) fn to_camera(&self, from: Vec3) -> Vec3 {
        if self.camera.is_isometric() { self.camera.forward() * -ISOMETRIC_REACH } else { self.eye - from }
    }

    /// Whether terrain of these heights stands between a point and the camera.
    pub(crate) fn is_behind_terrain(&self, point: Vec3, height: impl Fn(DVec3) -> Option<f64>) -> bool {
        let step = self.to_camera(point) / f32::from(SIGHT_SAMPLES + 1);
        (1..=SIGHT_SAMPLES).any(|steps| {
            let sample = self.list.origin() + (point + step * f32::from(steps)).as_dvec3();
            height(sample).is_some_and(|height| sample.z < height)
        })
    }

    /// Draws a part, and returns the mesh of the level of detail that was chosen.
    #[inline(always)]
    pub(crate) fn part<'p>(
        &mut self,
        part: &'p Part,
        transform: &Affine3A,
        distance: f32,
        look: Look,
    ) -> Option<&'p Mesh> {
        self.shaded_part(part, transform, distance, look, Shading::PLAIN)
    }

    /// The same for a part that takes light in its own way.
    #[inline(always)]
    pub(crate) fn shaded_part<'p>(
        &mut self,
        part: &'p Part,
        transform: &Affine3A,
        distance: f32,
        look: Look,
        shading: Shading,
    ) -> Option<&'p Mesh> {
        let lod = part.lod(distance);
        let mesh = lod.mesh.as_ref()?;
        if lod.billboard != Billboard::Off {
            let sight = -self.to_camera(transform.translation.into());
            self.list.shaded_mesh(mesh, &lod.billboard.turn(transform, sight.into()), look, shading);
        } else {
            self.list.shaded_mesh(mesh, transform, look, shading);
        }
        Some(mesh)
    }

    /// Draws an emitter's particles, if it is near and the picture has room for them all.
    pub(crate) fn particles(
        &mut self,
        emitter: &Emitter,
        source: &Affine3A,
        seed: u32,
        distance: f32,
        look: Look,
    ) {
        if !self.shows_movement || distance > EMITTER_RANGE || self.particles_left < emitter.max_particles() {
            return;
        }
        self.particles_left -= emitter.max_particles();
        for (transform, opacity) in emitter.particles(source, seed, self.seconds) {
            let opacity = look.opacity * opacity;
            if opacity > 0.0 {
                self.part(&emitter.kind.part, &transform, distance, Look { opacity, ..look });
            }
        }
    }

    /// Draws one particle of an effect, if the picture has room for it.
    pub(crate) fn particle(&mut self, part: &Part, transform: &Affine3A, distance: f32, look: Look) {
        if self.particles_left > 0 {
            self.particles_left -= 1;
            self.part(part, transform, distance, look);
        }
    }

    /// Adds a lamp that is near and in view. Outdoors it shines only after dusk.
    pub(super) fn lamp(&mut self, lamp: Lamp, role: Role) {
        let strength = if role == Role::Outdoors { self.list.atmosphere.darkness() } else { 1.0 };
        let position = self.list.relative(lamp.position);
        if strength > 0.0
            && position.distance(self.eye) < LAMP_RANGE
            && self.frustum.sees_ball(position, lamp.reach)
        {
            self.list.lamps.push(Lamp { colour: lamp.colour * strength, ..lamp });
        }
    }

    /// Adds the lamps of a model that moves.
    pub(crate) fn lamps_of(&mut self, model: &Model, transform: &Affine3A, role: Role) {
        for lamp in lamps(model, transform, self.list.origin()) {
            self.lamp(lamp, role);
        }
    }

    /// Notes that a mesh which was drawn hides names and stops the pointer.
    pub(crate) fn add_wall(&mut self, mesh: &Mesh, transform: &Affine3A) {
        self.walls.push(HitMesh::new(mesh, transform));
    }

    pub(crate) fn walls(&self) -> &[HitMesh] {
        &self.walls
    }

    pub(crate) fn into_walls(self) -> Vec<HitMesh> {
        self.walls
    }
}
