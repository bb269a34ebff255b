//! Speech and emotes, which those nearby hear.

use crate::chat_log::{Channel, ChatKind, ChatLine};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::names::{is_invisible, plain_name};
use crate::requests::{Plan, Step};
use arwic_common::text::composed;
use arwic_protocol::{ChatType, GameAction};
use arwic_wire::{ObjectId, encode_text};

/// The most characters in one line of speech.
pub const LONGEST_SPEECH: usize = 30_000;

/// The lines with which a server refuses to pass on what a player says.
pub(super) const MUTED: &[&str] = &["You are unable to talk *", "A line can be up to * characters long."];

/// A line as it is sent in a string, which holds only the characters of Windows-1252.
pub(crate) fn checked(text: &str) -> Result<String, Failure> {
    within_limits(respelled(&composed(text)))
}

/// A line as it is sent to a chat room, which takes all of Unicode.
pub(super) fn checked_for_room(text: &str) -> Result<String, Failure> {
    within_limits(composed(text))
}

/// A character's name as it is sent.
pub(crate) fn checked_name(name: &str) -> Result<String, Failure> {
    checked(&plain_name(name))
}

/// Spells the letters and signs that Windows-1252 lacks with those that it has, as `Łódź` becomes `Lódz`. Ideographs
/// and emoji have no one spelling, and become `?`.
fn respelled(text: &str) -> String {
    let mut spelled = String::new();
    for character in text.chars().filter(|character| !is_invisible(*character)) {
        if *encode_text(character.encode_utf8(&mut [0; 4])) != *b"?" {
            spelled.push(character);
            continue;
        }
        let has_spelling = matches!(character, '\0'..='\u{22FF}' | '\u{FB00}'..='\u{FFEF}');
        let spelling = deunicode::deunicode_char(character).filter(|_| has_spelling);
        spelled += spelling.filter(|it| !it.is_empty() || !character.is_alphanumeric()).unwrap_or("?");
    }
    spelled
}

fn within_limits(text: String) -> Result<String, Failure> {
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
    cx.chat.add(ChatLine { from, from_id, channel, ..ChatLine::plain(kind, text) }, cx.out);
}
