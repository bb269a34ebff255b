//! Telling a command from speech, by the first sign of a typed line.

use crate::names::is_invisible;

/// The sign that makes a line a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefix {
    Slash,
    At,
}

impl Prefix {
    /// East Asian keyboards type the wide forms.
    pub(super) fn of(sign: char) -> Option<Self> {
        match sign {
            '/' | '\u{FF0F}' => Some(Self::Slash),
            '@' | '\u{FF20}' => Some(Self::At),
            _ => None,
        }
    }
}

/// Whether [`Session::type_line`](crate::Session::type_line) takes the line for a command after `/` or `@`.
pub fn is_chat_command(line: &str) -> bool {
    visible(line).chars().next().and_then(Prefix::of).is_some()
}

/// The line without the spaces around it, or the invisible marks that pasting can put before it.
pub(super) fn visible(line: &str) -> &str {
    line.trim_start_matches(|it: char| it.is_whitespace() || is_invisible(it)).trim_end()
}
