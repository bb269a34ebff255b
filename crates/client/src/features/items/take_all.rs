//! Taking all that the open container shows, and the packs in it.

use super::containers::Containers;
use super::take::Take;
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
    /// Whether the move in flight leaves some of the first item to be taken.
    is_partial: bool,
    first_failure: Option<Failure>,
}

impl TakeAll {
    /// A pack comes before what is in it. It is taken whole, and only if that fails is it emptied.
    pub(crate) fn new(cx: &Context<'_>, containers: &Containers) -> Result<Self, Failure> {
        let shown = containers.shown(cx.view())?;
        let packs = cx.objects.packs_in(shown);
        let packs = packs.flat_map(|pack| [pack].into_iter().chain(cx.objects.descendants(pack)));
        let items = cx.objects.items_in(shown).chain(packs).collect();
        Ok(Self { root: containers.open_root(), items, is_partial: false, first_failure: None })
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
            Err(failure) => {
                self.note(failure);
                if self.is_partial {
                    self.items.pop_front();
                }
            }
        }
        while let Some(item) = self.items.pop_front() {
            if cx.view().carries(item) {
                continue;
            }
            if containers.open_root() != self.root {
                self.note(Failure::Cancelled);
                break;
            }
            if containers.holds(cx.view(), item) {
                match (Take { item, amount: None }).plan(cx, containers) {
                    Ok((steps, rest)) => {
                        self.is_partial = rest.is_some();
                        if self.is_partial {
                            self.items.push_front(item);
                        }
                        return Ok(Some(steps));
                    }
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
