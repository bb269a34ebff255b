//! The server's questions, which take a yes or a no.

use super::ties::{Ties, upsert};
use super::types::Question;
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::failure::require;
use crate::requests::{Plan, Step};
use arwic_protocol::{ConfirmationType, GameAction};

pub(crate) fn plan_answer(ties: &mut Ties, accepted: bool) -> Plan {
    require(!ties.0.questions.is_empty(), || "There is no question to answer.".into())?;
    let Question { kind, context, .. } = ties.0.questions.remove(0);
    Ok(vec![Step::send(GameAction::ConfirmationResponse { kind, context, accepted })])
}

/// For an invitation the server sends only the other player's name.
pub(crate) fn on_request(
    cx: &mut Context<'_>,
    ties: &mut Ties,
    kind: ConfirmationType,
    context: u32,
    text: &str,
) {
    let text = match kind {
        ConfirmationType::FELLOWSHIP => format!("{text} invites you to a fellowship. Join?"),
        ConfirmationType::SWEAR_ALLEGIANCE => format!("{text} offers you allegiance. Accept?"),
        _ => text.to_owned(),
    };
    cx.note(ChatKind::System, &format!("{text} (/accept or /decline)"));
    let question = Question { text, kind, context };
    upsert(&mut ties.0.questions, question.clone(), |other| other.kind == kind);
    cx.out.emit(Event::Question(question));
}

/// The server has withdrawn a question.
pub(crate) fn on_done(ties: &mut Ties, kind: ConfirmationType, context: u32) {
    ties.0.questions.retain(|question| (question.kind, question.context) != (kind, context));
}
