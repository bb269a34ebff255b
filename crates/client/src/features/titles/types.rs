//! A title, as panels and scripts see it.

use serde::Serialize;

/// A title that the character has earned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Title {
    /// Its number.
    pub id: u32,
    /// Its name in the DAT files, or else "Title" and its number.
    pub name: String,
    /// Whether it is the one that others see.
    pub shown: bool,
}
