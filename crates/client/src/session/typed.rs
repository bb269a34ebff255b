//! Showing why a command from the chat box failed.

use crate::chat_log::{ChatKind, ChatLog};
use crate::event::Event;
use crate::failure::{CommandId, Failure};
use crate::outbox::Outbox;

#[derive(Debug, Default)]
pub(super) struct TypedCommands {
    /// Those that have yet to end, each with the chat's count of lines when it was given.
    running: Vec<(CommandId, usize)>,
    events_seen: usize,
}

impl TypedCommands {
    pub(super) fn watch(&mut self, id: CommandId, lines_before: usize) {
        self.running.push((id, lines_before));
    }

    /// Puts the failures among the new events into the chat, unless the server's own words are there already.
    pub(super) fn report(&mut self, chat: &mut ChatLog, out: &mut Outbox) {
        let seen = std::mem::replace(&mut self.events_seen, out.events_emitted());
        if self.running.is_empty() {
            return;
        }
        let mut reasons = Vec::new();
        for event in out.events_since(seen) {
            let Event::Done { id, outcome } = event else { continue };
            let Some(index) = self.running.iter().position(|(typed, _)| typed == id) else { continue };
            let (_, lines_before) = self.running.swap_remove(index);
            match outcome {
                Ok(()) | Err(Failure::Cancelled) => {}
                Err(Failure::Refused(reason)) if chat.has_shown(reason, lines_before) => {}
                Err(failure) => reasons.push(failure.to_string()),
            }
        }
        for reason in reasons {
            chat.note(ChatKind::Refusal, &reason, out);
        }
    }
}
