//! Wielding and wearing, and the stance that follows from it.

use crate::ledger::Changes;
use crate::outbox::{News, Stamp, next, signed};
use crate::prelude::*;
use crate::templates::Sort;
use arwic_protocol::{CombatMode, EquipMask, ParentLocation, Placement, PropertyInstanceId, PropertyInt};

impl Sort {
    /// Where it is wielded or worn; empty if it cannot be.
    pub(crate) fn slot(self) -> EquipMask {
        match self {
            Self::MeleeWeapon => EquipMask::MELEE_WEAPON,
            Self::Bow => EquipMask::MISSILE_WEAPON,
            Self::Ammunition => EquipMask::MISSILE_AMMO,
            Self::Caster => EquipMask::HELD,
            Self::Shield => EquipMask::SHIELD,
            Self::Helmet => EquipMask::HEAD_WEAR,
            Self::Tunic => EquipMask::CHEST_ARMOR,
            _ => EquipMask::empty(),
        }
    }

    /// How it is held, if others see it as an object of its own.
    pub(crate) fn hand(self) -> Option<(ParentLocation, Placement)> {
        match self {
            Self::MeleeWeapon | Self::Caster => {
                Some((ParentLocation::RIGHT_HAND, Placement::RIGHT_HAND_COMBAT))
            }
            Self::Bow => Some((ParentLocation::LEFT_HAND, Placement::LEFT_HAND)),
            Self::Shield => Some((ParentLocation::SHIELD, Placement::SHIELD)),
            _ => None,
        }
    }

    /// One weapon at a time, and a shield only beside a melee weapon.
    fn excludes(self, other: Self) -> bool {
        let sword_and_shield =
            [self, other].iter().all(|sort| matches!(sort, Self::MeleeWeapon | Self::Shield));
        self == other || self.hand().is_some() && other.hand().is_some() && !sword_and_shield
    }
}

impl Server {
    pub(crate) fn held(&self, who: ObjectId) -> impl Iterator<Item = &Item> {
        self.holding(who).wielded().filter(|item| item.template.sort.hand().is_some())
    }

    pub(crate) fn wielded(&self, who: ObjectId, sort: Sort) -> Option<&Item> {
        self.holding(who).wielded().find(|item| item.template.sort == sort)
    }

    pub(crate) fn stance(&self, id: ObjectId) -> Motion {
        match self.player(id).map(|player| player.mode) {
            Ok(CombatMode::MELEE) => {
                match (self.wielded(id, Sort::MeleeWeapon), self.wielded(id, Sort::Shield)) {
                    (Some(_), Some(_)) => Motion::SWORD_SHIELD_COMBAT,
                    (Some(_), None) => Motion::SWORD_COMBAT,
                    (None, _) => Motion::HAND_COMBAT,
                }
            }
            Ok(CombatMode::MISSILE) => Motion::BOW_COMBAT,
            Ok(CombatMode::MAGIC) => Motion::MAGIC,
            _ => Motion::NON_COMBAT,
        }
    }

    /// The way of fighting that a player's weapon allows.
    fn fighting_mode(&self, who: ObjectId) -> CombatMode {
        let mode = |(sort, mode)| self.wielded(who, sort).map(|_| mode);
        [(Sort::Bow, CombatMode::MISSILE), (Sort::Caster, CombatMode::MAGIC)]
            .into_iter()
            .find_map(mode)
            .unwrap_or(CombatMode::MELEE)
    }

    /// A mode that the weapon does not allow ends in peace, as on ACE.
    pub(crate) fn set_mode(&mut self, who: ObjectId, wanted: CombatMode) {
        let mut mode = if wanted == self.fighting_mode(who) { wanted } else { CombatMode::NON_COMBAT };
        if mode == CombatMode::MISSILE && self.wielded(who, Sort::Ammunition).is_none() {
            self.notify(who, "Wield some arrows first.");
            mode = CombatMode::NON_COMBAT;
        } else if mode != wanted {
            self.notify(who, "What you wield does not fight that way.");
        }
        let Ok(player) = self.player_mut(who) else { return };
        player.mode = mode;
        self.hold_pose(who, Motion::READY, 1.0);
        self.send_int(who, PropertyInt::COMBAT_MODE, mode.0);
    }

    pub(crate) fn wield(
        &mut self,
        who: ObjectId,
        id: ObjectId,
        part: Option<i32>,
        location: EquipMask,
    ) -> Outcome<Deal> {
        let mut changes = Changes::default();
        let taken = self.take(&mut changes, who, id, part)?;
        let sort = taken.item.template.sort;
        require(location.intersects(sort.slot()), WeenieError::INVALID_INVENTORY_LOCATION)?;
        let own = changes.of(self, who);
        require(
            !own.wielded().any(|worn| worn.template.sort.excludes(sort)),
            WeenieError::CONFLICTING_INVENTORY_LOCATION,
        )?;
        let item = Item { wielded: true, ..taken.item.clone() };
        own.items.push(item.clone());
        self.check_burden(who, &mut changes)?;
        let ends = [taken.holder, who];
        let deal = Deal::new(move |server| {
            server.report_leaving(who, &taken);
            if let Some(rest) = &taken.rest {
                server.send(who, &server.describe_item(who, &item));
                server.report_stack(who, rest);
            }
            server.report_wielded(who, &item);
            server.report_handling(who, ends);
        });
        Ok(self.reaching(deal.saving(changes), who, ends))
    }

    fn report_wielded(&mut self, who: ObjectId, item: &Item) {
        let (id, slot) = (item.id, item.template.sort.slot());
        self.report_link(who, id, PropertyInstanceId::CONTAINER, ObjectId(0));
        self.report_wielder(who, id, who, slot);
        self.event(who, GameEvent::WieldItem { item: id, location: slot });
        if let Some((location, placement)) = item.template.sort.hand() {
            self.tell_others(who, &News::of(&self.describe_item(who, item)));
            let child_position_sequence = next(&mut self.sequences_mut(id).position);
            let parent_instance_sequence = self.sequences(who).instance;
            let (parent, child) = (who, id);
            let message = ServerMessage::ParentEvent {
                parent,
                child,
                location,
                placement,
                parent_instance_sequence,
                child_position_sequence,
            };
            self.broadcast(who, &message);
        }
        self.sound(who, Sound::WIELD_OBJECT);
        self.redress(who, item);
    }

    pub(crate) fn report_unwielded(&mut self, who: ObjectId, item: &Item) {
        self.report_wielder(who, item.id, ObjectId(0), EquipMask::empty());
        self.report_pickup(who, item.id);
        if item.template.sort.hand().is_some() {
            self.tell_others(who, &News::of(&self.deletion(item.id)));
        }
        self.sound(who, Sound::UNWIELD_OBJECT);
        self.redress(who, item);
    }

    fn report_wielder(&mut self, who: ObjectId, id: ObjectId, wielder: ObjectId, slot: EquipMask) {
        self.report_link(who, id, PropertyInstanceId::WIELDER, wielder);
        let key = PropertyInt::CURRENT_WIELDED_LOCATION;
        let sequence = self.stamp(id, Stamp::Int(key.0));
        self.send(who, &ServerMessage::PublicUpdateInt { sequence, id, key, value: signed(slot.0) });
    }

    /// Shows the looks or the stance that a change of equipment brings.
    fn redress(&mut self, who: ObjectId, changed: &Item) {
        if matches!(changed.template.sort, Sort::Helmet | Sort::Tunic) {
            self.announce_looks(who);
        } else if self.player(who).is_ok_and(|player| player.mode != CombatMode::NON_COMBAT) {
            self.set_mode(who, self.fighting_mode(who));
        }
    }
}
