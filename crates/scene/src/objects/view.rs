//! What the scene keeps of one object from frame to frame: its model, its animator and its pose.

use super::cues::CueQueue;
use super::light_switch::LightSwitch;
use crate::assets::{Assets, Model};
use crate::draw::{HitMesh, Painter};
use crate::workers::{Priority, Task, Workers};
use arwic_client::{Object, Pose};
use arwic_dat::{Hook, MotionTable};
use arwic_motion::{Animator, Cue, CueKind, Sampling};
use arwic_render::{Bounds, Look, Side};
use arwic_wire::{DataId, Frame, ObjDesc, ObjectId};
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

/// Within this many metres of the camera, poses are interpolated and shadows follow the ground.
pub(super) const DETAIL_RANGE: f32 = 24.0;
/// After a stall, only the hooks of this many last seconds become cues. Older sounds would come too late to match.
const MAX_CUE_AGE: f32 = 1.0;

/// What updating an object needs.
pub(crate) struct UpdateContext<'a> {
    pub(crate) assets: &'a Arc<Assets>,
    pub(crate) workers: &'a mut Workers,
    pub(crate) cues: &'a mut CueQueue,
    /// The time of the last update, in seconds.
    pub(crate) previous_seconds: f64,
    /// The time of this one.
    pub(crate) seconds: f64,
}

/// The records that an object's model is made from.
struct Appearance {
    setup: DataId,
    motion_table: DataId,
    obj_desc: ObjDesc,
}

struct Loaded {
    model: Arc<Model>,
    motion_table: Option<Arc<MotionTable>>,
}

/// Where and how a model is drawn.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    pub(super) transform: Affine3A,
    /// The distance that chooses its level of detail.
    pub(super) distance: f32,
    pub(super) look: Look,
    pub(super) side: Side,
}

#[derive(Default)]
pub(crate) struct ObjectView {
    /// What was last asked for.
    appearance: Option<Appearance>,
    /// The old model stays until this is done, so that a change of clothes does not blink.
    loading: Option<Task<Loaded>>,
    model: Option<Arc<Model>>,
    animator: Option<Animator>,
    /// Where its parts were last drawn, in object space.
    pose: Vec<Frame>,
    /// The Setup's placement that `pose` started from.
    placement: Option<u32>,
    light_switch: LightSwitch,
    /// How it was drawn in the last picture, if it was.
    drawn: Option<Instance>,
}

impl ObjectView {
    pub(super) fn model(&self) -> Option<&Model> {
        self.model.as_deref()
    }

    /// Asks for a new model if the object's appearance has changed, and takes it once it is loaded.
    pub(super) fn update_model(&mut self, object: &Object, context: &mut UpdateContext<'_>) {
        self.request_model(object, context);
        if let Some(loaded) = self.loading.as_ref().and_then(|task| context.workers.result(task)) {
            if self.animator.is_none() {
                self.animator = loaded.motion_table.clone().map(Animator::new);
            }
            self.model = Some(loaded.model.clone());
            self.placement = None;
            self.loading = None;
        }
        let unnamed = context.assets.records().rules().default_placement(&object.physics);
        let placement = object.physics.placement.map_or(unnamed, |placement| placement.0);
        if let Some(model) = &self.model
            && self.placement != Some(placement)
        {
            self.placement = Some(placement);
            self.pose = model.setup.pose(placement).map(|pose| pose.parts.clone()).unwrap_or_default();
            self.pose.resize(model.parts.len(), Frame::default());
        }
    }

    fn request_model(&mut self, object: &Object, context: &UpdateContext<'_>) {
        let setup = object.physics.setup.unwrap_or_default();
        let motion_table = object.physics.motion_table.unwrap_or_default();
        if let Some(old) = &self.appearance {
            if old.setup != setup || old.motion_table != motion_table {
                self.animator = None;
            } else if old.obj_desc == *object.looks {
                return;
            }
        }
        let obj_desc = (*object.looks).clone();
        self.appearance = Some(Appearance { setup, motion_table, obj_desc: obj_desc.clone() });
        let assets = context.assets.clone();
        self.loading = Some(context.workers.spawn(Priority::Urgent, move || {
            let model = assets.model(setup, obj_desc);
            let id = if motion_table.0 == 0 { model.setup.motion_table } else { motion_table };
            let motion_table = if model.is_placeholder { None } else { assets.animations().motion_table(id) };
            Loaded { model, motion_table }
        }));
    }

    /// Plays its animation up to this frame, and acts on the hooks that fire. It is cheap, because it runs
    /// for objects out of sight too: the pose is computed only when they are drawn.
    pub(super) fn animate(&mut self, object: &Object, pose: &Pose, context: &mut UpdateContext<'_>) {
        let Some(model) = &self.model else { return };
        let elapsed = (context.seconds - context.previous_seconds).max(0.0) as f32;
        self.light_switch.follow_server(&object.physics);
        let mut on_hook = |hook: &Hook, is_recent: bool| {
            self.light_switch.on_hook(hook);
            if is_recent && let Some(kind) = CueKind::from_hook(hook, &object.physics, &model.setup) {
                context.cues.push(Cue::new(object.id, pose.position, kind));
            }
        };
        if let Some(animator) = &mut self.animator {
            if elapsed > MAX_CUE_AGE {
                animator.advance_in_place(elapsed - MAX_CUE_AGE, &self.pose, |hook| on_hook(hook, false));
            }
            animator.advance_in_place(elapsed.min(MAX_CUE_AGE), &self.pose, |hook| on_hook(hook, true));
            let animations = context.assets.animations();
            animator.set_input(pose.motion_input(object), &self.pose, |id| animations.animation(id));
        } else if let Some(animation) = &model.default_animation {
            let from = context.previous_seconds.max(context.seconds - f64::from(MAX_CUE_AGE));
            animation.fire_hooks(context.previous_seconds, from, |hook| on_hook(hook, false));
            animation.fire_hooks(from, context.seconds, |hook| on_hook(hook, true));
        }
    }

    /// Whether its animations have switched its lights on or off since the server last sent its state.
    pub(super) fn switched_lights(&self) -> Option<bool> {
        self.light_switch.lit()
    }

    /// How far its default animation has turned it by a time, if that turns it at all.
    #[inline]
    pub(super) fn rotation(&self, seconds: f64, is_static: bool) -> Option<Quat> {
        let animation = self.model()?.default_animation.as_ref().filter(|_| self.animator.is_none())?;
        animation.rotation(seconds, is_static)
    }

    /// Starts a picture, which it is not in until it is drawn.
    pub(super) fn begin_picture(&mut self) {
        self.drawn = None;
    }

    /// Draws its parts in their present pose, and its particles.
    pub(super) fn draw(&mut self, id: ObjectId, instance: Instance, painter: &mut Painter<'_>) {
        let Some(model) = &self.model else { return };
        let Instance { transform, distance, look, .. } = instance;
        if let Some(animator) = &self.animator {
            let sampling = if distance <= DETAIL_RANGE { Sampling::Interpolated } else { Sampling::Stepped };
            animator.pose(sampling, &mut self.pose);
        } else if let Some(animation) = &model.default_animation {
            for (part, frame) in self.pose.iter_mut().zip(animation.parts(painter.seconds())) {
                *part = frame;
            }
        }
        self.drawn = Some(instance);

        for (index, (part, frame)) in model.parts.iter().zip(&self.pose).enumerate() {
            painter.part(part, &(transform * model.setup.part_transform(index, frame)), distance, look);
        }
        for emitter in &model.emitters {
            let part = emitter
                .attached_to()
                .and_then(|part| Some(model.setup.part_transform(part, self.pose.get(part)?)));
            painter.particles(
                emitter,
                &part.map_or(transform, |part| transform * part),
                id.0,
                distance,
                look,
            );
        }
    }

    /// How to draw an item at one of its holding locations, such as a hand. `None` if it was not drawn itself.
    pub(super) fn holding_location(&self, location: u32) -> Option<Instance> {
        let drawn = self.drawn?;
        let location = self.model()?.setup.holding_locations.get(location)?;
        let rigid = |frame: &Frame| Affine3A::from_rotation_translation(frame.unit_rotation(), frame.origin);
        let part = usize::try_from(location.part).ok().and_then(|part| self.pose.get(part));
        // The holder's scale is dropped, because a held item keeps its own size.
        let (_, rotation, origin) =
            (drawn.transform * part.map_or(Affine3A::IDENTITY, rigid)).to_scale_rotation_translation();
        Some(Instance {
            transform: Affine3A::from_rotation_translation(rotation, origin) * rigid(&location.frame),
            ..drawn
        })
    }

    /// The transform that it was drawn with, and the box around its posed parts in object space.
    pub(crate) fn drawn_bounds(&self) -> Option<(Affine3A, Bounds)> {
        let model = self.model()?;
        let transform = self.drawn?.transform;
        let mut bounds = Bounds::EMPTY;
        for (index, (part, frame)) in model.parts.iter().zip(&self.pose).enumerate() {
            bounds = bounds.union(part.bounds().transformed(&model.setup.part_transform(index, frame)));
        }
        Some((transform, if bounds.is_empty() { model.bounds } else { bounds }))
    }

    /// How far along a ray in the draw list's space it hits the triangles that were drawn.
    pub(crate) fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let model = self.model()?;
        let drawn = self.drawn?;
        let hits = model.parts.iter().zip(&self.pose).enumerate().filter_map(|(index, (part, frame))| {
            let transform = drawn.transform * model.setup.part_transform(index, frame);
            HitMesh::new(part.lod(drawn.distance).mesh.as_ref()?, &transform).hit(origin, direction)
        });
        hits.min_by(f32::total_cmp)
    }
}
