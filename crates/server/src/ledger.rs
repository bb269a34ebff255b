//! Who holds what. A holding changes only after its new state is on disk, so a client is never told of a move that a
//! crash could undo, and a save that fails changes nothing.

use crate::outbox::Stamp;
use crate::prelude::*;
use crate::store::{Owner, Record, SaveError};
use arwic_protocol::PropertyInt;
use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) struct Holder {
    /// None for a corpse, which does not outlast the server.
    pub owner: Option<Owner>,
    pub holding: Holding,
    /// A change is on its way to the disk. No other may begin.
    pub saving: bool,
    /// Who has it open, and when that player last touched it.
    pub viewer: Option<(ObjectId, Duration)>,
}

impl Holder {
    pub(crate) fn new(owner: Option<Owner>, holding: Holding) -> Self {
        Self { owner, holding, saving: false, viewer: None }
    }
}

/// The next ids, in ACE's ranges.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ids {
    character: u32,
    object: u32,
}

impl Ids {
    pub(crate) fn resume(counters: &BTreeMap<String, u32>) -> Self {
        let next = |name: &str, first| counters.get(name).copied().unwrap_or(first);
        Self { character: next("character", 0x5000_0001), object: next("object", 0x8000_0001) }
    }

    pub(crate) fn character(&mut self) -> ObjectId {
        self.character += 1;
        ObjectId(self.character - 1)
    }

    pub(crate) fn object(&mut self) -> ObjectId {
        let id = ObjectId(self.object);
        self.object = self.object.checked_add(1).unwrap_or(0x8000_0001);
        id
    }

    pub(crate) fn records(self) -> [Record; 2] {
        [Record::Counter("character", self.character), Record::Counter("object", self.object)]
    }
}

/// Copies of the holdings that a move changes.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    holdings: Vec<(ObjectId, Holding)>,
    /// An item that is put on the ground, and so becomes a holder.
    laid: Option<(ObjectId, Spot)>,
}

impl Changes {
    pub(crate) fn of(&mut self, server: &Server, holder: ObjectId) -> &mut Holding {
        let index = self.holdings.iter().position(|(id, _)| *id == holder).unwrap_or(self.holdings.len());
        if index == self.holdings.len() {
            self.holdings.push((holder, server.holding(holder).clone()));
        }
        &mut self.holdings[index].1
    }

    pub(crate) fn lay(&mut self, item: Item, spot: Spot) {
        self.laid = Some((item.id, spot));
        self.holdings.push((item.id, Holding { items: vec![item] }));
    }

    pub(crate) fn holders(&self) -> impl Iterator<Item = ObjectId> {
        self.holdings.iter().map(|(id, _)| *id)
    }
}

static NOTHING: Holding = Holding { items: Vec::new() };

impl Server {
    pub(crate) fn holding(&self, holder: ObjectId) -> &Holding {
        self.holders.get(&holder).map_or(&NOTHING, |holder| &holder.holding)
    }

    pub(crate) fn is_saving(&self, holder: ObjectId) -> bool {
        self.holders.get(&holder).is_some_and(|holder| holder.saving)
    }

    /// Saves changes to holders that are not being saved, installs them if that worked, and says so.
    pub(crate) fn commit(
        &mut self,
        changes: Changes,
        then: impl FnOnce(&mut Self, Result<(), SaveError>) + Send + 'static,
    ) {
        if changes.holdings.is_empty() {
            return then(self, Ok(()));
        }
        if let Some((id, spot)) = changes.laid {
            self.holders.insert(id, Holder::new(Some(Owner::Ground(id, spot)), Holding::default()));
        }
        let mut records = Vec::from(self.ids.records());
        for (id, holding) in &changes.holdings {
            records.extend(self.character_record(*id));
            if let Some(holder) = self.holders.get_mut(id) {
                holder.saving = true;
                records.extend(holder.owner.map(|owner| Record::Holding(owner, holding.clone())));
            }
        }
        self.save_then(records, move |server, saved| {
            for (id, holding) in changes.holdings {
                let Some(holder) = server.holders.get_mut(&id) else { continue };
                holder.saving = false;
                if saved.is_ok() {
                    holder.holding = holding;
                }
                if holder.holding.items.is_empty() && matches!(holder.owner, Some(Owner::Ground(..))) {
                    server.holders.remove(&id);
                }
            }
            then(server, saved);
        });
    }

    /// Tells a player what has gone from, changed in and come into its holding.
    pub(crate) fn report_changes(&mut self, who: ObjectId, before: &Holding) {
        let after = self.holding(who).clone();
        for old in before.all() {
            match after.get(old.id) {
                None => self.report_gone(who, old.id),
                Some(new) if new.count != old.count => self.report_stack(who, new),
                Some(_) => {}
            }
        }
        for new in after.all().filter(|item| before.get(item.id).is_none()) {
            self.report_received(who, new.id);
        }
        self.report_load(who);
    }

    pub(crate) fn report_gone(&mut self, who: ObjectId, id: ObjectId) {
        self.stamps.remove(&id);
        self.send(who, &ServerMessage::InventoryRemoveObject { id });
    }

    /// A stack on the ground is news to all who see it.
    pub(crate) fn report_stack(&mut self, who: ObjectId, item: &Item) {
        let sequence = self.stamp(item.id, Stamp::Stack);
        let message = ServerMessage::SetStackSize {
            sequence,
            id: item.id,
            stack_size: item.count,
            value: item.value(),
        };
        if self.bodies.contains_key(&item.id) {
            self.broadcast(item.id, &message)
        } else {
            self.send(who, &message)
        }
    }

    /// Creates an item that a player now carries.
    pub(crate) fn report_received(&mut self, who: ObjectId, id: ObjectId) {
        let holding = self.holding(who);
        let Some(item) = holding.get(id).cloned() else { return };
        self.show_item(who, holding.pack_of(id).unwrap_or(who), &item);
        self.report_place(who, who, &item);
    }

    /// Says where in a holder an item now is.
    pub(crate) fn report_place(&mut self, who: ObjectId, holder: ObjectId, item: &Item) {
        let holding = self.holding(holder);
        let (container, placement) =
            (holding.pack_of(item.id).unwrap_or(holder), holding.placement(item) as u32);
        self.event(
            who,
            GameEvent::ItemInContainer { item: item.id, container, placement, kind: item.content().kind },
        );
    }

    pub(crate) fn report_load(&mut self, who: ObjectId) {
        self.send_int(who, PropertyInt::ENCUMBRANCE_VAL, self.holding(who).burden());
        self.send_int(who, PropertyInt::COIN_VALUE, self.holding(who).coins());
    }
}
