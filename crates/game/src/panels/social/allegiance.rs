//! The player's place in the allegiance, and the way to the pages for running it.

use super::charter::{self, CharterPages};
use super::rows;
use crate::hud::Hud;
use crate::widgets::{counted, tabs};
use arwic_client::{Allegiance, AllegianceCommand, Command, Destination, Person, PlayerOption};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::Ui;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Members,
    Officers,
    Admission,
    Name,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Members, "Members"),
    (Page::Officers, "Officers"),
    (Page::Admission, "Admission"),
    (Page::Name, "Name and house"),
];

#[derive(Default)]
pub(super) struct AllegiancePage {
    page: Page,
    charter: CharterPages,
    /// The last frame in which it was shown, and who was the monarch then.
    last_shown: Option<(u64, Option<ObjectId>)>,
}

impl AllegiancePage {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let allegiance = &hud.session().social().allegiance;
        self.refresh(ui, hud, allegiance.monarch.as_ref().map(|monarch| monarch.id));
        if allegiance.monarch.is_none() {
            ui.weak("You have no allegiance. Swear to a player, or let one swear to you.");
            swear_button(ui, hud);
            hud.option(ui, "Ignore offers of allegiance", PlayerOption::IgnoreAllegianceRequests);
            return;
        }
        tabs(ui, &mut self.page, PAGES);
        match self.page {
            Page::Members => members(ui, hud, allegiance),
            Page::Officers => self.charter.officers(ui, hud),
            Page::Admission => self.charter.admission(ui, hud),
            Page::Name => self.charter.name_and_house(ui, hud),
        }
    }

    /// The server tells little of an allegiance unasked, so it is asked whenever the page opens or the monarch changes.
    fn refresh(&mut self, ui: &Ui, hud: &mut Hud<'_>, monarch: Option<ObjectId>) {
        let frame = ui.ctx().cumulative_frame_nr();
        let last = self.last_shown.replace((frame, monarch));
        if last.is_none_or(|(last_frame, last_monarch)| last_frame + 1 < frame || last_monarch != monarch) {
            hud.send(if monarch.is_some() { Command::ReviewAllegiance } else { Command::QueryAllegiance });
        }
    }
}

fn swear_button(ui: &mut Ui, hud: &mut Hud<'_>) {
    rows::selected_player_button(ui, hud, "Swear allegiance", |patron| Command::Swear { patron });
}

fn members(ui: &mut Ui, hud: &mut Hud<'_>, allegiance: &Allegiance) {
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::GOLD, allegiance.name.as_deref().unwrap_or("Your allegiance"));
        ui.weak(counted(allegiance.members.unwrap_or(0), "member"));
    });
    if let Some(motd) = &hud.session().charter().motd {
        ui.label(motd);
    }
    ui.weak(format!(
        "You have rank {} and {}.",
        allegiance.rank.unwrap_or(0),
        counted(allegiance.followers.unwrap_or(0), "follower")
    ));
    let monarch = allegiance.monarch.as_ref();
    let patron = allegiance.patron.as_ref();
    let is_patron_monarch = patron.map(|it| it.id) == monarch.map(|it| it.id);
    if let Some(monarch) = monarch.filter(|_| !is_patron_monarch) {
        member(ui, hud, monarch, "monarch", false);
    }
    if let Some(patron) = patron {
        member(ui, hud, patron, if is_patron_monarch { "monarch and patron" } else { "patron" }, true);
    }
    for vassal in &allegiance.vassals {
        member(ui, hud, vassal, "vassal", true);
    }
    ui.horizontal_wrapped(|ui| {
        if patron.is_none() {
            swear_button(ui, hud);
        }
        hud.button(ui, "Recall to the hometown", Command::RecallTo(Destination::Hometown));
        hud.button(ui, "Refresh", Command::ReviewAllegiance);
    });
}

/// `is_sworn` says whether an oath ties the member to the player directly.
fn member(ui: &mut Ui, hud: &mut Hud<'_>, person: &Person, role: &str, is_sworn: bool) {
    let note = person.level.map_or(role.to_owned(), |level| format!("{role}, level {level}"));
    rows::person(ui, hud, person, &note, |ui, hud| {
        hud.button(ui, "Add as a friend", Command::AddFriend { name: person.name.clone() });
        if charter::holds_office(hud) {
            let name = person.name.clone();
            hud.button(ui, "Patron and vassals", Command::Allegiance(AllegianceCommand::Info { name }));
        }
        if is_sworn {
            hud.button(ui, "Break the oath", Command::BreakAllegiance { with: person.id });
        }
    });
}
