//! How long the character has been played, and when it was made.

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::requests::{Plan, Signal, Step};
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;

pub(crate) fn plan_age() -> Plan {
    Ok(vec![Step::send(GameAction::QueryAge { target: ObjectId(0) }).expect(Signal::AgeTold)])
}

pub(crate) fn plan_birth() -> Plan {
    Ok(vec![Step::send(GameAction::QueryBirth { target: ObjectId(0) }).answered_by(&["You were born *"])])
}

/// The name is empty for the player's own age.
pub(crate) fn on_age(cx: &mut Context<'_>, name: &str, age: &str) {
    let who = if name.is_empty() { "You have".into() } else { format!("{name} has") };
    cx.note(ChatKind::System, &format!("{who} played for {age}."));
    cx.signal(Signal::AgeTold);
}
