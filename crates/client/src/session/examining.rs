//! What a session can be asked about an item or a ware that is being examined.

use super::Session;
use crate::features::appraisal;
use crate::features::items::vendors::Ware;
use crate::objects::Object;
use arwic_wire::ObjectId;

impl Session {
    /// The selected ware of the open shop. While there is one, no object is selected.
    pub fn selected_ware(&self) -> Option<&Ware> {
        self.features().vendors.selected()
    }

    /// The worn or wielded item that an item or a ware would replace.
    pub fn worn_in_place_of(&self, item: ObjectId) -> Option<&Object> {
        appraisal::worn_in_place_of(self.view(), &self.features().vendors, item)
    }
}
