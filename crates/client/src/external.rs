//! The open chest or corpse: the *external root*, and the tree of things seen inside it.

use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{Event, Object, Session};
use arwic_protocol::{Content, GameAction, WeenieError};
use arwic_wire::ObjectId;
use std::time::Duration;

/// ACE's use radius for an object that states none. Like any, it runs between surfaces.
const DEFAULT_USE_RADIUS: f32 = 0.6;
/// The radii of the player and a large chest together, which lie between their centres.
const BODIES: f32 = 1.5;
/// How long an opened container waits for its items to be created if no `UseDone` comes.
const CREATION_TIME: Duration = Duration::from_secs(8);

#[derive(Debug, Default)]
pub(crate) struct External {
    /// The world container used last.
    expected: Option<ObjectId>,
    current: Option<Root>,
}

#[derive(Debug)]
struct Root {
    id: ObjectId,
    /// The container whose contents the panel shows. None once the player has asked to close.
    shown: Option<ObjectId>,
    /// Until [`Event::ContainerOpened`] is out: the time by which it must be.
    announce_by: Option<Duration>,
    /// How far the player may stand from it.
    reach: f32,
}

/// What the external container's panel shows.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExternalView {
    /// The chest or corpse.
    pub root: ObjectId,
    /// The packs directly inside it.
    pub packs: Vec<ObjectId>,
    /// The root, or the nested pack picked with [`Command::Show`](crate::Command::Show).
    pub shown: ObjectId,
    /// The contents of `shown` in slot order, without the packs. Some may not be created yet.
    pub items: Vec<ObjectId>,
}

impl Session {
    /// The external container's panel, or none if it is hidden.
    pub fn external(&self) -> Option<ExternalView> {
        let (root, shown) = (self.current_root().filter(|_| !self.has_strayed())?, self.shown_external()?);
        let (packs, items) = (self.objects.packs_in(root).collect(), self.objects.items_in(shown).collect());
        Some(ExternalView { root, packs, shown, items })
    }

    /// The container that is open as far as the server has said, even while it closes.
    pub fn current_root(&self) -> Option<ObjectId> {
        self.external.current.as_ref().map(|root| root.id)
    }

    /// The container whose contents would make it the current root.
    pub fn expected_root(&self) -> Option<ObjectId> {
        self.external.expected
    }

    pub(crate) fn shown_external(&self) -> Option<ObjectId> {
        let root = self.external.current.as_ref()?;
        // A nested pack that has been looted gives way to the root.
        root.shown.map(|shown| if self.objects.is_within(shown, root.id) { shown } else { root.id })
    }

    /// The root, unless it is closing.
    pub(crate) fn open_root(&self) -> Option<ObjectId> {
        self.shown_external().and(self.current_root())
    }

    pub(crate) fn is_in_open_container(&self, item: ObjectId) -> bool {
        self.open_root().is_some_and(|root| self.objects.is_within(item, root))
    }

    pub(crate) fn show_external(&mut self, container: ObjectId) {
        if let Some(root) = &mut self.external.current {
            root.shown = Some(container);
        }
    }

    pub(crate) fn expect_root(&mut self, container: ObjectId) {
        self.external.expected = Some(container);
    }

    pub(crate) fn plan_open(&mut self, container: ObjectId) -> Plan {
        self.expect_root(container);
        let needs = [Signal::Opened(container), Signal::UseDone];
        let step = Step::new(GameAction::Use { object: container }, &needs, Refusable::ByUseDone);
        Ok(vec![step.slower_by(self.time_to_reach(container))])
    }

    /// A second Use would open it again, so while one close is under way another only waits.
    pub(crate) fn close_steps(&mut self) -> Vec<Step> {
        let Some(root) = &mut self.external.current else { return Vec::new() };
        let closed = Signal::Closed(root.id);
        if root.shown.take().is_none() && self.jobs.awaits(closed) {
            return vec![Step::waiting(closed)];
        }
        vec![Step::new(GameAction::Use { object: root.id }, &[closed, Signal::UseDone], Refusable::ByUseDone)]
    }

    pub(crate) fn on_view_contents(&mut self, container: ObjectId, items: &[Content]) {
        for dropped in self.objects.set_contents(container, items) {
            self.remove_object(dropped);
        }
        // A replay has no commands to say what is expected.
        let watched = self.options.replay && self.objects.get(container).and_then(Object::position).is_some();
        let reopens = self.open_root().is_none() && self.jobs.awaits(Signal::Opened(container));
        let is_new = reopens || self.current_root() != Some(container);
        if is_new && (watched || self.external.expected == Some(container)) {
            self.replace_root(container);
        }
    }

    fn replace_root(&mut self, id: ObjectId) {
        let is_left_open = |old: &ObjectId| *old != id && !self.jobs.awaits(Signal::Closed(*old));
        if let Some(old) = self.current_root().filter(is_left_open) {
            self.out.send(GameAction::NoLongerViewingContents { container: old });
        }
        self.retire_root(Some(id));
        let announce_by = Some(self.out.now + CREATION_TIME);
        self.external.current = Some(Root { id, shown: Some(id), announce_by, reach: self.range_of(id) });
        self.announce_root();
    }

    /// How far the player may stand from what the server has just let them use.
    pub(crate) fn range_of(&self, id: ObjectId) -> f32 {
        let use_radius = self.objects.get(id).and_then(Object::use_radius).unwrap_or(DEFAULT_USE_RADIUS);
        (use_radius + BODIES).max(self.distance_to(id).unwrap_or(0.0) + DEFAULT_USE_RADIUS)
    }

    /// Forgets the current root and what was seen in it. Looted items have left its tree, and stay.
    ///
    /// If `next` is the same container, its list is already the new one.
    fn retire_root(&mut self, next: Option<ObjectId>) {
        if let Some(root) = &mut self.external.current {
            root.announce_by = root.announce_by.map(|_| Duration::ZERO);
            self.announce_root();
        }
        let Some(Root { id, .. }) = self.external.current.take() else { return };
        if !self.carries(id) && next != Some(id) {
            for item in self.objects.set_contents(id, &[]) {
                self.remove_object(item);
            }
        }
        self.out.emit(Event::ContainerClosed { id });
        self.signal(Signal::Closed(id));
    }

    /// The server closed a container, or it is gone from the world.
    pub(crate) fn on_container_closed(&mut self, container: ObjectId) {
        if self.current_root() == Some(container) {
            self.retire_root(None);
            // ACE closes one corpse before it opens the next, whose Use is still unanswered.
            self.external.expected = self.jobs.opening();
        }
    }

    pub(crate) fn on_use_done(&mut self, error: WeenieError) {
        if let Some(Root { announce_by: Some(time), .. }) = &mut self.external.current {
            *time = (*time).min(self.out.now + self.jobs.straggler_time(self.out.now));
        }
        if error == WeenieError::NONE {
            self.signal(Signal::UseDone);
            self.announce_root();
        } else {
            self.external.expected = self.current_root();
            let sentence = self.notice_error(error, "");
            self.jobs.refuse_use(sentence, &mut self.out);
        }
    }

    /// Says that the root is open, once its items are created or have had their time.
    pub(crate) fn announce_root(&mut self) {
        let Some(Root { id, announce_by: announce_by @ Some(_), .. }) = &mut self.external.current else {
            return;
        };
        let (id, objects) = (*id, &self.objects);
        let created = objects.descendants(id).into_iter().all(|item| objects.get(item).is_some());
        if announce_by.take_if(|time| created || *time <= self.out.now).is_some() {
            let items = objects.contents(id).map(|item| objects.item(item)).collect();
            self.out.emit(Event::ContainerOpened { id, items });
            self.signal(Signal::Opened(id));
        } else if let Some(time) = *announce_by {
            self.jobs.promise(Signal::Opened(id), time);
        }
    }

    fn has_strayed(&self) -> bool {
        let root = self.external.current.as_ref();
        root.is_some_and(|root| self.distance_to(root.id).is_some_and(|distance| distance > root.reach))
    }

    pub(crate) fn external_tick(&mut self) {
        self.announce_root();
        let Some(Root { id, shown, .. }) = self.external.current else { return };
        if shown.is_none() {
            // The close was refused or never answered. ACE closes it with no word once the player is far off.
            if self.has_strayed() && !self.jobs.awaits(Signal::Closed(id)) {
                self.on_container_closed(id);
            }
        } else if self.has_strayed() && !self.jobs.may_be_approaching() {
            // Any Use makes ACE drop an approach, so the close waits for the errand that led away.
            let steps = self.close_steps();
            self.jobs.start(None, steps, &mut self.out);
        }
    }
}
