//! What an operator can order while the server runs.

use std::str::FromStr;

/// An operator's order. It also parses from a console line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// Disconnect an account and refuse it for a time.
    Ban {
        /// The account's name.
        account: String,
        /// How long the ban lasts.
        seconds: u32,
        /// What the player is told.
        reason: String,
    },
    /// Lift an account's ban.
    Unban(String),
    /// Admit only game masters. Those who are in the world stay.
    Close,
    /// Admit everybody.
    Open,
    /// Whether a first login makes its account.
    NewAccounts(bool),
    /// Give or take the right to game-master commands.
    GameMaster {
        /// The account's name.
        account: String,
        /// Whether it has the right from now on.
        granted: bool,
    },
    /// Tell everybody in the world something.
    Announce(String),
    /// List who is in the world.
    Who,
}

/// A console line that is not an [`Operation`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected one of: who, announce TEXT, ban ACCOUNT SECONDS [REASON], unban ACCOUNT, close, open, \
     new-accounts on|off, game-master ACCOUNT on|off (put an account with spaces in quotes)"
)]
pub struct UnknownOperation;

/// An [`Operation`] that names an account which does not exist.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no account {0:?}: an account is made by its first login")]
pub struct UnknownAccount(pub(crate) String);

/// The first word, or the first quoted phrase, and the rest.
pub(crate) fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let quoted = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let (word, rest) = quoted.or_else(|| line.split_once(char::is_whitespace)).unwrap_or((line, ""));
    (word, rest.trim())
}

fn on_or_off(word: &str) -> Result<bool, UnknownOperation> {
    match word.to_ascii_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(UnknownOperation),
    }
}

impl FromStr for Operation {
    type Err = UnknownOperation;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let (verb, text) = first_word(arwic_common::text::strip_bom(line));
        let (subject, rest) = first_word(text);
        Ok(match (verb.to_ascii_lowercase().as_str(), subject) {
            ("who", "") => Self::Who,
            ("close", "") => Self::Close,
            ("open", "") => Self::Open,
            (_, "") => return Err(UnknownOperation),
            ("announce", _) => Self::Announce(text.into()),
            ("unban", _) if rest.is_empty() => Self::Unban(subject.into()),
            ("new-accounts", _) => Self::NewAccounts(on_or_off(text)?),
            ("game-master", _) => Self::GameMaster { account: subject.into(), granted: on_or_off(rest)? },
            ("ban", _) => {
                let (seconds, reason) = first_word(rest);
                let seconds = seconds.parse().map_err(|_| UnknownOperation)?;
                Self::Ban { account: subject.into(), seconds, reason: reason.into() }
            }
            _ => return Err(UnknownOperation),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn console_lines_parse_in_any_case_and_with_quoted_accounts() {
        let ban = Operation::Ban { account: "two words".into(), seconds: 60, reason: "being rude".into() };
        assert_eq!("BAN \"two words\" 60 being rude\r\n".parse(), Ok(ban));
        assert_eq!("new-accounts Off".parse(), Ok(Operation::NewAccounts(false)));
        assert_eq!("announce back at five".parse(), Ok(Operation::Announce("back at five".into())));
    }

    #[test]
    fn incomplete_lines_are_refused() {
        for line in ["", "ban", "ban ann", "ban ann -5", "close now", "game-master ann", "unban a b"] {
            assert_eq!(line.parse::<Operation>(), Err(UnknownOperation), "{line}");
        }
    }
}
