//! Questions that take a yes or a no: the server's, and the client's own before a deed that cannot be undone.

use super::ties::{Ties, upsert};
use super::types::{Asker, Irrevocable, Question};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::failure::require;
use crate::features::crafting::recipes::Recipes;
use crate::features::{death, house};
use crate::requests::{Plan, Step};
use arwic_protocol::{ConfirmationType, GameAction};

/// Whether the next answer is to the chance of a craft.
pub(crate) fn is_craft_next(ties: &Ties) -> bool {
    let asker = ties.0.questions.first().map(|question| question.asker);
    matches!(asker, Some(Asker::Server { kind: ConfirmationType::CRAFT_INTERACTION, .. }))
}

pub(crate) fn plan_answer(
    cx: &mut Context<'_>,
    ties: &mut Ties,
    recipes: &mut Recipes,
    accepted: bool,
) -> Plan {
    require(!ties.0.questions.is_empty(), || "There is no question to answer.".into())?;
    match ties.0.questions.remove(0).asker {
        Asker::Server { kind: ConfirmationType::CRAFT_INTERACTION, context } if accepted => {
            recipes.plan_yes(cx, context)
        }
        Asker::Server { kind, context } => {
            Ok(vec![Step::send(GameAction::ConfirmationResponse { kind, context, accepted })])
        }
        Asker::Client(_) if !accepted => Ok(Vec::new()),
        Asker::Client(Irrevocable::Die) => death::plan_suicide(cx),
        Asker::Client(Irrevocable::AbandonHouse) => house::commands::plan_abandon(),
    }
}

/// The question goes first, since the next answer is meant for it.
pub(crate) fn plan_ask(cx: &mut Context<'_>, ties: &mut Ties, deed: Irrevocable) -> Plan {
    let text = match deed {
        Irrevocable::Die => "Kill your character, with all the penalties of a death?",
        Irrevocable::AbandonHouse => "Give up your house, and lose all that is in it?",
    };
    let question = put(cx, ties, text.into(), Asker::Client(deed));
    ties.0.questions.insert(0, question);
    Ok(Vec::new())
}

/// Shows a new question. An earlier one of the client's own lapses, so that a yes meant for this one never reaches it.
fn put(cx: &mut Context<'_>, ties: &mut Ties, text: String, asker: Asker) -> Question {
    ties.0.questions.retain(|question| !matches!(question.asker, Asker::Client(_)));
    cx.note(ChatKind::System, &format!("{text} (/accept or /decline)"));
    let question = Question { text, asker };
    cx.out.emit(Event::Question(question.clone()));
    question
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
    let question = put(cx, ties, text, Asker::Server { kind, context });
    let is_alike = |other: &Question| matches!(other.asker, Asker::Server { kind: its, .. } if its == kind);
    upsert(&mut ties.0.questions, question, is_alike);
}

/// The server has withdrawn a question.
pub(crate) fn on_done(ties: &mut Ties, kind: ConfirmationType, context: u32) {
    ties.0.questions.retain(|question| question.asker != Asker::Server { kind, context });
}
