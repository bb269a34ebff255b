//! Being away from the keyboard, which the server tells whoever sends a tell.

use super::speech::checked;
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::require;
use crate::requests::{Plan, Signal, Step};
use arwic_protocol::GameAction;

/// As in the retail client.
const LONGEST_MESSAGE: usize = 192;

pub(crate) fn plan_away(away: bool) -> Plan {
    Ok(vec![Step::send(GameAction::SetAfkMode { away }).expect(Signal::Away(away))])
}

/// The server does not answer. An empty text brings back its own.
pub(crate) fn plan_message(cx: &mut Context<'_>, text: &str) -> Plan {
    let text = if text.trim().is_empty() { String::new() } else { checked(text)? };
    require(text.chars().count() <= LONGEST_MESSAGE, || {
        format!("An away message can be up to {LONGEST_MESSAGE} characters long.")
    })?;
    let shown = if text.is_empty() { "the server's own".into() } else { format!("\"{text}\"") };
    cx.note(ChatKind::System, &format!("Your away message is now {shown}."));
    Ok(vec![Step::send(GameAction::SetAfkMessage { text })])
}

pub(crate) fn on_away(cx: &mut Context<'_>, away: bool) {
    cx.player.set_away(away);
    cx.note(
        ChatKind::System,
        if away { "You are away. /afk off ends it." } else { "You are no longer away." },
    );
    cx.signal(Signal::Away(away));
}
