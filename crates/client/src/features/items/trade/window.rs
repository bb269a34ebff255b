//! What the two players of a trade have put down, and who has accepted it.

use crate::event::{Item, TradeReport};
use crate::objects::Objects;
use arwic_protocol::WeenieDesc;
use arwic_wire::ObjectId;
use std::sync::Arc;

/// A secure trade with another player.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Trade {
    /// The other player.
    pub partner: ObjectId,
    /// Their name. It is kept when they go out of sight.
    pub partner_name: String,
    /// What the player offers.
    pub mine: Vec<Offer>,
    /// What the partner offers.
    pub theirs: Vec<Offer>,
    /// Whether the player has accepted these offers.
    pub accepted: bool,
    /// Whether the partner has.
    pub partner_accepted: bool,
    /// Rises whenever either side's offers change. See [`Command::AcceptTrade`](crate::Command::AcceptTrade).
    pub revision: u32,
}

/// An item in a trade.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The item.
    pub id: ObjectId,
    /// What it is, once the server has said. It is kept when the object goes out of sight.
    pub weenie: Option<Arc<WeenieDesc>>,
    /// The id and size of the item, and of all that is known to be in it.
    stacks: Vec<(ObjectId, u32)>,
}

impl Offer {
    pub(super) fn of(objects: &Objects, id: ObjectId) -> Self {
        let inside = objects.descendants(id).into_iter();
        let mut stacks =
            Vec::from_iter(inside.chain([id]).filter_map(|id| Some((id, objects.get(id)?.count()))));
        stacks.sort_unstable();
        Self { id, weenie: objects.get(id).map(|object| object.weenie.clone()), stacks }
    }

    /// Whether both stand for the same goods. Wielding an item does not make it another.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.stacks == other.stacks
    }

    /// Its entry in a list of items.
    pub fn item(&self) -> Item {
        Item::described(self.id, self.weenie.as_deref())
    }
}

impl Trade {
    pub(super) fn new(partner: ObjectId, partner_name: String, revision: u32) -> Self {
        let (mine, theirs) = (Vec::new(), Vec::new());
        Self { partner, partner_name, mine, theirs, accepted: false, partner_accepted: false, revision }
    }

    /// Whether the server has described every offer.
    pub fn is_described(&self) -> bool {
        self.mine.iter().chain(&self.theirs).all(|offer| offer.weenie.is_some())
    }

    /// The trade as its events give it.
    pub fn report(&self) -> TradeReport {
        TradeReport {
            partner: self.partner,
            partner_name: self.partner_name.clone(),
            mine: self.mine.iter().map(Offer::item).collect(),
            theirs: self.theirs.iter().map(Offer::item).collect(),
            accepted: self.accepted,
            partner_accepted: self.partner_accepted,
            revision: self.revision,
        }
    }

    /// A change to the offers takes back both acceptances. No message says so.
    pub(super) fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.clear_acceptance();
    }

    pub(super) fn clear_acceptance(&mut self) {
        self.accepted = false;
        self.partner_accepted = false;
    }
}
