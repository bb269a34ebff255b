//! How a command is identified, and why it can fail.

/// Names one [`Command`](crate::Command) in the [`Event::Done`](crate::Event::Done) that ends it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommandId(pub(crate) u64);

/// Why a command did not succeed. It prints as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The client's own rules refused it.
    #[error("{0}")]
    Invalid(String),
    /// The server refused it.
    #[error("{0}")]
    Refused(String),
    /// The server did not answer in time.
    #[error("The server did not answer in time.")]
    TimedOut,
    /// Something else took over: another command, a log-off, a lost connection.
    #[error("It was interrupted.")]
    Cancelled,
}

impl Failure {
    pub(crate) fn invalid(reason: impl Into<String>) -> Self {
        Self::Invalid(reason.into())
    }
}

/// Fails with `reason` unless the condition holds.
pub(crate) fn require(condition: bool, reason: impl FnOnce() -> String) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::Invalid(reason())) }
}
