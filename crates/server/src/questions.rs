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
            if server.player(who).is_ok_and(|player| player.question == Some(question)) {
                server.event(who, GameEvent::ConfirmationDone { kind, context });
                server.take_answer(who, kind, context, false);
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
        let Some(Question { asker, .. }) =
            player.question.take_if(|asked| (asked.kind, asked.context) == (kind, context))
        else {
            return;
        };
        let outcome = match (kind, accepted) {
            (ConfirmationType::FELLOWSHIP, true) => self.enrol(asker, who),
            (ConfirmationType::FELLOWSHIP, false) => Err(WeenieError::FELLOWSHIP_DECLINED.into()),
            (_, true) => self.accept_oath(asker, who),
            (_, false) => Err(WeenieError::ALLEGIANCE_IGNORED.into()),
        };
        outcome.unwrap_or_else(|denial| self.deny(asker, Ending::None, denial));
    }
}
