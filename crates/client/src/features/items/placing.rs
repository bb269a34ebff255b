//! Which items the player can move, and where they can go.

use super::containers::Containers;
use crate::failure::{Failure, require};
use crate::features::house::hooks::check_hanging;
use crate::objects::{Kind, Object};
use crate::view::View;
use arwic_wire::ObjectId;

/// An item that the player carries, sees in the open container or could pick up.
pub(crate) fn movable<'a>(
    view: View<'a>,
    containers: &Containers,
    id: ObjectId,
) -> Result<&'a Object, Failure> {
    let item = view.known(id)?;
    if view.carries(id) || containers.holds(view, id) {
        return Ok(item);
    }
    item.position().ok_or_else(|| out_of_reach(item))?;
    let is_loose = matches!(item.kind(), Kind::Item | Kind::Pack);
    require(is_loose, || format!("You cannot pick up {}.", item.name_after("the")))?;
    Ok(item)
}

/// Fails unless the item can be put into the container.
pub(crate) fn check_placing(
    view: View<'_>,
    containers: &Containers,
    item: &Object,
    container: ObjectId,
) -> Result<(), Failure> {
    if container == view.player.id {
        return Ok(());
    }
    let target = view.known(container)?;
    let name = target.name_after("The");
    check_not_on_offer(view, target)?;
    let is_root = containers.open_root() == Some(container);
    let is_in_itself = container == item.id || view.objects.is_within(container, item.id);
    let is_open = is_root || view.carries(container) || containers.holds(view, container);
    require(!is_in_itself, || format!("The {} cannot go inside itself.", item.name()))?;
    require(target.is_container() || is_root, || format!("{name} is not a container."))?;
    require(is_open, || format!("{name} is not open."))?;
    check_hanging(item, target)?;
    require(target.kind() != Kind::Corpse, || "Nothing can be put into a corpse.".into())
}

/// ACE lets things into a pack that is on offer, and they go with it.
pub(super) fn check_not_on_offer(view: View<'_>, object: &Object) -> Result<(), Failure> {
    require(!view.is_on_offer(object.id), || format!("The {} is on offer in a trade.", object.name()))
}

/// The backpack, or when that is full the first side pack with room. The server does not choose one itself.
pub(super) fn bag_for(view: View<'_>, item: &Object) -> ObjectId {
    let player = view.player.id;
    let has_room = |bag: &ObjectId| {
        let capacity = view.objects.get(*bag).and_then(Object::item_capacity);
        capacity.map_or(*bag == player, |capacity| view.objects.items_in(*bag).count() < capacity)
    };
    let mut bags =
        [player].into_iter().chain(view.objects.packs_in(player).filter(|id| !view.is_on_offer(*id)));
    bags.find(has_room).filter(|_| !item.takes_pack_slot()).unwrap_or(player)
}

/// Whether `into` is another stack of the same thing, with room.
pub(crate) fn can_merge(view: View<'_>, from: ObjectId, into: ObjectId) -> bool {
    let both = view.objects.get(from).zip(view.objects.get(into));
    from != into && both.is_some_and(|(from, into)| from.class() == into.class() && into.stack_room() > 0)
}

/// The number to split off for a command's `amount`. None if that is the whole stack.
pub(crate) fn part_of(item: &Object, amount: Option<u32>) -> Result<Option<u32>, Failure> {
    let size = item.count();
    let amount = amount.unwrap_or(size);
    require(amount == size || (1..size).contains(&amount), || {
        format!("The amount of {} must be from 1 to {size}, not {amount}.", item.name())
    })?;
    Ok((amount != size).then_some(amount))
}

pub(crate) fn out_of_reach(object: &Object) -> Failure {
    Failure::Invalid(format!("The {} is out of reach.", object.name()))
}
