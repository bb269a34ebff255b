//! Books and their pages.

use crate::prelude::*;

/// An open book.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Book {
    pub id: ObjectId,
    pub max_pages: i32,
    pub page_count: i32,
    pub max_page_length: i32,
    #[wire(len = u32)]
    pub pages: Vec<Page>,
    pub inscription: String,
    pub author_id: ObjectId,
    pub author: String,
}

/// A page, whose text may have to be asked for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Page {
    pub author_id: ObjectId,
    pub author: String,
    pub author_account: String,
    /// Always 0xFFFF0002.
    pub version: u32,
    #[wire(word(has_text: u32))]
    pub ignore_author: bool,
    #[wire(bit(has_text, 1))]
    pub text: Option<String>,
}
