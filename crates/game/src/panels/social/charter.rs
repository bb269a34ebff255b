//! Running the allegiance. Any member can read these pages, and the monarch and the officers have their controls.
//!
//! The server decides what an officer of each level may do.

use super::rows::{self, Field, NAME_LENGTH};
use crate::hud::Hud;
use arwic_client::{AllegianceCommand as Manage, Command, same_name};
use egui::{Checkbox, ComboBox, Ui};

/// The most characters of a message of the day or a broadcast.
const MESSAGE_LENGTH: usize = 255;
/// What the three levels are called until the server has said.
const OFFICES: [&str; 3] = ["Speaker", "Seneschal", "Castellan"];

/// Makes a command of a character's name.
type Deed = fn(String) -> Manage;

/// What can be done to a member, the mildest first.
const DISCIPLINE: [(&str, Deed); 6] = [
    ("Look up", |name| Manage::Info { name }),
    ("Gag in chat", |name| Manage::Gag { name, gagged: true }),
    ("Lift the gag", |name| Manage::Gag { name, gagged: false }),
    ("Boot from chat", |name| Manage::KickFromChat { name, reason: "By an officer".into() }),
    ("Boot", |name| Manage::Boot { name, whole_account: false }),
    ("Boot the account", |name| Manage::Boot { name, whole_account: true }),
];

#[derive(Default)]
pub(super) struct CharterPages {
    officer: Field,
    title: Field,
    /// An index into [`OFFICES`].
    office: usize,
    member: Field,
    /// An index into [`DISCIPLINE`].
    deed: usize,
    applicant: Field,
    name: Field,
    motd: Field,
    broadcast: Field,
}

/// Whether the player is the monarch or an officer.
pub(super) fn holds_office(hud: &Hud<'_>) -> bool {
    let session = hud.session();
    let player = session.player();
    session.social().allegiance.monarch.as_ref().is_some_and(|monarch| monarch.id == player.id)
        || session.charter().officers.iter().any(|officer| same_name(&officer.name, &player.name))
}

/// The server does not report what has changed, so it is asked afterwards.
fn change(hud: &mut Hud<'_>, command: Manage) {
    hud.send(Command::Allegiance(command));
    hud.send(Command::ReviewAllegiance);
}

fn change_button(ui: &mut Ui, hud: &mut Hud<'_>, label: &str, command: Manage) {
    if ui.button(label).clicked() {
        change(hud, command);
    }
}

/// A line of a list. One who holds office gets a button that takes it off.
fn listed(ui: &mut Ui, hud: &mut Hud<'_>, text: &str, verb: &str, removal: Manage) {
    if !holds_office(hud) {
        ui.label(text);
    } else if rows::entry(ui, text, verb) {
        change(hud, removal);
    }
}

impl CharterPages {
    pub(super) fn officers(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let charter = hud.session().charter();
        if charter.officers.is_empty() {
            ui.weak("The allegiance has no officers.");
        }
        for officer in &charter.officers {
            let text = format!("{}, {}", officer.name, officer.title);
            listed(ui, hud, &text, "Remove", Manage::RemoveOfficer { name: officer.name.clone() });
        }
        if !holds_office(hud) {
            return;
        }
        ui.horizontal(|ui| {
            let title =
                |index: usize| charter.officer_titles.get(index).map_or(OFFICES[index], String::as_str);
            let label = |index: usize| format!("Level {}: {}", index + 1, title(index));
            ComboBox::from_id_salt("office")
                .width(180.0)
                .truncate()
                .show_index(ui, &mut self.office, OFFICES.len(), label)
                .accessible_name("Office");
            rows::menu(ui, "the officers", |ui| {
                change_button(ui, hud, "Remove all officers", Manage::ClearOfficers);
                change_button(ui, hud, "Restore the usual titles", Manage::ClearTitles);
            });
        });
        let level = self.office as u32 + 1;
        if let Some(name) = self.officer.show(ui, "A member for this office", NAME_LENGTH, "Appoint") {
            change(hud, Manage::SetOfficer { name, level });
        }
        if let Some(title) = self.title.show(ui, "A new title for this office", NAME_LENGTH, "Rename") {
            change(hud, Manage::SetTitle { level, title });
        }
        rows::heading(ui, "Keeping order");
        let label = |index: usize| DISCIPLINE[index].0;
        ComboBox::from_id_salt("deed")
            .width(180.0)
            .show_index(ui, &mut self.deed, DISCIPLINE.len(), label)
            .accessible_name("What to do");
        let (verb, deed) = DISCIPLINE[self.deed];
        if let Some(name) = self.member.show(ui, "A member's name", NAME_LENGTH, verb) {
            change(hud, deed(name));
        }
    }

    pub(super) fn admission(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let charter = hud.session().charter();
        let mut locked = charter.locked;
        let lock = Checkbox::new(&mut locked, "Locked: only the approved may swear");
        if ui.add_enabled(holds_office(hud), lock).changed() {
            change(hud, Manage::SetLocked { locked });
        }
        let approve: Deed = |name| Manage::Approve { name };
        let ban: Deed = |name| Manage::Ban { name, banned: true };
        if holds_office(hud)
            && let Some((deed, name)) = self.applicant.choice(
                ui,
                "A character's name",
                NAME_LENGTH,
                &[("Approve", approve), ("Ban", ban)],
            )
        {
            change(hud, deed(name));
        }
        rows::heading(ui, "Approved");
        ui.horizontal_wrapped(|ui| {
            if charter.approved.is_empty() {
                ui.weak("Nobody");
                return;
            }
            ui.label(charter.approved.join(", "));
            if holds_office(hud) {
                change_button(ui, hud, "Clear the list", Manage::ClearApproved);
            }
        });
        rows::heading(ui, "Banned");
        if charter.bans.is_empty() {
            ui.weak("Nobody");
        }
        for name in &charter.bans {
            listed(ui, hud, name, "Unban", Manage::Ban { name: name.clone(), banned: false });
        }
    }

    pub(super) fn name_and_house(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let session = hud.session();
        if !holds_office(hud) {
            ui.weak(
                "The monarch and the officers set the allegiance's name and message, and open its house.",
            );
            return;
        }
        if let Some(name) = &session.social().allegiance.name {
            listed(ui, hud, name, "Clear", Manage::ClearName);
        }
        if let Some(name) = self.name.show(ui, "The allegiance's name", NAME_LENGTH, "Set") {
            change(hud, Manage::SetName { name });
        }
        if let Some(motd) = &session.charter().motd {
            listed(ui, hud, motd, "Clear", Manage::ClearMotd);
        }
        if let Some(text) = self.motd.show(ui, "The message of the day", MESSAGE_LENGTH, "Set") {
            change(hud, Manage::SetMotd { text });
        }
        if let Some(text) = self.broadcast.show(ui, "A line to every member", MESSAGE_LENGTH, "Send") {
            hud.send(Command::Allegiance(Manage::Broadcast { text }));
        }
        ui.menu_button("The monarch's house…", |ui| {
            let choices = [
                ("Who may enter?", Manage::QueryHouse),
                ("Let members in", Manage::SetHouseOpen { open: true }),
                ("Keep members out", Manage::SetHouseOpen { open: false }),
                ("Open its storage to them", Manage::SetHouseStorageOpen { open: true }),
                ("Close its storage", Manage::SetHouseStorageOpen { open: false }),
            ];
            for (label, command) in choices {
                hud.button(ui, label, Command::Allegiance(command));
            }
        });
    }
}
