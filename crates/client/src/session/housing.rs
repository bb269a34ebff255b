//! What a session can be asked about houses and chess.

use super::Session;
use crate::features::chess::game::ChessGame;
use crate::features::house::payment;
use crate::features::house::types::{Dwelling, Housing};
use crate::objects::Object;
use arwic_wire::ObjectId;

impl Session {
    /// What the server has said about houses.
    pub fn housing(&self) -> &Housing {
        &self.features().housing
    }

    /// The things in the packs that count towards what is owed for a house.
    pub fn house_payment_choices(&self, dwelling: &Dwelling) -> Vec<&Object> {
        payment::usable_items(self.view(), dwelling)
    }

    /// Those of them that a payment takes if it names none.
    pub fn suggested_house_payment(&self, dwelling: &Dwelling) -> Vec<ObjectId> {
        payment::suggest(self.view(), dwelling)
    }

    /// The game of chess that the player is in, or was in last.
    pub fn chess(&self) -> Option<&ChessGame> {
        self.features().chess.game()
    }
}
