//! The messages that are decoded and then ignored, and why.

use crate::state::Transition;
use arwic_protocol::{Direction, Opcode};

/// What became of a message.
#[must_use]
pub(crate) enum Routed {
    Handled(Transition),
    /// Nothing uses it, for this reason.
    Ignored(&'static str),
}

impl Routed {
    pub(super) const DONE: Self = Self::Handled(Transition::None);
}

/// A kind of message that a session has decoded and then ignored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct IgnoredMessage {
    /// The message's name, as `arwic capture` prints it.
    pub name: &'static str,
    /// Why the client has no use for it.
    pub reason: &'static str,
    /// How many have come.
    pub count: u64,
}

#[derive(Debug, Default)]
pub(crate) struct IgnoredMessages {
    kinds: Vec<(Opcode, IgnoredMessage)>,
}

impl IgnoredMessages {
    pub(crate) fn count(&mut self, opcode: Opcode, reason: &'static str) {
        if let Some((_, kind)) = self.kinds.iter_mut().find(|(other, _)| *other == opcode) {
            kind.count += 1;
        } else {
            let name = opcode.name(Direction::ToClient).unwrap_or_default();
            self.kinds.push((opcode, IgnoredMessage { name, reason, count: 1 }));
        }
    }

    /// The commonest first.
    pub(crate) fn list(&self) -> Vec<IgnoredMessage> {
        let mut list = Vec::from_iter(self.kinds.iter().map(|(_, kind)| *kind));
        list.sort_by_key(|kind| (std::cmp::Reverse(kind.count), kind.name));
        list
    }
}
