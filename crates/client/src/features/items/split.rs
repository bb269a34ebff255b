//! Splitting a stack in order to do something with the part. The server chooses the new stack's id.

use super::containers::Containers;
use super::inventory::plan_move;
use super::placing::{bag_for, movable};
use crate::context::Context;
use crate::failure::Failure;
use crate::requests::Step;
use crate::view::View;
use arwic_wire::ObjectId;

/// What tells the new stack from the others, once it has come.
#[derive(Debug)]
pub(crate) struct Split {
    bag: ObjectId,
    class: u32,
    amount: u32,
    earlier: Vec<ObjectId>,
}

impl Split {
    /// The steps that split `amount` off into one of the player's packs.
    pub(crate) fn plan(
        cx: &Context<'_>,
        containers: &Containers,
        stack: ObjectId,
        amount: u32,
    ) -> Result<(Vec<Step>, Self), Failure> {
        let item = movable(cx.view(), containers, stack)?;
        let bag = bag_for(cx.view(), item);
        let steps = plan_move(cx, containers, stack, bag, 0, Some(amount))?;
        Ok((steps, Self { bag, class: item.class(), amount, earlier: cx.objects.items_in(bag).collect() }))
    }

    pub(crate) fn new_stack(&self, view: View<'_>) -> Result<ObjectId, Failure> {
        let new = view.objects.items_in(self.bag).filter(|id| !self.earlier.contains(id));
        let mut new = new.filter_map(|id| view.objects.get(id));
        let found = new.find(|item| item.class() == self.class && item.count() == self.amount);
        found.map(|item| item.id).ok_or_else(|| Failure::invalid("The part that was split off is gone."))
    }
}
