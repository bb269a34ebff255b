//! Putting, dropping, merging and giving items, and the server's word on where each one is.

use super::containers::Containers;
use super::placing::{can_merge, check_not_on_offer, check_placing, movable, part_of};
use crate::context::Context;
use crate::failure::require;
use crate::features::tracking;
use crate::features::tracking::overtaking::{Move, RecentNews};
use crate::objects::{Kind, Object};
use crate::outbox::signed;
use crate::requests::{Closing, Hindrance, PendingRequests, Plan, Refusals, Signal, Step};
use arwic_protocol::{ContentKind, GameAction, WeenieError};
use arwic_wire::ObjectId;

const REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::TOO_BUSY,
        WeenieError::STUCK,
        WeenieError::IN_USE,
        WeenieError::INVALID_INVENTORY_LOCATION,
        WeenieError::ITEMS_NOT_AVAILABLE,
        WeenieError::ITEM_NEEDS_QUEST,
        WeenieError::QUEST_TOO_RECENT,
        WeenieError::QUEST_TOO_OFTEN,
        WeenieError::HOOK_LIMIT_OF_KIND,
        WeenieError::TOO_BUSY_FOR_GIFTS,
        WeenieError::NOT_ACCEPTING_GIFTS,
        WeenieError::CANNOT_CARRY_MORE,
        WeenieError::NOT_WANTED,
        WeenieError::REFUSED_DURING_EMOTE,
        WeenieError::COWERS,
    ],
    facts: &[],
    lines: &["You have solved this quest too *"],
};

/// A request that moves `item`. It has yet to say what it expects.
pub(super) fn item_step(item: ObjectId, action: GameAction) -> Step {
    Step::send(action).closed_by(Closing::InventoryFailed(item)).refused_by(&REFUSALS)
}

pub(super) fn put_step(item: ObjectId, container: ObjectId, placement: u32) -> Step {
    let put = GameAction::PutItemInContainer { item, container, placement: signed(placement) };
    item_step(item, put).expect(Signal::ItemContained(item))
}

/// The item whose move the server has not answered yet.
pub(crate) fn pending_item(pending: &PendingRequests) -> Option<ObjectId> {
    pending.closings().find_map(|closing| match closing {
        Closing::InventoryFailed(item) => Some(item),
        _ => None,
    })
}

pub(crate) fn plan_put(cx: &Context<'_>, containers: &Containers, id: ObjectId, amount: Option<u32>) -> Plan {
    let container = containers.shown(cx.view())?;
    plan_move(cx, containers, cx.view().carried(id)?.id, container, 0, amount)
}

pub(crate) fn plan_move(
    cx: &Context<'_>,
    containers: &Containers,
    id: ObjectId,
    container: ObjectId,
    placement: u32,
    amount: Option<u32>,
) -> Plan {
    let item = movable(cx.view(), containers, id)?;
    check_placing(cx.view(), containers, item, container)?;
    let step = match part_of(item, amount)? {
        None => put_step(id, container, placement),
        Some(part) => {
            let split = GameAction::StackableSplitToContainer {
                stack: id,
                container,
                placement: signed(placement),
                amount: signed(part),
            };
            item_step(id, split).expect(Signal::ContainerGained(container)).expect(Signal::ItemChanged(id))
        }
    };
    Ok(vec![step.after_walk(cx.walk_to(id))])
}

pub(crate) fn plan_drop(cx: &Context<'_>, item: ObjectId, amount: Option<u32>) -> Plan {
    let object = cx.view().carried(item)?;
    let step = match part_of(object, amount)? {
        None => item_step(item, GameAction::DropItem { item })
            .expect(Signal::ItemDropped(item))
            .trailed_by(Signal::ItemLanded(item)),
        Some(part) => {
            item_step(item, GameAction::StackableSplitToWorld { stack: item, amount: signed(part) })
                .expect(Signal::ItemChanged(item))
                .trailed_by(Signal::Landed { class: object.class() })
        }
    };
    Ok(vec![step])
}

pub(crate) fn plan_merge(
    cx: &Context<'_>,
    containers: &Containers,
    from: ObjectId,
    into: ObjectId,
    amount: Option<u32>,
) -> Plan {
    let view = cx.view();
    let source = movable(view, containers, from)?;
    let target = movable(view, containers, into)?;
    check_not_on_offer(view, target)?;
    let room = target.stack_room();
    require(can_merge(view, from, into), || format!("The {} cannot be added to that.", source.name()))?;
    part_of(source, amount)?;
    let amount = amount.unwrap_or(source.count().min(room));
    require(amount <= room, || format!("That stack has room for {room} more."))?;
    let step = item_step(from, GameAction::StackableMerge { from, to: into, amount: signed(amount) })
        .expect(Signal::ItemChanged(from))
        .expect(Signal::ItemChanged(into));
    Ok(vec![step.after_walk(cx.walk_to(from))])
}

pub(crate) fn plan_give(cx: &Context<'_>, id: ObjectId, to: ObjectId, amount: Option<u32>) -> Plan {
    let item = cx.view().carried(id)?;
    let receiver = cx.view().known(to)?;
    require(receiver.is_creature() && to != cx.player.id, || format!("{} takes no gifts.", receiver.name()))?;
    let amount = part_of(item, amount)?.unwrap_or(item.count());
    let give = GameAction::GiveObject { target: to, item: id, amount: signed(amount) };
    let speaking = Hindrance::Speaking(to);
    let no_room = "They cannot take it. Their packs may be full, or their load too heavy.";
    Ok(vec![
        item_step(id, give)
            .expect(Signal::ItemChanged(id))
            .with_late_reason()
            .with_likely_reason((receiver.kind() == Kind::Player).then_some(no_room))
            .hindered_by(speaking)
            .leaves(speaking)
            .after_walk(cx.walk_to(to)),
    ])
}

pub(crate) fn on_contained(
    cx: &mut Context<'_>,
    containers: &mut Containers,
    news: &mut RecentNews,
    item: ObjectId,
    container: ObjectId,
    slot: u32,
    kind: ContentKind,
) {
    let is_given_away =
        container != cx.player.id && cx.objects.get(container).is_some_and(Object::is_creature);
    if is_given_away {
        return tracking::on_removed(cx, containers, news, item);
    }
    tracking::on_move(cx, news, item, Move::Contained { container, slot, kind });
    containers.on_closed(cx, item);
    cx.report_item(item);
    cx.signal(Signal::ItemContained(item));
    if cx.objects.get(item).is_some() {
        cx.signal(Signal::ContainerGained(container));
    }
}

pub(crate) fn on_dropped(cx: &mut Context<'_>, news: &mut RecentNews, item: ObjectId) {
    tracking::on_move(cx, news, item, Move::Dropped);
    cx.report_item(item);
    tracking::report_landing(cx, item);
    cx.signal(Signal::ItemDropped(item));
}

pub(crate) fn on_failed(cx: &mut Context<'_>, item: ObjectId, error: WeenieError) {
    let sentence = cx.show_error(error);
    let item = Some(item).filter(|item| item.0 != 0 && *item != cx.player.id);
    cx.pending.on_inventory_failed(item, sentence, cx.out);
}
