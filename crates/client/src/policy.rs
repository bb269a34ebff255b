//! The one item policy: what using or placing an item means. Panels, bots and plugins ask it.

use crate::command::require;
use crate::{Command, DropTarget, Failure, Kind, Object, Session};
use arwic_protocol::{CombatMode, EquipMask};
use arwic_wire::ObjectId;

/// What [`Command::Use`] does with an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum UseMeaning {
    /// Opens a container in the world.
    Open,
    /// Closes the container that is open.
    Close,
    /// Shows a pack's contents.
    Show,
    /// Takes it into the backpack.
    Take,
    /// Wields or wears it.
    Wield,
    /// Puts it away.
    Unwield,
    /// Enters target mode: the next click names what it is used on.
    ChooseTarget,
    /// Leaves it to the server: a door, a portal, a vendor, a potion.
    Activate,
}

const MAIN_HAND: EquipMask = EquipMask::MELEE_WEAPON
    .union(EquipMask::MISSILE_WEAPON)
    .union(EquipMask::HELD)
    .union(EquipMask::TWO_HANDED);
/// Slots of which an item takes one. Clothes and armour cover all that they list.
const SINGLE_SLOTS: EquipMask = EquipMask::from_bits_retain(!0x0800_7FFF);

impl Session {
    /// Whether the player has the item, in any pack or wielded.
    pub fn carries(&self, item: ObjectId) -> bool {
        self.objects.is_within(item, self.player.id)
    }

    /// What using the object means now.
    pub fn meaning_of_use(&self, id: ObjectId) -> Result<UseMeaning, Failure> {
        let object = self.known(id)?;
        if self.carries(id) {
            return self.meaning_of_using_own(object);
        }
        Ok(match object.kind() {
            _ if self.is_in_open_container(id) && object.is_container() => UseMeaning::Show,
            _ if self.is_in_open_container(id) => UseMeaning::Take,
            _ if self.open_root() == Some(id) => UseMeaning::Close,
            _ if id == self.player.id => return Err(Failure::invalid("You cannot use yourself.")),
            _ if object.position().is_none() => return Err(out_of_reach(object)),
            Kind::Chest | Kind::Corpse | Kind::Pack => UseMeaning::Open,
            Kind::Item => UseMeaning::Take,
            _ => UseMeaning::Activate,
        })
    }

    fn meaning_of_using_own(&self, item: &Object) -> Result<UseMeaning, Failure> {
        Ok(match () {
            () if item.is_container() => UseMeaning::Show,
            () if item.wielder().is_some() => UseMeaning::Unwield,
            () if !item.valid_slots().is_empty() => UseMeaning::Wield,
            () if item.needs_target() => UseMeaning::ChooseTarget,
            () if item.is_usable() => UseMeaning::Activate,
            () => return Err(Failure::Invalid(format!("The {} cannot be used.", item.name()))),
        })
    }

    pub(crate) fn meaning_of_double_click(&self, id: ObjectId) -> Result<Command, Failure> {
        Ok(match self.known(id)?.kind() {
            Kind::Creature
                if matches!(self.player.combat_mode(), CombatMode::MELEE | CombatMode::MISSILE) =>
            {
                Command::Attack { target: id, height: arwic_protocol::AttackHeight::MEDIUM, power: 0.5 }
            }
            Kind::Pack if !self.carries(id) => Command::Take { item: id, amount: None },
            _ => Command::Use { object: id },
        })
    }

    /// The command that letting go of `item` there means. A panel may ask while the item hovers.
    pub fn meaning_of_drag(
        &self,
        item: ObjectId,
        amount: Option<u32>,
        onto: DropTarget,
    ) -> Result<Command, Failure> {
        let is_pack = self.known(item)?.is_container();
        let into = |container, placement| Command::MoveItem { item, container, placement, amount };
        let command = match onto {
            DropTarget::Inventory(slot) => into(if is_pack { self.player.id } else { self.open_bag() }, slot),
            DropTarget::External(slot) => into(self.shown_external().ok_or_else(nothing_open)?, slot),
            DropTarget::Equipment(slot) => Command::Wield { item, slot },
            DropTarget::Shortcut(slot) => Command::SetShortcut { slot, item: Some(item) },
            DropTarget::Ground => Command::Drop { item, amount },
            DropTarget::Object(id) if id == self.player.id => into(id, 0),
            DropTarget::Object(id) if self.can_merge(item, id) => {
                Command::Merge { from: item, into: id, amount }
            }
            DropTarget::Object(id) if self.vendor.as_ref().is_some_and(|shop| shop.id == id) => {
                Command::Sell { item }
            }
            DropTarget::Object(id) => match self.known(id)? {
                target if target.is_creature() => Command::Give { item, to: id, amount },
                target
                    if target.position().is_some()
                        && self.known(item)?.needs_target()
                        && self.open_root() != Some(id) =>
                {
                    Command::UseWith { source: item, target: id }
                }
                target if target.is_container() && (!is_pack || target.position().is_some()) => into(id, 0),
                target => match self.objects.slot_of(id) {
                    Some((container, slot)) => into(container, slot),
                    None if target.wielder() == Some(self.player.id) => Command::Wield { item, slot: None },
                    None => Command::Drop { item, amount },
                },
            },
        };
        if let Command::MoveItem { container, .. } = command {
            self.check_placing(self.movable(item)?, container)?;
        }
        Ok(command)
    }

    /// Whether `into` is another stack of the same thing, with room.
    pub fn can_merge(&self, from: ObjectId, into: ObjectId) -> bool {
        let both = self.objects.get(from).zip(self.objects.get(into));
        from != into && both.is_some_and(|(from, into)| from.class() == into.class() && into.stack_room() > 0)
    }

    pub(crate) fn known(&self, id: ObjectId) -> Result<&Object, Failure> {
        self.objects.get(id).ok_or_else(|| Failure::Invalid(format!("There is no object {id} here.")))
    }

    pub(crate) fn carried(&self, id: ObjectId) -> Result<&Object, Failure> {
        let item = self.known(id)?;
        require(self.carries(id), || format!("You are not carrying the {}.", item.name()))?;
        Ok(item)
    }

    /// An item that the player carries, sees in the open container or could pick up.
    pub(crate) fn movable(&self, id: ObjectId) -> Result<&Object, Failure> {
        let item = self.known(id)?;
        if self.carries(id) || self.is_in_open_container(id) {
            return Ok(item);
        }
        item.position().ok_or_else(|| out_of_reach(item))?;
        let loose = matches!(item.kind(), Kind::Item | Kind::Pack);
        require(loose, || format!("You cannot pick up the {}.", item.name()))?;
        Ok(item)
    }

    pub(crate) fn check_placing(&self, item: &Object, container: ObjectId) -> Result<(), Failure> {
        if container == self.player.id {
            return Ok(());
        }
        let target = self.known(container)?;
        let name = target.name();
        let in_itself = container == item.id || self.objects.is_within(container, item.id);
        let open = self.carries(container)
            || self.is_in_open_container(container)
            || self.open_root() == Some(container);
        require(!in_itself, || format!("The {} cannot go inside itself.", item.name()))?;
        require(target.is_container() || self.open_root() == Some(container), || {
            format!("The {name} is not a container.")
        })?;
        require(open, || format!("The {name} is not open."))?;
        require(target.kind() != Kind::Corpse, || "Nothing can be put into a corpse.".into())
    }

    /// The backpack, or when that is full the first side pack with room: the server does not choose for us.
    pub(crate) fn bag_for(&self, item: &Object) -> ObjectId {
        let player = self.player.id;
        let has_room = |bag: &ObjectId| {
            let capacity = self.objects.get(*bag).and_then(Object::item_capacity);
            capacity.map_or(*bag == player, |capacity| self.objects.items_in(*bag).count() < capacity)
        };
        let mut bags = [player].into_iter().chain(self.objects.packs_in(player));
        bags.find(has_room).filter(|_| !item.is_container()).unwrap_or(player)
    }

    /// Where an item goes: of two wrists or fingers, the one wished for or else a free one.
    pub(crate) fn slot_for(&self, item: &Object, wish: Option<EquipMask>) -> EquipMask {
        let valid = item.valid_slots() & wish.map_or(EquipMask::all(), |wish| wish | !SINGLE_SLOTS);
        let taken = self.equipment().fold(EquipMask::empty(), |taken, worn| taken | worn.worn_at());
        let first =
            |slots: EquipMask| EquipMask::from_bits_retain(slots.bits() & slots.bits().wrapping_neg());
        let choices = [valid - SINGLE_SLOTS, first(valid & MAIN_HAND), first(valid - taken), first(valid)];
        choices.into_iter().find(|slots| !slots.is_empty()).unwrap_or(valid)
    }

    /// What must be put away before `item` can go in `slot`. ACE refuses, and does not swap.
    pub(crate) fn in_the_way(&self, item: &Object, slot: EquipMask) -> Vec<&Object> {
        let fills_both_hands = |item: &Object, slot: EquipMask| {
            slot.intersects(EquipMask::TWO_HANDED | EquipMask::HELD)
                || slot.contains(EquipMask::MISSILE_WEAPON) && item.ammo_type().is_some()
        };
        let clashes = |worn: &&Object| {
            let (at, both) = (worn.worn_at(), worn.worn_at() | slot);
            let layered = !SINGLE_SLOTS.intersects(both) && item.coverage() != 0 && worn.coverage() != 0;
            let wrong_ammo = both.contains(EquipMask::MISSILE_WEAPON | EquipMask::MISSILE_AMMO)
                && item.ammo_type().zip(worn.ammo_type()).is_some_and(|(one, other)| one != other);
            (if layered { item.coverage() & worn.coverage() != 0 } else { at.intersects(slot) })
                || at.intersects(MAIN_HAND) && slot.intersects(MAIN_HAND)
                || at == EquipMask::SHIELD && fills_both_hands(item, slot)
                || slot == EquipMask::SHIELD && fills_both_hands(worn, at)
                || wrong_ammo
        };
        self.equipment().filter(|worn| worn.id != item.id).filter(clashes).collect()
    }
}

fn out_of_reach(object: &Object) -> Failure {
    Failure::Invalid(format!("The {} is out of reach.", object.name()))
}

pub(crate) fn nothing_open() -> Failure {
    Failure::invalid("No chest or corpse is open.")
}
