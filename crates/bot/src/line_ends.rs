//! Line ends, for the parsers that take only some of them.

/// The text with CRLF and a lone CR each made into a line feed.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
