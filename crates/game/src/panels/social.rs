//! Friends, the fellowship and the allegiance, and the server's questions about them.

use super::chat::Chat;
use super::{HEALTH, Hud, bar, tabs};
use arwic_client::{Command, Kind, Person};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align2, Button, ScrollArea, TextEdit, Ui};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Friends,
    Fellowship,
    Allegiance,
}

#[derive(Default)]
pub(crate) struct People {
    tab: Tab,
    name: String,
    keeps_own_experience: bool,
}

impl People {
    pub(crate) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, chat: &mut Chat) {
        ui.set_width(300.0);
        tabs(
            ui,
            &mut self.tab,
            [(Tab::Friends, "Friends"), (Tab::Fellowship, "Fellowship"), (Tab::Allegiance, "Allegiance")],
        );
        ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show(ui, |ui| match self.tab {
            Tab::Friends => self.friends(ui, hud, chat),
            Tab::Fellowship => self.fellowship(ui, hud),
            Tab::Allegiance => allegiance(ui, hud, chat),
        });
    }

    /// A field for a name, which is given when its button is clicked.
    fn ask_name(&mut self, ui: &mut Ui, hint: &str, verb: &str) -> Option<String> {
        let clicked = ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.name).hint_text(hint).char_limit(40).desired_width(190.0))
                .accessible_name(hint);
            ui.add_enabled(!self.name.trim().is_empty(), Button::new(verb)).clicked()
        });
        clicked.inner.then(|| std::mem::take(&mut self.name).trim().to_owned())
    }

    fn friends(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, chat: &mut Chat) {
        for friend in &hud.session.social().friends {
            person(ui, chat, friend, |ui| {
                hud.button(ui, "Remove", Command::RemoveFriend { friend: friend.id })
            });
        }
        hud.commands
            .extend(self.ask_name(ui, "A friend's name", "Add").map(|name| Command::AddFriend { name }));
    }

    fn fellowship(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(fellowship) = &hud.session.social().fellowship else {
            ui.checkbox(&mut self.keeps_own_experience, "Each keeps their own experience");
            let (name, share_experience) =
                (self.ask_name(ui, "The fellowship's name", "Found"), !self.keeps_own_experience);
            return hud
                .commands
                .extend(name.map(|name| Command::CreateFellowship { name, share_experience }));
        };
        let player = hud.session.player().id;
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
            with_selected_player(ui, hud, "Recruit", |player| Command::Recruit { player });
            hud.button(ui, "Leave", Command::LeaveFellowship { disband: false });
            if fellowship.leader == player {
                hud.button(ui, "Disband", Command::LeaveFellowship { disband: true });
            }
        });
    }
}

fn allegiance(ui: &mut Ui, hud: &mut Hud<'_>, chat: &mut Chat) {
    let allegiance = &hud.session.social().allegiance;
    if let Some(monarch) = &allegiance.monarch {
        person(ui, chat, monarch, |ui| _ = ui.weak("monarch"));
    }
    let bound = allegiance
        .patron
        .iter()
        .map(|patron| (patron, "patron"))
        .chain(allegiance.vassals.iter().map(|vassal| (vassal, "vassal")));
    for (other, rank) in bound {
        person(ui, chat, other, |ui| {
            ui.weak(rank);
            hud.button(ui, "Break", Command::BreakAllegiance { with: other.id });
        });
    }
    ui.horizontal(|ui| {
        with_selected_player(ui, hud, "Swear allegiance", |patron| Command::Swear { patron });
        hud.button(ui, "Refresh", Command::QueryAllegiance);
    });
}

fn person(ui: &mut Ui, chat: &mut Chat, person: &Person, more: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.colored_label(if person.online { theme::GOOD } else { theme::FAINT }, &person.name);
        if ui.add_enabled(person.online, Button::new("Tell")).clicked() {
            chat.begin(&format!("/tell {}, ", person.name));
        }
        more(ui);
    });
}

fn with_selected_player(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    verb: &str,
    command: impl FnOnce(ObjectId) -> Command,
) {
    let other = hud
        .session
        .selection()
        .filter(|object| object.kind() == Kind::Player && object.id != hud.session.player().id);
    let button =
        ui.add_enabled(other.is_some(), Button::new(verb)).on_disabled_hover_text("Select a player first");
    hud.commands.extend(other.filter(|_| button.clicked()).map(|other| command(other.id)));
}

/// The oldest question that waits for a yes or a no. The game goes on around it.
pub(crate) fn question(ui: &Ui, hud: &mut Hud<'_>) {
    let Some(question) = hud.session.social().questions.first() else { return };
    super::anchored(ui, "question", Align2::CENTER_TOP, ui.max_rect().height() * 0.35, |ui| {
        ui.set_max_width(360.0);
        ui.label(&question.text);
        ui.horizontal(|ui| {
            hud.button(ui, "Yes", Command::Answer { accept: true });
            hud.button(ui, "No", Command::Answer { accept: false });
        });
    });
}
