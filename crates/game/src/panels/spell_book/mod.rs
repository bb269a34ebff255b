//! The spell book, with its pages for the spells in effect and for components.

mod components;
mod in_effect;
mod known;

use crate::hud::{Hud, OpenedBy, Panel, PanelRequest, Window};
use crate::input::Action;
use crate::widgets::tabs;
use egui::{Context, Ui};

pub(super) const TITLE: &str = "Spell book";

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Known,
    InEffect,
    Components,
}

#[derive(Default)]
pub(super) struct SpellBookPanel {
    page: Page,
    known: known::KnownSpells,
    components: components::Components,
}

impl Panel for SpellBookPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Spells, button: "Spells" };
        Some(Window { title: TITLE, position: [0.42, 0.12], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        crate::widgets::set_width(ui, 320.0);
        let pages = [(Page::Known, "Known"), (Page::InEffect, "In effect"), (Page::Components, "Components")];
        tabs(ui, &mut self.page, pages);
        match self.page {
            Page::Known => self.known.show(ui, hud),
            Page::InEffect => in_effect::show(ui, hud),
            Page::Components => self.components.show(ui, hud),
        }
    }

    fn on_request(&mut self, _: &Context, request: &PanelRequest) {
        if *request == PanelRequest::ListEffects {
            self.page = Page::InEffect;
        }
    }
}
