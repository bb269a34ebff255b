//! The arguments of the verbs for salvage and books.

use super::arguments::{Arguments, ParseError};
use super::readers::{Parsed, item};
use crate::command::Command;
use crate::features::writing::types::PageEdit;
use std::num::NonZeroU32;

/// A name means an item that can be salvaged before one that cannot. Given twice, it means two items.
pub(super) fn salvage(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let mut items = Vec::new();
    while items.is_empty() || !arguments.is_empty() {
        let unchosen = |name: &str| {
            let next = session.salvageable().find(|it| it.is_called(name) && !items.contains(&it.id));
            // Any other bearer of the name ends the search, or "Sword of Frost" could be read as "Sword".
            let named = || session.inventory().find(|it| it.is_called(name));
            Some(next.or_else(named)?.id)
        };
        let next = arguments.try_named(unchosen).map_or_else(|| item(arguments), Ok)?;
        items.push(next);
    }
    Ok(Command::Salvage { items })
}

/// Players count pages from 1, and commands from 0.
pub(super) fn page(arguments: &mut Arguments<'_>) -> Result<u32, ParseError> {
    Ok(arguments.number::<NonZeroU32>("The page")?.get() - 1)
}

pub(super) fn write_page(arguments: &mut Arguments<'_>) -> Parsed {
    let (book, page) = (item(arguments)?, page(arguments)?);
    Ok(Command::EditBook { book, edit: PageEdit::Write { page, text: arguments.passage()? } })
}
