//! Items, and the holdings that they are kept in. A holding is a plain value: a move is tried on a copy.

use crate::templates::{ItemTemplate, Templates};
use arwic_protocol::{Content, ContentKind};
use arwic_wire::ObjectId;
use std::sync::Arc;

/// One item or one stack.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    pub id: ObjectId,
    pub template: Arc<ItemTemplate>,
    pub count: u32,
    pub wielded: bool,
    /// What a pack holds. Packs do not nest.
    pub contents: Vec<Item>,
}

impl Item {
    pub(crate) fn new(id: ObjectId, template: &Arc<ItemTemplate>, count: u32) -> Self {
        Self { id, template: template.clone(), count, wielded: false, contents: Vec::new() }
    }

    pub(crate) fn content(&self) -> Content {
        Content { id: self.id, kind: if self.is_pack() { ContentKind::PACK } else { ContentKind::ITEM } }
    }

    pub(crate) fn is_pack(&self) -> bool {
        self.template.capacity > 0
    }

    pub(crate) fn burden(&self) -> u32 {
        self.total(|template| template.burden)
    }

    pub(crate) fn value(&self) -> u32 {
        self.total(|template| template.value)
    }

    fn total(&self, each: impl Fn(&ItemTemplate) -> u32) -> u32 {
        self.tree().map(|item| each(&item.template).saturating_mul(item.count)).fold(0, u32::saturating_add)
    }

    /// This item, then what it holds.
    pub(crate) fn tree(&self) -> impl Iterator<Item = &Item> {
        std::iter::once(self).chain(&self.contents)
    }
}

/// What a container shows: items and then packs, each in slot order.
pub(crate) fn contents(items: &[Item]) -> Vec<Content> {
    let (packs, others): (Vec<_>, Vec<_>) =
        items.iter().filter(|item| !item.wielded).partition(|item| item.is_pack());
    others.into_iter().chain(packs).map(Item::content).collect()
}

/// How many items and how many packs a container takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Room {
    pub items: usize,
    pub packs: usize,
}

impl Room {
    pub(crate) const PLAYER: Self = Self { items: 102, packs: 7 };
    /// Containers in the world may come with a pack, but take none.
    pub(crate) const CHEST: Self = Self { items: 120, packs: 0 };
}

/// Everything under one owner: a character, a chest, a corpse, or an item on the ground, which owns itself.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Holding {
    pub items: Vec<Item>,
}

impl Holding {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().flat_map(Item::tree)
    }

    pub(crate) fn wielded(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.wielded)
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&Item> {
        self.all().find(|item| item.id == id)
    }

    pub(crate) fn get_mut(&mut self, id: ObjectId) -> Option<&mut Item> {
        self.list_of(id)?.iter_mut().find(|item| item.id == id)
    }

    /// The pack that holds an item, if one does.
    pub(crate) fn pack_of(&self, id: ObjectId) -> Option<ObjectId> {
        self.items.iter().find(|pack| pack.contents.iter().any(|item| item.id == id)).map(|pack| pack.id)
    }

    fn list_of(&mut self, id: ObjectId) -> Option<&mut Vec<Item>> {
        self.list(self.pack_of(id))
    }

    fn list(&mut self, pack: Option<ObjectId>) -> Option<&mut Vec<Item>> {
        match pack {
            Some(pack) => self.items.iter_mut().find(|item| item.id == pack).map(|pack| &mut pack.contents),
            None => Some(&mut self.items),
        }
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Item> {
        let list = self.list_of(id)?;
        let item = list.remove(list.iter().position(|item| item.id == id)?);
        Some(Item { wielded: false, ..item })
    }

    /// Takes `count` off a stack, removing it if none are left. False if there are not so many.
    pub(crate) fn consume(&mut self, id: ObjectId, count: u32) -> bool {
        match self.get_mut(id) {
            Some(item) if count < item.count => item.count -= count,
            Some(item) if count == item.count => drop(self.remove(id)),
            _ => return false,
        }
        true
    }

    /// Puts an item at a placement among those of its sort, packs or not.
    /// `room` is the owner's own; a pack has its template's. Gives the item back if it does not fit.
    pub(crate) fn insert(
        &mut self,
        item: Item,
        pack: Option<ObjectId>,
        placement: usize,
        room: Room,
    ) -> Result<(), Item> {
        let room = match pack.map(|pack| self.get(pack)) {
            Some(Some(pack)) => Room { items: pack.template.capacity.into(), packs: 0 },
            Some(None) => return Err(item),
            None => room,
        };
        let Some(list) = self.list(pack) else { return Err(item) };
        let alike = |index: &usize| !list[*index].wielded && list[*index].is_pack() == item.is_pack();
        let peers: Vec<usize> = (0..list.len()).filter(alike).collect();
        if peers.len() >= if item.is_pack() { room.packs } else { room.items } {
            return Err(item);
        }
        list.insert(peers.get(placement).copied().unwrap_or(list.len()), item);
        Ok(())
    }

    /// Puts an item first in a character's main pack, or else in the first side pack with room.
    pub(crate) fn stow(&mut self, mut item: Item) -> Result<(), Item> {
        let packs: Vec<_> =
            self.items.iter().filter(|item| item.is_pack()).map(|pack| Some(pack.id)).collect();
        for pack in std::iter::once(None).chain(packs) {
            match self.insert(item, pack, 0, Room::PLAYER) {
                Ok(()) => return Ok(()),
                Err(refused) => item = refused,
            }
        }
        Err(item)
    }

    /// An item's place among those of its sort, packs or not, in its container.
    pub(crate) fn placement(&self, item: &Item) -> usize {
        let list =
            self.pack_of(item.id).and_then(|pack| self.get(pack)).map_or(&self.items, |pack| &pack.contents);
        let peers = list.iter().filter(|peer| !peer.wielded && peer.is_pack() == item.is_pack());
        peers.take_while(|peer| peer.id != item.id).count()
    }

    /// Adds so many of a template to a character's stacks of it, and then as new stacks. False if they do not fit.
    pub(crate) fn add(
        &mut self,
        template: &Arc<ItemTemplate>,
        mut count: u32,
        mut id: impl FnMut() -> ObjectId,
    ) -> bool {
        for stack in self.stacks_of(&template.key) {
            if let Some(stack) = self.get_mut(stack) {
                let added = count.min(template.most().saturating_sub(stack.count));
                stack.count += added;
                count -= added;
            }
        }
        while count > 0 {
            let part = count.min(template.most());
            if self.stow(Item::new(id(), template, part)).is_err() {
                return false;
            }
            count -= part;
        }
        true
    }

    /// Takes coins from any of the stacks. False if there are not so many.
    pub(crate) fn pay(&mut self, mut price: u32) -> bool {
        for purse in self.stacks_of(Templates::COIN) {
            let part = self.get(purse).map_or(0, |purse| purse.count.min(price));
            self.consume(purse, part);
            price -= part;
        }
        price == 0
    }

    fn stacks_of(&self, key: &str) -> Vec<ObjectId> {
        self.all().filter(|item| item.template.key == key).map(|item| item.id).collect()
    }

    pub(crate) fn burden(&self) -> u32 {
        self.items.iter().map(Item::burden).fold(0, u32::saturating_add)
    }

    pub(crate) fn coins(&self) -> u32 {
        let purses = self.all().filter(|item| item.template.key == Templates::COIN);
        purses.map(|item| item.count).fold(0, u32::saturating_add)
    }
}
