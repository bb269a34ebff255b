//! Keeps a view of each object that is near, and of no other.

use super::view::{ObjectView, UpdateContext};
use crate::assets::Rules;
use arwic_client::{Kind, Object, Pose, Session};
use arwic_protocol::{Attachment, PhysicsState};
use arwic_wire::{CellId, ObjectId, Position};
use rustc_hash::FxHashMap;

/// What drawing needs to know of an object that stands in the world.
pub(super) struct Standing {
    pub(super) id: ObjectId,
    pub(super) kind: Kind,
    pub(super) position: Position,
    pub(super) scale: f32,
    pub(super) opacity: f32,
    pub(super) is_flying: bool,
    pub(super) is_ui_hidden: bool,
    pub(super) is_static: bool,
    /// Whether the server has its lights on.
    pub(super) is_lit: bool,
}

impl Standing {
    fn new(object: &Object, pose: &Pose, rules: Rules) -> Self {
        Self {
            id: object.id,
            kind: object.kind(),
            position: pose.position,
            scale: object.physics.valid_scale(),
            opacity: 1.0 - object.physics.translucency.unwrap_or(0.0).clamp(0.0, 1.0),
            is_flying: pose.airborne || object.physics.state.contains(PhysicsState::MISSILE),
            is_ui_hidden: object.is_ui_hidden(),
            is_static: object.physics.state.contains(PhysicsState::STATIC),
            is_lit: rules.is_lit(object.physics.state),
        }
    }
}

/// What drawing needs to know of an object that another holds.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub(super) id: ObjectId,
    pub(super) parent: Attachment,
    pub(super) scale: f32,
    pub(super) is_lit: bool,
}

#[derive(Default)]
struct Entry {
    view: ObjectView,
    /// `None` for a held object.
    standing: Option<Standing>,
    /// The last frame in which its object was near.
    frame: u64,
}

#[derive(Default)]
pub(crate) struct ObjectViews {
    entries: FxHashMap<ObjectId, Entry>,
    held: Vec<Held>,
    frame: u64,
}

impl ObjectViews {
    /// Brings the views up to date with the session: of objects in the cells that `is_near` accepts, and of what
    /// they hold. The other views are dropped. Returns how many of the objects stand in the world.
    pub(crate) fn update(
        &mut self,
        session: &Session,
        is_near: impl Fn(CellId) -> bool,
        context: &mut UpdateContext<'_>,
    ) -> usize {
        self.frame += 1;
        let invisible = PhysicsState::NO_DRAW | PhysicsState::HIDDEN | PhysicsState::CLOAKED;
        let rules = context.assets.records().rules();
        let mut standing_count = 0;
        let mut held = std::mem::take(&mut self.held);
        held.clear();
        for object in session.objects().iter() {
            if object.physics.state.intersects(invisible) && object.id != session.player().id {
                continue;
            }
            if let Some(parent) = object.physics.parent {
                held.push(Held {
                    id: object.id,
                    parent,
                    scale: object.physics.valid_scale(),
                    is_lit: object.physics.state.contains(PhysicsState::LIGHTING_ON),
                });
            } else if let Some(pose) = session.pose(object.id).filter(|pose| is_near(pose.position.cell)) {
                let view = self.keep(object.id, Some(Standing::new(object, &pose, rules)));
                view.update_model(object, context);
                view.animate(object, &pose, context);
                standing_count += 1;
            }
        }
        held.retain(|item| {
            let is_holder_near =
                self.entries.get(&item.parent.id).is_some_and(|holder| holder.frame == self.frame);
            if is_holder_near && let Some(object) = session.objects().get(item.id) {
                self.keep(item.id, None).update_model(object, context);
            }
            is_holder_near
        });
        self.held = held;
        self.entries.retain(|_, entry| entry.frame == self.frame);
        standing_count
    }

    /// An object's view, which is made if need be and kept through this frame.
    #[inline]
    fn keep(&mut self, id: ObjectId, standing: Option<Standing>) -> &mut ObjectView {
        let entry = self.entries.entry(id).or_default();
        entry.standing = standing;
        entry.frame = self.frame;
        &mut entry.view
    }

    /// Every view, in no order, and where its object stands unless it is held.
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (&mut ObjectView, Option<&Standing>)> {
        self.entries.values_mut().map(|entry| (&mut entry.view, entry.standing.as_ref()))
    }

    /// The held objects whose holders are near.
    pub(super) fn held(&self) -> &[Held] {
        &self.held
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&ObjectView> {
        self.entries.get(&id).map(|entry| &entry.view)
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> Option<&mut ObjectView> {
        self.entries.get_mut(&id).map(|entry| &mut entry.view)
    }
}
