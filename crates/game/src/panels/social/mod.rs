//! The player's dealings with others, a page for each.

mod allegiance;
mod charter;
mod fellowship;
mod friends;
mod permits;
mod rows;
mod squelch;

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::input::Action;
use crate::widgets::{list, tabs};
use egui::Ui;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Tab {
    #[default]
    Friends,
    Fellowship,
    Allegiance,
    Squelch,
    Permits,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Friends, "Friends"),
    (Tab::Fellowship, "Fellowship"),
    (Tab::Allegiance, "Allegiance"),
    (Tab::Squelch, "Squelch"),
    (Tab::Permits, "Permits"),
];

#[derive(Default)]
pub(super) struct SocialPanel {
    tab: Tab,
    friends: friends::FriendsPage,
    fellowship: fellowship::FellowshipPage,
    allegiance: allegiance::AllegiancePage,
    squelch: squelch::SquelchPage,
    permits: permits::PermitsPage,
}

impl Panel for SocialPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Social, button: "People" };
        Some(Window { title: "Friends and allies", position: [0.48, 0.24], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        crate::widgets::set_width(ui, 340.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        tabs(ui, &mut self.tab, TABS);
        list(ui, "people", 200.0).id_salt(self.tab).show(ui, |ui| match self.tab {
            Tab::Friends => self.friends.show(ui, hud),
            Tab::Fellowship => self.fellowship.show(ui, hud),
            Tab::Allegiance => self.allegiance.show(ui, hud),
            Tab::Squelch => self.squelch.show(ui, hud),
            Tab::Permits => self.permits.show(ui, hud),
        });
    }
}
