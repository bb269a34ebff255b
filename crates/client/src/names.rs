//! Comparing and spelling the names that players type.

use arwic_wire::ObjectId;
use unicode_normalization::UnicodeNormalization;

/// Joins letters and their accents, which macOS keeps apart. Windows-1252 has only the joined forms.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Whether two names differ only in case, spacing and punctuation.
pub(crate) fn same_words(left: &str, right: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(left).eq(letters(right))
}

/// Whether two names differ only in case, or in the `+` that ACE puts before an operator's.
pub(crate) fn same_name(left: &str, right: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.trim_start_matches('+').chars().flat_map(char::to_lowercase)
    }
    letters(left).eq(letters(right))
}

/// `MeleeDefense` as `melee_defense`.
pub(crate) fn snake_case(camel: &str) -> String {
    let mut snake = String::new();
    for letter in camel.chars() {
        if letter.is_uppercase() && !snake.is_empty() && camel.contains(char::is_lowercase) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// `MELEE_DEFENSE` as `Melee Defense`.
pub(crate) fn title_case(constant: &str) -> String {
    let word =
        |word: &str| word.chars().take(1).chain(word.to_lowercase().chars().skip(1)).collect::<String>();
    constant.split('_').map(word).collect::<Vec<_>>().join(" ")
}

/// An id is eight digits or starts with `0x`, so that a word such as "Bed" is never one.
pub(crate) fn as_id(text: &str) -> Option<ObjectId> {
    text.parse().ok().filter(|_| text.len() == 8 || text.starts_with("0x") || text.starts_with("0X"))
}
