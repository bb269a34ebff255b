//! Taking one thing from the ground or the open container. A stack joins those of its kind that have room.

use super::containers::Containers;
use super::inventory::{plan_merge, plan_move, put_step};
use super::placing::{bag_for, movable, part_of};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::objects::Object;
use crate::requests::Step;
use crate::view::View;
use arwic_protocol::PropertyInt;
use arwic_wire::ObjectId;
use arwic_world::pace;

/// What has yet to be taken of an item. An `amount` of `None` is all of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Take {
    pub(crate) item: ObjectId,
    pub(crate) amount: Option<u32>,
}

impl Take {
    /// The steps of the next move, and what is left to take if that only fills a carried stack.
    pub(crate) fn plan(
        self,
        cx: &Context<'_>,
        containers: &Containers,
    ) -> Result<(Vec<Step>, Option<Self>), Failure> {
        let (Self { item: id, amount }, view) = (self, cx.view());
        // The open container may list an item that the server has not described yet.
        if amount.is_none() && view.objects.get(id).is_none() && containers.holds(view, id) {
            return Ok((vec![put_step(id, view.player.id, 0)], None));
        }
        let item = movable(view, containers, id)?;
        require(!view.carries(id), || format!("You already carry the {}.", item.name()))?;
        require(!item.takes_pack_slot() || has_free_pack_slot(view), || {
            format!("You have no free slot for the {}.", item.name())
        })?;
        let count = part_of(item, amount)?.unwrap_or(item.count());
        let Some(stack) = stack_to_join(view, item, count) else {
            return Ok((plan_move(cx, containers, id, bag_for(view, item), 0, amount)?, None));
        };
        let joining = count.min(stack.stack_room());
        let rest = (joining < count).then(|| Self { item: id, amount: amount.map(|_| count - joining) });
        Ok((plan_merge(cx, containers, id, stack.id, Some(joining))?, rest))
    }
}

fn has_free_pack_slot(view: View<'_>) -> bool {
    // An augmentation adds a slot, and only the property tells of that.
    let described = view.player_object().and_then(|player| player.weenie.container_capacity).map(i32::from);
    let slots = view.player.int(PropertyInt::CONTAINERS_CAPACITY).or(described);
    slots.is_none_or(|slots| (view.objects.packs_in(view.player.id).count() as i32) < slots)
}

/// The first stack in the player's packs that has room for `count` more, or else the first that has any.
fn stack_to_join<'a>(view: View<'a>, item: &Object, count: u32) -> Option<&'a Object> {
    // ACE weighs the whole stack before a merge, and only the part before a split.
    let burden = view.player.burden().saturating_add(item.weenie.burden.unwrap_or(0).into());
    if count < item.count() && burden > pace::burden_limit(view.player.burden_capacity(view.tables)) {
        return None;
    }
    let can_join = |stack: &&Object| {
        stack.class() == item.class()
            && stack.stack_room() > 0
            && stack.wielder().is_none()
            && !view.is_on_offer(stack.id)
    };
    view.inventory().filter(can_join).min_by_key(|stack| stack.stack_room() < count)
}
