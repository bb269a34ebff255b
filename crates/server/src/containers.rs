//! Chests and corpses: one viewer at a time, locks, restocking and decay.

use crate::errands::REACH;
use crate::items::{Room, contents};
use crate::ledger::{Changes, Holder};
use crate::outbox::Stamp;
use crate::prelude::*;
use crate::templates::ChestTemplate;
use arwic_protocol::PropertyBool;

/// Metres beyond which an open container closes.
const VIEWING_RANGE: f32 = REACH + 1.5;
/// How long a viewer may leave a container untouched.
const VIEWING_TIME: Duration = Duration::from_secs(120);
/// Seconds for which a corpse lies, and for which one lies once it is empty and closed.
const CORPSE_TIME: f32 = 180.0;
const EMPTY_CORPSE_TIME: f32 = 5.0;
/// How long a corpse is its killer's alone.
const LOOT_RIGHTS: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct Chest {
    template: Arc<ChestTemplate>,
    /// Whether a key has opened it since it was stocked.
    unlocked: bool,
    /// From when the next visitor finds it filled again.
    pub restock_at: Duration,
}

impl Chest {
    pub(crate) const RESTOCK: Duration = Duration::from_secs(180);

    pub(crate) fn new(template: &Arc<ChestTemplate>) -> Self {
        Self { template: template.clone(), unlocked: false, restock_at: Duration::ZERO }
    }

    /// None if it has no lock.
    pub(crate) fn is_locked(&self) -> Option<bool> {
        self.template.locked.then_some(!self.unlocked)
    }
}

impl Server {
    /// Using a container opens it, or closes it for its viewer.
    pub(crate) fn use_container(&self, who: ObjectId, id: ObjectId) -> Outcome<Deal> {
        if self.player(who)?.viewing.contains(&id) {
            return Ok(Deal::new(move |server| server.close(who, id)));
        }
        let open = move |server: &mut Self| {
            server.open(who, id).unwrap_or_else(|denial| server.deny(who, crate::deal::Ending::None, denial));
        };
        Ok(Deal::new(open).at(id))
    }

    fn open(&mut self, who: ObjectId, id: ObjectId) -> Outcome {
        let body = self.body(id)?;
        let name = body.name.clone();
        if self.holders.get(&id).is_some_and(|holder| holder.viewer.is_some()) {
            return Err(Denial::said(format!("The {name} is in use by someone else.")));
        }
        match &body.role {
            Role::Chest(chest) if chest.is_locked() == Some(true) => {
                self.sound(id, Sound::OPEN_FAIL_DUE_TO_LOCK);
                return Err(Denial::said(format!("The {name} is locked.")));
            }
            Role::Corpse { killer, shared_at }
                if self.now < *shared_at && !self.fellows(*killer).contains(&who) =>
            {
                return Err(Denial::said(format!("You do not yet have the right to loot the {name}.")));
            }
            // As on ACE, a corpse takes the place of what is open, and a chest leaves that to the client.
            Role::Corpse { .. } => self.close_all(who),
            _ => self.restock(id),
        }
        self.player_mut(who)?.viewing.push(id);
        let holder = self.holders.get_mut(&id).ok_or(WeenieError::OBJECT_GONE)?;
        holder.viewer = Some((who, self.now));
        let items = holder.holding.items.clone();
        self.event(who, GameEvent::ViewContents { container: id, items: contents(&items) });
        self.swing_lid(id, Motion::ON);
        items.iter().for_each(|item| self.show_item(who, id, item));
        Ok(())
    }

    pub(crate) fn close(&mut self, who: ObjectId, id: ObjectId) {
        let Some(holder) = self.holders.get_mut(&id) else { return };
        if holder.viewer.take_if(|(viewer, _)| *viewer == who).is_none() {
            return;
        }
        let emptied = holder.owner.is_none() && holder.holding.items.is_empty();
        if let Ok(player) = self.player_mut(who) {
            player.viewing.retain(|open| *open != id);
        }
        self.swing_lid(id, Motion::OFF);
        self.event(who, GameEvent::CloseGroundContainer { container: id });
        if emptied {
            self.after(EMPTY_CORPSE_TIME, move |server| server.decay(id));
        }
    }

    pub(crate) fn close_all(&mut self, who: ObjectId) {
        self.close_if(who, |_, _| true);
    }

    /// Closes what a player has walked away from or forgotten.
    pub(crate) fn close_stale(&mut self, who: ObjectId) {
        self.close_if(who, |server, id| {
            let touched =
                server.holders.get(&id).and_then(|holder| holder.viewer).map(|(_, touched)| touched);
            server.distance(who, id) > VIEWING_RANGE
                || touched.is_some_and(|touched| server.now > touched + VIEWING_TIME)
        });
    }

    fn close_if(&mut self, who: ObjectId, wanted: impl Fn(&Self, ObjectId) -> bool) {
        for id in self.player(who).map(|player| player.viewing.clone()).unwrap_or_default() {
            if wanted(self, id) {
                self.close(who, id);
            }
        }
    }

    /// Notes that a holder's viewer is still busy with it.
    pub(crate) fn touch(&mut self, holder: ObjectId) {
        if let Some((_, touched)) = self.holders.get_mut(&holder).and_then(|holder| holder.viewer.as_mut()) {
            *touched = self.now;
        }
    }

    fn swing_lid(&mut self, id: ObjectId, motion: Motion) {
        if matches!(self.role_mut(id), Some(Role::Chest(_))) {
            self.hold_pose(id, motion, 1.0);
        }
    }

    /// Brings a chest that is due back up to its stock. What players have left in it stays. The new items reach the
    /// save with the first move from the chest.
    fn restock(&mut self, id: ObjectId) {
        let now = self.now;
        let Some(Role::Chest(chest)) = self.role_mut(id) else { return };
        if now < chest.restock_at {
            return;
        }
        chest.restock_at = now + Chest::RESTOCK;
        let template = chest.template.clone();
        let stock = self.templates.roll(&template.stock, &mut self.dice, &mut self.ids);
        let Some(holding) = self.holders.get_mut(&id).map(|holder| &mut holder.holding) else { return };
        for item in stock {
            let full = holding.items.len() >= Room::CHEST.items;
            match holding.items.iter_mut().find(|left| left.template == item.template) {
                Some(left) => left.count = left.count.max(item.count),
                None if full => {}
                None => holding.items.push(item),
            }
        }
    }

    /// The key is used up.
    pub(crate) fn unlock(&self, who: ObjectId, key: ObjectId, id: ObjectId) -> Outcome<Deal> {
        let locked =
            if let Role::Chest(chest) = &self.seen(who, id)?.role { chest.is_locked() } else { None };
        require(locked.ok_or(WeenieError::HAS_NO_LOCK)?, WeenieError::ALREADY_UNLOCKED)?;
        let (before, mut changes) = (self.holding(who).clone(), Changes::default());
        changes.of(self, who).consume(key, 1);
        let deal = Deal::new(move |server| {
            server.set_unlocked(id, true);
            server.sound(id, Sound::LOCK_SUCCESS);
            server.inform(
                who,
                ChatType::BROADCAST,
                format!("The {} is unlocked. The key breaks.", server.name_of(id)),
            );
            server.report_changes(who, &before);
            server.after(Chest::RESTOCK.as_secs_f32(), move |server| server.set_unlocked(id, false));
        });
        Ok(deal.saving(changes).at(id))
    }

    fn set_unlocked(&mut self, id: ObjectId, unlocked: bool) {
        let Some(Role::Chest(chest)) = self.role_mut(id) else { return };
        chest.unlocked = unlocked;
        if unlocked {
            chest.restock_at = Duration::ZERO;
        }
        let sequence = self.stamp(id, Stamp::Locked);
        self.broadcast(
            id,
            &ServerMessage::PublicUpdateBool { sequence, id, key: PropertyBool::LOCKED, value: !unlocked },
        );
    }

    /// Leaves a corpse where a body is, with its looks, as ACE does.
    pub(crate) fn leave_corpse(&mut self, of: ObjectId, killer: ObjectId, items: Vec<Item>) {
        let id = self.ids.object();
        let Ok(dead) = self.body(of) else { return };
        let role = Role::Corpse { killer, shared_at: self.now + LOOT_RIGHTS };
        let corpse = self.new_body(&format!("Corpse of {}", dead.name), &dead.kind, role, dead.spot);
        self.holders.insert(id, Holder::new(None, Holding { items }));
        self.add_body(
            id,
            Body { movement: crate::body::pose(Motion::NON_COMBAT, Motion::DEAD, 1.0), ..corpse },
            None,
        );
        self.after(CORPSE_TIME, move |server| server.decay(id));
    }

    /// A corpse lasts while it is open.
    fn decay(&mut self, id: ObjectId) {
        match self.holders.get(&id) {
            Some(holder) if holder.saving || holder.viewer.is_some() => {
                self.after(EMPTY_CORPSE_TIME, move |server| server.decay(id))
            }
            _ => self.destroy(id),
        }
    }
}
