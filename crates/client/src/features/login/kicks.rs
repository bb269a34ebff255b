//! The ways in which a server turns an account away, put into words.

use crate::state::{Cause, State, Transition};

/// `explanation` is what the client can add to a refusal.
pub(super) fn on_boot(state: State, reason: Option<&str>, explanation: Option<String>) -> Transition {
    if state == State::InWorld {
        Transition::fail(Cause::Lost, with_reason("The server ended the connection", reason))
    } else {
        let sentences = [with_reason("The server refused the login", reason)].into_iter().chain(explanation);
        Transition::fail(Cause::Refused, Vec::from_iter(sentences).join(" "))
    }
}

pub(crate) fn on_ban(seconds_left: u32, reason: Option<&str>) -> Transition {
    let span = match seconds_left {
        0 => String::new(),
        1..7200 => format!(" for another {} min", seconds_left.div_ceil(60)),
        7200..172_800 => format!(" for another {} hours", seconds_left.div_ceil(3600)),
        _ => format!(" for another {} days", seconds_left.div_ceil(86_400)),
    };
    Transition::fail(Cause::Refused, with_reason(&format!("This account is banned{span}"), reason))
}

/// ACE's reasons often continue a sentence, as in " because the password entered …".
fn with_reason(what: &str, reason: Option<&str>) -> String {
    match reason.unwrap_or_default().trim_matches([' ', '-', '.']) {
        "" => format!("{what}."),
        reason if reason.starts_with("because Your ") => {
            format!("{what} {}.", reason.replacen("Your", "your", 1))
        }
        reason if reason.starts_with("because ") || reason.starts_with("for ") => format!("{what} {reason}."),
        reason => format!("{what}: {reason}."),
    }
}
