//! One request, and the answers that can be its own.

use super::hindrances::Hindrance;
use super::refusals::{Notice, Refusals, fits};
use super::signal::Signal;
use crate::failure::Failure;
use crate::outbox::Request;
use arwic_wire::ObjectId;
use std::time::Duration;

/// How long a step waits for an answer that needs no walk and no other player.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How long messages that the server sent together may trail each other, since it sends them queue by queue.
pub(crate) const STRAGGLER_TIME: Duration = Duration::from_millis(500);
/// How long the messages of one packet may take to be handed over.
const PACKET_TIME: Duration = Duration::from_millis(40);
/// How long an effect and the message that closes its request may trail each other.
pub(crate) const TRAILING_TIME: Duration = Duration::from_secs(2);

/// The steps that carry out a command, or why it cannot be done.
pub(crate) type Plan = Result<Vec<Step>, Failure>;

/// The message with which the server closes a request. A reason for refusing it comes just before that message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Closing {
    /// Comes after success and refusal alike. Many refusals leave its error at 0.
    UseDone,
    /// Comes after a refusal, and names this item or none.
    InventoryFailed(ObjectId),
    /// A purchase or a sale: `UseDone`, with `InventoryFailed` before it after a refusal.
    VendorTransaction,
    /// Comes once the server has stopped attacking.
    AttackDone,
    /// After a refused change of stance the server states the mode that the player is left in.
    CombatMode,
    /// A `CharacterError`, or a refused creation.
    CharacterError,
}

/// One request and what must come back.
#[derive(Debug)]
pub(crate) struct Step {
    pub(super) request: Option<Request>,
    /// The effects that have yet to be seen.
    pub(super) expected: Vec<Signal>,
    /// Effects of which any one shows that the request was carried out.
    pub(super) proofs: Vec<Signal>,
    /// What the next command may depend on. It is waited for a moment, and does not decide the outcome.
    pub(super) trailers: Vec<Signal>,
    /// What can hinder this request, besides the player's being busy.
    pub(super) hindered_by: Option<Hindrance>,
    /// What it leaves in the way of later requests.
    pub(super) leaves: Option<Hindrance>,
    pub(super) closing: Option<Closing>,
    pub(super) refusals: &'static Refusals,
    /// Lines of which any one shows that the request was carried out. `*` stands for any text.
    answers: &'static [&'static str],
    /// The name of the player or object that the request is about.
    subject: String,
    pub(super) timeout: Duration,
    /// How long the effects may trail the closing message, and the reason to give if they do not come.
    pub(super) grace: Option<(Duration, &'static str)>,
    /// The object that the server may walk the player to first.
    pub(super) walks_to: Option<ObjectId>,
    /// The sign that the server has begun, and the refusals that can still come after it.
    pub(super) once_begun: Option<(Signal, &'static Refusals)>,
    /// Whether the reason for a refusal may follow the closing message.
    pub(super) has_late_reason: bool,
    /// Whether reaching the timeout is success.
    pub(super) passes_in_silence: bool,
    /// The reason to give on reaching the timeout, for a request that the server refuses by saying nothing.
    pub(super) silent_refusal: Option<&'static str>,
    /// The reason to give for a refusal that comes with none.
    pub(super) likely_reason: Option<&'static str>,
    /// Whether it waits for the description of each item that arrives meanwhile, as every use does.
    pub(super) brings_items: bool,
    /// Whether a bad network lengthens the timeout.
    pub(super) waits_for_resends: bool,
    /// Whether the line that answers it is kept out of the chat.
    pub(super) is_quiet: bool,
}

impl Step {
    fn new(request: Option<Request>) -> Self {
        Self {
            request,
            expected: Vec::new(),
            proofs: Vec::new(),
            trailers: Vec::new(),
            hindered_by: None,
            leaves: None,
            closing: None,
            refusals: &Refusals::NONE,
            answers: &[],
            subject: String::new(),
            timeout: TIMEOUT,
            grace: None,
            walks_to: None,
            once_begun: None,
            has_late_reason: false,
            passes_in_silence: false,
            silent_refusal: None,
            likely_reason: None,
            brings_items: false,
            waits_for_resends: true,
            is_quiet: false,
        }
    }

    /// Sends a request. Unless it is told to expect something, the step succeeds at once.
    pub(crate) fn send(request: impl Into<Request>) -> Self {
        Self::new(Some(request.into()))
    }

    /// Sends nothing, and waits for the effect of an earlier request.
    pub(crate) fn wait_for(signal: Signal) -> Self {
        Self::new(None).expect(signal)
    }

    /// Sends nothing, and succeeds if the server does not take back the step before within `time`.
    pub(crate) fn wait_for_refusal(time: Duration) -> Self {
        Self { timeout: time, passes_in_silence: true, ..Self::new(None) }
    }

    /// As [`Self::wait_for_refusal`], for one that the server sends in the same packet as the effect.
    pub(crate) fn wait_for_rest_of_packet() -> Self {
        Self { waits_for_resends: false, ..Self::wait_for_refusal(PACKET_TIME) }
    }

    pub(crate) fn quietly(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Adds an effect that must be seen.
    pub(crate) fn expect(mut self, signal: Signal) -> Self {
        self.expected.push(signal);
        self
    }

    /// For a request whose only effect to be seen is a line of text: one of `answers` must come.
    pub(crate) fn answered_by(self, answers: &'static [&'static str]) -> Self {
        Self { answers, ..self.expect(Signal::Answered) }
    }

    /// For a request whose closing message says nothing of its success: it fails with `reason` unless one of
    /// `proofs` has come within `time` of that message.
    pub(crate) fn proven_by(self, proofs: &[Signal], time: Duration, reason: &'static str) -> Self {
        Self { proofs: proofs.to_vec(), ..self.or_fail_after(time, reason) }
    }

    /// Adds a message that trails the effect, and that the next command may depend on.
    pub(crate) fn trailed_by(mut self, signal: Signal) -> Self {
        self.trailers.push(signal);
        self
    }

    /// Says that the reason for a refusal may come just after the closing message, and not before it.
    pub(crate) fn with_late_reason(self) -> Self {
        Self { has_late_reason: true, ..self }
    }

    /// Gives the reason for a refusal that comes with none, where the server has few causes for one.
    pub(crate) fn with_likely_reason(self, likely_reason: Option<&'static str>) -> Self {
        Self { likely_reason, ..self }
    }

    /// Says that it gives the player new items, whose descriptions trail the news of their places.
    pub(crate) fn bringing_items(self) -> Self {
        Self { brings_items: true, ..self }
    }

    pub(crate) fn hindered_by(self, hindrance: Hindrance) -> Self {
        Self { hindered_by: Some(hindrance), ..self }
    }

    pub(crate) fn leaves(self, hindrance: Hindrance) -> Self {
        Self { leaves: Some(hindrance), ..self }
    }

    pub(crate) fn closed_by(self, closing: Closing) -> Self {
        Self { closing: Some(closing), ..self }
    }

    pub(crate) fn refused_by(self, refusals: &'static Refusals) -> Self {
        Self { refusals, ..self }
    }

    /// Gives the name that stands for `{}` in the lines of its [`Refusals`].
    pub(crate) fn about(self, name: &str) -> Self {
        Self { subject: name.to_owned(), ..self }
    }

    /// Fails with `reason` if the effects have not come within `time` of the closing message.
    pub(crate) fn or_fail_after(self, time: Duration, reason: &'static str) -> Self {
        Self { grace: Some((time, reason)), ..self }
    }

    /// For a request that the server may refuse by saying nothing: it fails with `reason` after `time`.
    pub(crate) fn or_fail_in_silence(self, time: Duration, reason: &'static str) -> Self {
        Self { timeout: time, silent_refusal: Some(reason), ..self }
    }

    /// Lengthens the timeout, for an animation or another player's decision.
    pub(crate) fn allow(self, time: Duration) -> Self {
        Self { timeout: self.timeout + time, ..self }
    }

    /// Says that the server may first walk the player to an object, and allows that much time for it.
    pub(crate) fn after_walk(self, walk: Option<(ObjectId, Duration)>) -> Self {
        match walk {
            Some((object, time)) => Self { walks_to: Some(object), ..self.allow(time) },
            None => self,
        }
    }

    /// For a slow request: once `signal` shows that the server has begun, only `refusals` can still be its own,
    /// and it is not sent again.
    pub(crate) fn once_begun(self, signal: Signal, refusals: &'static Refusals) -> Self {
        Self { once_begun: Some((signal, refusals)), ..self }
    }

    pub(super) fn ends_with_use_done(&self) -> bool {
        matches!(self.closing, Some(Closing::UseDone | Closing::VendorTransaction))
    }

    pub(super) fn waits(&self) -> bool {
        !self.expected.is_empty()
            || !self.proofs.is_empty()
            || self.ends_with_use_done()
            || self.passes_in_silence
    }

    pub(super) fn is_answered_by(&self, line: &str) -> bool {
        self.expected.contains(&Signal::Answered) && self.answers.iter().any(|answer| fits(answer, line))
    }

    pub(super) fn can_be_refused_by(&self, notice: &Notice) -> bool {
        self.refusals.include(notice, &self.subject)
    }
}
