//! The collision shapes of models.

use super::bounds::Bounds;
use super::mesh::Mesh;
use super::shape::Shape;
use super::solid::Solid;
use crate::placement::Placement;
use arwic_dat::{Cylinder, Dats, Environment, GfxObj, Record, Setup, Sphere};
use arwic_wire::{DataId, Frame, Position};
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most records of one kind that are kept. When it is reached, their cache is emptied.
const CAPACITY: usize = 4096;
/// The most polygons taken from one model or room.
pub(super) const MAX_POLYGONS: usize = 1 << 16;

/// Which of a model's polygons block movement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Geometry {
    /// Its collision mesh, as in the game's own files.
    Physics,
    /// Those that are drawn. The models of an authored world have no collision mesh.
    Drawn,
}

/// A part of a model that has polygons to collide with.
#[derive(Debug)]
struct Part {
    /// Its place in the Setup's list, and so in a pose.
    index: usize,
    id: DataId,
    mesh: Mesh,
    /// Where it is while the model is at rest.
    transform: Affine3A,
}

/// What physics needs of a Setup or a GfxObj. One that is missing has no size and blocks nothing.
#[derive(Debug, Default)]
pub(crate) struct CollisionModel {
    parts: Vec<Part>,
    part_scales: Vec<Vec3>,
    /// No solid is farther than this from the origin.
    reach: f32,
    cylinders: Vec<Cylinder>,
    pub(super) spheres: Vec<Sphere>,
    pub(crate) radius: f32,
    pub(super) step_up: f32,
    pub(super) step_down: f32,
}

impl CollisionModel {
    fn load(dats: &Dats, id: DataId, geometry: Geometry) -> Self {
        let mut allowance = MAX_POLYGONS;
        let mut part = |(index, (id, transform)): (usize, (DataId, Affine3A))| {
            let record = dats.get::<GfxObj>(id).ok()?;
            let mesh = if geometry == Geometry::Drawn {
                let triangles = record.triangles().map(|face| face.corners.map(|corner| corner.position));
                Mesh::of_triangles(triangles.take(allowance))
            } else {
                let physics = record.physics.as_ref()?;
                Mesh::new(&record.vertices, &physics.polygons, &physics.tree, allowance)
            };
            allowance -= mesh.len();
            (mesh.len() > 0).then_some(Part { index, id, mesh, transform })
        };
        if GfxObj::owns(id) {
            return Self { parts: Vec::from_iter(part((0, (id, Affine3A::IDENTITY)))), ..Self::default() };
        }
        let Ok(mut setup) = dats.get::<Setup>(id) else { return Self::default() };
        if geometry == Geometry::Physics {
            // The game scales a part's collision mesh evenly, by the scale of its height.
            for scale in &mut setup.scales {
                *scale = Vec3::splat(scale.z);
            }
        }
        let parts = setup.placed_parts(Setup::RESTING).enumerate().filter_map(part).collect();
        let Setup { scales, cylinders, spheres, radius, step_up, step_down, .. } = setup;
        Self { parts, part_scales: scales, reach: 0.0, cylinders, spheres, radius, step_up, step_down }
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
        if !self.parts.is_empty() {
            let whole = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, frame.origin);
            self.parts.iter().map(|part| Solid::Mesh(part.mesh.faces(whole * part.transform))).collect()
        } else if !self.cylinders.is_empty() {
            let cylinder = |&Cylinder { origin, radius, height }: &Cylinder| {
                Solid::Cylinder(Cylinder {
                    origin: place(origin),
                    radius: radius * scale,
                    height: height * scale,
                })
            };
            self.cylinders.iter().map(cylinder).collect()
        } else {
            let sphere = |&Sphere { origin, radius }: &Sphere| {
                Solid::Sphere(Sphere { origin: place(origin), radius: radius * scale })
            };
            self.spheres.iter().map(sphere).collect()
        }
    }

    /// Its parts that have a mesh, each as a model of its own. None if it has no such part, or the pose lacks one.
    pub(crate) fn posed_parts(&self, whole: &Placement, pose: &[Frame]) -> Option<Vec<Placement>> {
        let Position { cell, frame } = whole.position;
        let rotation = frame.unit_rotation();
        let posed = |part: &Part| {
            let local = pose.get(part.index)?;
            let frame = Frame {
                origin: frame.origin + rotation * (local.origin * whole.scale),
                rotation: rotation * local.unit_rotation(),
            };
            let scale = whole.scale * self.part_scales.get(part.index).map_or(1.0, |scale| scale.z);
            Some(Placement { model: part.id, position: Position { cell, frame }, scale })
        };
        self.parts.first().and_then(|_| self.parts.iter().map(posed).collect())
    }
}

/// A cache of collision models, which any thread may use.
pub(crate) struct CollisionModels {
    dats: Arc<Dats>,
    geometry: Geometry,
    models: Mutex<FxHashMap<DataId, Arc<CollisionModel>>>,
    environments: Mutex<FxHashMap<DataId, Option<Arc<Environment>>>>,
}

fn cached<T: Clone>(cache: &Mutex<FxHashMap<DataId, T>>, id: DataId, load: impl FnOnce() -> T) -> T {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    if cache.len() == CAPACITY {
        cache.clear();
    }
    cache.entry(id).or_insert_with(load).clone()
}

impl CollisionModels {
    pub(crate) fn new(dats: Arc<Dats>, geometry: Geometry) -> Self {
        Self { dats, geometry, models: Mutex::default(), environments: Mutex::default() }
    }

    pub(crate) fn dats(&self) -> &Arc<Dats> {
        &self.dats
    }

    pub(crate) fn get(&self, id: DataId) -> Arc<CollisionModel> {
        cached(&self.models, id, || {
            Arc::new(CollisionModel::load(&self.dats, id, self.geometry).with_reach())
        })
    }

    pub(super) fn environment(&self, id: DataId) -> Option<Arc<Environment>> {
        cached(&self.environments, id, || self.dats.load(id).map(Arc::new))
    }

    /// A placed model's solids, measured from its own landblock.
    pub(crate) fn shape(&self, placement: &Placement) -> Shape {
        self.get(placement.model).placed(placement)
    }

    /// Adds what of a placed model is in `region`, after moving it by `offset`.
    pub(crate) fn gather(&self, placement: &Placement, offset: Vec3, region: Bounds, into: &mut Vec<Solid>) {
        let model = self.get(placement.model);
        let reach = Vec3::splat(model.reach * placement.scale);
        if Bounds::around(placement.position.frame.origin + offset, reach).intersects(&region) {
            into.extend(model.placed(placement).gather(offset, region));
        }
    }
}

/// The box around what is drawn of a model at rest, measured from its origin.
pub(crate) fn drawn_bounds(dats: &Dats, model: DataId, scale: f32) -> Bounds {
    CollisionModel::load(dats, model, Geometry::Drawn)
        .placed(&Placement { scale, ..Placement::default() })
        .bounds()
}
