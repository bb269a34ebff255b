//! The collision shapes of models.

use super::bounds::Bounds;
use super::shape::Shape;
use super::solid::Solid;
use crate::placement::Placement;
use arwic_dat::{Cylinder, Dats, GfxObj, Record, Setup, Sphere};
use arwic_wire::DataId;
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most models kept. When it is reached, the cache is emptied.
const CAPACITY: usize = 4096;
/// The most triangles taken from one model.
const MAX_TRIANGLES: usize = 1 << 16;

/// Which of a model's triangles block movement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Geometry {
    /// Its collision mesh, as in the game's own files.
    Physics,
    /// Those that are drawn. The models of an authored world have no collision mesh.
    Drawn,
}

/// What physics needs of a Setup or a GfxObj. One that is missing has no size and blocks nothing.
#[derive(Debug, Default)]
pub(crate) struct CollisionModel {
    triangles: Vec<[Vec3; 3]>,
    /// No solid is farther than this from the origin.
    reach: f32,
    cylinders: Vec<Cylinder>,
    pub(super) spheres: Vec<Sphere>,
    pub(crate) radius: f32,
    pub(super) height: f32,
    pub(super) step_up: f32,
}

impl CollisionModel {
    fn load(dats: &Dats, id: DataId, geometry: Geometry) -> Self {
        let mesh = |part: DataId, transform: Affine3A| {
            let triangles: Vec<_> = match dats.get::<GfxObj>(part) {
                Ok(mesh) if geometry == Geometry::Drawn => {
                    mesh.triangles().map(|face| face.corners.map(|corner| corner.position)).collect()
                }
                Ok(mesh) => mesh.physics_triangles().collect(),
                Err(_) => Vec::new(),
            };
            triangles.into_iter().map(move |corners| corners.map(|corner| transform.transform_point3(corner)))
        };
        if GfxObj::owns(id) {
            return Self {
                triangles: mesh(id, Affine3A::IDENTITY).take(MAX_TRIANGLES).collect(),
                ..Self::default()
            };
        }
        let Ok(setup) = dats.get::<Setup>(id) else { return Self::default() };
        let parts = setup.placed_parts(Setup::RESTING);
        let triangles =
            parts.flat_map(|(part, transform)| mesh(part, transform)).take(MAX_TRIANGLES).collect();
        let Setup { cylinders, spheres, radius, height, step_up, .. } = setup;
        Self { triangles, reach: 0.0, cylinders, spheres, radius, height, step_up }
    }

    fn with_reach(self) -> Self {
        let Bounds { min, max } = self.placed(&Placement::default()).bounds();
        Self {
            reach: Some(min.abs().max(max.abs()).length()).filter(|reach| reach.is_finite()).unwrap_or(0.0),
            ..self
        }
    }

    /// As in ACE, a model collides by its meshes, else by its cylinders, else by its spheres.
    fn placed(&self, placement: &Placement) -> Shape {
        let frame = placement.position.frame;
        let scale = placement.scale;
        let rotation = frame.unit_rotation();
        let place = |point: Vec3| frame.origin + rotation * (point * scale);
        if !self.triangles.is_empty() {
            self.triangles.iter().filter_map(|corners| Solid::triangle(corners.map(place))).collect()
        } else if !self.cylinders.is_empty() {
            let cylinder = |cylinder: &Cylinder| {
                Solid::cylinder(place(cylinder.origin), cylinder.radius * scale, cylinder.height * scale)
            };
            self.cylinders.iter().filter_map(cylinder).collect()
        } else {
            let sphere = |sphere: &Sphere| {
                let radius = sphere.radius * scale;
                Solid::cylinder(place(sphere.origin) - Vec3::Z * radius, radius, 2.0 * radius)
            };
            self.spheres.iter().filter_map(sphere).collect()
        }
    }
}

/// A cache of collision models, which any thread may use.
pub(crate) struct CollisionModels {
    dats: Arc<Dats>,
    geometry: Geometry,
    cache: Mutex<FxHashMap<DataId, Arc<CollisionModel>>>,
}

impl CollisionModels {
    pub(crate) fn new(dats: Arc<Dats>, geometry: Geometry) -> Self {
        Self { dats, geometry, cache: Mutex::default() }
    }

    pub(crate) fn dats(&self) -> &Arc<Dats> {
        &self.dats
    }

    pub(crate) fn get(&self, id: DataId) -> Arc<CollisionModel> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() == CAPACITY {
            cache.clear();
        }
        cache
            .entry(id)
            .or_insert_with(|| Arc::new(CollisionModel::load(&self.dats, id, self.geometry).with_reach()))
            .clone()
    }

    /// A placed model's solids, measured from its own landblock.
    pub(crate) fn shape(&self, placement: &Placement) -> Shape {
        self.get(placement.model).placed(placement)
    }

    /// Adds those of a placed model's solids that intersect `region`, after moving them by `offset`.
    pub(crate) fn gather(&self, placement: &Placement, offset: Vec3, region: Bounds, into: &mut Vec<Solid>) {
        let model = self.get(placement.model);
        let reach = Vec3::splat(model.reach * placement.scale);
        if Bounds::around(placement.position.frame.origin + offset, reach).intersects(&region) {
            model.placed(placement).gather(offset, region, into);
        }
    }
}

/// The box around what is drawn of a model at rest, measured from its origin.
pub(crate) fn drawn_bounds(dats: &Dats, model: DataId, scale: f32) -> Bounds {
    CollisionModel::load(dats, model, Geometry::Drawn)
        .placed(&Placement { scale, ..Placement::default() })
        .bounds()
}
