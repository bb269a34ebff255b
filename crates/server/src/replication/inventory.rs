//! Telling a player what is in a container, and what has changed in its own inventory.

use crate::prelude::*;
use crate::replication::{broadcast, describe, properties};
use crate::state::sequences::{Sequence, increment};
use arwic_protocol::{Content, ContentKind, PropertyInstanceId, PropertyInt};

fn content_kind(item: &Item) -> ContentKind {
    if item.is_pack() { ContentKind::PACK } else { ContentKind::ITEM }
}

/// The list that a container's window shows: items and then packs, each in slot order.
pub(crate) fn content_list(items: &[Item]) -> Vec<Content> {
    let (packs, others): (Vec<_>, Vec<_>) =
        items.iter().filter(|item| !item.wielded).partition(|item| item.is_pack());
    others.into_iter().chain(packs).map(|item| Content { id: item.id, kind: content_kind(item) }).collect()
}

/// Creates an item on a player's client, but not what it holds.
pub(crate) fn create_item(cx: &mut Context, who: ObjectId, container: ObjectId, item: &Item) {
    let message = describe::contained_item(cx, container, item);
    cx.outbox.send(who, &message);
}

/// Creates an item on a player's client, and then what it holds.
pub(crate) fn create_with_contents(cx: &mut Context, who: ObjectId, container: ObjectId, item: &Item) {
    create_item(cx, who, container, item);
    create_contents(cx, who, item);
}

/// Creates what a pack holds. Nothing is sent for any other item.
pub(crate) fn create_contents(cx: &mut Context, who: ObjectId, pack: &Item) {
    if pack.is_pack() {
        cx.outbox
            .event(who, GameEvent::ViewContents { container: pack.id, items: content_list(&pack.contents) });
        for item in &pack.contents {
            create_item(cx, who, pack.id, item);
        }
    }
}

/// Tells a player every item that has left, changed size in or entered its inventory since `before`.
pub(crate) fn report_changes(cx: &mut Context, who: ObjectId, before: &Inventory) {
    let after = cx.inventories.of(who).clone();
    for old in before.all() {
        match after.get(old.id) {
            None => report_destroyed(cx, who, old.id),
            Some(new) if new.count != old.count => report_stack_size(cx, who, new),
            Some(_) => {}
        }
    }
    for new in after.all().filter(|item| before.get(item.id).is_none()) {
        report_received(cx, who, new.id);
    }
    report_burden_and_coins(cx, who);
}

pub(crate) fn report_destroyed(cx: &mut Context, who: ObjectId, id: ObjectId) {
    cx.sequences.remove(id);
    cx.outbox.send(who, &ServerMessage::InventoryRemoveObject { id });
}

/// The size of a stack on the ground goes to everyone who sees it, and that of any other to `who` alone.
pub(crate) fn report_stack_size(cx: &mut Context, who: ObjectId, item: &Item) {
    let sequence = cx.sequences.next(item.id, Sequence::StackSize);
    let message =
        ServerMessage::SetStackSize { sequence, id: item.id, stack_size: item.count, value: item.value() };
    if cx.world.contains(item.id) {
        broadcast::to_observers(cx, item.id, &message);
    } else {
        cx.outbox.send(who, &message);
    }
}

/// Creates an item that a player now carries and that its client has not seen.
pub(crate) fn report_received(cx: &mut Context, who: ObjectId, id: ObjectId) {
    let inventory = cx.inventories.of(who);
    let Some(item) = inventory.get(id).cloned() else { return };
    let container = inventory.pack_of(id).unwrap_or(who);
    create_with_contents(cx, who, container, &item);
    report_placement(cx, who, who, &item);
}

/// Says in which pack and slot of `owner`'s inventory an item now is.
pub(crate) fn report_placement(cx: &mut Context, who: ObjectId, owner: ObjectId, item: &Item) {
    let inventory = cx.inventories.of(owner);
    let container = inventory.pack_of(item.id).unwrap_or(owner);
    let placement = inventory.placement(item) as u32;
    cx.outbox.event(
        who,
        GameEvent::ItemInContainer { item: item.id, container, placement, kind: content_kind(item) },
    );
}

/// Sets an item's container property. None means that it is in no container.
pub(crate) fn report_container(cx: &mut Context, who: ObjectId, id: ObjectId, container: Option<ObjectId>) {
    properties::send_instance_id(cx, who, id, PropertyInstanceId::CONTAINER, container.unwrap_or_default());
}

/// Says that an item which was sold or given away is now the receiver's, and deletes it.
pub(crate) fn report_handed_over(cx: &mut Context, who: ObjectId, receiver: ObjectId, item: &Item) {
    report_container(cx, who, item.id, None);
    let kind = content_kind(item);
    cx.outbox
        .event(who, GameEvent::ItemInContainer { item: item.id, container: receiver, placement: 0, kind });
    let deletion = describe::deletion(cx, item.id);
    cx.outbox.send(who, &deletion);
}

/// Takes an item out of the 3D world on a player's client, which keeps the object.
pub(crate) fn report_pickup(cx: &mut Context, who: ObjectId, id: ObjectId) {
    let sequences = cx.sequences.physics_mut(id);
    let position_sequence = increment(&mut sequences.position);
    let message = ServerMessage::PickupEvent { id, instance_sequence: sequences.instance, position_sequence };
    cx.outbox.send(who, &message);
}

pub(crate) fn report_burden_and_coins(cx: &mut Context, who: ObjectId) {
    properties::send_own_int(cx, who, PropertyInt::ENCUMBRANCE_VAL, cx.inventories.of(who).burden());
    properties::send_own_int(cx, who, PropertyInt::COIN_VALUE, cx.inventories.of(who).coins());
}
