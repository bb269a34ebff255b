//! The exchange that ends a trade. Both inventories change in one transaction.

use super::{Side, is_same};
use crate::items::{equipment, transfer};
use crate::prelude::*;
use crate::replication::{describe, inventory};
use crate::state::inventories::Transaction;

/// Why one player cannot go through with a trade.
#[derive(Debug, Clone, Copy)]
pub(super) enum Obstacle {
    /// Dead, or in portal space.
    Busy,
    /// An item is no longer as it was offered.
    OfferChanged,
    Encumbered,
    NoSlots,
}

impl Obstacle {
    /// For that player, or else for the partner.
    pub(super) fn sentence(self, is_own: bool) -> String {
        let (own, partners, rest) = match self {
            Self::Busy => ("are", "is", "too busy"),
            Self::OfferChanged => ("no longer have", "no longer has", "the items"),
            Self::Encumbered => ("are", "is", "too encumbered"),
            Self::NoSlots => ("do not have", "does not have", "enough free slots"),
        };
        let (subject, verb) = if is_own { ("You", own) } else { ("Your trading partner", partners) };
        format!("{subject} {verb} {rest} to complete the trade!")
    }
}

/// An item that changes hands, as its giver had it.
#[derive(Debug)]
struct Handover {
    from: ObjectId,
    to: ObjectId,
    item: Item,
}

#[derive(Debug)]
pub(super) struct Exchange {
    players: [ObjectId; 2],
    handovers: Vec<Handover>,
}

impl Exchange {
    /// What a player gives away makes room for what it gets. An error names the player who is in the way.
    pub(super) fn plan(cx: &Context, sides: &[Side; 2]) -> Result<(Self, Transaction), (ObjectId, Obstacle)> {
        let [first, second] = sides;
        let mut transaction = Transaction::new(cx.ids);
        let mut handovers = Vec::new();
        for (giver, to) in [(first, second.player), (second, first.player)] {
            let from = giver.player;
            if !cx.players.is_active(from) {
                return Err((from, Obstacle::Busy));
            }
            let inventory = transaction.edit(&cx.inventories, from);
            for offer in &giver.offers {
                let item = inventory.get(offer.id).filter(|item| is_same(item, offer)).cloned();
                handovers.push(Handover { from, to, item: item.ok_or((from, Obstacle::OfferChanged))? });
                inventory.remove(offer.id);
            }
        }
        // Packs come last, so that nothing else is stowed in one.
        handovers.sort_by_key(|handover| handover.item.is_pack());
        for Handover { to, item, .. } in &handovers {
            let item = Item { wielded: false, ..item.clone() };
            transaction.edit(&cx.inventories, *to).stow(&item).map_err(|_| (*to, Obstacle::NoSlots))?;
        }
        let players = [first.player, second.player];
        for player in players {
            transfer::check_burden(cx, &mut transaction, player)
                .map_err(|_| (player, Obstacle::Encumbered))?;
        }
        Ok((Self { players, handovers }, transaction))
    }

    /// Tells both players, once the transaction is on disk.
    pub(super) fn report(self, cx: &mut Context) {
        for Handover { from, item, .. } in &self.handovers {
            if item.wielded {
                equipment::report_unwielded(cx, *from, item);
            } else {
                inventory::report_container(cx, *from, item.id, None);
            }
            let deletion = describe::deletion(cx, item.id);
            cx.outbox.send(*from, &deletion);
        }
        for receiver in self.players {
            // In the order of their slots, so that each placement is true as it arrives.
            for handover in self.handovers.iter().rev().filter(|handover| handover.to == receiver) {
                inventory::report_received(cx, receiver, handover.item.id);
            }
            inventory::report_burden_and_coins(cx, receiver);
        }
    }
}
