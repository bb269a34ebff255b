//! A command's progress through its steps.

use super::lanes::Lanes;
use super::signal::Signal;
use super::step::{Closing, Step, TRAILING_TIME};
use crate::failure::{CommandId, Failure};
use std::collections::VecDeque;
use std::time::Duration;

/// The most that a bad network can add to a step's timeout.
pub(super) const MAX_EXTENSION: Duration = Duration::from_secs(20);
const NO_REASON: &str = "The server refused, and gave no reason.";

/// Who is told when a job ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Command(CommandId),
    /// A command that has more to do afterwards.
    PartOf(CommandId),
    /// Nobody: the client acts by itself.
    Client,
}

/// A step whose request has been sent, and the steps that follow it.
#[derive(Debug)]
pub(super) struct Job {
    pub(super) owner: Owner,
    pub(super) lanes: Lanes,
    pub(super) step: Step,
    pub(super) later: VecDeque<Step>,
    /// Whether the server is walking the player to the step's object.
    pub(super) is_walking: bool,
    /// Whether the server's latest notice came after the request was sent. An earlier one cannot be about it.
    pub(super) has_heard_notice: bool,
    deadline: Duration,
    /// How far a bad network can put the deadline off.
    last_deadline: Duration,
    has_seen_effect: bool,
    is_closed: bool,
    is_refused: bool,
    reason: Option<String>,
}

impl Job {
    pub(super) fn new(owner: Owner, lanes: Lanes, step: Step, later: VecDeque<Step>, now: Duration) -> Self {
        let deadline = now + step.timeout;
        Self {
            owner,
            lanes,
            step,
            later,
            is_walking: false,
            has_heard_notice: false,
            deadline,
            last_deadline: deadline + MAX_EXTENSION,
            has_seen_effect: false,
            is_closed: false,
            is_refused: false,
            reason: None,
        }
    }

    pub(super) fn expects(&self, signal: Signal) -> bool {
        self.step.expected.contains(&signal)
    }

    pub(super) fn awaits_use_done(&self) -> bool {
        self.step.ends_with_use_done() && !self.is_closed
    }

    /// Once its `UseDone` has come, a job is out of the way of the next use, whatever else it waits for.
    pub(super) fn held_lanes(&self) -> Lanes {
        if self.step.ends_with_use_done() && self.is_closed { self.lanes - Lanes::USE } else { self.lanes }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn is_refused(&self) -> bool {
        self.is_refused
    }

    pub(super) fn see(&mut self, signal: Signal, now: Duration) {
        self.step.expected.retain(|expected| *expected != signal);
        self.has_seen_effect = true;
        self.is_walking = false;
        if self.step.expected.is_empty() {
            self.hurry(now + TRAILING_TIME);
        }
    }

    /// Notes a refusal. Of several reasons the first stands, since ACE sends its own words before its code.
    ///
    /// A step that has a closing message still waits for it, or the next request would take it.
    pub(super) fn refuse(&mut self, reason: Option<String>, now: Duration) {
        // Not every server states the mode again after refusing to change it.
        if self.step.closing == Some(Closing::CombatMode) {
            self.hurry(now + TRAILING_TIME);
        }
        if self.is_refused {
            self.explain(reason);
        } else {
            self.is_refused = true;
            self.reason = reason.or(self.reason.take());
        }
    }

    /// Keeps a reason to give in case the step fails.
    pub(super) fn explain(&mut self, reason: Option<String>) {
        self.reason = self.reason.take().or(reason);
    }

    /// Notes that the closing message has come.
    pub(super) fn close(&mut self, now: Duration) {
        self.is_closed = true;
        if let Some((time, _)) = self.step.grace {
            self.hurry(now + time);
        }
    }

    fn hurry(&mut self, deadline: Duration) {
        self.deadline = self.deadline.min(deadline);
        self.last_deadline = self.deadline;
    }

    /// Puts the deadline off until `time`, as far as a bad network may.
    pub(super) fn extend_to(&mut self, time: Duration) {
        self.deadline = self.deadline.max(time).min(self.last_deadline);
    }

    /// Puts the deadline off until `time`, whatever it was.
    pub(super) fn keep_until(&mut self, time: Duration) {
        self.last_deadline = self.last_deadline.max(time);
        self.extend_to(time);
    }

    /// How the step has ended, if it has. An effect that was seen counts for more than a refusal.
    pub(super) fn outcome(&self, now: Duration) -> Option<Result<(), Failure>> {
        let refusal = |otherwise: &str| {
            Some(Err(Failure::Refused(self.reason.clone().unwrap_or_else(|| otherwise.to_owned()))))
        };
        let is_overdue = self.deadline <= now;
        let has_all_effects = self.step.expected.is_empty();
        if has_all_effects && self.has_seen_effect {
            (is_overdue || !self.awaits_use_done()).then_some(Ok(()))
        } else if self.is_refused && (self.is_closed || self.step.closing.is_none() || is_overdue) {
            refusal(NO_REASON)
        } else if has_all_effects && self.is_closed || is_overdue && self.step.passes_in_silence {
            Some(Ok(()))
        } else if !is_overdue {
            None
        } else if let Some((_, reason)) = self.step.grace.filter(|_| self.is_closed) {
            refusal(reason)
        } else {
            Some(Err(Failure::TimedOut))
        }
    }
}
