//! The state that a session is in, and the event that reports each change.

use crate::event::Event;
use crate::outbox::Outbox;
use crate::state::{Ending, State};

#[derive(Debug, Default)]
pub(crate) struct Status {
    state: State,
    ending: Option<Ending>,
}

impl Status {
    pub(crate) fn state(&self) -> State {
        self.state
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.state, State::Disconnected | State::Failed)
    }

    pub(crate) fn set(&mut self, state: State, out: &mut Outbox) {
        if self.state != state {
            self.state = state;
            out.emit(Event::State {
                state,
                reason: self.ending.as_ref().map(|ending| ending.reason.clone()),
            });
        }
    }

    pub(crate) fn fail(&mut self, ending: Ending, out: &mut Outbox) {
        self.ending = Some(ending);
        self.set(State::Failed, out);
    }
}
