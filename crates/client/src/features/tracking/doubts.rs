//! Objects that the client has forgotten, and that ACE may still believe it has.
//!
//! ACE moves its own copy of the player from one reported position to the next, and that copy can touch a room which
//! the player never entered. Its 25 s then start again, and it will not create the object when the player returns.

use crate::context::Context;
use crate::objects::Object;
use arwic_protocol::{ClientMessage, CreateObject};
use arwic_wire::{CellId, ObjectId};
use std::collections::BTreeMap;
use std::time::Duration;

/// The most objects in doubt. Further ones are forgotten outright.
const MAX_DOUBTS: usize = 1024;
/// How long ACE has to create an object that is in sight again. After a teleport it takes a second.
const CREATION_TIME: Duration = Duration::from_secs(2);
/// How long the answer to a question about an object may take.
const ANSWER_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hidden,
    InSight { since: Duration },
    Asked { at: Duration },
}

#[derive(Debug)]
struct Doubt {
    /// The object, and then what it holds.
    descriptions: Vec<CreateObject>,
    cell: CellId,
    is_creature: bool,
    stage: Stage,
}

#[derive(Debug, Default)]
pub(super) struct Doubts(BTreeMap<ObjectId, Doubt>);

impl Doubts {
    /// Keeps an object that is about to be forgotten.
    pub(super) fn add(&mut self, cx: &Context<'_>, id: ObjectId) {
        let Some(object) = cx.objects.get(id).filter(|_| self.0.len() < MAX_DOUBTS) else { return };
        let Some(position) = object.position() else { return };
        let held = cx.objects.wielded_by(id).filter_map(|id| cx.objects.get(id));
        let descriptions = [object].into_iter().chain(held).map(Object::description).collect();
        let is_creature = object.is_creature();
        self.0.insert(id, Doubt { descriptions, cell: position.cell, is_creature, stage: Stage::Hidden });
    }

    /// The server has created the object, or said that it is gone.
    pub(super) fn settle(&mut self, id: ObjectId) {
        self.0.remove(&id);
    }

    /// Follows the player into another cell.
    pub(super) fn look(
        &mut self,
        now: Duration,
        is_near: impl Fn(CellId) -> bool,
        is_visible: impl Fn(CellId) -> bool,
    ) {
        self.0.retain(|_, doubt| is_near(doubt.cell));
        for doubt in self.0.values_mut() {
            if !is_visible(doubt.cell) {
                doubt.stage = Stage::Hidden;
            } else if doubt.stage == Stage::Hidden {
                doubt.stage = Stage::InSight { since: now };
            }
        }
    }

    /// Asks about what is in sight and has not been created. ACE answers if the object exists. That would not show
    /// where a creature has got to, so a creature comes back only when it moves.
    pub(super) fn tick(&mut self, cx: &mut Context<'_>) {
        let now = cx.now();
        self.0.retain(|_, doubt| !matches!(doubt.stage, Stage::Asked { at } if now >= at + ANSWER_TIME));
        for (&id, doubt) in self.0.iter_mut().filter(|(_, doubt)| !doubt.is_creature) {
            if matches!(doubt.stage, Stage::InSight { since } if now >= since + CREATION_TIME) {
                doubt.stage = Stage::Asked { at: now };
                cx.out.send(ClientMessage::ForceObjectDescSend { id });
            }
        }
    }

    /// Takes the server's word of an object as proof that it counts as known. Returns what to put back, if it is in sight.
    pub(super) fn on_news(&mut self, id: ObjectId) -> Vec<CreateObject> {
        let is_in_sight = self.0.get(&id).is_some_and(|doubt| doubt.stage != Stage::Hidden);
        if is_in_sight {
            self.0.remove(&id).map_or_else(Vec::new, |doubt| doubt.descriptions)
        } else {
            Vec::new()
        }
    }
}
