//! Adding objects to the table, and forgetting those that the server no longer tells of.

use super::items::containers::Containers;
use crate::context::Context;
use crate::event::Event;
use crate::objects::{MAX_OBJECTS, Object, is_newer};
use crate::requests::Signal;
use crate::state::State;
use arwic_protocol::CreateObject;
use arwic_wire::ObjectId;
use std::time::Duration;

/// ACE forgets an object 25 s after it leaves a player's sight, and sends no word of that or of its later fate.
const FORGET_AFTER: Duration = Duration::from_secs(30);
/// How often the whole object table is looked through.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

pub(crate) fn on_create(cx: &mut Context<'_>, containers: &mut Containers, description: &CreateObject) {
    let mut object = Object::new(description.clone(), cx.now());
    let id = object.id;
    object.physics.position.take_if(|position| !position.frame.origin.is_finite());
    let known = cx.objects.get(id);
    let is_new = known.is_none();
    match known {
        Some(known) if is_newer(known.physics.sequences.instance, object.physics.sequences.instance) => {
            return;
        }
        Some(known) => {
            object.health = known.health;
            object.movements = known.movements;
            object.actions = known.actions;
        }
        None if cx.objects.len() >= MAX_OBJECTS => return,
        None => {}
    }
    cx.objects.insert(object);
    if let Some(object) = cx.objects.get_mut(id) {
        cx.options.descriptions.share(object);
        if is_new {
            cx.out.emit(Event::Spawned((&*object).into()));
        }
    }
    if is_new && let Some(container) = cx.objects.holder(id) {
        cx.signal(Signal::ContainerGained(container));
    }
    if is_new && cx.view().carries(id) && cx.state() == State::InWorld {
        cx.report_item(id);
    }
    containers.announce_root(cx);
}

pub(crate) fn on_stack_size(cx: &mut Context<'_>, id: ObjectId, size: u32, value: u32) {
    if let Some(object) = cx.objects.get_mut(id) {
        object.set_stack_size(size, value);
        cx.report_item(id);
        cx.signal(Signal::ItemChanged(id));
    }
}

/// Drops the objects that have long been beyond the neighbouring landblocks, or nowhere at all.
#[derive(Debug, Default)]
pub(crate) struct Sweeper {
    next: Duration,
}

impl Sweeper {
    pub(crate) fn tick(&mut self, cx: &mut Context<'_>, containers: &mut Containers) {
        let now = cx.now();
        if now < self.next {
            return;
        }
        self.next = now + SWEEP_INTERVAL;
        let Some(here) = cx.movement.position(cx.view()).map(|position| position.cell.landblock()) else {
            return;
        };
        let mut forgotten = Vec::new();
        for object in cx.objects.iter_mut().filter(|object| object.id != cx.player.id) {
            let is_lost = match object.position().map(|position| position.cell.landblock()) {
                Some(there) => there.x().abs_diff(here.x()).max(there.y().abs_diff(here.y())) > 1,
                None => object.container().or(object.wielder()).is_none() && object.physics.parent.is_none(),
            };
            object.lost_since = is_lost.then(|| object.lost_since.unwrap_or(now));
            if object.lost_since.is_some_and(|since| now >= since + FORGET_AFTER) {
                forgotten.push(object.id);
            }
        }
        for id in forgotten {
            containers.remove_object(cx, id);
        }
    }
}
