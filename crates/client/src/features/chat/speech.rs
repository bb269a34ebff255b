//! Speech and emotes, which those nearby hear.

use crate::chat_log::{Channel, ChatKind, ChatLine};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::names::composed;
use crate::requests::{Plan, Step};
use arwic_protocol::{ChatType, GameAction};
use arwic_wire::ObjectId;

/// The most characters in one line of speech.
pub const LONGEST_SPEECH: usize = 30_000;

/// The lines with which a server refuses to pass on what a player says.
pub(super) const MUTED: &[&str] = &["You are unable to talk *", "A line can be up to * characters long."];

/// The text as it is sent, unless it is empty or too long.
pub(crate) fn checked(text: &str) -> Result<String, Failure> {
    let text = composed(text);
    require(!text.trim().is_empty(), || "The text is empty.".into())?;
    require(text.chars().count() <= LONGEST_SPEECH, || {
        format!("The text is over {LONGEST_SPEECH} characters.")
    })?;
    Ok(text)
}

pub(crate) fn plan_say(text: &str) -> Plan {
    Ok(vec![Step::send(GameAction::Talk { text: checked(text)? })])
}

pub(crate) fn plan_emote(text: &str) -> Plan {
    Ok(vec![Step::send(GameAction::Emote { text: checked(text)? })])
}

pub(crate) fn on_speech(cx: &mut Context<'_>, from: &str, id: ObjectId, text: &str, chat_type: ChatType) {
    let kind = if chat_type == ChatType::SPELLCASTING { ChatKind::Magic } else { ChatKind::Speech };
    hear(cx, kind, from, id, text, None);
}

pub(crate) fn on_emote(cx: &mut Context<'_>, from: &str, id: ObjectId, text: &str) {
    hear(cx, ChatKind::Emote, from, id, text, None);
}

/// Adds a line with a speaker. An empty name and an id of 0 stand for none.
pub(super) fn hear(
    cx: &mut Context<'_>,
    kind: ChatKind,
    from: &str,
    id: ObjectId,
    text: &str,
    channel: Option<Channel>,
) {
    let from = Some(from.to_owned()).filter(|name| !name.is_empty());
    let from_id = Some(id).filter(|id| id.0 != 0);
    cx.chat.add(ChatLine { text: text.to_owned(), from, from_id, kind, channel }, cx.out);
}
