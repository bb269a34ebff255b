//! Keeping the readable part of a message in which one part is opaque or bad.

use arwic_protocol::{GameEvent, ServerMessage};
use arwic_wire::Reader;

/// What can be used of a message that does not decode, and a line that tells the player of the loss.
pub(super) fn salvage(bytes: &[u8]) -> Option<(ServerMessage, &'static str)> {
    let mut message = Reader::salvage(bytes)?;
    let ServerMessage::Event { event, .. } = &mut message else { return None };
    let notice = match event {
        GameEvent::PlayerDescription(description) => {
            // These follow a window layout of no known length, so even what seemed to decode may be the layout's bytes.
            // The items' own descriptions say where each one is.
            description.inventory.clear();
            description.equipment.clear();
            "The end of your character's description could not be read. The usual cause is a window layout that \
             another client saved. Your items may be shown in another order; nothing on the server is changed."
        }
        GameEvent::Appraisal(_) => "Part of this appraisal could not be read, and is left out.",
        GameEvent::Vendor(_) => "Part of this shop's list could not be read, so some wares may be missing.",
        _ => return None,
    };
    Some((message, notice))
}
