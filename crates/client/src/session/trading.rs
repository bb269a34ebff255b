//! What a session can be asked about a trade.

use super::Session;
use crate::features::items::trade::window::Trade;
use arwic_wire::ObjectId;

impl Session {
    /// The open trade with another player.
    pub fn trade(&self) -> Option<&Trade> {
        self.features().trading.window()
    }

    /// Whether the player has put the item, or the pack that holds it, into a trade.
    pub fn is_on_offer(&self, item: ObjectId) -> bool {
        self.view().is_on_offer(item)
    }
}
