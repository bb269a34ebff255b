//! How a client is told that an action has succeeded or been refused.

use crate::prelude::*;

/// The message with which ACE ends an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reply {
    /// The item's new place, or else InventoryFailed.
    ItemMove(ObjectId),
    UseDone,
    /// UseDone, with InventoryFailed before it on a refusal.
    Vendor,
    AttackDone,
    /// The client waits for nothing. A refusal is only a line of chat or an error code.
    None,
}

impl Reply {
    /// Item moves and attacks send their own messages as they take effect, so those need nothing more.
    pub(super) fn send_success(self, cx: &mut Context, who: ObjectId) {
        match self {
            Self::UseDone | Self::Vendor => {
                cx.outbox.event(who, GameEvent::UseDone { error: WeenieError::NONE })
            }
            Self::ItemMove(_) | Self::AttackDone | Self::None => {}
        }
    }

    pub(crate) fn send_error(self, cx: &mut Context, who: ObjectId, reason: ActionError) {
        let outbox = &mut cx.outbox;
        let mut error = WeenieError::NONE;
        match reason {
            ActionError::Code(code) => error = code,
            ActionError::CodeWithName(code, name) => {
                outbox.event(who, GameEvent::WeenieErrorWithString { error: code, text: name.to_string() });
            }
            ActionError::Craft(line, code) => {
                outbox.system_chat(who, ChatType::CRAFT, line);
                error = code;
            }
            ActionError::Text(text) if self == Self::None => {
                outbox.system_chat(who, ChatType::BROADCAST, text)
            }
            ActionError::Text(text) => outbox.transient(who, text),
        }
        // These two replies have no field for the code, so it goes in an event of its own.
        if matches!(self, Self::AttackDone | Self::None) && error != WeenieError::NONE {
            outbox.event(who, GameEvent::WeenieError { error });
        }
        match self {
            Self::ItemMove(item) => outbox.event(who, GameEvent::InventoryFailed { item, error }),
            Self::UseDone => outbox.event(who, GameEvent::UseDone { error }),
            Self::Vendor => {
                outbox.event(who, GameEvent::InventoryFailed { item: who, error: WeenieError::NONE });
                outbox.event(who, GameEvent::UseDone { error });
            }
            Self::AttackDone => {
                outbox.event(who, GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED })
            }
            Self::None => {}
        }
    }
}
