//! Keeps the items of a grid in their squares while the pointer is on it.
//!
//! A server puts a new item first, which would move every other from under a click that is on its way.

use arwic_wire::ObjectId;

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
        if is_pointed_at && self.bag == bag && stayed_before.eq(stayed_now) {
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
