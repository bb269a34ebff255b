//! Taking all that the open container shows.

use super::containers::Containers;
use super::inventory::plan_take;
use crate::context::Context;
use crate::failure::Failure;
use crate::requests::Step;
use arwic_wire::ObjectId;
use std::collections::VecDeque;

/// The rest of a take-all. Each item is planned in its turn, since the one before may have filled the backpack.
#[derive(Debug)]
pub(crate) struct TakeAll {
    root: Option<ObjectId>,
    items: VecDeque<ObjectId>,
    first_failure: Option<Failure>,
}

impl TakeAll {
    pub(crate) fn new(cx: &Context<'_>, containers: &Containers) -> Result<Self, Failure> {
        let items = cx.objects.items_in(containers.shown(cx.view())?).collect();
        Ok(Self { root: containers.open_root(), items, first_failure: None })
    }

    /// Takes the outcome for one item, and gives the steps for the next. None once all are taken.
    pub(crate) fn next(
        &mut self,
        cx: &Context<'_>,
        containers: &Containers,
        outcome: Result<(), Failure>,
    ) -> Result<Option<Vec<Step>>, Failure> {
        match outcome {
            Ok(()) => {}
            Err(failure @ (Failure::TimedOut | Failure::Cancelled)) => return Err(failure),
            Err(failure) => self.note(failure),
        }
        while let Some(item) = self.items.pop_front() {
            if containers.open_root() != self.root {
                self.note(Failure::Cancelled);
                break;
            }
            if containers.holds(cx.view(), item) {
                match plan_take(cx, containers, item, None) {
                    Ok(steps) => return Ok(Some(steps)),
                    Err(failure) => self.note(failure),
                }
            }
        }
        self.first_failure.take().map_or(Ok(None), Err)
    }

    fn note(&mut self, failure: Failure) {
        self.first_failure.get_or_insert(failure);
    }
}
