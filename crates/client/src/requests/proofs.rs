//! What a message shows to a request that can have many kinds of effect, such as the use of a lever or a gem.

use super::signal::Signal;
use arwic_protocol::{ChatType, Effect, GameEvent, ServerMessage, Sound, Vital};
use arwic_wire::ObjectId;
use std::ops::RangeInclusive;

/// The sounds with which a lock turns the player down.
const FAILURES: [Sound; 2] = [Sound::OPEN_FAIL_DUE_TO_LOCK, Sound::PICKLOCK_FAIL];
const MEALS: [Sound; 2] = [Sound::EAT1, Sound::DRINK1];
/// The blood and sparks of a blow, which can land during any request.
const BLOWS: RangeInclusive<u32> = Effect::SPLATTER_LOW_LEFT_BACK.0..=Effect::SPARK_UP_RIGHT_FRONT.0;

pub(crate) fn proof_in(message: &ServerMessage, player: ObjectId) -> Option<Signal> {
    use ServerMessage as M;
    Some(match *message {
        M::UpdateMotion { id, .. } => Signal::Moved(id),
        M::Sound { id, sound, .. } if id == player => {
            return MEALS.contains(&sound).then_some(Signal::PlayerAffected);
        }
        M::Sound { sound, .. } if FAILURES.contains(&sound) => return None,
        // Anybody's spell can show on the player.
        M::PlayEffect { id, effect, .. } if id == player || BLOWS.contains(&effect.0) => return None,
        M::UpdateObject(ref object) => Signal::Reacted(object.id),
        M::Sound { id, .. }
        | M::PlayEffect { id, .. }
        | M::DeleteObject { id, .. }
        | M::InventoryRemoveObject { id }
        | M::SetStackSize { id, .. }
        | M::PublicUpdateInt { id, .. }
        | M::PublicUpdateBool { id, .. }
        | M::PublicUpdateFloat { id, .. }
        | M::PublicUpdateString { id, .. }
        | M::PublicUpdateDataId { id, .. }
        | M::HearSpeech { sender_id: id, .. }
        | M::HearRangedSpeech { sender_id: id, .. }
        | M::EmoteText { sender_id: id, .. } => Signal::Reacted(id),
        M::PrivateUpdateVitalLevel { key: Vital::MANA, .. } => Signal::ManaChanged,
        M::PlayerTeleport { .. } | M::SystemChat { chat_type: ChatType::MAGIC, .. } => Signal::PlayerAffected,
        M::SystemChat { .. } => Signal::Told,
        M::Event { ref event, .. } => return proof_in_event(event),
        _ => return None,
    })
}

fn proof_in_event(event: &GameEvent) -> Option<Signal> {
    use GameEvent as E;
    Some(match *event {
        E::Tell { sender_id: id, .. } | E::ViewContents { container: id, .. } => Signal::Reacted(id),
        E::BookData(ref book) => Signal::Reacted(book.id),
        E::Vendor(ref vendor) => Signal::Reacted(vendor.id),
        E::UpdateEnchantment(_)
        | E::UpdateEnchantments { .. }
        | E::UpdateSpell(_)
        | E::ConfirmationRequest { .. }
        | E::Popup { .. }
        | E::StartBarber(_)
        | E::HouseProfile { .. }
        | E::ChessJoined { .. }
        | E::ContractUpdate { .. }
        | E::UpdateTitle { .. } => Signal::PlayerAffected,
        _ => return None,
    })
}
