//! What the owner of the connection needs in order to log in again.

use super::Session;

impl Session {
    /// From now on, a refusal because the server still holds the account or the character is no failure at first.
    /// The session gives [`Event::Retrying`](crate::Event::Retrying) and tries again, up to five times.
    ///
    /// A refused account needs a new connection, so the caller must follow [`Self::poll_reconnect`].
    pub fn allow_retries(&mut self) {
        self.login.retries_mut().allow();
    }

    /// Whether the connection was refused and should be closed, while the session waits to try again.
    pub fn is_waiting_to_reconnect(&self) -> bool {
        self.login.retries().is_waiting_to_reconnect()
    }

    /// True once, when the wait is over. From then on the session takes the messages of a new connection.
    pub fn poll_reconnect(&mut self) -> bool {
        !self.is_over() && self.login.retries_mut().poll_reconnect(self.out.now())
    }

    /// Whether the session failed because someone else logged in with its account. It never tries again after that.
    pub fn was_displaced(&self) -> bool {
        self.login.was_displaced()
    }
}
