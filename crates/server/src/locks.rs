//! Locks on chests and doors, and the keys that open them.

use crate::ledger::Changes;
use crate::outbox::Stamp;
use crate::prelude::*;
use arwic_protocol::PropertyBool;

/// Seconds after which a lock closes again.
const RELOCK: f32 = 180.0;

impl Role {
    /// None if it has no lock.
    pub(crate) fn is_locked(&self) -> Option<bool> {
        match self {
            Self::Chest(chest) => chest.locked,
            Self::Door(door) => door.locked,
            _ => None,
        }
    }
}

impl Server {
    /// The key is used up.
    pub(crate) fn unlock(&self, who: ObjectId, key: ObjectId, id: ObjectId) -> Outcome<Deal> {
        let locked = self.seen(who, id)?.role.is_locked().ok_or(WeenieError::HAS_NO_LOCK)?;
        require(locked, WeenieError::ALREADY_UNLOCKED)?;
        let (before, mut changes) = (self.holding(who).clone(), Changes::default());
        changes.of(self, who).consume(key, 1);
        let deal = Deal::new(move |server| {
            server.set_locked(id, false);
            server.sound(id, Sound::LOCK_SUCCESS);
            let line = format!("The {} is unlocked. The key breaks.", server.name_of(id));
            server.inform(who, ChatType::BROADCAST, line);
            server.report_changes(who, &before);
            server.after(RELOCK, move |server| server.set_locked(id, true));
        });
        Ok(deal.saving(changes).at(id))
    }

    /// Answers a try at something locked.
    pub(crate) fn rattle(&mut self, who: ObjectId, id: ObjectId) {
        self.notify(who, format!("The {} is locked.", self.name_of(id)));
        self.sound(id, Sound::OPEN_FAIL_DUE_TO_LOCK);
    }

    fn set_locked(&mut self, id: ObjectId, value: bool) {
        match self.role_mut(id) {
            Some(Role::Chest(chest)) if value => chest.locked = Some(true),
            // Whoever spends a key finds the chest full.
            Some(Role::Chest(chest)) => (chest.locked, chest.restock_at) = (Some(false), Duration::ZERO),
            Some(Role::Door(door)) => door.locked = Some(value),
            _ => return,
        }
        let sequence = self.stamp(id, Stamp::Locked);
        self.broadcast(
            id,
            &ServerMessage::PublicUpdateBool { sequence, id, key: PropertyBool::LOCKED, value },
        );
    }
}
