//! The timing of one object's scripts. They take turns, and each lasts until its last hook.

use super::Origin;
use arwic_dat::{Hook, PhysicsScript};
use std::collections::VecDeque;
use std::sync::Arc;

/// The most scripts that wait for their turn, and the most that wait to be called. Further ones are skipped.
const MAX_WAITING: usize = 32;

struct Run {
    script: Arc<PhysicsScript>,
    origin: Origin,
    start: f64,
    /// The index of the step that fires next.
    next: usize,
}

impl Run {
    fn end(&self) -> f64 {
        self.start + self.script.steps.last().map_or(0.0, |(time, _)| time.max(0.0))
    }
}

#[derive(Default)]
pub(super) struct ScriptQueue {
    /// The first is playing.
    queue: VecDeque<Run>,
    /// Scripts that join the queue at their start, soonest first.
    called: VecDeque<Run>,
}

impl ScriptQueue {
    pub(super) fn push(&mut self, script: Arc<PhysicsScript>, origin: Origin, seconds: f64) {
        if self.queue.len() < MAX_WAITING && !script.steps.is_empty() {
            let start = self.queue.back().map_or(seconds, |last| last.end().max(seconds));
            self.queue.push_back(Run { script, origin, start, next: 0 });
        }
    }

    /// Pushes a script when the time `start` has come.
    pub(super) fn call(&mut self, script: Arc<PhysicsScript>, origin: Origin, start: f64) {
        if self.called.len() < MAX_WAITING {
            let place = self.called.partition_point(|other| other.start <= start);
            self.called.insert(place, Run { script, origin, start, next: 0 });
        }
    }

    /// Takes the next hook that is due by now, with the time at which it was.
    pub(super) fn next_due(&mut self, now: f64) -> Option<(Hook, f64, Origin)> {
        while let Some(Run { script, origin, start, .. }) = self.called.pop_front_if(|run| run.start <= now) {
            self.push(script, origin, start);
        }
        let run = self.queue.front_mut()?;
        let (time, hook) = &run.script.steps[run.next];
        let due = Some(run.start + time.max(0.0)).filter(|due| *due <= now)?;
        let fired = (hook.clone(), due, run.origin);
        run.next += 1;
        if run.next == run.script.steps.len() {
            self.queue.pop_front();
        }
        Some(fired)
    }

    pub(super) fn cancel(&mut self, origin: Origin) {
        self.queue.retain(|run| run.origin != origin);
        self.called.retain(|run| run.origin != origin);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.called.is_empty()
    }
}
