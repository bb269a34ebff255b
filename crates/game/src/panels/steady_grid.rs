//! Keeps the items of a grid in their squares while the pointer is on it.
//!
//! A server puts a new item first, which would move every other from under a click that is on its way.

use arwic_wire::ObjectId;

/// With more gaps than this the squares close up. A plugin may loot for hours under a pointer that is left there.
const MAX_GAPS: usize = 64;

#[derive(Default)]
pub(super) struct SteadyGrid {
    bag: ObjectId,
    /// The bag's own order in the last frame.
    order: Vec<ObjectId>,
    squares: Vec<Option<ObjectId>>,
}

impl SteadyGrid {
    /// What each square shows. While the grid `is_pointed_at`, an item that leaves makes a gap, and one that comes goes
    /// last. Only a change in the order of the items that stay, which the player asked for, moves them.
    pub(super) fn arrange(
        &mut self,
        bag: ObjectId,
        order: Vec<ObjectId>,
        is_pointed_at: bool,
    ) -> &[Option<ObjectId>] {
        let stayed_before = self.order.iter().filter(|item| order.contains(item));
        let stayed_now = order.iter().filter(|item| self.order.contains(item));
        let has_few_gaps = self.squares.len() <= self.order.len() + MAX_GAPS;
        if is_pointed_at && has_few_gaps && self.bag == bag && stayed_before.eq(stayed_now) {
            for square in &mut self.squares {
                square.take_if(|item| !order.contains(item));
            }
            self.squares.extend(order.iter().filter(|item| !self.order.contains(item)).copied().map(Some));
        } else {
            self.squares = order.iter().copied().map(Some).collect();
        }
        self.bag = bag;
        self.order = order;
        &self.squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_do_not_pile_up_under_a_pointer_that_never_leaves() {
        let mut grid = SteadyGrid::default();
        let lengths =
            (1..1000).map(|item| grid.arrange(ObjectId::default(), vec![ObjectId(item)], true).len());
        assert_eq!(lengths.max(), Some(MAX_GAPS + 2));
    }
}
