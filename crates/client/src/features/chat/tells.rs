//! Tells, which one player or creature hears.

use super::speech::{MUTED, checked, checked_name, hear};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::require;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{GameAction, WeenieError};
use arwic_wire::ObjectId;
use std::ops::Range;

/// The ids that servers give to players' characters.
const PLAYER_IDS: Range<u32> = 0x5000_0000..0x6000_0000;

const REFUSALS: Refusals =
    Refusals { errors: &[WeenieError::CHARACTER_NOT_AVAILABLE], facts: &[], lines: MUTED };

/// Whom a tell was sent to.
#[derive(Debug)]
pub(crate) enum Addressee {
    Player(String),
    Object(ObjectId),
}

#[derive(Debug, Default)]
pub(crate) struct Tells {
    last_addressee: Option<Addressee>,
    last_sender: Option<String>,
}

impl Tells {
    /// The player whom a reply goes to.
    pub(crate) fn last_sender(&self) -> Option<&str> {
        self.last_sender.as_deref()
    }

    pub(crate) fn on_tell(&mut self, cx: &mut Context<'_>, sender: &str, id: ObjectId, text: &str) {
        hear(cx, ChatKind::Tell, sender, id, text, None);
        if id == cx.player.id {
            cx.signal(Signal::TellSent);
        } else if PLAYER_IDS.contains(&id.0) {
            self.last_sender = Some(sender.to_owned());
        }
    }

    pub(crate) fn last_addressee(&self) -> Option<&Addressee> {
        self.last_addressee.as_ref()
    }

    pub(crate) fn plan_tell(&mut self, name: &str, text: &str) -> Plan {
        let action = GameAction::Tell { text: checked(text)?, target: checked_name(name)? };
        self.last_addressee = Some(Addressee::Player(name.to_owned()));
        Ok(vec![tell_step(action)])
    }

    pub(crate) fn plan_tell_to(&mut self, view: View<'_>, target: ObjectId, text: &str) -> Plan {
        let listener = view.known(target)?;
        require(listener.is_creature(), || format!("The {} cannot hear you.", listener.name()))?;
        let action = GameAction::TalkDirect { text: checked(text)?, target };
        self.last_addressee = Some(Addressee::Object(target));
        Ok(vec![tell_step(action)])
    }
}

fn tell_step(action: GameAction) -> Step {
    Step::send(action).expect(Signal::TellSent).refused_by(&REFUSALS)
}
