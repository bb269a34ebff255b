//! Yes-or-no questions from one player to another.

use crate::deal::Ending;
use crate::prelude::*;
use arwic_protocol::ConfirmationType;

/// Seconds after which silence means no, as on ACE.
const THINKING: f32 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    kind: ConfirmationType,
    context: u32,
    asker: ObjectId,
}

impl Server {
    pub(crate) fn ask(&mut self, asker: ObjectId, who: ObjectId, kind: ConfirmationType) -> Outcome {
        let busy = Denial::said(format!("{} is busy.", self.name_of(who)));
        let player = self.player_mut(who)?;
        require(player.question.is_none() && player.gateway == Gateway::Ac, busy)?;
        let question = Question { kind, context: player.events, asker };
        player.question = Some(question);
        let context = question.context;
        self.event(
            who,
            GameEvent::ConfirmationRequest { kind, context, text: self.name_of(asker).to_string() },
        );
        self.later_for(who, THINKING, move |server| {
            if server
                .player_mut(who)
                .is_ok_and(|player| player.question.take_if(|open| *open == question).is_some())
            {
                server.event(who, GameEvent::ConfirmationDone { kind, context });
                server.rebuff(who, question, "did not respond to");
            }
        });
        Ok(())
    }

    pub(crate) fn take_answer(
        &mut self,
        who: ObjectId,
        kind: ConfirmationType,
        context: u32,
        accepted: bool,
    ) {
        let Ok(player) = self.player_mut(who) else { return };
        let Some(question) = player.question.take_if(|asked| (asked.kind, asked.context) == (kind, context))
        else {
            return;
        };
        let outcome = match kind {
            _ if !accepted => return self.rebuff(who, question, "has declined"),
            ConfirmationType::FELLOWSHIP => self.enrol(question.asker, who),
            _ => self.accept_oath(question.asker, who),
        };
        outcome.unwrap_or_else(|denial| self.deny(question.asker, Ending::None, denial));
    }

    /// ACE has no code for this, so clients go by the words.
    fn rebuff(&mut self, who: ObjectId, question: Question, how: &str) {
        let offer = if question.kind == ConfirmationType::FELLOWSHIP { "fellowship" } else { "allegiance" };
        self.inform(
            question.asker,
            ChatType::BROADCAST,
            format!("{} {how} your offer of {offer}.", self.name_of(who)),
        );
    }
}
