//! The question that tells a player the chance of a craft before it is tried.

use crate::prelude::*;
use arwic_protocol::ConfirmationType;

const KIND: ConfirmationType = ConfirmationType::CRAFT_INTERACTION;
const TIMEOUT: Duration = Duration::from_secs(30);

/// The item that is used, and the one that it is used on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub source: ObjectId,
    pub target: ObjectId,
}

/// Each player's open question, with the number that the answer must repeat.
#[derive(Debug, Default)]
pub(crate) struct CraftQuestions(FxHashMap<ObjectId, (u32, Attempt)>);

impl CraftQuestions {
    pub(crate) fn remove_player(&mut self, who: ObjectId) {
        self.0.remove(&who);
    }

    /// As on ACE, a question that is open must be answered first.
    pub(super) fn ask(&mut self, cx: &mut Context, who: ObjectId, attempt: Attempt, chance: f64) {
        if self.0.contains_key(&who) {
            return cx
                .outbox
                .event(who, GameEvent::WeenieError { error: WeenieError::CONFIRMATION_IN_PROGRESS });
        }
        let context = cx.outbox.event_sequence(who);
        self.0.insert(who, (context, attempt));
        let text = format!("You determine that you have a {:.0} percent chance to succeed.", chance * 100.0);
        cx.outbox.event(who, GameEvent::ConfirmationRequest { kind: KIND, context, text });
        cx.schedule(Timer::Player(who, PlayerTimer::CraftQuestionExpires), TIMEOUT);
    }

    /// Returns what a yes is to try. An answer to any other question does nothing.
    pub(crate) fn answer(
        &mut self,
        cx: &mut Context,
        who: ObjectId,
        context: u32,
        yes: bool,
    ) -> Option<Attempt> {
        let (_, attempt) = *self.0.get(&who).filter(|(asked, _)| *asked == context)?;
        self.0.remove(&who);
        cx.timers.cancel(Timer::Player(who, PlayerTimer::CraftQuestionExpires));
        if !yes {
            cx.outbox.event(who, GameEvent::WeenieError { error: WeenieError::CHICKENED_OUT });
        }
        yes.then_some(attempt)
    }

    pub(crate) fn expire(&mut self, cx: &mut Context, who: ObjectId) {
        if let Some((context, _)) = self.0.remove(&who) {
            cx.outbox.event(who, GameEvent::ConfirmationDone { kind: KIND, context });
            cx.outbox.system_chat(who, ChatType::BROADCAST, "You waited too long to answer the question!");
        }
    }
}
