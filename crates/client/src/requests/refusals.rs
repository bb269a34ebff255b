//! The error codes and lines of text with which a server can refuse one kind of request.

use arwic_protocol::WeenieError;

/// What can refuse one kind of request. Nothing else ever does.
#[derive(Debug)]
pub(crate) struct Refusals {
    /// Codes that answer one request.
    pub(crate) errors: &'static [WeenieError],
    /// Codes that state a fact about the player, such as having no fellowship. One refuses every request that
    /// lists it.
    pub(crate) facts: &'static [WeenieError],
    /// Whole lines, in ACE's words and in those of Arwic's server. `{}` stands for the name of the step's
    /// subject, and `*` for any text.
    pub(crate) lines: &'static [&'static str],
}

impl Refusals {
    pub(crate) const NONE: Self = Self { errors: &[], facts: &[], lines: &[] };

    /// Whether the notice can be a refusal of a request about `subject`.
    pub(super) fn include(&self, notice: &Notice, subject: &str) -> bool {
        match notice {
            Notice::Error { code, .. } => self.errors.contains(code) || self.facts.contains(code),
            Notice::Transient(text) | Notice::SystemChat(text) => {
                self.lines.iter().any(|line| fits(&line.replace("{}", subject), text))
            }
        }
    }

    pub(super) fn has_fact(&self, notice: &Notice) -> bool {
        matches!(notice, Notice::Error { code, .. } if self.facts.contains(code))
    }
}

/// Something that the server said which names no request, but may be the refusal of one.
#[derive(Debug, Clone)]
pub(crate) enum Notice {
    /// A `WeenieError` event, with the code's sentence.
    Error {
        code: WeenieError,
        sentence: String,
    },
    /// A `TransientString`, which retail shows at the top of the screen.
    Transient(String),
    SystemChat(String),
}

impl Notice {
    pub(super) fn code(&self) -> Option<WeenieError> {
        if let Self::Error { code, .. } = self { Some(*code) } else { None }
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Self::Error { sentence: text, .. } | Self::Transient(text) | Self::SystemChat(text) => text,
        }
    }
}

/// Whether the whole of `text` fits a pattern in which `*` stands for any text.
pub(super) fn fits(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == text,
        Some((start, rest)) => text.strip_prefix(start).is_some_and(|mut text| {
            let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
            for part in middle.split('*') {
                let Some((_, after)) = text.split_once(part) else { return false };
                text = after;
            }
            text.ends_with(end)
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_pattern_must_cover_the_whole_line() {
        assert!(fits("Bob is busy.", "Bob is busy."));
        assert!(!fits("Bob is busy.", "Jim Bob is busy."));
        assert!(fits("The Chest is *in use*", "The Chest is already in use by Bob!"));
        assert!(fits("The Chest is *in use*", "The Chest is in use"));
        assert!(!fits("The Chest is *in use*", "The Chest is glowing"));
        assert!(!fits("ab*bc", "abc"));
    }
}
