//! The collision shapes of models.

use super::solid::{Bounds, Shape, Solid};
use crate::{Kind, Pack, Placement};
use arwic_dat::{Cylinder, Dats, GfxObj, Setup, Sphere};
use arwic_wire::DataId;
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most models kept. Past it, all are forgotten and read again as needed.
const CAPACITY: usize = 4096;
/// The most triangles taken from one model.
const MAX_TRIANGLES: usize = 1 << 16;
const GFX_OBJ: u8 = 1;

/// What physics needs of a Setup or a GfxObj. One that is missing has no size and blocks nothing.
#[derive(Debug, Default)]
pub(crate) struct Model {
    triangles: Vec<[Vec3; 3]>,
    /// No solid is farther than this from the origin.
    reach: f32,
    cylinders: Vec<Cylinder>,
    pub(crate) spheres: Vec<Sphere>,
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) step_up: f32,
}

impl Model {
    fn load(dats: &Dats, id: DataId, drawn: bool) -> Self {
        let mesh = |part: DataId, transform: Affine3A| {
            let triangles: Vec<_> = match dats.get::<GfxObj>(part) {
                Ok(mesh) if drawn => {
                    mesh.triangles().map(|face| face.corners.map(|corner| corner.position)).collect()
                }
                Ok(mesh) => mesh.physics_triangles().collect(),
                Err(_) => Vec::new(),
            };
            triangles.into_iter().map(move |corners| corners.map(|corner| transform.transform_point3(corner)))
        };
        if id.kind() == GFX_OBJ {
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

    fn measured(self) -> Self {
        let Bounds { min, max } = self.placed(&Placement::default()).bounds();
        Self {
            reach: Some(min.abs().max(max.abs()).length()).filter(|reach| reach.is_finite()).unwrap_or(0.0),
            ..self
        }
    }

    /// As in ACE, a model collides by its meshes, else by its cylinders, else by its spheres.
    fn placed(&self, placement: &Placement) -> Shape {
        let (frame, scale) = (placement.position.frame, placement.scale);
        let rotation = frame.unit_rotation();
        let place = |point: Vec3| frame.origin + rotation * (point * scale);
        if !self.triangles.is_empty() {
            self.triangles.iter().filter_map(|corners| Solid::triangle(corners.map(place))).collect()
        } else if !self.cylinders.is_empty() {
            let post = |post: &Cylinder| {
                Solid::cylinder(place(post.origin), post.radius * scale, post.height * scale)
            };
            self.cylinders.iter().filter_map(post).collect()
        } else {
            let ball = |ball: &Sphere| {
                let radius = ball.radius * scale;
                Solid::cylinder(place(ball.origin) - Vec3::Z * radius, radius, 2.0 * radius)
            };
            self.spheres.iter().filter_map(ball).collect()
        }
    }
}

/// Models, read once each.
pub(crate) struct Models {
    pub(crate) dats: Arc<Dats>,
    /// Whether models block by what is drawn. An authored world's have no other shape.
    drawn: bool,
    known: Mutex<FxHashMap<DataId, Arc<Model>>>,
}

impl Models {
    pub(crate) fn new(dats: Arc<Dats>, drawn: bool) -> Self {
        Self { dats, drawn, known: Mutex::default() }
    }

    pub(crate) fn get(&self, id: DataId) -> Arc<Model> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() == CAPACITY {
            known.clear();
        }
        known
            .entry(id)
            .or_insert_with(|| Arc::new(Model::load(&self.dats, id, self.drawn).measured()))
            .clone()
    }

    /// A placed model's solids, measured from its own landblock.
    pub(super) fn shape(&self, placement: &Placement) -> Shape {
        self.get(placement.model).placed(placement)
    }

    /// Adds those of a placed model's solids that reach into `region`, after moving them by `shift`.
    pub(super) fn gather(&self, placement: &Placement, shift: Vec3, region: Bounds, into: &mut Vec<Solid>) {
        let model = self.get(placement.model);
        let reach = Vec3::splat(model.reach * placement.scale);
        if Bounds::around(placement.position.frame.origin + shift, reach).meets(&region) {
            model.placed(placement).gather(shift, region, into);
        }
    }
}

impl Pack {
    /// The lowest and highest corners of the box round a kind's model at rest, in metres from its feet.
    pub fn extent(&self, kind: &Kind) -> Option<(Vec3, Vec3)> {
        let placement = Placement { scale: kind.scale, ..Placement::default() };
        let Bounds { min, max } = Model::load(self.dats(), kind.model, true).placed(&placement).bounds();
        min.cmple(max).all().then_some((min, max))
    }
}
