//! Trying again while the server still holds the account or the character from an earlier connection.
//!
//! ACE keeps an account for 2 s after its connection ends. A login in that time is refused, and starts the 2 s anew.
//! A character whose connection was cut then takes about 6 s more to leave the world.

use crate::context::Context;
use crate::event::Event;
use arwic_protocol::CharacterError;
use arwic_wire::ObjectId;
use std::cell::Cell;
use std::time::Duration;

const WAIT: Duration = Duration::from_millis(2500);
/// For the login, and again for each entry into the world.
const MAX_RETRIES: u32 = 5;

#[derive(Debug, Clone, Copy, Default)]
struct Attempts {
    retries: u32,
    next: Option<Duration>,
}

impl Attempts {
    /// Sets the time of the next attempt and tells the user, unless there have been enough.
    fn schedule(&mut self, cx: &mut Context<'_>, error: CharacterError) -> bool {
        // A server may repeat its refusal.
        if self.next.is_none() && self.retries < MAX_RETRIES {
            self.retries += 1;
            self.next = Some(cx.now() + WAIT);
            cx.out.emit(Event::Retrying { seconds: WAIT.as_secs_f64(), reason: error.to_string() });
        }
        self.next.is_some()
    }

    /// True once, when the time has come.
    fn poll(&mut self, now: Duration) -> bool {
        self.next.take_if(|next| *next <= now).is_some()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Retries {
    is_allowed: bool,
    login: Attempts,
    /// The character that last began to enter. Planning a command only borrows the login, hence the cell.
    entry: Cell<(ObjectId, Attempts)>,
}

impl Retries {
    pub(crate) fn allow(&mut self) {
        self.is_allowed = true;
    }

    pub(crate) fn is_waiting_to_reconnect(&self) -> bool {
        self.login.next.is_some()
    }

    pub(crate) fn poll_reconnect(&mut self, now: Duration) -> bool {
        self.login.poll(now)
    }

    /// Returns whether there will be another try.
    pub(super) fn retry_login(&mut self, cx: &mut Context<'_>, error: CharacterError) -> bool {
        self.is_allowed && self.login.schedule(cx, error)
    }

    pub(super) fn on_entering(&self, character: ObjectId) {
        self.entry.set((character, Attempts::default()));
    }

    /// Returns whether there will be another try.
    pub(super) fn retry_entry(&mut self, cx: &mut Context<'_>, error: CharacterError) -> bool {
        self.is_allowed && self.entry.get_mut().1.schedule(cx, error)
    }

    /// The character to ask for again, once the time has come.
    pub(super) fn poll_entry(&mut self, now: Duration) -> Option<ObjectId> {
        let (character, attempts) = self.entry.get_mut();
        attempts.poll(now).then_some(*character)
    }
}
