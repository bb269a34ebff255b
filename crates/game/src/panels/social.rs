//! Friends, the fellowship and the allegiance.

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::input::Action;
use crate::widgets::{HEALTH, bar, tabs};
use arwic_client::{Command, Kind, Person};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Button, ScrollArea, TextEdit, Ui};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Friends,
    Fellowship,
    Allegiance,
}

#[derive(Default)]
pub(super) struct SocialPanel {
    tab: Tab,
    name: String,
    keeps_own_experience: bool,
}

impl Panel for SocialPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Social, button: "People" };
        Some(Window { title: "Friends and allies", position: [0.48, 0.24], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        ui.set_width(300.0);
        tabs(
            ui,
            &mut self.tab,
            [(Tab::Friends, "Friends"), (Tab::Fellowship, "Fellowship"), (Tab::Allegiance, "Allegiance")],
        );
        ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show(ui, |ui| match self.tab {
            Tab::Friends => self.friends(ui, hud),
            Tab::Fellowship => self.fellowship(ui, hud),
            Tab::Allegiance => allegiance(ui, hud),
        });
    }
}

impl SocialPanel {
    /// Shows a field and a button. Returns the name that was typed when the button is clicked.
    fn name_field(&mut self, ui: &mut Ui, hint: &str, verb: &str) -> Option<String> {
        let clicked = ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.name).hint_text(hint).char_limit(40).desired_width(190.0))
                .accessible_name(hint);
            ui.add_enabled(!self.name.trim().is_empty(), Button::new(verb)).clicked()
        });
        clicked.inner.then(|| std::mem::take(&mut self.name).trim().to_owned())
    }

    fn friends(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        for friend in &hud.session().social().friends {
            person_row(ui, hud, friend, |ui, hud| {
                hud.button(ui, "Remove", Command::RemoveFriend { friend: friend.id })
            });
        }
        if let Some(name) = self.name_field(ui, "A friend's name", "Add") {
            hud.send(Command::AddFriend { name });
        }
    }

    fn fellowship(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(fellowship) = &hud.session().social().fellowship else {
            ui.checkbox(&mut self.keeps_own_experience, "Each keeps their own experience");
            if let Some(name) = self.name_field(ui, "The fellowship's name", "Found") {
                hud.send(Command::CreateFellowship { name, share_experience: !self.keeps_own_experience });
            }
            return;
        };
        let player = hud.session().player().id;
        ui.colored_label(theme::GOLD, &fellowship.name);
        for fellow in &fellowship.members {
            ui.horizontal(|ui| {
                if fellowship.leader == player && fellow.id != player {
                    hud.button(ui, "Dismiss", Command::Dismiss { player: fellow.id });
                }
                let health = fellow.health.current as f32 / fellow.health.max.max(1) as f32;
                bar(ui, &format!("{}, level {}", fellow.name, fellow.level), health, HEALTH);
            });
        }
        ui.horizontal(|ui| {
            selected_player_button(ui, hud, "Recruit", |player| Command::Recruit { player });
            hud.button(ui, "Leave", Command::LeaveFellowship { disband: false });
            if fellowship.leader == player {
                hud.button(ui, "Disband", Command::LeaveFellowship { disband: true });
            }
        });
    }
}

fn allegiance(ui: &mut Ui, hud: &mut Hud<'_>) {
    let allegiance = &hud.session().social().allegiance;
    if let Some(monarch) = &allegiance.monarch {
        person_row(ui, hud, monarch, |ui, _| _ = ui.weak("monarch"));
    }
    let others = allegiance
        .patron
        .iter()
        .map(|patron| (patron, "patron"))
        .chain(allegiance.vassals.iter().map(|vassal| (vassal, "vassal")));
    for (other, rank) in others {
        person_row(ui, hud, other, |ui, hud| {
            ui.weak(rank);
            hud.button(ui, "Break", Command::BreakAllegiance { with: other.id });
        });
    }
    ui.horizontal(|ui| {
        selected_player_button(ui, hud, "Swear allegiance", |patron| Command::Swear { patron });
        hud.button(ui, "Refresh", Command::QueryAllegiance);
    });
}

/// Shows a name and a button that starts a tell, followed by whatever `more` adds.
fn person_row(ui: &mut Ui, hud: &mut Hud<'_>, person: &Person, more: impl FnOnce(&mut Ui, &mut Hud<'_>)) {
    ui.horizontal(|ui| {
        ui.colored_label(if person.online { theme::GOOD } else { theme::FAINT }, &person.name);
        if ui.add_enabled(person.online, Button::new("Tell")).clicked() {
            hud.open_chat(&format!("/tell {}, ", person.name));
        }
        more(ui, hud);
    });
}

/// Shows a button that acts on the selection. It is enabled while another player is selected.
fn selected_player_button(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    verb: &str,
    command: impl FnOnce(ObjectId) -> Command,
) {
    let other = hud
        .session()
        .selection()
        .filter(|object| object.kind() == Kind::Player && object.id != hud.session().player().id);
    let button =
        ui.add_enabled(other.is_some(), Button::new(verb)).on_disabled_hover_text("Select a player first");
    if let Some(other) = other
        && button.clicked()
    {
        hud.send(command(other.id));
    }
}
