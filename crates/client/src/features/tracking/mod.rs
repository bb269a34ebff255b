//! Adding objects to the table, moving them between its lists, and taking them out.

mod doubts;
pub(crate) mod forgetting;
pub(crate) mod overtaking;

use super::items::containers::Containers;
use super::items::drop_part::is_at_feet;
use crate::context::Context;
use crate::event::Event;
use crate::objects::{MAX_OBJECTS, Object, is_newer};
use crate::requests::Signal;
use crate::state::State;
use arwic_protocol::{Content, CreateObject};
use arwic_wire::ObjectId;
use overtaking::{Before, Move, RecentNews};

/// Puts a described object in the table. Returns whether it is new there, or none if the description is out of date.
pub(crate) fn insert(
    cx: &mut Context<'_>,
    news: &mut RecentNews,
    description: &CreateObject,
) -> Option<bool> {
    let mut object = Object::new(description.clone(), cx.now());
    let id = object.id;
    let known = cx.objects.get(id);
    let is_new = known.is_none();
    match known {
        Some(known) if is_newer(known.physics.sequences.instance, object.physics.sequences.instance) => {
            return None;
        }
        Some(known) => {
            object.health = known.health;
            object.movements = known.movements;
            object.actions = known.actions;
        }
        None if cx.objects.len() >= MAX_OBJECTS || news.withholds(description, &object, cx.now()) => {
            return None;
        }
        None => {}
    }
    let is_anothers = object.wielder().is_some_and(|wielder| wielder != cx.player.id);
    cx.objects.insert(object);
    match news.last_move(id) {
        // While it has its place on the list, later items may have moved it along from that slot.
        Some(Move::Contained { container, slot, kind })
            if cx.objects.get(id).and_then(Object::container) != Some(container)
                || is_new && news.was_deleted(id) =>
        {
            cx.objects.contain(id, container, slot, kind);
        }
        Some(Move::Wielded(location)) => cx.objects.wield(id, cx.player.id, location),
        Some(Move::Dropped) if !is_anothers => cx.objects.release(id),
        _ => {}
    }
    Some(is_new)
}

/// Tells of an object that [`insert`] has put in the table, once it is up to date.
pub(crate) fn announce(cx: &mut Context<'_>, containers: &mut Containers, id: ObjectId, is_new: bool) {
    let Some(object) = cx.objects.get_mut(id) else { return };
    cx.options.descriptions.share(object);
    if is_new {
        cx.out.emit(Event::Spawned((&*object).into()));
        if cx.view().carries(id) && cx.state() == State::InWorld {
            cx.report_item(id);
            cx.signal(Signal::PlayerAffected);
        }
        if let Some(container) = cx.objects.holder(id) {
            cx.signal(Signal::ContainerGained(container));
        }
    }
    cx.signal(Signal::Described(id));
    report_landing(cx, id);
    containers.announce_root(cx);
}

/// Takes an item event. An item that was deleted a moment ago gets its place only if it is described again.
pub(crate) fn on_move(cx: &mut Context<'_>, news: &mut RecentNews, item: ObjectId, moved: Move) {
    news.keep_move(item, moved, cx.now());
    if cx.objects.get(item).is_none() {
        if news.was_deleted(item) {
            return;
        }
        cx.pending.await_description(item);
    }
    match moved {
        Move::Contained { container, slot, kind } => cx.objects.contain(item, container, slot, kind),
        Move::Wielded(location) => cx.objects.wield(item, cx.player.id, location),
        Move::Dropped | Move::Removed(_) => cx.objects.release(item),
    }
}

/// Takes a container's list, and returns what belongs on it now.
pub(crate) fn on_listed(
    cx: &Context<'_>,
    news: &mut RecentNews,
    container: ObjectId,
    items: &[Content],
) -> Vec<Content> {
    let mut listed = Vec::with_capacity(items.len());
    for (slot, item) in (0..).zip(items) {
        news.keep_move(item.id, Move::Contained { container, slot, kind: item.kind }, cx.now());
        if cx.objects.get(item.id).is_some() || !news.was_deleted(item.id) {
            listed.push(*item);
        }
    }
    listed
}

/// An item has left the player's inventory for good, or for somebody else's.
pub(crate) fn on_removed(
    cx: &mut Context<'_>,
    containers: &mut Containers,
    news: &mut RecentNews,
    id: ObjectId,
) {
    // A gift is removed twice: out of the inventory, and into its receiver's.
    if cx.objects.get(id).is_some() {
        news.keep_move(id, Move::Removed(Before::HeldBy(cx.objects.holder(id))), cx.now());
    } else if !matches!(news.last_move(id), Some(Move::Removed(_))) {
        news.keep_move(id, Move::Removed(Before::Unknown), cx.now());
    }
    containers.remove_object(cx, id);
}

pub(crate) fn on_deleted(
    cx: &mut Context<'_>,
    containers: &mut Containers,
    news: &mut RecentNews,
    id: ObjectId,
    instance: u16,
) {
    let is_known = cx.objects.get(id).is_some();
    if is_known && cx.objects.instance_mut(id, instance).is_none() {
        return;
    }
    // One that was removed a moment ago is unknown only because that news came first.
    news.keep_deletion(id, instance, is_known || news.last_move(id).is_some(), cx.now());
    if is_known {
        containers.remove_object(cx, id);
        cx.movement.on_obstacles_changed();
    }
}

pub(crate) fn on_stack_size(cx: &mut Context<'_>, id: ObjectId) {
    cx.report_item(id);
    cx.signal(Signal::ItemChanged(id));
}

/// Tells a drop that its item now lies somewhere. The item event and the position come in either order.
pub(crate) fn report_landing(cx: &mut Context<'_>, id: ObjectId) {
    let Some(object) = cx.objects.get(id).filter(|object| object.position().is_some()) else { return };
    if is_at_feet(cx, object) {
        cx.signal(Signal::Landed { class: object.class() });
    }
    cx.signal(Signal::ItemLanded(id));
}
