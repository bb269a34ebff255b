//! The states of a connection, and the ways it can end.

use serde::Serialize;

/// Where a session stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Not started, or closed by the user.
    #[default]
    Disconnected,
    /// Waiting for the server to accept the account.
    Handshaking,
    /// At the character list.
    CharacterSelect,
    /// A character is chosen, and the world is on its way.
    EnteringWorld,
    /// Playing.
    InWorld,
    /// Over, for the reason in [`Session::failure`](crate::Session::failure).
    Failed,
}

/// Why a session failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Ending {
    /// The kind of reason.
    pub cause: Cause,
    /// The reason, as a sentence.
    pub reason: String,
}

/// The kinds of [`Ending`], which decide an exit status and whether to try again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The server refused the login, and would again.
    Refused,
    /// The account is logged in elsewhere, or still is from before.
    AccountInUse,
    /// The server is full, closed or shutting down.
    ServerFull,
    /// The server did not answer, fell silent or ended the connection.
    Lost,
    /// The chosen character is missing, or could not be made.
    Other,
}

impl Cause {
    /// Whether the server turned the login down.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Refused | Self::AccountInUse | Self::ServerFull)
    }
}

/// A change of state that a feature asks of the session, which alone can make it.
#[derive(Debug)]
#[must_use]
pub(crate) enum Transition {
    None,
    /// Drops the character and its commands, and returns to the character list.
    LeaveWorld,
    Fail(Ending),
}

impl Transition {
    pub(crate) fn fail(cause: Cause, reason: impl ToString) -> Self {
        Self::Fail(Ending { cause, reason: reason.to_string() })
    }
}
