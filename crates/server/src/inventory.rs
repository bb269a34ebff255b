//! Moving items between packs, containers and the ground.

use crate::items::Room;
use crate::ledger::Changes;
use crate::outbox::{Stamp, next};
use crate::prelude::*;
use crate::store::Owner;
use arwic_protocol::PropertyInstanceId;

/// Seconds of bending down.
const STOOP: f32 = 0.3;
/// Seconds for which an item lies on the ground.
const LITTER_TIME: f32 = 3600.0;
/// The most items on the ground in one sector, each of which every passer-by must be sent.
const MOST_LITTER: usize = 256;
/// Times the comfortable burden that a character can carry at all, as on ACE.
const OVERLOAD: u32 = 3;

/// An item, or part of a stack, taken out of its holder in a [`Changes`].
#[derive(Debug, Clone)]
pub(crate) struct Taken {
    pub holder: ObjectId,
    /// What moves. Part of a stack has a new id.
    pub item: Item,
    /// The stack that stays behind.
    pub rest: Option<Item>,
    pub was_wielded: bool,
}

impl Server {
    /// An item that a player carries, has open or sees on the ground, and its holder.
    pub(crate) fn locate(&self, who: ObjectId, id: ObjectId) -> Outcome<(ObjectId, &Item)> {
        let lying = self.seen(who, id).is_ok_and(|body| matches!(body.role, Role::Item { .. })).then_some(id);
        let holders = [who].into_iter().chain(self.player(who)?.viewing.iter().copied()).chain(lying);
        let found = { holders }.find_map(|holder| Some((holder, self.holding(holder).get(id)?)));
        found.ok_or_else(|| {
            if self.seen(who, id).is_ok() {
                WeenieError::STUCK.into()
            } else {
                "That item is not here.".into()
            }
        })
    }

    pub(crate) fn carried(&self, who: ObjectId, id: ObjectId) -> Outcome<&Item> {
        self.holding(who).get(id).ok_or_else(|| "You do not carry that.".into())
    }

    /// Takes a whole item, or `part` of a stack: more than none, and less than all.
    pub(crate) fn take(
        &mut self,
        changes: &mut Changes,
        who: ObjectId,
        id: ObjectId,
        part: Option<i32>,
    ) -> Outcome<Taken> {
        let (holder, item) = self.locate(who, id).map(|(holder, item)| (holder, item.clone()))?;
        let holding = changes.of(self, holder);
        let Some(part) = part else {
            holding.remove(id);
            return Ok(Taken {
                holder,
                was_wielded: item.wielded,
                item: Item { wielded: false, ..item },
                rest: None,
            });
        };
        let count = u32::try_from(part).ok().filter(|count| (1..item.count).contains(count));
        let count = count.ok_or("A stack can only be split into two smaller ones.")?;
        holding.consume(id, count);
        let rest = holding.get(id).cloned();
        Ok(Taken {
            holder,
            item: Item::new(self.ids.object(), &item.template, count),
            rest,
            was_wielded: false,
        })
    }

    /// Refuses changes that add to a burden which is then too great.
    pub(crate) fn check_burden(&self, who: ObjectId, changes: &mut Changes) -> Outcome {
        let most = OVERLOAD * 150 * self.rules.strength(self.sheet(who)?);
        require(
            changes.of(self, who).burden() <= most.max(self.holding(who).burden()),
            "That is too much to carry.",
        )
    }

    /// Adds the walk to an item on the ground, and the stoop to it or to a container.
    pub(crate) fn reaching(&self, deal: Deal, who: ObjectId, holders: [ObjectId; 2]) -> Deal {
        match holders.into_iter().find(|holder| *holder != who) {
            None => deal,
            Some(open) if self.player(who).is_ok_and(|player| player.viewing.contains(&open)) => {
                deal.with_gesture(Motion::PICKUP, STOOP)
            }
            Some(lying) => Deal { facing: None, ..deal.at(lying).with_gesture(Motion::PICKUP, STOOP) },
        }
    }

    /// The holder that a container belongs to, the container's id if it is a pack, and the holder's room.
    fn destination(&self, who: ObjectId, container: ObjectId) -> Outcome<(ObjectId, Option<ObjectId>, Room)> {
        let (holder, pack) = match self.bodies.get(&container).map(|body| &body.role) {
            _ if container == who => (who, None),
            Some(Role::Chest(_) | Role::Corpse { .. }) => (container, None),
            _ => {
                let pack = self.locate(who, container).ok().filter(|(_, item)| item.is_pack());
                (pack.ok_or("That is not a container.")?.0, Some(container))
            }
        };
        if holder == who {
            return Ok((who, pack, Room::PLAYER));
        }
        require(self.player(who)?.viewing.contains(&holder), WeenieError::CONTAINER_CLOSED)?;
        require(
            !matches!(self.body(holder)?.role, Role::Corpse { .. }),
            "Nothing can be put into a corpse.",
        )?;
        Ok((holder, pack, Room::CHEST))
    }

    pub(crate) fn put(
        &mut self,
        who: ObjectId,
        id: ObjectId,
        part: Option<i32>,
        container: ObjectId,
        placement: i32,
    ) -> Outcome<Deal> {
        let mut changes = Changes::default();
        let taken = self.take(&mut changes, who, id, part)?;
        let (holder, pack, room) = self.destination(who, container)?;
        require(container != id, "A pack cannot be put inside itself.")?;
        require(!taken.item.is_pack() || container == who, "A pack cannot be put into that.")?;
        let ends = [taken.holder, holder];
        require(ends.contains(&who) || ends[0] == ends[1], "Pick it up first.")?;
        let placement = placement.try_into().unwrap_or(0);
        changes
            .of(self, holder)
            .insert(taken.item.clone(), pack, placement, room)
            .map_err(|_| "There is no room in there.")?;
        self.check_burden(who, &mut changes)?;
        let deal = Deal::new(move |server| {
            server.report_leaving(who, &taken);
            if taken.rest.is_some() {
                server.send(who, &server.describe_item(container, &taken.item));
            } else {
                server.report_link(who, id, PropertyInstanceId::CONTAINER, container);
            }
            server.report_place(who, holder, &taken.item);
            taken.rest.iter().for_each(|rest| server.report_stack(who, rest));
            if ends[0] != who && holder == who {
                server.show_contents(who, &taken.item);
            }
            server.report_handling(who, ends);
        });
        Ok(self.reaching(deal.saving(changes), who, ends))
    }

    pub(crate) fn merge(
        &mut self,
        who: ObjectId,
        from: ObjectId,
        into: ObjectId,
        amount: i32,
    ) -> Outcome<Deal> {
        let ((_, source), (holder, target)) = (self.locate(who, from)?, self.locate(who, into)?);
        require(
            from != into && source.template == target.template && target.template.stack.is_some(),
            WeenieError::DIFFERENT_STACKS,
        )?;
        let room = target.template.most().saturating_sub(target.count);
        let count = u32::try_from(amount).ok().filter(|count| (1..=source.count.min(room)).contains(count));
        let count = count.ok_or("That amount cannot be added to the stack.")?;
        let part = (count < source.count).then_some(amount);
        require(
            !matches!(self.body(holder)?.role, Role::Corpse { .. }),
            "Nothing can be put into a corpse.",
        )?;

        let mut changes = Changes::default();
        let taken = self.take(&mut changes, who, from, part)?;
        let ends = [taken.holder, holder];
        require(ends.contains(&who) || ends[0] == ends[1], "Pick it up first.")?;
        let target = changes.of(self, holder).get_mut(into).ok_or(WeenieError::OBJECT_GONE)?;
        target.count += count;
        let target = target.clone();
        self.check_burden(who, &mut changes)?;
        let deal = Deal::new(move |server| {
            server.report_leaving(who, &taken);
            match &taken.rest {
                Some(rest) => server.report_stack(who, rest),
                None => server.report_gone(who, from),
            }
            server.report_stack(who, &target);
            server.report_handling(who, ends);
        });
        Ok(self.reaching(deal.saving(changes), who, ends))
    }

    pub(crate) fn drop_item(&mut self, who: ObjectId, id: ObjectId, part: Option<i32>) -> Outcome<Deal> {
        self.carried(who, id)?;
        let mut changes = Changes::default();
        let taken = self.take(&mut changes, who, id, part)?;
        let feet = self.body(who)?.spot;
        let (east, north) = feet.heading.to_radians().sin_cos();
        let ahead = Spot { point: feet.point + 0.8 * glam::Vec2::new(east, -north), ..feet };
        let spot =
            if self.ground.reach(feet.point, ahead.point, 1.0, self.now).is_some() { ahead } else { feet };
        let here = &self.sight[self.sight.sector_at(spot.point)].bodies;
        let litter =
            here.iter().filter(|id| self.body(**id).is_ok_and(|body| matches!(body.role, Role::Item { .. })));
        require(litter.count() < MOST_LITTER, "There is no more room on the ground here.")?;
        changes.lay(taken.item.clone(), spot);
        let deal = Deal::new(move |server| {
            server.report_leaving(who, &taken);
            if let Some(rest) = &taken.rest {
                server.report_stack(who, rest);
            } else {
                server.report_link(who, id, PropertyInstanceId::CONTAINER, ObjectId(0));
                server.event(who, GameEvent::ItemInWorld { item: id });
                let position = server.position_message(id, server.ground.position(spot), true);
                server.send(who, &position);
            }
            server.lay_down(taken.item.id, taken.rest.is_none().then_some(who));
            server.report_handling(who, [who, taken.item.id]);
        });
        Ok(deal.saving(changes).with_gesture(Motion::PICKUP, STOOP))
    }

    /// Gives a body to an item that is its own holder, and starts its decay.
    pub(crate) fn lay_down(&mut self, id: ObjectId, known_to: Option<ObjectId>) {
        let owner = self.holders.get(&id).and_then(|holder| holder.owner);
        let (Some(item), Some(Owner::Ground(_, spot))) = (self.holding(id).get(id), owner) else { return };
        let role = Role::Item { since: self.now };
        self.add_body(id, self.new_body(self.item_name(item), item.template.kind(), role, spot), known_to);
        let since = self.now;
        self.after(LITTER_TIME, move |server| server.sweep_up(id, since));
    }

    fn sweep_up(&mut self, id: ObjectId, laid: Duration) {
        if !self.body(id).is_ok_and(|body| matches!(body.role, Role::Item { since } if since == laid)) {
            return;
        }
        let again = move |server: &mut Self| server.after(60.0, move |server| server.sweep_up(id, laid));
        if self.is_saving(id) {
            return again(self);
        }
        let mut changes = Changes::default();
        changes.of(self, id).items.clear();
        self.commit(
            changes,
            move |server, saved| if saved.is_ok() { server.destroy(id) } else { again(server) },
        );
    }

    /// Removes a body for good.
    pub(crate) fn destroy(&mut self, id: ObjectId) {
        self.remove_body(id, None);
        self.stamps.remove(&id);
        self.holders.remove(&id);
    }

    /// Takes a whole item out of a hand or off the ground.
    pub(crate) fn report_leaving(&mut self, who: ObjectId, taken: &Taken) {
        let id = taken.item.id;
        if taken.was_wielded {
            self.report_unwielded(who, &taken.item);
        } else if taken.holder == id {
            self.remove_body(id, Some(who));
            self.report_pickup(who, id);
        }
    }

    pub(crate) fn report_pickup(&mut self, who: ObjectId, id: ObjectId) {
        let all = self.sequences_mut(id);
        let message = ServerMessage::PickupEvent {
            id,
            instance_sequence: all.instance,
            position_sequence: next(&mut all.position),
        };
        self.send(who, &message);
    }

    pub(crate) fn report_link(
        &mut self,
        who: ObjectId,
        id: ObjectId,
        key: PropertyInstanceId,
        value: ObjectId,
    ) {
        let sequence = self.stamp(id, Stamp::Instance(key.0));
        self.send(who, &ServerMessage::PublicUpdateInstanceId { sequence, id, key, value });
    }

    /// The burden and the sound of a move from one holder to another.
    pub(crate) fn report_handling(&mut self, who: ObjectId, [from, to]: [ObjectId; 2]) {
        self.touch(from);
        self.touch(to);
        if from != to {
            self.report_load(who);
            self.sound(who, if to == who { Sound::PICK_UP_ITEM } else { Sound::DROP_ITEM });
        }
    }
}
