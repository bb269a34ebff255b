//! Commands that wait for the server, and the matching of its answers to them.
//!
//! The protocol has no request ids. A job therefore lists the [`Signal`]s that prove its success, and the
//! kind of refusal that can be meant for it. Every step has a deadline.

use crate::outbox::{Outbox, Request};
use crate::{CommandId, Failure, Stat};
use arwic_protocol::CombatMode;
use arwic_wire::ObjectId;
use std::collections::VecDeque;
use std::time::Duration;

/// How long a step waits for an answer that needs no walk and no other player.
pub(crate) const ANSWER_TIME: Duration = Duration::from_secs(10);
/// How long messages that the server sent together may trail each other: it sends them by queue.
const STRAGGLER_TIME: Duration = Duration::from_millis(500);
/// How long a step still waits once all but its `UseDone` has come, or once a line of text may have refused it.
const LAST_WORD_TIME: Duration = Duration::from_secs(2);

/// How long ACE lets another player think over an invitation.
const DECISION_TIME: Duration = Duration::from_secs(30);

/// How long a step still waits after the connection has had to repair a loss, and how much that may add in all.
const REPAIR_TIME: Duration = Duration::from_secs(8);
const MOST_REPAIR_TIME: Duration = Duration::from_secs(20);

/// The steps that carry out a command, or why there are none.
pub(crate) type Plan = Result<Vec<Step>, Failure>;

/// A thing the server said that some job may be waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signal {
    ServerReady,
    /// The server has said who the player is.
    Loaded,
    Entered,
    CharacterList,
    CharacterAccepted,
    UseDone,
    Opened(ObjectId),
    Closed(ObjectId),
    /// The item was put in a container.
    Contained(ObjectId),
    /// The container has a new item, created and placed.
    Gained(ObjectId),
    /// The item changed its stack size, went to someone else or is gone.
    Changed(ObjectId),
    Dropped(ObjectId),
    Wielded(ObjectId),
    Appraised(ObjectId),
    Told,
    HeardOnChannel,
    Friends,
    Joined(ObjectId),
    Left(ObjectId),
    Allegiance,
    Sworn(ObjectId),
    Parted(ObjectId),
    ShopOpened(ObjectId),
    Mode(CombatMode),
    Struck(ObjectId),
    AttackOver,
    Raised(Stat),
    Teleported,
}

/// Which of the server's refusals can be meant for a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusable {
    /// None: it succeeds or times out.
    Never,
    /// A character error, or a refused creation.
    AtCharacterList,
    /// `UseDone` with an error.
    ByUseDone,
    /// "Inventory change failed", naming this item or none.
    AsItemMove(ObjectId),
    /// Either of the two above.
    AsTrade,
    /// An error code, or a line of text followed by nothing.
    ByError,
    /// An error code alone, since text comes with success too.
    ByCode,
    /// An error code, or the end of an attack that never struck.
    AsAttack,
}

/// One request and what must come back.
#[derive(Debug)]
pub(crate) struct Step {
    request: Option<Request>,
    needs: Vec<Signal>,
    refusable: Refusable,
    time: Duration,
    /// The player whose decision it waits for.
    decider: Option<String>,
}

impl Step {
    pub(crate) fn new(request: impl Into<Request>, needs: &[Signal], refusable: Refusable) -> Self {
        Self {
            request: Some(request.into()),
            needs: needs.to_vec(),
            refusable,
            time: ANSWER_TIME,
            decider: None,
        }
    }

    /// A request that the server does not answer.
    pub(crate) fn unanswered(request: impl Into<Request>) -> Self {
        Self::new(request, &[], Refusable::Never)
    }

    /// Waits for what an earlier request brings.
    pub(crate) fn waiting(signal: Signal) -> Self {
        Self {
            request: None,
            needs: vec![signal],
            refusable: Refusable::Never,
            time: ANSWER_TIME,
            decider: None,
        }
    }

    /// Waits for another player's yes. ACE tells of a no only in a line of text with that player's name.
    pub(crate) fn decided_by(mut self, name: &str) -> Self {
        self.decider = Some(name.to_owned());
        self.slower_by(DECISION_TIME)
    }

    /// Allows for a walk or an animation.
    pub(crate) fn slower_by(mut self, time: Duration) -> Self {
        self.time += time;
        self
    }
}

#[derive(Debug)]
struct Job {
    /// None for what the client does unasked.
    command: Option<CommandId>,
    step: Step,
    later: VecDeque<Step>,
    deadline: Duration,
    /// How far a bad network can put the deadline off.
    last_deadline: Duration,
    /// The latest words from the server that may explain a refusal.
    explanation: Option<String>,
    /// Set once the step is known to have failed, though its `UseDone` is still owed.
    doomed: bool,
    /// Whether any signal has come for this step.
    answered: bool,
}

impl Job {
    fn needs(&self, signal: Signal) -> bool {
        self.step.needs.contains(&signal)
    }

    fn hurry(&mut self, deadline: Duration) {
        self.deadline = self.deadline.min(deadline);
        self.last_deadline = self.deadline;
    }

    fn refusal(&mut self, otherwise: &str) -> Failure {
        Failure::Refused(self.explanation.take().unwrap_or_else(|| otherwise.to_owned()))
    }

    fn outcome_at_deadline(&mut self) -> Result<(), Failure> {
        match self.step.needs[..] {
            [Signal::Struck(_)] if self.answered => Err(self.refusal("The shot did not land.")),
            _ if self.doomed => Err(self.refusal(REFUSED)),
            [Signal::UseDone] if self.answered => Ok(()),
            [Signal::Opened(_) | Signal::ShopOpened(_)] => Err(self.refusal("It did not open.")),
            _ if self.step.refusable == Refusable::ByError && self.explanation.is_some() => {
                Err(self.refusal(REFUSED))
            }
            _ => Err(Failure::TimedOut),
        }
    }
}

const REFUSED: &str = "The server refused, and gave no reason.";

/// The commands in flight, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Jobs {
    running: Vec<Job>,
    repairs: u64,
    repaired_at: Option<Duration>,
}

impl Jobs {
    pub(crate) fn len(&self) -> usize {
        self.running.len()
    }

    /// Sends the first step's request. With nothing to wait for, the command succeeds at once.
    pub(crate) fn start(&mut self, command: Option<CommandId>, steps: Vec<Step>, out: &mut Outbox) {
        self.advance(command, steps.into(), out);
    }

    fn advance(&mut self, command: Option<CommandId>, mut later: VecDeque<Step>, out: &mut Outbox) {
        while let Some(mut step) = later.pop_front() {
            if let Some(request) = step.request.take() {
                out.send(request);
            }
            if !step.needs.is_empty() {
                let deadline = out.now + step.time;
                let (explanation, doomed, answered) = (None, false, false);
                return self.running.push(Job {
                    command,
                    step,
                    later,
                    deadline,
                    last_deadline: deadline + MOST_REPAIR_TIME,
                    explanation,
                    doomed,
                    answered,
                });
            }
        }
        if let Some(command) = command {
            out.finish(command, Ok(()));
        }
    }

    fn fail(&mut self, index: usize, failure: Failure, out: &mut Outbox) {
        if let Some(command) = self.running.remove(index).command {
            out.finish(command, Err(failure));
        }
    }

    fn oldest(&self, test: impl Fn(&Job) -> bool) -> Option<usize> {
        self.running.iter().position(test)
    }

    /// Whether any job waits for `signal`.
    pub(crate) fn awaits(&self, signal: Signal) -> bool {
        self.running.iter().any(|job| job.needs(signal))
    }

    /// Whether any job has been allowed time for a walk.
    pub(crate) fn may_be_approaching(&self) -> bool {
        self.running.iter().any(|job| job.step.time > ANSWER_TIME)
    }

    /// Whether any job can be refused in that way.
    pub(crate) fn has(&self, kind: Refusable) -> bool {
        self.running.iter().any(|job| job.step.refusable == kind)
    }

    /// The container that the latest unanswered Use is meant to open.
    pub(crate) fn opening(&self) -> Option<ObjectId> {
        self.running.iter().rev().flat_map(|job| &job.step.needs).find_map(|signal| match signal {
            Signal::Opened(container) => Some(*container),
            _ => None,
        })
    }

    /// The target of the oldest attack that has not struck yet.
    pub(crate) fn striking(&self) -> Option<ObjectId> {
        self.running.iter().flat_map(|job| &job.step.needs).find_map(|signal| match signal {
            Signal::Struck(target) => Some(*target),
            _ => None,
        })
    }

    /// The item on its way somewhere. Only one moves at a time, since a refusal may name none.
    pub(crate) fn moving_item(&self) -> Option<ObjectId> {
        self.running.iter().find_map(|job| match job.step.refusable {
            Refusable::AsItemMove(item) => Some(item),
            _ => None,
        })
    }

    /// Whether an item move or a trade is unanswered.
    pub(crate) fn hands_are_full(&self) -> bool {
        self.running
            .iter()
            .any(|job| matches!(job.step.refusable, Refusable::AsItemMove(_) | Refusable::AsTrade))
    }

    /// Gives a signal to those who wait for it: an answer to the oldest alone, a fact to all.
    pub(crate) fn signal(&mut self, signal: Signal, out: &mut Outbox) {
        use Signal::{Friends, HeardOnChannel, Raised, Told, UseDone};
        let answers_one = matches!(signal, UseDone | Told | HeardOnChannel | Friends | Raised(_));
        let waiting = self.running.iter_mut().filter(|job| job.needs(signal));
        for job in waiting.take(if answers_one { 1 } else { usize::MAX }) {
            job.step.needs.retain(|need| *need != signal);
            job.answered = true;
            match job.step.needs[..] {
                [UseDone] => job.hurry(out.now + LAST_WORD_TIME),
                [Signal::Opened(_)] => job.hurry(out.now + STRAGGLER_TIME),
                [Signal::ShopOpened(_)] => job.hurry(out.now + LAST_WORD_TIME),
                _ => {}
            }
        }
        while let Some(index) = self.oldest(|job| job.step.needs.is_empty()) {
            if self.running[index].doomed {
                let failure = self.running[index].refusal(REFUSED);
                self.fail(index, failure, out);
            } else {
                let job = self.running.remove(index);
                self.advance(job.command, job.later, out);
            }
        }
    }

    /// Notes a line of text, which is how the server explains many refusals and all there is of some.
    pub(crate) fn explain(&mut self, text: &str, now: Duration) {
        for job in &mut self.running {
            job.explanation = Some(text.to_owned());
            let names_decider = job.step.decider.as_ref().is_some_and(|name| text.contains(name));
            if job.step.refusable == Refusable::ByError && (job.step.time == ANSWER_TIME || names_decider) {
                job.hurry(now + LAST_WORD_TIME);
            }
        }
    }

    /// An error code. It refuses the oldest job that it can be meant for, and explains the rest.
    pub(crate) fn error(&mut self, text: &str, out: &mut Outbox) {
        use Refusable::{AsAttack, ByCode, ByError};
        match self.oldest(|job| matches!(job.step.refusable, ByError | ByCode | AsAttack)) {
            Some(index) => self.fail(index, Failure::Refused(text.to_owned()), out),
            None => self.explain(text, out.now),
        }
    }

    /// An error that spoils a use or a cast, whose `UseDone` will still say 0.
    pub(crate) fn spoil_use(&mut self, text: &str) {
        if let Some(index) = self.oldest(|job| job.needs(Signal::UseDone)) {
            self.running[index].doomed = true;
            self.running[index].explanation = Some(text.to_owned());
        }
    }

    /// `UseDone` with an error.
    pub(crate) fn refuse_use(&mut self, text: String, out: &mut Outbox) {
        if let Some(index) = self.oldest(|job| job.needs(Signal::UseDone)) {
            self.fail(index, Failure::Refused(text), out);
        }
    }

    /// "Inventory change failed". `item` is none when the server named none, or named the player.
    pub(crate) fn refuse_move(&mut self, item: Option<ObjectId>, text: Option<String>, out: &mut Outbox) {
        let meant = |job: &Job| match job.step.refusable {
            Refusable::AsItemMove(moving) => item.is_none_or(|item| item == moving),
            refusable => refusable == Refusable::AsTrade,
        };
        let Some(index) = self.oldest(meant) else { return };
        let job = &mut self.running[index];
        // The server's own words say more than its code does.
        job.explanation = job.explanation.take().or(text);
        if job.step.refusable == Refusable::AsTrade {
            job.doomed = true;
        } else {
            let failure = job.refusal(REFUSED);
            self.fail(index, failure, out);
        }
    }

    /// Fails the oldest job of a kind, with the server's latest words if it said any.
    pub(crate) fn refuse(&mut self, kind: Refusable, otherwise: &str, out: &mut Outbox) {
        if let Some(index) = self.oldest(|job| job.step.refusable == kind) {
            let failure = self.running[index].refusal(otherwise);
            self.fail(index, failure, out);
        }
    }

    /// The server has stopped attacking. An arrow may still be in the air; a blow that has not come never will.
    pub(crate) fn end_attack(&mut self, shooting: bool, out: &mut Outbox) {
        match self.running.iter_mut().find(|job| job.step.refusable == Refusable::AsAttack) {
            Some(job) if shooting => {
                job.answered = true;
                job.hurry(out.now + LAST_WORD_TIME);
            }
            _ => self.refuse(Refusable::AsAttack, "The attack did not come about.", out),
        }
    }

    /// While packets are being sent again, silence says nothing about the server.
    pub(crate) fn count_repairs(&mut self, repairs: u64, now: Duration) {
        if std::mem::replace(&mut self.repairs, repairs) != repairs {
            self.repaired_at = Some(now);
            for job in &mut self.running {
                job.deadline = job.deadline.max(now + REPAIR_TIME).min(job.last_deadline);
            }
        }
    }

    /// How long to wait for the rest of what the server sent together. On a bad network it may need resending.
    pub(crate) fn straggler_time(&self, now: Duration) -> Duration {
        let is_lossy = self.repaired_at.is_some_and(|time| now < time + MOST_REPAIR_TIME);
        if is_lossy { REPAIR_TIME } else { STRAGGLER_TIME }
    }

    /// Keeps the jobs that wait for `signal` until `time`, by which it is sure to come.
    pub(crate) fn promise(&mut self, signal: Signal, time: Duration) {
        for job in self.running.iter_mut().filter(|job| job.needs(signal)) {
            job.deadline = job.deadline.max(time);
            job.last_deadline = job.last_deadline.max(time);
        }
    }

    /// Ends the jobs whose time is up.
    pub(crate) fn expire(&mut self, out: &mut Outbox) {
        while let Some(index) = self.oldest(|job| job.deadline <= out.now) {
            let mut job = self.running.remove(index);
            let outcome = job.outcome_at_deadline();
            if let Some(command) = job.command {
                out.finish(command, outcome);
            }
        }
    }

    /// Ends every job.
    pub(crate) fn cancel_all(&mut self, out: &mut Outbox) {
        while !self.running.is_empty() {
            self.fail(0, Failure::Cancelled, out);
        }
    }
}
