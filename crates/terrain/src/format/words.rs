//! Words, quoted values and comments within a line.

use std::borrow::Cow;

/// The first byte outside quotes that `wanted` accepts. A quote opens only straight after `=`.
fn find_unquoted(text: &str, wanted: impl Fn(char) -> bool) -> Option<usize> {
    let mut quoted = false;
    let mut escaped = false;
    let mut previous = ' ';
    text.find(|c: char| {
        let found = !quoted && wanted(c);
        if c == '"' && !escaped {
            quoted = !quoted && previous == '=';
        }
        escaped = quoted && c == '\\' && !escaped;
        previous = c;
        found
    })
}

/// A line's content without the space around it, and its comment.
pub(super) fn split_comment(text: &str) -> (&str, Option<&str>) {
    match text.contains('#').then(|| find_unquoted(text, |c| c == '#')).flatten() {
        Some(hash) => (text[..hash].trim(), Some(text[hash..].trim_end())),
        None => (text.trim(), None),
    }
}

/// The words of an object's line, where a quoted value may hold spaces.
pub(super) fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let text = rest.trim_start();
        let word;
        (word, rest) = text.split_at(find_unquoted(text, char::is_whitespace).unwrap_or(text.len()));
        Some(word).filter(|word| !word.is_empty())
    })
}

/// A value as it was before [`quote`], or `None` if its quotes do not close at its end.
pub(super) fn unquote(value: &str) -> Option<String> {
    let Some(inner) = value.strip_prefix('"') else { return Some(value.into()) };
    let (mut text, mut letters) = (String::new(), inner.chars());
    loop {
        match letters.next()? {
            '"' => return letters.next().is_none().then_some(text),
            '\\' => match letters.next()? {
                'n' => text.push('\n'),
                'r' => text.push('\r'),
                letter @ ('"' | '\\') => text.push(letter),
                letter => text.extend(['\\', letter]),
            },
            letter => text.push(letter),
        }
    }
}

/// Quotes and escapes a value if it would not otherwise read back as one word.
pub(super) fn quote(value: &str) -> Cow<'_, str> {
    if !value.is_empty() && !value.contains(|c: char| c.is_whitespace() || "#\"".contains(c)) {
        return value.into();
    }
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
    format!("\"{escaped}\"").into()
}
