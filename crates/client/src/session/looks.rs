//! What a session can be asked about making a character, and about the barber.

use super::Session;
use crate::failure::Failure;
use crate::features::barber::BarberOffer;
use crate::features::login::{HeritageOffer, NewCharacter, offers};
use arwic_looks::Wardrobe;

impl Session {
    /// All that can be chosen for a new character. It is empty without the tables.
    pub fn heritages(&self) -> Vec<HeritageOffer> {
        offers::heritages(self.view().tables)
    }

    /// The looks that a heritage and gender can have.
    pub fn wardrobe(&self, heritage: u32, gender: u32) -> Option<&Wardrobe> {
        self.view().tables.wardrobe(heritage, gender)
    }

    /// The character as another heritage or gender, with those of its choices that still fit.
    pub fn character_as(&self, character: &NewCharacter, heritage: u32, gender: u32) -> NewCharacter {
        character.changed_to(self.view().tables, heritage, gender)
    }

    /// While a barber waits for a choice: what is on offer and the present choices, or why those are not known.
    pub fn barber(&self) -> Option<Result<BarberOffer<'_>, Failure>> {
        let visit = &self.features().barber;
        visit.is_open().then(|| visit.offer(self.view()))
    }
}
