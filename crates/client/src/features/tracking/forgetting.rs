//! Forgetting objects as ACE does. It forgets that the player knows an object 25 s after the object has left the
//! player's visible cells, and sends no word of that, nor of the object's later fate.

use super::doubts::Doubts;
use crate::context::Context;
use crate::features::items::containers::Containers;
use crate::objects::Objects;
use arwic_dat::EnvCell;
use arwic_protocol::CreateObject;
use arwic_wire::{CellId, ObjectId};
use arwic_world::Place;
use rustc_hash::FxHashMap;
use std::time::Duration;

/// ACE's `DestructionTime`.
const FORGET_AFTER: Duration = Duration::from_secs(25);
/// The most by which the client forgets later than ACE. It must not be the first: ACE does not create again what it
/// believes that the client still has, and reports of the player's position do not all take equally long.
const LONGEST_MARGIN: Duration = Duration::from_secs(2);
/// How often the table is searched for objects that are nowhere.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(crate) struct Forgetting {
    /// The player's cell when everything was last looked at.
    cell: Option<CellId>,
    /// When each object left the player's visible cells.
    out_of_sight: FxHashMap<ObjectId, Duration>,
    /// Since when each has been neither in the world nor held by something that is, as after another's pickup.
    nowhere: FxHashMap<ObjectId, Duration>,
    next_sweep: Duration,
    doubts: Doubts,
}

impl Forgetting {
    pub(crate) fn is_out_of_sight(&self, id: ObjectId) -> bool {
        self.out_of_sight.contains_key(&id)
    }

    pub(crate) fn tick(&mut self, cx: &mut Context<'_>, containers: &mut Containers) {
        let now = cx.now();
        let Some(here) = cx.movement.position(cx.view()).map(|position| position.cell) else { return };
        let time = FORGET_AFTER + cx.pending.straggler_time(now).min(LONGEST_MARGIN);
        let is_due = |_: &ObjectId, since: &mut Duration| now >= *since + time;
        let due = self.out_of_sight.extract_if(is_due).chain(self.nowhere.extract_if(is_due));
        let mut due = Vec::from_iter(due.map(|(id, _)| id));
        due.sort_unstable();
        for id in due {
            let there = cx.objects.get(id).and_then(|object| object.position());
            if there.is_some_and(|there| are_neighbours(here, there.cell)) {
                self.doubts.add(cx, id);
            }
            containers.remove_object(cx, id);
            cx.movement.on_obstacles_changed();
        }
        if self.cell.replace(here) != Some(here) {
            for object in cx.objects.iter().filter(|object| object.id != cx.player.id) {
                let is_visible =
                    object.position().is_none_or(|there| can_see(cx.world.place(), here, there.cell));
                self.note(object.id, is_visible, now);
            }
            self.doubts.look(
                now,
                |there| are_neighbours(here, there),
                |there| can_see(cx.world.place(), here, there),
            );
        }
        self.doubts.tick(cx);
        if now >= self.next_sweep {
            self.next_sweep = now + SWEEP_INTERVAL;
            let ids = cx.objects.iter().map(|object| object.id);
            let lost = ids.filter(|id| is_nowhere(cx.objects, cx.player.id, *id));
            self.nowhere = lost.map(|id| (id, self.nowhere.get(&id).copied().unwrap_or(now))).collect();
        }
    }

    /// The server has created an object, so it counts as known afresh. It does so when either cell sees the other.
    pub(crate) fn on_created(&mut self, cx: &Context<'_>, id: ObjectId) {
        self.on_removed(id);
        self.doubts.settle(id);
        let there = cx.objects.get(id).and_then(|object| object.position());
        if self.cell.zip(there).is_some_and(|(here, there)| !can_see(cx.world.place(), there.cell, here)) {
            self.on_moved(cx, id);
        }
    }

    /// An object has entered a cell, or left the world for a hand or a container.
    pub(crate) fn on_moved(&mut self, cx: &Context<'_>, id: ObjectId) {
        let Some(here) = self.cell.filter(|_| id != cx.player.id) else { return };
        let there = cx.objects.get(id).and_then(|object| object.position());
        let is_visible = there.is_none_or(|there| stays_visible(cx.world.place(), here, there.cell));
        self.nowhere.remove(&id);
        self.note(id, is_visible, cx.now());
    }

    /// The server has deleted an object, or somebody has picked it up.
    pub(crate) fn on_gone(&mut self, id: ObjectId) {
        self.doubts.settle(id);
    }

    /// The server has spoken of an object that is not in the table. Returns those that were wrongly forgotten.
    pub(crate) fn on_news_of_unknown(&mut self, id: ObjectId) -> Vec<CreateObject> {
        self.doubts.on_news(id)
    }

    pub(crate) fn on_removed(&mut self, id: ObjectId) {
        self.out_of_sight.remove(&id);
        self.nowhere.remove(&id);
    }

    fn note(&mut self, id: ObjectId, is_visible: bool, now: Duration) {
        if is_visible {
            self.out_of_sight.remove(&id);
        } else {
            self.out_of_sight.entry(id).or_insert(now);
        }
    }
}

fn is_nowhere(objects: &Objects, player: ObjectId, id: ObjectId) -> bool {
    let outermost = objects.outermost(id);
    let is_somewhere = |id| id == player || objects.get(id).is_some_and(|object| object.position().is_some());
    let parent = objects.get(outermost).and_then(|object| object.physics.parent);
    !is_somewhere(outermost) && !parent.is_some_and(|parent| is_somewhere(parent.id))
}

/// Whether a player who has entered `here` sees what is in `there`: the cells on its room's list, and from outdoors
/// or a room that is seen from outdoors, all such cells of the 3 by 3 landblocks.
fn can_see(place: Option<&Place>, here: CellId, there: CellId) -> bool {
    are_neighbours(here, there)
        && (here == there
            || is_seen_outside(place, here) && is_seen_outside(place, there)
            || is_on_visible_list(place, here, there))
}

/// As [`can_see`], when it is the object that has entered `there`. ACE then looks at only one of two rooms.
fn stays_visible(place: Option<&Place>, here: CellId, there: CellId) -> bool {
    can_see(place, here, there)
        || are_neighbours(here, there) && here.is_indoors() && is_seen_outside(place, here)
}

fn are_neighbours(one: CellId, other: CellId) -> bool {
    let (one, other) = (one.landblock(), other.landblock());
    one.x().abs_diff(other.x()).max(one.y().abs_diff(other.y())) <= 1
}

/// A room of which nothing is known hides nothing.
fn is_seen_outside(place: Option<&Place>, cell: CellId) -> bool {
    ask_room(place, cell, |room| room.flags & EnvCell::SEEN_OUTSIDE != 0).unwrap_or(true)
}

fn is_on_visible_list(place: Option<&Place>, here: CellId, there: CellId) -> bool {
    here.is_indoors()
        && here.landblock() == there.landblock()
        && ask_room(place, here, |room| room.visible_cells.contains(&there.index())).unwrap_or(true)
}

/// None outdoors, and for a room that the DAT files lack.
fn ask_room(place: Option<&Place>, cell: CellId, question: impl FnOnce(&EnvCell) -> bool) -> Option<bool> {
    let block = place.filter(|_| cell.is_indoors())?.landblock(cell.landblock())?;
    Some(question(&block.interior(cell.index())?.record))
}
