//! A Setup with its parts, emitters and default animation loaded.

use super::animations::Animations;
use super::default_script::DefaultScript;
use super::emitter::Emitter;
use super::materials::Overrides;
use super::meshes::Meshes;
use super::part::Part;
use super::records::Records;
use arwic_dat::{GfxObj, Record, Setup};
use arwic_motion::DefaultAnimation;
use arwic_render::Bounds;
use arwic_wire::{DataId, ObjDesc};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// A loaded model. It never changes, and all objects with the same Setup and ObjDesc share it.
pub(crate) struct Model {
    pub(crate) setup: Setup,
    pub(super) obj_desc: ObjDesc,
    pub(crate) parts: Vec<Arc<Part>>,
    /// Each part's transform in the resting placement.
    pub(crate) rest_pose: Vec<Affine3A>,
    /// The box around it at rest, or around its selection sphere if it has nothing to draw.
    pub(crate) bounds: Bounds,
    pub(crate) emitters: Vec<Emitter>,
    /// How far it reaches, with its particles and its default animation, from the middle of `bounds`.
    pub(crate) radius: f32,
    pub(crate) default_animation: Option<DefaultAnimation>,
    /// Whether its Setup could not be read. The object's animations do not fit a placeholder.
    pub(crate) is_placeholder: bool,
}

impl Model {
    pub(super) fn load(
        records: &Records,
        meshes: &Meshes,
        animations: &Animations,
        id: DataId,
        obj_desc: &ObjDesc,
    ) -> Self {
        let single_part = |part| Setup { parts: vec![part], ..Setup::default() };
        let setup = if GfxObj::owns(id) { Some(single_part(id)) } else { records.load(id) };
        let is_placeholder = setup.is_none();
        let setup = setup.unwrap_or_else(|| single_part(DataId(0)));
        let script = DefaultScript::load(records, setup.default_script);
        let parts: Vec<_> =
            (0..setup.parts.len()).map(|index| load_part(meshes, &setup, index, obj_desc, &script)).collect();
        let rest_pose: Vec<_> = setup.placed_parts(Setup::RESTING).map(|(_, transform)| transform).collect();

        let mut bounds = Bounds::EMPTY;
        for (part, transform) in parts.iter().zip(&rest_pose) {
            bounds = bounds.union(part.bounds().transformed(transform));
        }
        if bounds.is_empty() {
            let sphere = setup.selection_sphere;
            bounds = Bounds::around([sphere.origin]).grown(sphere.radius.abs().min(20.0));
        }
        let emitters = script.emitters(records, meshes);
        let mut radius = bounds.radius();
        for emitter in &emitters {
            let part = emitter.attached_to().and_then(|part| rest_pose.get(part));
            let source = part.map_or(Vec3::ZERO, |transform| transform.translation.into());
            radius = radius.max(source.distance(bounds.centre()) + emitter.reach());
        }
        let default_animation = animations.animation(setup.default_animation).and_then(DefaultAnimation::new);
        for pose in default_animation.iter().flat_map(DefaultAnimation::poses) {
            for (index, (part, frame)) in parts.iter().zip(pose).enumerate() {
                let moved = part.bounds().transformed(&setup.part_transform(index, frame));
                if !moved.is_empty() {
                    radius = radius.max(moved.centre().distance(bounds.centre()) + moved.radius());
                }
            }
        }
        let obj_desc = obj_desc.clone();
        Self {
            setup,
            obj_desc,
            parts,
            rest_pose,
            bounds,
            emitters,
            radius,
            default_animation,
            is_placeholder,
        }
    }

    /// The GfxObj of a part, after any swap.
    pub(crate) fn part_id(&self, index: usize) -> DataId {
        let swap = self.obj_desc.part_swaps.iter().rev().find(|swap| usize::from(swap.part) == index);
        swap.map_or(self.setup.parts[index], |swap| swap.model)
    }
}

fn load_part(
    meshes: &Meshes,
    setup: &Setup,
    index: usize,
    obj_desc: &ObjDesc,
    script: &DefaultScript,
) -> Arc<Part> {
    let own = setup.parts[index];
    let overrides = Overrides::for_part(obj_desc, index, script.texture_velocity(index));
    // The last swap wins, and one that names an unknown GfxObj is skipped.
    let swaps = obj_desc.part_swaps.iter().rev().filter(|swap| usize::from(swap.part) == index);
    let mut candidates = swaps.map(|swap| swap.model).chain([own]).filter(|id| id.0 != 0);
    // In a model of several parts, id 0 is a slot that is meant to be empty.
    let is_empty_slot = own.0 == 0 && setup.parts.len() > 1;
    candidates
        .find_map(|id| meshes.part(id, &overrides))
        .unwrap_or_else(|| if is_empty_slot { Arc::new(Part::new(None)) } else { meshes.placeholder() })
}
