//! How the allegiance is run. ACE tells of that only in lines of text, when it is asked, so they are read here.

use super::allegiance_management::{self, AllegianceCommand};
use super::ties::MAX_ENTRIES;
use crate::requests::{Plan, Step};
use arwic_protocol as protocol;
use arwic_wire::{ObjectId, Position};
use serde::Serialize;

/// How the allegiance is run, as of the server's latest answers. [`Command::ReviewAllegiance`] asks for all of it.
///
/// [`Command::ReviewAllegiance`]: crate::Command::ReviewAllegiance
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Charter {
    /// The message of the day in quotes, with who set it.
    pub motd: Option<String>,
    /// Without the monarch.
    pub officers: Vec<Officer>,
    /// What officers of levels 1, 2 and 3 are called.
    pub officer_titles: Vec<String>,
    /// Whether only the approved may swear into it.
    pub locked: bool,
    /// Who may swear in spite of the lock.
    pub approved: Vec<String>,
    /// Who may not swear into it.
    pub bans: Vec<String>,
    /// Where its hometown recall leads.
    #[serde(skip)]
    pub hometown: Option<Position>,
    #[serde(skip)]
    monarch: Option<ObjectId>,
}

/// An officer of the allegiance.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Officer {
    pub name: String,
    pub title: String,
}

impl Charter {
    /// What was known of another allegiance is dropped.
    pub(crate) fn on_tree(&mut self, tree: &protocol::Allegiance) {
        let monarch = tree.monarch.as_ref().map(|monarch| monarch.id);
        if self.monarch.is_some() && self.monarch != monarch {
            *self = Self::default();
        }
        self.monarch = monarch;
        self.hometown = Some(tree.bind_point).filter(|position| position.cell.0 != 0);
    }

    /// Takes a line that answers one of the player's requests. A list has a heading, and an entry on each line.
    pub(crate) fn on_answer(&mut self, text: &str) {
        let mut lines = text.lines();
        let heading = lines.next().unwrap_or_default();
        let entries = lines.take(MAX_ENTRIES);
        if text.starts_with('"') && text.contains("\" -- ") {
            self.motd = Some(text.trim_end().to_owned());
        } else if heading.ends_with("message of the day.") {
            self.motd = None;
        } else if heading.ends_with("Officers:") {
            self.officers = entries.skip(1).filter_map(officer).collect();
        } else if heading.ends_with("Titles:") {
            self.officer_titles =
                entries.filter_map(|line| Some(line.split_once(". ")?.1.to_owned())).collect();
        } else if heading.contains(" ban list") {
            self.bans = entries.map(str::to_owned).collect();
        } else if heading.contains("pproved vassals") {
            self.approved = entries.map(str::to_owned).collect();
        } else if heading.starts_with("The allegiance is ") {
            self.locked = heading.ends_with(" locked.");
        }
    }
}

/// Reads `Name (Title)`. Only the title can have brackets of its own.
fn officer(line: &str) -> Option<Officer> {
    let (name, title) = line.strip_suffix(')')?.split_once(" (")?;
    Some(Officer { name: name.to_owned(), title: title.to_owned() })
}

/// Asks all that any member may ask, and keeps the answers out of the chat.
pub(crate) fn plan_review() -> Plan {
    use AllegianceCommand as C;
    let mut steps = super::allegiance::plan_query()?;
    for query in [C::QueryMotd, C::ListOfficers, C::ListTitles, C::QueryLock, C::ListApproved, C::ListBans] {
        steps.extend(allegiance_management::plan(query)?.into_iter().map(Step::quietly));
    }
    Ok(steps)
}
