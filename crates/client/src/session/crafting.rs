//! What a session can be asked about crafting and writing.

use super::Session;
use crate::features::appraisal::details::Appraisal;
use crate::features::crafting::{salvage, types::SalvageEstimate};
use crate::features::social::confirmations;
use crate::features::writing::inscriptions;
use crate::features::writing::types::Book;
use crate::objects::Object;
use arwic_wire::ObjectId;

impl Session {
    /// The carried items that can be salvaged, bags of salvage included.
    pub fn salvageable(&self) -> impl Iterator<Item = &Object> {
        salvage::candidates(self.view())
    }

    /// What salvaging these items together would give, by material.
    pub fn estimate_salvage(&self, items: &[ObjectId]) -> Vec<SalvageEstimate> {
        salvage::estimate(self.view(), items)
    }

    /// The item that is used and the one that it is used on, if the next question to answer gives the chance of that.
    pub fn craft_in_question(&self) -> Option<[ObjectId; 2]> {
        self.features().recipes.asked().filter(|_| confirmations::is_craft_next(&self.features().ties))
    }

    /// The book or sign that was read or changed last, while it is carried or in sight.
    pub fn book(&self) -> Option<&Book> {
        self.features().books.latest()
    }

    /// Whether the player may write the inscription of the item that this appraises.
    pub fn can_inscribe(&self, appraisal: &Appraisal) -> bool {
        inscriptions::can_inscribe(self.view(), appraisal)
    }
}
