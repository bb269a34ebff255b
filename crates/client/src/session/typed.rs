//! Showing why a command from the chat box failed.

use crate::chat_log::{ChatKind, ChatLog};
use crate::event::Event;
use crate::failure::{CommandId, Failure};
use crate::outbox::Outbox;

/// The typed commands that have yet to end, each with the chat's count of lines when it was given.
#[derive(Debug, Default)]
pub(super) struct TypedCommands(Vec<(CommandId, usize)>);

impl TypedCommands {
    pub(super) fn watch(&mut self, id: CommandId, lines_before: usize) {
        self.0.push((id, lines_before));
    }

    /// Puts the failures among the new events into the chat, unless the server's own words are there already.
    pub(super) fn report(&mut self, chat: &mut ChatLog, out: &mut Outbox) {
        if self.0.is_empty() {
            return;
        }
        let mut reasons = Vec::new();
        for event in out.events() {
            let Event::Done { id, outcome } = event else { continue };
            let Some(index) = self.0.iter().position(|(typed, _)| typed == id) else { continue };
            let (_, lines_before) = self.0.swap_remove(index);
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
