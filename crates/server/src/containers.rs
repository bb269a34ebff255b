//! Chests and corpses: one viewer at a time, locks, restocking and decay.

use crate::errands::REACH;
use crate::items::{Room, contents};
use crate::ledger::Holder;

use crate::prelude::*;
use crate::store::Record;
use crate::templates::ChestTemplate;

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
    /// None if it has no lock.
    pub locked: Option<bool>,
    /// From when the next visitor finds it filled again.
    pub restock_at: Duration,
}

impl Chest {
    pub(crate) const RESTOCK: Duration = Duration::from_secs(180);

    pub(crate) fn new(template: &Arc<ChestTemplate>) -> Self {
        Self {
            template: template.clone(),
            locked: template.locked.then_some(true),
            restock_at: Duration::ZERO,
        }
    }
}

impl Server {
    /// Using a container opens it, or closes it for its viewer.
    pub(crate) fn use_container(&self, who: ObjectId, id: ObjectId) -> Outcome<Deal> {
        if self.player(who)?.viewing.contains(&id) {
            return Ok(Deal::new(move |server| server.close(who, id)));
        }
        Ok(Deal::new(move |server| server.open(who, id).unwrap_or_default()).at(id))
    }

    /// As on ACE, a use that opens nothing still ends well, after a line that says why.
    fn open(&mut self, who: ObjectId, id: ObjectId) -> Outcome {
        let Body { name, role, .. } = self.body(id)?;
        match role {
            _ if self.holders.get(&id).is_some_and(|holder| holder.viewer.is_some()) => {
                self.notify(who, format!("The {name} is in use by someone else."));
            }
            Role::Chest(Chest { locked: Some(true), .. }) => self.rattle(who, id),
            Role::Corpse { killer, shared_at }
                if self.now < *shared_at && !self.fellows(*killer).contains(&who) =>
            {
                self.notify(who, format!("You do not yet have the right to loot the {name}."));
            }
            // As on ACE, a corpse takes the place of what is open, and a chest leaves that to the client.
            Role::Corpse { .. } => {
                self.close_all(who);
                self.view(who, id)?;
            }
            _ => {
                self.restock(id);
                self.view(who, id)?;
            }
        }
        Ok(())
    }

    fn view(&mut self, who: ObjectId, id: ObjectId) -> Outcome {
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

    /// Brings a chest that is due back up to its stock. What players have left in it stays.
    fn restock(&mut self, id: ObjectId) {
        let now = self.now;
        let Some(Role::Chest(chest)) = self.role_mut(id) else { return };
        if now < chest.restock_at {
            return;
        }
        chest.restock_at = now + Chest::RESTOCK;
        let template = chest.template.clone();
        let stock = self.templates.roll(&template.stock, &mut self.dice, &mut self.ids);
        let Some(Holder { holding, owner: Some(owner), .. }) = self.holders.get_mut(&id) else { return };
        for item in stock {
            let full = holding.items.len() >= Room::CHEST.items;
            match holding.items.iter_mut().find(|left| left.template == item.template) {
                Some(left) => left.count = left.count.max(item.count),
                None if full => {}
                None => holding.items.push(item),
            }
        }
        // If this save fails, the first move from the chest saves the same.
        let records =
            self.ids.records().into_iter().chain([Record::Holding(*owner, holding.clone())]).collect();
        self.save_then(records, |_, _| {});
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
