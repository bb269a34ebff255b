//! Why a player's action is refused.

use arwic_protocol::WeenieError;
use std::sync::Arc;

/// The forms in which ACE gives a reason.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ActionError {
    /// An error code, which the client turns into a sentence. `WeenieError::NONE` ends the action with no reason.
    Code(WeenieError),
    /// An error code whose sentence contains a name.
    CodeWithName(WeenieError, Arc<str>),
    /// A line of text, where no code fits.
    Text(String),
    /// A line of the craft type in the chat, and then a code, which may be `WeenieError::NONE`.
    Craft(String, WeenieError),
}

pub(crate) type ActionResult<T = ()> = Result<T, ActionError>;

impl From<WeenieError> for ActionError {
    fn from(code: WeenieError) -> Self {
        Self::Code(code)
    }
}

impl From<&str> for ActionError {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for ActionError {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// Refuses with `otherwise` unless the condition holds.
pub(crate) fn require(condition: bool, otherwise: impl Into<ActionError>) -> ActionResult {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
