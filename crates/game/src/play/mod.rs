//! The screen of a player who is in the world.

mod controls;
mod windows;
mod world;

use crate::app::Shell;
use crate::canvas::Canvas;
use crate::keys::Action;
use crate::panels::chat::Chat;
use crate::panels::strip::Strip;
use crate::panels::{Aim, Hud, Notices, StackChooser, bars, radar, social, target, vitals};
use crate::settings::View;
use crate::sprites::Sprites;
use arwic_client::{Command, Event, Session};
use arwic_wire::Position;
use controls::Controls;
use egui::{FocusDirection, Key, Ui};
use windows::Windows;
use world::WorldView;

#[derive(Default)]
pub(crate) struct Play {
    stack: StackChooser,
    aim: Aim,
    view: Views,
}

/// All of the screen that does not go into a [`Hud`].
#[derive(Default)]
struct Views {
    world: WorldView,
    controls: Controls,
    chat: Chat,
    strip: Strip,
    windows: Windows,
}

impl Play {
    pub(crate) fn notice(&mut self, event: &Event, notices: &mut Notices) {
        self.view.windows.notice(event);
        match event {
            Event::Died => notices.warn("You have died. You will wake at your lifestone."),
            Event::Teleported => self.view.world.destination = None,
            _ => {}
        }
    }

    pub(crate) fn take_typed_line(&mut self) -> Option<String> {
        self.view.chat.entered.take()
    }

    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        sprites: Option<&Sprites>,
        shell: &mut Shell,
        keys_free: bool,
        commands: &mut Vec<Command>,
    ) {
        self.stack.follow(session);
        let keys = shell.settings.keys.clone();
        let hud =
            &mut Hud { session, sprites, keys: &keys, stack: &mut self.stack, aim: &mut self.aim, commands };
        // Until the server has placed the player there is only the sky to show.
        let mut player = session.position().unwrap_or_default();
        self.view.world(ui, &mut player, shell, keys_free, hud);
        self.view.panels(ui, &player, shell, hud);
        // After the panels, so that the key which opens the chat is not typed into it.
        if keys_free {
            self.view.keys(ui, &player, shell, hud);
        }
    }
}

impl Views {
    fn world(
        &mut self,
        ui: &Ui,
        player: &mut Position,
        shell: &mut Shell,
        keys_free: bool,
        hud: &mut Hud<'_>,
    ) {
        let (pointer, view) = (Canvas::sense(ui), shell.settings.view);
        let look = shell.canvas.look(&pointer, &shell.settings).filter(|_| view == View::Perspective);
        let steering = look.is_some() && Canvas::steers(&pointer);
        let rig = &mut self.world.rig;
        rig.zoom(view, Canvas::zoom(&pointer));
        match look {
            Some(look) => rig.turn(look),
            None if self.controls.is_moving() => rig.recentre(ui.input(|input| input.stable_dt)),
            None => {}
        }
        if steering {
            controls::steer(rig, player, hud);
        }
        ui.input(|input| self.controls.movement(keys_free.then_some(input), steering, hud));
        self.world.destination.take_if(|_| self.controls.is_moving());
        self.world.show(ui, &pointer, player, &mut shell.canvas, &shell.settings, hud);
    }

    fn panels(&mut self, ui: &Ui, player: &Position, shell: &mut Shell, hud: &mut Hud<'_>) {
        vitals::show(ui, hud);
        target::show(ui, hud);
        radar::show(ui, hud, player, self.world.rig.heading(shell.settings.view, player));
        let strip = self.strip.show(ui, hud);
        bars::show(ui, hud, strip, |ui, hud| self.windows.menu(ui, hud, &mut shell.options.open));
        self.chat.show(ui, hud, strip);
        self.windows.show(ui, hud, &mut self.chat);
        social::question(ui, hud);
        hud.dragged_icon(ui);
    }

    fn keys(&mut self, ui: &Ui, player: &Position, shell: &mut Shell, hud: &mut Hud<'_>) {
        // Tab, Space and the arrows belong to the game here, so no button may take or keep the keyboard.
        if !ui.ctx().text_edit_focused() {
            ui.memory_mut(|memory| {
                memory.move_focus(FocusDirection::None);
                memory.stop_text_input();
            });
        }
        ui.input(|input| {
            controls::actions(input, player, hud);
            self.windows.keys(input, hud.keys);
            if hud.keys.pressed(input, Action::Chat) {
                self.chat.begin("");
            } else if input.events.iter().any(|event| matches!(event, egui::Event::Text(text) if text == "/"))
            {
                self.chat.begin("/");
            } else if input.key_pressed(Key::Escape) {
                self.escape(shell, hud);
            }
        });
    }

    /// Backs out of one thing at a time. With nothing to back out of, it opens the menu.
    fn escape(&mut self, shell: &mut Shell, hud: &mut Hud<'_>) {
        let session = hud.session;
        if session.targeting().is_some() {
            hud.send(Command::Select { object: None });
        } else if session.external().is_some() || session.vendor().is_some() {
            hud.send(Command::Close);
        } else if !std::mem::take(&mut shell.options.open) && !self.windows.close_all() {
            if session.player().attacking().is_some() {
                hud.send(Command::CancelAttack);
            } else if session.selection().is_some() {
                hud.send(Command::Select { object: None });
            } else {
                self.windows.open_menu();
            }
        }
    }
}
