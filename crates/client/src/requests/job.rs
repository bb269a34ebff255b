//! A command's progress through its steps.

use super::hindrances::{Hindrances, RESEND_TIME};
use super::lanes::Lanes;
use super::refusals::Notice;
use super::signal::Signal;
use super::step::{Closing, STRAGGLER_TIME, Step, TRAILING_TIME};
use crate::failure::{CommandId, Failure};
use arwic_protocol::WeenieError;
use std::collections::VecDeque;
use std::time::Duration;

/// The most that a bad network can add to a step's timeout.
pub(super) const MAX_EXTENSION: Duration = Duration::from_secs(20);
/// How long ACE waits for the player to reach an object. It then closes the request, and does not say why.
pub(crate) const LONGEST_WALK: Duration = Duration::from_secs(15);
const NO_WAY: &str = "You could not get there.";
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

/// What is to be done with a job whose step is over.
#[derive(Debug)]
pub(super) enum Verdict {
    Succeeded,
    Failed(Failure),
    /// The server was not ready for the request.
    SendAgain,
}

/// A step whose request has been sent, and the steps that follow it.
#[derive(Debug)]
pub(super) struct Job {
    pub(super) owner: Owner,
    pub(super) lanes: Lanes,
    pub(super) step: Step,
    pub(super) later: VecDeque<Step>,
    /// Since when the server has been walking the player to the step's object.
    walking_since: Option<Duration>,
    /// Whether the server's latest notice came after the request was sent. An earlier one cannot be about it.
    pub(super) has_heard_notice: bool,
    /// What the server may still have been busy with when the request was sent.
    pub(super) hindrances: Hindrances,
    deadline: Duration,
    /// How far a bad network can put the deadline off.
    last_deadline: Duration,
    /// The time by which an effect is sure to come. The step is not hurried to end before it.
    promised: Duration,
    has_seen_effect: bool,
    /// When a proof last came during the walk. It counts only if the closing message follows at once.
    proof_on_the_way: Option<Duration>,
    is_closed: bool,
    is_refused: bool,
    reason: Option<String>,
    code: Option<WeenieError>,
    retry_at: Option<Duration>,
}

impl Job {
    pub(super) fn new(owner: Owner, lanes: Lanes, step: Step, later: VecDeque<Step>, now: Duration) -> Self {
        let deadline = now + step.timeout;
        let last_deadline = if step.waits_for_resends { deadline + MAX_EXTENSION } else { deadline };
        Self {
            owner,
            lanes,
            step,
            later,
            walking_since: None,
            has_heard_notice: false,
            hindrances: Hindrances::default(),
            deadline,
            last_deadline,
            promised: Duration::ZERO,
            has_seen_effect: false,
            proof_on_the_way: None,
            is_closed: false,
            is_refused: false,
            reason: None,
            code: None,
            retry_at: None,
        }
    }

    pub(super) fn expects(&self, signal: Signal) -> bool {
        self.step.expected.contains(&signal)
    }

    pub(super) fn awaits_use_done(&self) -> bool {
        self.step.ends_with_use_done() && !self.is_closed
    }

    /// Once its `UseDone` has come, a job is out of the way of the next use, unless it may have to try again.
    pub(super) fn held_lanes(&self) -> Lanes {
        let is_out_of_the_way =
            self.step.ends_with_use_done() && self.is_closed && self.hindrances.is_empty();
        if is_out_of_the_way { self.lanes - Lanes::USE } else { self.lanes }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn is_refused(&self) -> bool {
        self.is_refused
    }

    pub(super) fn is_walking(&self) -> bool {
        self.walking_since.is_some()
    }

    /// A walk is given as long as the server gives it, or the next request would take the answer.
    pub(super) fn set_walking(&mut self, is_walking: bool, now: Duration) {
        self.walking_since = is_walking.then(|| self.walking_since.unwrap_or(now));
        if let Some(since) = self.walking_since.filter(|_| !self.is_closed) {
            self.extend_to(since + LONGEST_WALK + TRAILING_TIME);
        }
    }

    /// The reason to give if the server closes the request now because the player never arrived.
    pub(super) fn walk_failure(&self, now: Duration) -> Option<String> {
        self.walking_since
            .filter(|since| now + STRAGGLER_TIME >= *since + LONGEST_WALK)
            .map(|_| NO_WAY.to_owned())
    }

    /// Whether it has been turned down, and waits to be sent again.
    pub(super) fn is_pausing(&self) -> bool {
        self.retry_at.is_some()
    }

    pub(super) fn can_be_refused_by(&self, notice: &Notice) -> bool {
        !self.is_pausing() && self.step.can_be_refused_by(notice)
    }

    /// Takes an effect, and returns whether it was waiting for it.
    pub(super) fn see(&mut self, signal: Signal, now: Duration) -> bool {
        let is_trailer = self.step.trailers.contains(&signal);
        self.step.trailers.retain(|trailer| *trailer != signal);
        if self.expects(signal) {
            self.step.expected.retain(|expected| *expected != signal);
            self.has_seen_effect = true;
            self.walking_since = None;
            self.hindrances = Hindrances::default();
            if self.step.expected.is_empty() {
                self.promised = Duration::ZERO;
                self.hurry(now, TRAILING_TIME);
            }
        } else if !self.step.proofs.contains(&signal) {
            return is_trailer;
        } else if self.is_walking() && !self.is_closed {
            self.proof_on_the_way = Some(now);
        } else {
            self.has_seen_effect = true;
            // The object itself has changed, so a second try would use it twice. Other proofs may be an earlier use's.
            if matches!(signal, Signal::Reacted(_) | Signal::Moved(_)) {
                self.hindrances = Hindrances::default();
            }
        }
        true
    }

    /// Notes a refusal. Of several reasons the first stands, since ACE sends its own words before its code.
    ///
    /// A step that has a closing message still waits for it, or the next request would take it.
    pub(super) fn refuse(&mut self, reason: Option<String>, code: Option<WeenieError>, now: Duration) {
        // Not every server states the mode again after refusing to change it.
        if self.step.closing == Some(Closing::CombatMode) {
            self.hurry(now, TRAILING_TIME);
        }
        self.code = self.code.or(code);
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
            self.hurry(now, time);
        } else if self.step.has_late_reason {
            self.hurry(now, STRAGGLER_TIME);
        }
    }

    /// Accepts a proof from the walk if it came no earlier than `time`.
    pub(super) fn accept_proof_since(&mut self, time: Duration) {
        self.has_seen_effect |= self.proof_on_the_way.is_some_and(|at| at >= time);
    }

    /// Waits only `time` more, for messages that trail those which have come. On a bad network they may be lost.
    fn hurry(&mut self, now: Duration, time: Duration) {
        self.deadline = self.deadline.min(now + time).max(self.promised);
        self.last_deadline = if time.is_zero() { self.deadline } else { self.deadline + RESEND_TIME };
    }

    /// Puts the deadline off until `time`, as far as a bad network may.
    pub(super) fn extend_to(&mut self, time: Duration) {
        self.deadline = self.deadline.max(time).min(self.last_deadline);
    }

    /// Puts the deadline off until `time`, whatever it was.
    pub(super) fn keep_until(&mut self, time: Duration) {
        self.promised = time;
        self.last_deadline = self.last_deadline.max(time);
        self.extend_to(time);
    }

    /// What is to be done, if the step is over.
    pub(super) fn verdict(&mut self, now: Duration) -> Option<Verdict> {
        let failure = match self.outcome(now)? {
            Ok(()) => return Some(Verdict::Succeeded),
            Err(failure) => failure,
        };
        let is_unexplained = !self.is_refused && self.reason.is_none() && self.is_closed;
        let could_pass = is_unexplained || self.code.is_some();
        let Some(time) = self.hindrances.retry_time(self.code, now).filter(|_| could_pass) else {
            return Some(Verdict::Failed(failure));
        };
        (now >= *self.retry_at.get_or_insert(time)).then_some(Verdict::SendAgain)
    }

    fn outcome(&self, now: Duration) -> Option<Result<(), Failure>> {
        let refusal = |otherwise: &str| {
            Some(Err(Failure::Refused(self.reason.clone().unwrap_or_else(|| otherwise.to_owned()))))
        };
        let is_overdue = self.deadline <= now;
        let are_trailers_in = is_overdue || self.step.trailers.is_empty();
        let has_all_effects = self.step.expected.is_empty();
        let needs_proof = !self.step.proofs.is_empty();
        // An expected effect counts for more than a refusal. A proof is less certain, and does not.
        if has_all_effects && self.has_seen_effect && !(needs_proof && self.is_refused) {
            (are_trailers_in && (is_overdue || !self.awaits_use_done())).then_some(Ok(()))
        } else if self.is_refused && (self.is_closed || self.step.closing.is_none() || is_overdue) {
            let awaits_reason = self.step.has_late_reason && self.reason.is_none() && !is_overdue;
            refusal(self.step.likely_reason.unwrap_or(NO_REASON)).filter(|_| !awaits_reason)
        } else if is_overdue && self.step.passes_in_silence {
            Some(Ok(()))
        } else if !is_overdue {
            None
        } else if let Some((_, reason)) = self.step.grace.filter(|_| self.is_closed) {
            refusal(reason)
        } else if let Some(reason) = self.step.silent_refusal {
            refusal(reason)
        } else {
            Some(Err(Failure::TimedOut))
        }
    }
}
