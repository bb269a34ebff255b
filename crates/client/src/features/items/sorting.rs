//! Putting the items of each pack in order. No message does that, so they are moved one by one.

use super::inventory::put_step;
use crate::failure::require;
use crate::objects::Object;
use crate::requests::Plan;
use crate::view::View;
use arwic_wire::ObjectId;
use std::cmp::Reverse;

/// What a pack is sorted by. Among equals the name decides, and then the larger stack comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum SortOrder {
    /// Weapons, armour, food, gems and so on each stay together.
    #[default]
    Type,
    /// From A to Z.
    Name,
    /// The most valuable first.
    Value,
    /// The heaviest first.
    Burden,
}

impl SortOrder {
    /// Every order.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    fn key(self, item: &Object) -> (i64, String, Reverse<u32>) {
        let rank = match self {
            Self::Type => item.weenie.item_type.bits().into(),
            Self::Name => 0,
            Self::Value => -i64::from(item.weenie.value.unwrap_or(0)),
            Self::Burden => -i64::from(item.weenie.burden.unwrap_or(0)),
        };
        (rank, item.full_name().to_lowercase(), Reverse(item.count()))
    }
}

/// Sorts one pack, or each of them. Nothing leaves the pack that it is in.
pub(crate) fn plan_sort(view: View<'_>, order: SortOrder, pack: Option<ObjectId>) -> Plan {
    let player = view.player.id;
    require(view.player.offered.is_empty(), || {
        "Items on offer cannot be moved. Finish the trade first.".into()
    })?;
    if let Some(pack) = pack.filter(|pack| *pack != player) {
        let pack = view.carried(pack)?;
        require(pack.is_container(), || format!("{} is not a pack.", pack.name_after("The")))?;
    }
    let bags = [player].into_iter().chain(view.objects.packs_in(player));
    let mut steps = Vec::new();
    for bag in bags.filter(|bag| pack.is_none_or(|pack| pack == *bag)) {
        let items = Vec::from_iter(view.objects.items_in(bag).filter_map(|id| view.objects.get(id)));
        steps.extend(moves_to_front(&items, order).into_iter().map(|item| put_step(item, bag, 0)));
    }
    Ok(steps)
}

/// The fewest items to move to the front, in turn. Only the first slot means the same to ACE as to the client, since
/// ACE's numbers for the others may have gaps.
fn moves_to_front(items: &[&Object], order: SortOrder) -> Vec<ObjectId> {
    let mut sorted = items.to_vec();
    sorted.sort_by_cached_key(|item| order.key(item));
    for item in items.iter().rev() {
        sorted.pop_if(|last| last.id == item.id);
    }
    sorted.iter().rev().map(|item| item.id).collect()
}
