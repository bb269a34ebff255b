//! Attributes, skills and the options that the server keeps.

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::input::Action;
use crate::widgets::{counted, tabs, with_commas};
use arwic_client::{Command, PlayerOption, Stat, StatValue};
use arwic_protocol::Training;
use arwic_ui::theme;
use egui::{Button, Grid, ScrollArea, Ui};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Attributes,
    Skills,
    Options,
}

#[derive(Default)]
pub(super) struct CharacterPanel {
    tab: Tab,
}

impl Panel for CharacterPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Character, button: "Self" };
        Some(Window { title: "Character", position: [0.0, 0.16], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let player = hud.session().player();
        ui.set_width(320.0);
        ui.label(format!(
            "Level {}, with {} experience",
            player.level(),
            with_commas(player.total_experience())
        ));
        ui.weak(format!(
            "To spend: {} experience, {} skill credits",
            with_commas(player.available_experience()),
            player.skill_credits()
        ));
        tabs(
            ui,
            &mut self.tab,
            [(Tab::Attributes, "Attributes"), (Tab::Skills, "Skills"), (Tab::Options, "Preferences")],
        );
        ScrollArea::vertical().max_height(250.0).auto_shrink([false, true]).show(ui, |ui| match self.tab {
            Tab::Options => options(ui, hud),
            Tab::Attributes => stats(ui, hud, false),
            Tab::Skills => stats(ui, hud, true),
        });
        hud.button(ui, "Recall to the lifestone", Command::Recall);
    }
}

/// Lists the skills, or else the attributes and vitals.
fn stats(ui: &mut Ui, hud: &mut Hud<'_>, skills: bool) {
    let session = hud.session();
    let wanted = session.stats().filter(|stat| matches!(stat, Stat::Skill(_)) == skills);
    let mut rows: Vec<_> = wanted.filter_map(|stat| Some((stat, session.stat(stat)?))).collect();
    if skills {
        rows.retain(|(_, value)| value.training != Training::INACTIVE);
        rows.sort_by_cached_key(|(stat, value)| (std::cmp::Reverse(value.training.0), stat.to_string()));
    }
    Grid::new("stats").striped(true).min_col_width(44.0).show(ui, |ui| {
        for (stat, value) in rows {
            let untrained = skills && value.training == Training::UNTRAINED;
            let specialised = skills && value.training == Training::SPECIALIZED;
            let colour = if specialised {
                theme::GOLD
            } else if untrained {
                theme::FAINT
            } else {
                theme::TEXT
            };
            ui.colored_label(colour, stat.to_string());
            stat_value(ui, &value);
            raise_button(ui, hud, stat, untrained);
            ui.end_row();
        }
    });
}

/// Shows a stat's value, coloured if spells have changed it.
fn stat_value(ui: &mut Ui, value: &StatValue) {
    let colour = match value.current.cmp(&value.base) {
        std::cmp::Ordering::Less => theme::BAD,
        std::cmp::Ordering::Equal => theme::TEXT,
        std::cmp::Ordering::Greater => theme::GOOD,
    };
    ui.colored_label(colour, value.current.to_string())
        .on_hover_text(format!("{} without spells", value.base));
}

/// Shows the button that trains or raises a stat, with its cost.
fn raise_button(ui: &mut Ui, hud: &mut Hud<'_>, stat: Stat, untrained: bool) {
    let session = hud.session();
    let player = session.player();
    let offer = match stat {
        Stat::Skill(skill) if untrained => session.cost_to_train(skill).map(|cost| {
            (
                "Train",
                counted(cost, "credit"),
                cost <= player.skill_credits(),
                Command::Train { skill, credits: None },
            )
        }),
        _ => session.cost_to_raise(stat).map(|cost| {
            let affordable = u64::from(cost) <= player.available_experience();
            ("Raise", with_commas(cost), affordable, Command::Raise { stat, experience: None })
        }),
    };
    let Some((verb, cost, affordable, command)) = offer else { return };
    if ui
        .add_enabled(affordable, Button::new(verb).small())
        .accessible_name(format!("{verb} {stat}"))
        .clicked()
    {
        hud.send(command);
    }
    ui.weak(cost);
}

fn options(ui: &mut Ui, hud: &mut Hud<'_>) {
    use PlayerOption as Option;
    let options = [
        (Option::RepeatAttacks, "Keep attacking"),
        (Option::ChargeAttacks, "Charge at the target"),
        (Option::ShowHelm, "Show my headgear"),
        (Option::AcceptGifts, "Let players give me items"),
        (Option::AppearOffline, "Appear offline"),
        (Option::IgnoreAllegianceRequests, "Ignore offers of allegiance"),
        (Option::IgnoreFellowshipRequests, "Ignore invitations to fellowships"),
        (Option::AcceptFellowshipRequests, "Accept invitations unasked"),
        (Option::HearAllegiance, "Hear the allegiance channel"),
        (Option::HearGeneral, "Hear the general channel"),
        (Option::HearTrade, "Hear the trade channel"),
        (Option::HearLfg, "Hear those looking for a group"),
        (Option::HearRoleplay, "Hear the role-play channel"),
    ];
    for (option, name) in options {
        let mut on = hud.session().player().option(option);
        if ui.checkbox(&mut on, name).changed() {
            hud.send(Command::SetOption { option, on });
        }
    }
}
