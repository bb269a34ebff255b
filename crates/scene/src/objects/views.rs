//! Keeps a view of each object that is near, and of no other.

use super::view::{ObjectView, UpdateContext};
use arwic_client::{Object, Pose, Session};
use arwic_protocol::{Attachment, PhysicsState};
use arwic_wire::{CellId, ObjectId};
use rustc_hash::FxHashMap;

/// The objects that have a view in this frame, in the session's order.
pub(crate) struct Nearby<'a> {
    /// Those that stand in the world.
    pub(super) standing: Vec<(&'a Object, Pose)>,
    /// Those that one of them holds.
    pub(super) held: Vec<(&'a Object, Attachment)>,
}

impl Nearby<'_> {
    pub(crate) fn standing_count(&self) -> usize {
        self.standing.len()
    }
}

#[derive(Default)]
struct Entry {
    view: ObjectView,
    /// The last frame in which its object was near.
    frame: u64,
}

#[derive(Default)]
pub(crate) struct ObjectViews {
    entries: FxHashMap<ObjectId, Entry>,
    frame: u64,
}

impl ObjectViews {
    /// Brings the views up to date with the session: of objects in the cells that `is_near` accepts, and of what
    /// they hold. The other views are dropped.
    pub(crate) fn update<'a>(
        &mut self,
        session: &'a Session,
        is_near: impl Fn(CellId) -> bool,
        context: &mut UpdateContext<'_>,
    ) -> Nearby<'a> {
        self.frame += 1;
        let invisible = PhysicsState::NO_DRAW | PhysicsState::HIDDEN | PhysicsState::CLOAKED;
        let mut nearby = Nearby { standing: Vec::with_capacity(self.entries.len()), held: Vec::new() };
        for object in session.objects().iter() {
            if object.physics.state.intersects(invisible) && object.id != session.player().id {
                continue;
            }
            if let Some(parent) = object.physics.parent {
                nearby.held.push((object, parent));
            } else if let Some(pose) = session.pose(object.id).filter(|pose| is_near(pose.position.cell)) {
                let view = self.keep(object.id);
                view.update_model(object, context);
                view.animate(object, &pose, context);
                nearby.standing.push((object, pose));
            }
        }
        nearby.held.retain(|(object, parent)| {
            let is_holder_near =
                self.entries.get(&parent.id).is_some_and(|holder| holder.frame == self.frame);
            if is_holder_near {
                self.keep(object.id).update_model(object, context);
            }
            is_holder_near
        });
        self.entries.retain(|_, entry| entry.frame == self.frame);
        nearby
    }

    /// An object's view, which is made if need be and kept through this frame.
    fn keep(&mut self, id: ObjectId) -> &mut ObjectView {
        let entry = self.entries.entry(id).or_default();
        entry.frame = self.frame;
        &mut entry.view
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&ObjectView> {
        self.entries.get(&id).map(|entry| &entry.view)
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> Option<&mut ObjectView> {
        self.entries.get_mut(&id).map(|entry| &mut entry.view)
    }
}
