//! Open containers: the chest or corpse being looted, called the *root*, and the bag that the inventory shows.

use crate::context::Context;
use crate::event::Event;
use crate::failure::Failure;
use crate::objects::Object;
use crate::requests::{Closing, Lanes, Owner, PendingRequests, Plan, Refusals, STRAGGLER_TIME, Signal, Step};
use crate::view::View;
use arwic_protocol::{Content, GameAction, MovementKind, WeenieError};
use arwic_wire::ObjectId;
use std::time::Duration;

/// ACE's use radius for an object that states none. Like any, it runs between surfaces.
const DEFAULT_USE_RADIUS: f32 = 0.6;
/// The radii of the player and a large chest together, which lie between their centres.
const BODY_RADII: f32 = 1.5;
/// How long an opened container waits for its items to be created if no `UseDone` comes.
const CREATION_TIME: Duration = Duration::from_secs(8);

const OPEN_REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::TOO_BUSY,
        WeenieError::IN_USE,
        WeenieError::HOOKED_CAN_OPEN,
        WeenieError::HOOKED_CANNOT_OPEN,
        WeenieError::HOOK_ITEM_NOT_USABLE,
        WeenieError::HOOK_NOT_PERMITTED,
        WeenieError::QUEST_TOO_RECENT,
        WeenieError::QUEST_TOO_OFTEN,
    ],
    facts: &[],
    lines: &[
        "The {} is locked*",
        "The {} is *in use*",
        "You do not yet have the right to loot the {}.",
        "You may not loot the {} *",
        "You do not have permission to access {}",
    ],
};

#[derive(Debug, Default)]
pub(crate) struct Containers {
    /// The world container used last.
    expected: Option<ObjectId>,
    current: Option<Root>,
    open_bag: Option<ObjectId>,
}

#[derive(Debug)]
struct Root {
    id: ObjectId,
    /// The container whose contents the panel shows. None once the player has asked to close.
    shown: Option<ObjectId>,
    /// Until [`Event::ContainerOpened`] is out: the time by which it must be.
    announce_by: Option<Duration>,
    /// How far the player may stand from it.
    range: f32,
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

/// How far the player may stand from an object that the server has just let them use.
pub(super) fn use_range(cx: &Context<'_>, id: ObjectId) -> f32 {
    let use_radius = cx.objects.get(id).and_then(Object::use_radius).unwrap_or(DEFAULT_USE_RADIUS);
    (use_radius + BODY_RADII).max(cx.distance_to(id).unwrap_or(0.0) + DEFAULT_USE_RADIUS)
}

/// ACE takes the Use that closes a container for a new one if it has lost track of what is open, and orders a walk
/// there. This closes the container the other way, and returns whether the order is to be refused.
pub(crate) fn refuse_walk_back(cx: &mut Context<'_>, order: &MovementKind) -> bool {
    let MovementKind::MoveToObject { target, .. } = *order else { return false };
    let is_closing = cx.pending.expects(Signal::ContainerClosed(target));
    if is_closing {
        cx.out.send(GameAction::NoLongerViewingContents { container: target });
    }
    is_closing
}

/// What is open.
impl Containers {
    /// `distance_to` gives the player's distance from an object.
    pub(crate) fn panel(
        &self,
        view: View<'_>,
        distance_to: impl Fn(ObjectId) -> Option<f32>,
    ) -> Option<ExternalView> {
        let root = self.current_root().filter(|_| !self.is_out_of_range(distance_to))?;
        let shown = self.shown(view).ok()?;
        let packs = view.objects.packs_in(root).collect();
        Some(ExternalView { root, packs, shown, items: view.objects.items_in(shown).collect() })
    }

    /// The container that is open as far as the server has said, even while it closes.
    pub(crate) fn current_root(&self) -> Option<ObjectId> {
        self.current.as_ref().map(|root| root.id)
    }

    /// The root, unless it is closing.
    pub(crate) fn open_root(&self) -> Option<ObjectId> {
        self.current.as_ref().filter(|root| root.shown.is_some()).map(|root| root.id)
    }

    pub(crate) fn expected_root(&self) -> Option<ObjectId> {
        self.expected
    }

    /// The root, or the pack in it that the panel shows. A pack that has been looted gives way to the root.
    pub(crate) fn shown(&self, view: View<'_>) -> Result<ObjectId, Failure> {
        let Some(Root { id, shown: Some(shown), .. }) = self.current else {
            return Err(Failure::invalid("No chest or corpse is open."));
        };
        Ok(if view.objects.is_within(shown, id) { shown } else { id })
    }

    /// Whether the item is in the open chest or corpse, at any depth.
    pub(crate) fn holds(&self, view: View<'_>, item: ObjectId) -> bool {
        self.open_root().is_some_and(|root| view.objects.is_within(item, root))
    }

    pub(crate) fn open_bag(&self, view: View<'_>) -> ObjectId {
        self.open_bag.filter(|bag| view.carries(*bag)).unwrap_or(view.player.id)
    }

    /// Whether closing takes a request. A second Use would open the root again, so one close at a time is sent.
    pub(crate) fn needs_request_to_close(&self, pending: &PendingRequests) -> bool {
        self.current_root().is_some_and(|root| !pending.expects(Signal::ContainerClosed(root)))
    }

    fn is_out_of_range(&self, distance_to: impl Fn(ObjectId) -> Option<f32>) -> bool {
        self.current
            .as_ref()
            .is_some_and(|root| distance_to(root.id).is_some_and(|distance| distance > root.range))
    }
}

/// Commands.
impl Containers {
    /// Makes the container the root if the server sends its contents.
    pub(crate) fn expect_root(&mut self, container: ObjectId) {
        self.expected = Some(container);
    }

    pub(crate) fn plan_open(&mut self, cx: &Context<'_>, container: &Object) -> Plan {
        self.expect_root(container.id);
        let step = Step::send(GameAction::Use { object: container.id })
            .expect(Signal::ContainerOpened(container.id))
            .closed_by(Closing::UseDone)
            .refused_by(&OPEN_REFUSALS)
            .about(container.name())
            .or_fail_after(STRAGGLER_TIME, "It did not open.");
        Ok(vec![step.after_walk(cx.walk_to(container.id))])
    }

    pub(crate) fn close_steps(&mut self, cx: &Context<'_>) -> Vec<Step> {
        let needs_request = self.needs_request_to_close(cx.pending);
        let Some(root) = &mut self.current else { return Vec::new() };
        root.shown = None;
        let closed = Signal::ContainerClosed(root.id);
        if needs_request {
            vec![Step::send(GameAction::Use { object: root.id }).expect(closed).closed_by(Closing::UseDone)]
        } else {
            vec![Step::wait_for(closed)]
        }
    }

    pub(crate) fn plan_show(&mut self, view: View<'_>, container: ObjectId) -> Plan {
        let is_container = view.objects.get(container).is_some_and(Object::is_container);
        let is_external = self.open_root() == Some(container) || is_container && self.holds(view, container);
        if container == view.player.id || is_container && view.carries(container) {
            self.open_bag = Some(container);
        } else if let Some(root) = self.current.as_mut().filter(|_| is_external) {
            root.shown = Some(container);
        } else {
            return Err(Failure::Invalid(format!(
                "{} is not an open container.",
                view.known(container)?.name_after("The")
            )));
        }
        Ok(Vec::new())
    }
}

/// The server's messages, and time.
impl Containers {
    pub(crate) fn on_view_contents(&mut self, cx: &mut Context<'_>, container: ObjectId, items: &[Content]) {
        for dropped in cx.objects.set_contents(container, items) {
            self.remove_object(cx, dropped);
        }
        // A replay has no commands to say what is expected.
        let is_watched = cx.options.replay && cx.objects.get(container).and_then(Object::position).is_some();
        let reopens = self.open_root().is_none() && cx.pending.expects(Signal::ContainerOpened(container));
        let is_new = reopens || self.current_root() != Some(container);
        if is_new && (is_watched || self.expected == Some(container)) {
            self.replace_root(cx, container);
        }
    }

    /// The server closed a container, or it is gone from the world.
    pub(crate) fn on_closed(&mut self, cx: &mut Context<'_>, container: ObjectId) {
        if self.current_root() == Some(container) {
            self.forget_root(cx, None);
            // ACE closes one corpse before it opens the next, whose Use is still unanswered.
            self.expected = cx.pending.expected().find_map(|signal| match signal {
                Signal::ContainerOpened(container) => Some(container),
                _ => None,
            });
        }
    }

    /// Takes an object out of the table, and closes it first if it is the root.
    pub(crate) fn remove_object(&mut self, cx: &mut Context<'_>, id: ObjectId) {
        self.on_closed(cx, id);
        cx.remove_object(id);
    }

    /// Follows a `UseDone`, after the pending requests have had it.
    pub(crate) fn on_use_done(&mut self, cx: &mut Context<'_>, error: WeenieError) {
        if let Some(Root { announce_by: Some(time), .. }) = &mut self.current {
            *time = (*time).min(cx.now() + cx.pending.straggler_time(cx.now()));
        }
        let is_opening = self.expected.is_some_and(|id| cx.pending.expects(Signal::ContainerOpened(id)));
        if error != WeenieError::NONE && !is_opening {
            self.expected = self.current_root();
        }
        self.announce_root(cx);
    }

    /// Says that the root is open, once its items are created or have had their time.
    pub(crate) fn announce_root(&mut self, cx: &mut Context<'_>) {
        let Some(root) = &mut self.current else { return };
        let Some(deadline) = root.announce_by else { return };
        let id = root.id;
        let is_complete = cx.objects.descendants(id).into_iter().all(|item| cx.objects.get(item).is_some());
        if is_complete || deadline <= cx.now() {
            root.announce_by = None;
            let items = cx.objects.contents(id).map(|item| cx.objects.item(item)).collect();
            cx.out.emit(Event::ContainerOpened { id, items });
            cx.signal(Signal::ContainerOpened(id));
        } else {
            cx.pending.promise(Signal::ContainerOpened(id), deadline);
        }
    }

    /// Closes a root that the player has walked away from.
    pub(crate) fn tick(&mut self, cx: &mut Context<'_>) {
        self.announce_root(cx);
        let Some(Root { id, shown, .. }) = self.current else { return };
        if !self.is_out_of_range(|id| cx.distance_to(id)) || !self.needs_request_to_close(cx.pending) {
            return;
        }
        if shown.is_none() {
            // The close was refused or never answered. ACE closes it with no word once the player is far off.
            self.on_closed(cx, id);
        } else if !cx.pending.may_be_walking() && !cx.pending.busy_lanes(false).contains(Lanes::USE) {
            // Any Use makes ACE give up walking the player somewhere, so the close waits for that to end.
            let steps = self.close_steps(cx);
            cx.pending.start(Owner::Client, Lanes::USE, steps, cx.out);
        }
    }

    fn replace_root(&mut self, cx: &mut Context<'_>, id: ObjectId) {
        if let Some(old) =
            self.current_root().filter(|old| *old != id && self.needs_request_to_close(cx.pending))
        {
            cx.out.send(GameAction::NoLongerViewingContents { container: old });
        }
        self.forget_root(cx, Some(id));
        let announce_by = Some(cx.now() + CREATION_TIME);
        self.current = Some(Root { id, shown: Some(id), announce_by, range: use_range(cx, id) });
        self.announce_root(cx);
    }

    /// Forgets the current root and what was seen in it. Looted items are no longer in it, and stay.
    ///
    /// If `next` is the same container, its list is already the new one.
    fn forget_root(&mut self, cx: &mut Context<'_>, next: Option<ObjectId>) {
        if let Some(Root { announce_by: Some(time), .. }) = &mut self.current {
            *time = Duration::ZERO;
            self.announce_root(cx);
        }
        let Some(Root { id, .. }) = self.current.take() else { return };
        if !cx.view().carries(id) && next != Some(id) {
            for item in cx.objects.set_contents(id, &[]) {
                cx.remove_object(item);
            }
        }
        cx.out.emit(Event::ContainerClosed { id });
        cx.signal(Signal::ContainerClosed(id));
    }
}
