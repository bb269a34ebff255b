//! What the scene keeps of one object from frame to frame: its model, its animator, its pose and its effects.

use super::cues::CueQueue;
use super::hooks::Hooks;
use super::triggers::Trigger;
use crate::assets::{Assets, Model};
use crate::draw::{HitMesh, Painter};
use crate::effects::{Changes, Effects, MAX_HOOK_AGE, Owner};
use crate::workers::{Priority, Task, Workers};
use arwic_client::{Object, Pose};
use arwic_dat::{Hook, MotionTable};
use arwic_motion::{Animator, Cue, Sampling};
use arwic_protocol::PhysicsDesc;
use arwic_render::{Bounds, Look, Side};
use arwic_wire::{DataId, Frame, ObjDesc, ObjectId, Position};
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

/// Within this many metres of the camera, poses are interpolated and shadows follow the ground.
pub(super) const DETAIL_RANGE: f32 = 24.0;
/// How many metres beyond its object an effect is taken to reach, for culling.
const EFFECT_REACH: f32 = 8.0;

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
    /// The description that named them. It has the tables for effects that outlast the object.
    physics: Box<PhysicsDesc>,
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
    /// Whether what is loading is more than a change of clothes.
    is_new_setup: bool,
    animator: Option<Animator>,
    /// Where its parts were last drawn, in object space.
    pose: Vec<Frame>,
    /// The Setup's placement that `pose` started from.
    placement: Option<u32>,
    hooks: Hooks,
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
            if std::mem::take(&mut self.is_new_setup) && loaded.model.setup.default_script.0 != 0 {
                self.hooks.triggers.push(Trigger::DefaultScript);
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
            // An object that is created anew keeps nothing of what effects did to the old one.
            if old.setup != setup || old.physics.sequences.instance != object.physics.sequences.instance {
                self.hooks.effects = None;
                self.is_new_setup = true;
            } else if old.motion_table == motion_table && old.obj_desc == *object.looks {
                return;
            }
            if old.setup != setup || old.motion_table != motion_table {
                self.animator = None;
            }
        } else {
            self.is_new_setup = true;
        }
        let obj_desc = (*object.looks).clone();
        let physics = Box::new(object.physics.clone());
        self.appearance = Some(Appearance { setup, motion_table, obj_desc: obj_desc.clone(), physics });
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
        self.hooks.light_switch.follow_server(&object.physics);
        let owner =
            Owner { assets: context.assets, model, physics: &object.physics, seconds: context.seconds };
        let mut on_hook = |hook: &Hook, is_recent: bool| {
            if let Some(kind) = self.hooks.on_animation(object.id, hook, is_recent, owner) {
                context.cues.push(Cue::new(object.id, pose.position, kind));
            }
        };
        if let Some(animator) = &mut self.animator {
            if elapsed > MAX_HOOK_AGE {
                animator.advance_in_place(elapsed - MAX_HOOK_AGE, &self.pose, |hook| on_hook(hook, false));
            }
            animator.advance_in_place(elapsed.min(MAX_HOOK_AGE), &self.pose, |hook| on_hook(hook, true));
            let animations = context.assets.animations();
            animator.set_input(pose.motion_input(object), &self.pose, |id| animations.animation(id));
        } else if let Some(animation) = &model.default_animation {
            // A default animation works out its own turning, from the clock alone.
            let mut on_hook = |hook: &Hook, is_recent| {
                if !matches!(hook, Hook::SetOmega { .. }) {
                    on_hook(hook, is_recent);
                }
            };
            let from = context.previous_seconds.max(context.seconds - f64::from(MAX_HOOK_AGE));
            animation.fire_hooks(context.previous_seconds, from, |hook| on_hook(hook, false));
            animation.fire_hooks(from, context.seconds, |hook| on_hook(hook, true));
        }
    }

    /// Has an effect start, once the model is there.
    pub(super) fn trigger(&mut self, trigger: Trigger) {
        self.hooks.triggers.push(trigger);
    }

    /// Whether an effect waits, or has yet to end.
    pub(super) fn has_effects(&self) -> bool {
        self.hooks.is_playing()
    }

    /// Plays its effects up to this frame. Their sounds come from `position`.
    #[inline]
    pub(super) fn play_effects(
        &mut self,
        object: &Object,
        position: Position,
        context: &mut UpdateContext<'_>,
    ) {
        self.hooks.triggers.follow_state(&object.physics);
        if self.hooks.is_playing()
            && !self.is_new_setup
            && let Some(model) = &self.model
        {
            let owner =
                Owner { assets: context.assets, model, physics: &object.physics, seconds: context.seconds };
            self.hooks.play_scripts(object.id, owner, |kind| {
                context.cues.push(Cue::new(object.id, position, kind))
            });
        }
    }

    /// Lets the effects of an object that has gone come to their end. Returns whether any is left.
    pub(super) fn finish_effects(
        &mut self,
        id: ObjectId,
        position: Position,
        context: &mut UpdateContext<'_>,
    ) -> bool {
        let (Some(model), Some(appearance)) = (&self.model, &self.appearance) else { return false };
        let owner =
            Owner { assets: context.assets, model, physics: &appearance.physics, seconds: context.seconds };
        if let Some(effects) = &mut self.hooks.effects {
            effects.stop_default_script();
        }
        self.hooks.play_scripts(id, owner, |kind| context.cues.push(Cue::new(id, position, kind)));
        if let Some(effects) = &mut self.hooks.effects {
            effects.stop_endless(context.seconds);
        }
        self.hooks.is_playing()
    }

    /// Whether a hook of this frame has asked for the default effect of what it holds at a location.
    pub(super) fn calls_effect_at(&self, location: u32) -> bool {
        let is_held_by = |part: &u32| {
            let location = self.model().and_then(|model| model.setup.holding_locations.get(location));
            location.is_some_and(|location| location.part.cast_unsigned() == *part)
        };
        self.hooks.calling_parts.iter().any(is_held_by)
    }

    fn changes(&self) -> Option<&Changes> {
        self.hooks.effects.as_deref().map(Effects::changes)
    }

    /// Whether hooks have switched its lights on or off since the server last sent its state.
    pub(super) fn switched_lights(&self) -> Option<bool> {
        self.hooks.light_switch.lit()
    }

    /// The scale that a hook has put in the place of the server's.
    #[inline]
    pub(super) fn scale(&self, seconds: f64) -> Option<f32> {
        self.changes()?.scale(seconds)
    }

    /// How many metres beyond its model its effects may show.
    #[inline]
    pub(super) fn effect_reach(&self) -> f32 {
        if self.hooks.effects.as_deref().is_some_and(Effects::has_emitters) { EFFECT_REACH } else { 0.0 }
    }

    /// How far a hook or its default animation has turned it by a time, if any turns it at all.
    #[inline]
    pub(super) fn rotation(&self, seconds: f64, is_static: bool) -> Option<Quat> {
        self.changes().and_then(|changes| changes.rotation(seconds)).or_else(|| {
            let animation = self.model()?.default_animation.as_ref().filter(|_| self.animator.is_none())?;
            animation.rotation(seconds, is_static)
        })
    }

    /// Starts a picture, which it is not in until it is drawn.
    pub(super) fn begin_picture(&mut self) {
        self.drawn = None;
    }

    /// Starts a frame, which need not have a picture.
    #[inline]
    pub(super) fn begin_frame(&mut self) {
        self.hooks.calling_parts.clear();
    }

    /// Draws its parts in their present pose, and the particles of its model.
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
        if look.opacity <= 0.0 {
            return;
        }
        let seconds = painter.seconds();
        let effects = self.hooks.effects.as_deref();
        let parts = model.parts.iter().zip(&self.pose).enumerate();
        let placed = |index: usize, frame: &Frame| transform * model.setup.part_transform(index, frame);
        match effects.map(Effects::changes) {
            None => {
                for (index, (part, frame)) in parts {
                    painter.part(part, &placed(index, frame), distance, look);
                }
            }
            Some(changes) if changes.is_hidden() => self.drawn = None,
            Some(changes) => {
                // What it holds fades with it.
                let faded = Look { opacity: look.opacity * changes.opacity(seconds), ..look };
                self.drawn = Some(Instance { look: faded, ..instance });
                for (index, (part, frame)) in parts {
                    let changed = changes.part(index, part, seconds);
                    let look = Look { opacity: look.opacity * changed.opacity, ..look };
                    if look.opacity > 0.0 {
                        painter.shaded_part(
                            changed.part,
                            &placed(index, frame),
                            distance,
                            look,
                            changed.shading,
                        );
                    }
                }
            }
        }
        for emitter in &model.emitters {
            if !effects.is_some_and(|effects| effects.has_stopped(emitter)) {
                let source = source_of(emitter.attached_to(), model, &self.pose, transform);
                painter.particles(emitter, &source, id.0, distance, look);
            }
        }
    }

    /// Draws the particles of its effects, which show even if its body does not.
    #[inline]
    pub(super) fn draw_effects(&mut self, instance: &Instance, painter: &mut Painter<'_>) {
        let (Some(effects), Some(model)) = (&mut self.hooks.effects, &self.model) else { return };
        effects.particles(
            painter.seconds(),
            painter.list.origin(),
            |part| source_of(part, model, &self.pose, instance.transform),
            |part, transform, opacity| {
                painter.particle(
                    part,
                    transform,
                    instance.distance,
                    Look { opacity, ..instance.look.role.into() },
                );
            },
        );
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

/// The transform of an emitter's source: a posed part, or else the whole object, which stands at `transform`.
fn source_of(part: Option<usize>, model: &Model, pose: &[Frame], transform: Affine3A) -> Affine3A {
    let part = part.and_then(|part| Some(model.setup.part_transform(part, pose.get(part)?)));
    part.map_or(transform, |part| transform * part)
}
