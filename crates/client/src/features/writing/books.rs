//! Reading books and signs, and changing the pages of a carried book.
//!
//! ACE does not answer a page too many, and reports every write as a success. So a book is read before it is changed,
//! and read again after a write.

use super::checked_passage;
use super::types::{Book, Page, PageEdit};
use crate::context::Context;
use crate::event::Event;
use crate::failure::{Failure, require};
use crate::features::using::use_step;
use crate::outbox::signed;
use crate::requests::{Notice, Plan, Refusals, Signal, Step, TRAILING_TIME};
use crate::view::View;
use arwic_protocol::{GameAction, ObjectFlags};
use arwic_wire::ObjectId;
use std::collections::VecDeque;

/// How many books are remembered. Any other is read again before it is changed.
const REMEMBERED: usize = 16;
/// The most pages of one book that are taken from a server.
const MAX_PAGES: usize = 1000;
const NOT_CHANGED: &str = "The server did not change the book.";
const REFUSALS: Refusals = Refusals { lines: &[NOT_CHANGED, "Nothing was moved: *"], ..Refusals::NONE };

/// The text that a page must have when the book has been read again.
#[derive(Debug)]
pub(crate) struct Written {
    book: ObjectId,
    page: u32,
    text: String,
}

/// The books that have been read, the latest first.
#[derive(Debug, Default)]
pub(crate) struct Books(VecDeque<Book>);

fn read_step(book: ObjectId) -> Step {
    Step::send(GameAction::BookData { book }).expect(Signal::BookRead(book))
}

/// ACE gives the text of what is not carried only to a use.
pub(crate) fn plan_read(cx: &Context<'_>, book: ObjectId) -> Plan {
    let object = cx.view().known(book)?;
    let is_book = object.weenie.flags.contains(ObjectFlags::BOOK);
    require(is_book, || format!("There is nothing to read in {}.", object.name_after("the")))?;
    Ok(vec![if cx.view().carries(book) {
        read_step(book)
    } else {
        use_step(cx, GameAction::Use { object: book }, book)
            .expect(Signal::BookRead(book))
            .or_fail_after(TRAILING_TIME, "It could not be read.")
    }])
}

impl Books {
    pub(crate) fn latest(&self) -> Option<&Book> {
        self.0.front()
    }

    fn get(&self, id: ObjectId) -> Option<&Book> {
        self.0.iter().find(|book| book.id == id)
    }

    pub(crate) fn has_read(&self, id: ObjectId) -> bool {
        self.get(id).is_some()
    }

    fn carried(&self, view: View<'_>, id: ObjectId) -> Result<&Book, Failure> {
        view.carried(id)?;
        self.get(id).ok_or_else(|| Failure::invalid("Read it first."))
    }

    pub(crate) fn plan_read_page(&self, view: View<'_>, book: ObjectId, page: u32) -> Plan {
        self.carried(view, book)?.page(page)?;
        let request = GameAction::BookPageData { book, page: signed(page) };
        Ok(vec![Step::send(request).expect(Signal::PageRead(book, page))])
    }

    /// A write also returns what [`Self::check`] is to find afterwards.
    pub(crate) fn plan_edit(
        &self,
        view: View<'_>,
        id: ObjectId,
        edit: PageEdit,
    ) -> Result<(Vec<Step>, Option<Written>), Failure> {
        let book = self.carried(view, id)?;
        let step = |action, signal| Step::send(action).expect(signal).refused_by(&REFUSALS);
        Ok(match edit {
            PageEdit::Add => {
                let has_room = book.pages.len() < book.max_pages as usize;
                require(has_room, || format!("The {} has no room for another page.", book.name))?;
                (vec![step(GameAction::BookAddPage { book: id }, Signal::PageCountChanged(id))], None)
            }
            PageEdit::Delete { page } => {
                book.check_writable(page)?;
                let delete = GameAction::BookDeletePage { book: id, page: signed(page) };
                (vec![step(delete, Signal::PageCountChanged(id))], None)
            }
            PageEdit::Write { page, text } => {
                book.check_writable(page)?;
                let text = checked_passage(&text, book.max_page_length as usize)?;
                let write = GameAction::BookModifyPage { book: id, page: signed(page), text: text.clone() };
                let steps = vec![step(write, Signal::PageWritten(id, page)), read_step(id)];
                (steps, Some(Written { book: id, page, text }))
            }
        })
    }

    /// A server that sends a book without its text leaves nothing to compare.
    pub(crate) fn check(&self, written: &Written) -> Result<(), Failure> {
        let page = self.get(written.book).and_then(|book| book.page(written.page).ok());
        if page.is_some_and(|page| page.text.as_ref().is_none_or(|text| *text == written.text)) {
            Ok(())
        } else {
            Err(Failure::Refused("The page does not read as you wrote it.".into()))
        }
    }

    /// Somebody else may write in a book before it comes back.
    pub(crate) fn on_removed(&mut self, id: ObjectId) {
        if self.latest().is_some_and(|book| book.id == id) {
            self.0.clear();
        }
        self.0.retain(|book| book.id != id);
    }

    pub(crate) fn on_book(&mut self, cx: &mut Context<'_>, data: &arwic_protocol::Book) {
        let count = |number: i32| u32::try_from(number).unwrap_or(0);
        let book = Book {
            id: data.id,
            name: cx.objects.get(data.id).map_or("Book", |object| object.name()).to_owned(),
            pages: data.pages.iter().take(MAX_PAGES).map(|page| Page::new(page, cx.player.id)).collect(),
            max_pages: count(data.max_pages).min(MAX_PAGES as u32),
            max_page_length: count(data.max_page_length),
            inscription: data.inscription.clone(),
            scribe: data.author.clone(),
        };
        self.0.retain(|other| other.id != data.id);
        self.show(cx, book);
        cx.signal(Signal::BookRead(data.id));
    }

    fn show(&mut self, cx: &mut Context<'_>, book: Book) {
        cx.out.emit(Event::Book(Box::new(book.clone())));
        self.0.push_front(book);
        self.0.truncate(REMEMBERED);
    }

    fn change(&mut self, cx: &mut Context<'_>, id: ObjectId, change: impl FnOnce(&mut Vec<Page>)) {
        if let Some(mut book) = self.0.iter().position(|book| book.id == id).and_then(|at| self.0.remove(at))
        {
            change(&mut book.pages);
            book.pages.truncate(MAX_PAGES);
            self.show(cx, book);
        }
    }

    pub(crate) fn on_page(
        &mut self,
        cx: &mut Context<'_>,
        id: ObjectId,
        page: i32,
        data: &arwic_protocol::Page,
    ) {
        let (index, read) = (page.cast_unsigned(), Page::new(data, cx.player.id));
        self.change(cx, id, |pages| {
            if let Some(page) = pages.get_mut(index as usize) {
                *page = read;
            }
        });
        cx.signal(Signal::PageRead(id, index));
    }

    pub(crate) fn on_added(&mut self, cx: &mut Context<'_>, id: ObjectId, success: bool) {
        if !success {
            return refuse(cx);
        }
        let blank = Page { author: cx.player.name.clone(), text: Some(String::new()), writable: true };
        self.change(cx, id, |pages| pages.push(blank));
        cx.signal(Signal::PageCountChanged(id));
    }

    pub(crate) fn on_deleted(&mut self, cx: &mut Context<'_>, id: ObjectId, page: i32, success: bool) {
        if !success {
            return refuse(cx);
        }
        self.change(cx, id, |pages| {
            if let Some(index) = usize::try_from(page).ok().filter(|index| *index < pages.len()) {
                pages.remove(index);
            }
        });
        cx.signal(Signal::PageCountChanged(id));
    }
}

pub(crate) fn on_written(cx: &mut Context<'_>, id: ObjectId, page: i32, success: bool) {
    if success { cx.signal(Signal::PageWritten(id, page.cast_unsigned())) } else { refuse(cx) }
}

fn refuse(cx: &mut Context<'_>) {
    cx.pending.on_notice(Notice::SystemChat(NOT_CHANGED.into()), cx.out);
}
