//! The cues that wait to be taken.

use arwic_motion::Cue;
use std::collections::VecDeque;

/// The most cues that wait.
const MAX_CUES: usize = 1024;

/// Cues in the order in which they fired. When it is full the oldest goes, so a caller need not take any.
#[derive(Default)]
pub(crate) struct CueQueue(VecDeque<Cue>);

impl CueQueue {
    pub(super) fn push(&mut self, cue: Cue) {
        if self.0.len() == MAX_CUES {
            self.0.pop_front();
        }
        self.0.push_back(cue);
    }

    pub(crate) fn take(&mut self) -> Vec<Cue> {
        self.0.drain(..).collect()
    }
}
