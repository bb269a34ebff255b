//! The screen of a player who is in the world.

mod camera;
mod hotkeys;
mod movement;
mod name_tags;
mod portal_space;
mod world;

use super::looks::BarberWindow;
use crate::context::AppContext;
use crate::hud::{Hud, PanelRequest, Request, StackSplitter, Windows};
use crate::overlays::Notices;
use crate::panels::Panels;
use crate::widgets::Sprites;
use arwic_client::{Event, Session};
use egui::{Context, FocusDirection, Ui};
use world::WorldView;

/// Everything on the screen that belongs to one character. Logging off replaces it with a new one.
pub(super) struct Play {
    world: WorldView,
    panels: Panels,
    barber: BarberWindow,
    windows: Windows,
    stack: StackSplitter,
    sprites: Option<Sprites>,
}

impl Default for Play {
    fn default() -> Self {
        let panels = Panels::default();
        Self {
            world: WorldView::default(),
            windows: panels.windows(),
            panels,
            barber: BarberWindow::default(),
            stack: StackSplitter::default(),
            sprites: None,
        }
    }
}

impl Play {
    pub(super) fn on_event(&mut self, event: &Event, notices: &mut Notices) {
        self.windows.on_event(event);
        match event {
            Event::Died => notices.error("You have died. You will wake at your lifestone."),
            Event::PortalStorm { stage } => notices.error(stage),
            Event::Teleported => self.world.clear_destination(),
            _ => {}
        }
    }

    pub(super) fn on_request(&mut self, context: &Context, request: &PanelRequest) {
        self.panels.on_request(context, request);
    }

    /// Draws the world and the panels, and adds what the player asks for to `requests`.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        app: &mut AppContext,
        is_typing: bool,
        requests: &mut Vec<Request>,
    ) {
        let AppContext { settings, canvas, options, notices } = app;
        // Repeating the notice keeps it on the screen for as long as it is true.
        if let Some(complaint) = session.missing_ground() {
            notices.error(complaint);
        }
        Sprites::sync(&mut self.sprites, session.place().map(|place| place.dats()));
        self.stack.sync(session);
        let mut hud = Hud::new(
            session,
            self.sprites.as_ref(),
            &settings.keys,
            &mut self.windows,
            &mut self.stack,
            requests,
        );
        self.world.show(ui, canvas, settings, is_typing, &mut hud);
        self.panels.show(ui, &mut hud);
        self.barber.show(ui, canvas, is_typing, &mut hud);
        if !is_typing {
            release_focus(ui);
            ui.input(|input| hotkeys::handle(input, options, &mut hud));
        }
    }
}

/// Takes the keyboard focus away from buttons, which would otherwise react to Tab, Space and the arrow keys.
fn release_focus(ui: &Ui) {
    if !ui.ctx().text_edit_focused() {
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.stop_text_input();
        });
    }
}
