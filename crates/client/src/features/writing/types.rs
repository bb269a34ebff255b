//! A book and its pages, as panels and scripts see them.

use crate::failure::{Failure, require};
use arwic_wire::ObjectId;
use serde::Serialize;

/// A book, a letter or a sign, as it was last read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Book {
    /// The object.
    pub id: ObjectId,
    /// Its name.
    pub name: String,
    /// Its pages, in order.
    pub pages: Vec<Page>,
    /// How many pages it can have.
    pub max_pages: u32,
    /// How many characters fit on a page.
    pub max_page_length: u32,
    /// Its inscription, or nothing.
    pub inscription: String,
    /// Who inscribed it, or nothing.
    pub scribe: String,
}

/// One page of a [`Book`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Page {
    /// Who wrote it.
    pub author: String,
    /// None until it is asked for, if the server did not send it with the book.
    pub text: Option<String>,
    /// Whether the player may change it while carrying the book: it is the player's own, or anybody's.
    pub writable: bool,
}

/// A change to a carried book. Pages count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum PageEdit {
    /// Adds a blank page at the end.
    Add,
    /// Replaces a page's text.
    Write { page: u32, text: String },
    /// Takes a page out. Those after it move up.
    Delete { page: u32 },
}

impl Book {
    pub(super) fn page(&self, index: u32) -> Result<&Page, Failure> {
        let missing = || Failure::Invalid(format!("The {} has no page {}.", self.name, u64::from(index) + 1));
        self.pages.get(index as usize).ok_or_else(missing)
    }

    pub(super) fn check_writable(&self, index: u32) -> Result<(), Failure> {
        let page = self.page(index)?;
        require(page.writable, || format!("That page was written by {}, and is not yours.", page.author))
    }
}

impl Page {
    pub(super) fn new(page: &arwic_protocol::Page, player: ObjectId) -> Self {
        let writable = page.ignore_author || page.author_id == player;
        Self { author: page.author.clone(), text: page.text.clone(), writable }
    }
}
