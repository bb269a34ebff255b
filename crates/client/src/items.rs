//! Moving items: the requests, and the server's word on where each one is. Nothing moves before that word.

use crate::command::require;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{Event, Failure, Object, Session};
use arwic_protocol::{ContentKind, EquipMask, GameAction, WeenieError};
use arwic_wire::ObjectId;

/// How much of a stack a command means.
enum Portion {
    Whole,
    Part(i32),
}

fn size(item: &Object) -> u32 {
    item.stack().unwrap_or(1)
}

pub(crate) fn signed(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

fn portion(item: &Object, amount: Option<u32>) -> Result<Portion, Failure> {
    match (amount, size(item)) {
        (None, _) => Ok(Portion::Whole),
        (Some(amount), size) if amount == size => Ok(Portion::Whole),
        (Some(amount), size) if (1..size).contains(&amount) => Ok(Portion::Part(signed(amount))),
        (Some(amount), size) => Err(Failure::Invalid(format!(
            "The amount of {} must be from 1 to {size}, not {amount}.",
            item.name()
        ))),
    }
}

fn item_step(item: ObjectId, action: GameAction, needs: &[Signal]) -> Step {
    Step::new(action, needs, Refusable::AsItemMove(item))
}

fn put_step(item: ObjectId, container: ObjectId, placement: i32) -> Step {
    item_step(item, GameAction::PutItemInContainer { item, container, placement }, &[Signal::Contained(item)])
}

impl Session {
    /// Everything that the player carries and has been created, wielded or in any pack.
    pub fn inventory(&self) -> impl Iterator<Item = &Object> {
        self.objects.descendants(self.player.id).into_iter().filter_map(|id| self.objects.get(id))
    }

    /// Whether the server has created all that it says the player carries. On entering the world, that takes a moment.
    pub fn is_inventory_complete(&self) -> bool {
        self.objects.descendants(self.player.id).into_iter().all(|id| self.objects.get(id).is_some())
    }

    /// What the player wields and wears.
    pub fn equipment(&self) -> impl Iterator<Item = &Object> {
        self.objects.wielded_by(self.player.id).filter_map(|id| self.objects.get(id))
    }

    /// The bag that the inventory panel shows: the player's own id for the backpack, or a side pack.
    pub fn open_bag(&self) -> ObjectId {
        self.open_bag.filter(|bag| self.carries(*bag)).unwrap_or(self.player.id)
    }

    /// The item whose move the server has not answered yet. A panel may show it as pending.
    pub fn pending_item(&self) -> Option<ObjectId> {
        self.jobs.moving_item()
    }

    pub(crate) fn plan_show(&mut self, container: ObjectId) -> Plan {
        let is_container = self.objects.get(container).is_some_and(Object::is_container);
        if container == self.player.id || is_container && self.carries(container) {
            self.open_bag = Some(container);
        } else if self.open_root() == Some(container) || is_container && self.is_in_open_container(container)
        {
            self.show_external(container);
        } else {
            return Err(Failure::Invalid(format!(
                "The {} is not an open container.",
                self.known(container)?.name()
            )));
        }
        Ok(Vec::new())
    }

    pub(crate) fn plan_take(&self, id: ObjectId, amount: Option<u32>) -> Plan {
        if amount.is_none() && self.objects.get(id).is_none() && self.is_in_open_container(id) {
            return Ok(vec![put_step(id, self.player.id, 0)]);
        }
        let item = self.movable(id)?;
        require(!self.carries(id), || format!("You already carry the {}.", item.name()))?;
        self.plan_move(id, self.bag_for(item), 0, amount)
    }

    pub(crate) fn plan_move(
        &self,
        id: ObjectId,
        container: ObjectId,
        placement: u32,
        amount: Option<u32>,
    ) -> Plan {
        let (item, placement) = (self.movable(id)?, signed(placement));
        self.check_placing(item, container)?;
        let step = match portion(item, amount)? {
            Portion::Whole => put_step(id, container, placement),
            Portion::Part(amount) => {
                let split = GameAction::StackableSplitToContainer { stack: id, container, placement, amount };
                item_step(id, split, &[Signal::Gained(container), Signal::Changed(id)])
            }
        };
        Ok(vec![step.slower_by(self.time_to_reach(id))])
    }

    pub(crate) fn plan_drop(&self, item: ObjectId, amount: Option<u32>) -> Plan {
        Ok(vec![match portion(self.carried(item)?, amount)? {
            Portion::Whole => item_step(item, GameAction::DropItem { item }, &[Signal::Dropped(item)]),
            Portion::Part(amount) => item_step(
                item,
                GameAction::StackableSplitToWorld { stack: item, amount },
                &[Signal::Changed(item)],
            ),
        }])
    }

    pub(crate) fn plan_merge(&self, from: ObjectId, into: ObjectId, amount: Option<u32>) -> Plan {
        let (source, target) = (self.movable(from)?, self.movable(into)?);
        let room = target.stack_room();
        require(self.can_merge(from, into), || format!("The {} cannot be added to that.", source.name()))?;
        portion(source, amount)?;
        let amount = amount.unwrap_or(size(source).min(room));
        require(amount <= room, || format!("That stack has room for {room} more."))?;
        let merge = GameAction::StackableMerge { from, to: into, amount: signed(amount) };
        let step = item_step(from, merge, &[Signal::Changed(from), Signal::Changed(into)]);
        Ok(vec![step.slower_by(self.time_to_reach(from))])
    }

    pub(crate) fn plan_give(&self, id: ObjectId, to: ObjectId, amount: Option<u32>) -> Plan {
        let (item, receiver) = (self.carried(id)?, self.known(to)?);
        require(receiver.is_creature() && to != self.player.id, || {
            format!("{} takes no gifts.", receiver.name())
        })?;
        portion(item, amount)?;
        let give =
            GameAction::GiveObject { target: to, item: id, amount: signed(amount.unwrap_or(size(item))) };
        Ok(vec![item_step(id, give, &[Signal::Changed(id)]).slower_by(self.time_to_reach(to))])
    }

    pub(crate) fn plan_wield(&self, id: ObjectId, slot: Option<EquipMask>) -> Plan {
        let item = self.movable(id)?;
        let valid = item.valid_slots();
        require(!valid.is_empty(), || format!("The {} cannot be wielded or worn.", item.name()))?;
        let off_hand = slot == Some(EquipMask::SHIELD) && valid.contains(EquipMask::MELEE_WEAPON);
        let fits = off_hand || slot.is_none_or(|slot| slot.intersects(valid));
        require(fits, || format!("The {} does not go there.", item.name()))?;
        let location = if off_hand { EquipMask::SHIELD } else { self.slot_for(item, slot) };
        if self.carries(id) && item.wielder().is_some() && (slot.is_none() || item.worn_at() == location) {
            return Ok(Vec::new());
        }
        let put_away =
            self.in_the_way(item, location).into_iter().map(|worn| put_step(worn.id, self.bag_for(worn), 0));
        let wield = item_step(id, GameAction::GetAndWieldItem { item: id, location }, &[Signal::Wielded(id)]);
        Ok(put_away.chain([wield.slower_by(self.time_to_reach(id))]).collect())
    }

    pub(crate) fn plan_unwield(&self, id: ObjectId) -> Plan {
        let item = self.carried(id)?;
        require(item.wielder().is_some(), || format!("The {} is not wielded.", item.name()))?;
        Ok(vec![put_step(id, self.bag_for(item), 0)])
    }

    pub(crate) fn on_item_contained(
        &mut self,
        item: ObjectId,
        container: ObjectId,
        slot: u32,
        kind: ContentKind,
    ) {
        let handed_over =
            container != self.player.id && self.objects.get(container).is_some_and(Object::is_creature);
        if handed_over {
            return self.remove_object(item);
        }
        self.objects.contain(item, container, slot, kind);
        self.on_container_closed(item);
        self.item_changed(item);
        self.signal(Signal::Contained(item));
        if self.objects.get(item).is_some() {
            self.signal(Signal::Gained(container));
        }
    }

    pub(crate) fn on_item_wielded(&mut self, item: ObjectId, location: EquipMask) {
        self.objects.wield(item, self.player.id, location);
        self.item_changed(item);
        self.signal(Signal::Wielded(item));
    }

    pub(crate) fn on_item_dropped(&mut self, item: ObjectId) {
        self.objects.release(item);
        self.item_changed(item);
        self.signal(Signal::Dropped(item));
    }

    pub(crate) fn on_move_refused(&mut self, item: ObjectId, error: WeenieError) {
        let sentence = (error != WeenieError::NONE).then(|| self.notice_error(error, ""));
        let item = Some(item).filter(|item| item.0 != 0 && *item != self.player.id);
        self.jobs.refuse_move(item, sentence, &mut self.out);
    }

    pub(crate) fn item_changed(&mut self, id: ObjectId) {
        if self.objects.get(id).is_some() {
            self.out.emit(Event::ItemChanged { item: self.objects.item(id), carried: self.carries(id) });
        }
    }
}
