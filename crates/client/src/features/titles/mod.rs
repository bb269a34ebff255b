//! The character's titles, of which others are shown one.

pub(crate) mod types;

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::failure::require;
use crate::requests::{Plan, Signal, Step};
use crate::tables::Tables;
use arwic_protocol::GameAction;
use std::collections::BTreeSet;
use types::Title;

/// Retail has fewer than 900.
const MAX_TITLES: usize = 2048;

#[derive(Debug, Default)]
pub(crate) struct Titles {
    owned: BTreeSet<u32>,
    shown: u32,
}

impl Titles {
    /// In the order of their names.
    pub(crate) fn list(&self, tables: &Tables) -> Vec<Title> {
        let mut titles = Vec::from_iter(self.owned.iter().map(|id| self.describe(tables, *id)));
        titles.sort_by(|one, other| one.name.cmp(&other.name));
        titles
    }

    fn describe(&self, tables: &Tables, id: u32) -> Title {
        Title { id, name: tables.title(id), shown: id == self.shown }
    }

    /// ACE would grant any title that is asked for, and does not answer for the one that is shown already.
    pub(crate) fn plan_show(&self, title: u32) -> Plan {
        require(self.owned.contains(&title), || "You have not earned that title.".into())?;
        if title == self.shown {
            return Ok(Vec::new());
        }
        Ok(vec![Step::send(GameAction::SetTitle { title }).expect(Signal::TitleShown(title))])
    }

    pub(crate) fn on_list(&mut self, shown: u32, titles: &[u32]) {
        *self = Self { owned: titles.iter().copied().take(MAX_TITLES).collect(), shown };
    }

    pub(crate) fn on_update(&mut self, cx: &mut Context<'_>, id: u32, is_shown: bool) {
        if self.owned.len() < MAX_TITLES && self.owned.insert(id) {
            cx.note(ChatKind::System, &format!("You have earned a title: {}.", cx.tables.title(id)));
        }
        if is_shown {
            self.shown = id;
            cx.signal(Signal::TitleShown(id));
        }
        cx.out.emit(Event::TitleChanged(self.describe(cx.tables, id)));
    }
}
