//! Follows the commands that the player gives with keys and panels, so that each failure is shown once.
//!
//! A typed command is not followed here, because the session reports its failure in the chat. Nor is a plugin's.

use arwic_client::{ChatKind, ChatLine, Command, CommandId, Failure};
use std::collections::{HashMap, VecDeque};

/// The most refusals that are remembered. A refusal comes just before the failure that it explains.
const MAX_REFUSALS: usize = 16;

/// How one of the player's commands ended.
pub(super) enum Finished {
    Succeeded(Command),
    /// It failed, and the player has yet to be told why.
    Failed(Failure),
}

#[derive(Default)]
pub(super) struct PendingCommands {
    commands: HashMap<CommandId, Command>,
    /// The refusals that the chat has shown while commands were pending, oldest first.
    refusals: VecDeque<String>,
}

impl PendingCommands {
    pub(super) fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub(super) fn contains(&self, id: CommandId) -> bool {
        self.commands.contains_key(&id)
    }

    pub(super) fn add(&mut self, id: CommandId, command: Command) {
        if self.is_empty() {
            self.refusals.clear();
        }
        self.commands.insert(id, command);
    }

    /// Notes a line that the chat panel shows.
    pub(super) fn on_chat(&mut self, line: &ChatLine) {
        if line.kind == ChatKind::Refusal {
            if self.refusals.len() == MAX_REFUSALS {
                self.refusals.pop_front();
            }
            self.refusals.push_back(line.text.clone());
        }
    }

    /// Takes the end of any command. Returns `None` if the window has nothing to do about it.
    pub(super) fn finish(&mut self, id: CommandId, outcome: &Result<(), Failure>) -> Option<Finished> {
        let command = self.commands.remove(&id)?;
        match outcome {
            Ok(()) => Some(Finished::Succeeded(command)),
            // The player's next command or log-off took its place.
            Err(Failure::Cancelled) => None,
            Err(failure) if self.take_refusal(&failure.to_string()) => None,
            Err(failure) => Some(Finished::Failed(failure.clone())),
        }
    }

    /// Returns whether the chat has already shown this reason. Each line of chat stands for one failure only.
    fn take_refusal(&mut self, reason: &str) -> bool {
        let index = self.refusals.iter().position(|shown| shown == reason);
        index.and_then(|index| self.refusals.remove(index)).is_some()
    }
}
