//! Books, signs and inscriptions.

pub(crate) mod books;
pub(crate) mod inscriptions;
pub(crate) mod types;

use super::chat::speech::checked;
use crate::failure::{Failure, require};

/// A page or an inscription as it is sent, with at most `longest` characters. White space alone is no text.
fn checked_passage(text: &str, longest: usize) -> Result<String, Failure> {
    if text.trim().is_empty() {
        return Ok(String::new());
    }
    let text = checked(&text.replace("\r\n", "\n"))?;
    let length = text.chars().count();
    require(length <= longest, || format!("The text has {length} characters, and only {longest} fit."))?;
    Ok(text)
}
