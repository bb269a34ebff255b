//! The panels that the player opens and closes.

use crate::keys::{Action, Bindings};
use crate::panels::character::Sheet;
use crate::panels::chat::Chat;
use crate::panels::shop::Counter;
use crate::panels::social::People;
use crate::panels::spells::SpellBook;
use crate::panels::{Hud, appraisal, inventory, window};
use arwic_client::{Command, Event};
use arwic_protocol::CombatMode;
use egui::{Button, InputState, RichText, Ui, ViewportCommand};

#[derive(Default)]
struct Open {
    inventory: bool,
    character: bool,
    spells: bool,
    people: bool,
    appraisal: bool,
    menu: bool,
}

impl Open {
    fn switches(&mut self) -> [(&'static str, Action, &mut bool); 4] {
        [
            ("Pack", Action::Inventory, &mut self.inventory),
            ("Self", Action::Character, &mut self.character),
            ("Spells", Action::Spells, &mut self.spells),
            ("People", Action::Social, &mut self.people),
        ]
    }
}

#[derive(Default)]
pub(super) struct Windows {
    open: Open,
    sheet: Sheet,
    spell_book: SpellBook,
    people: People,
    counter: Counter,
    wants_options: bool,
}

impl Windows {
    pub(super) fn notice(&mut self, event: &Event) {
        self.open.appraisal |= matches!(event, Event::Appraised(_));
    }

    pub(super) fn keys(&mut self, input: &InputState, keys: &Bindings) {
        self.open.switches().into_iter().for_each(|(_, action, open)| *open ^= keys.pressed(input, action));
    }

    /// Tells whether any was open.
    pub(super) fn close_all(&mut self) -> bool {
        let Open { inventory, character, spells, people, appraisal, menu } = std::mem::take(&mut self.open);
        inventory || character || spells || people || appraisal || menu
    }

    pub(super) fn open_menu(&mut self) {
        self.open.menu = true;
    }

    /// The row of buttons under the shortcut bar.
    pub(super) fn menu(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, options_open: &mut bool) {
        let size = [(ui.available_width() - 5.0 * ui.spacing().item_spacing.x) / 6.0, 22.0];
        ui.spacing_mut().button_padding.x = 2.0;
        let keys = hud.keys;
        let mut button = |name: &str, action: Option<Action>, on: bool| {
            let button = ui.add_sized(size, Button::new(RichText::new(name).size(13.0)).selected(on));
            let hint = action.map(|action| format!("{} ({})", action.description(), keys.name(action)));
            button
                .on_hover_text(hint.unwrap_or_else(|| "Options, log off, quit (Escape)".to_owned()))
                .clicked()
        };
        if button(
            "Fight",
            Some(Action::CombatMode),
            hud.session.player().combat_mode() != CombatMode::NON_COMBAT,
        ) {
            hud.send(Command::SetCombatMode { mode: None });
        }
        for (name, action, open) in self.open.switches() {
            *open ^= button(name, Some(action), *open);
        }
        self.open.menu ^= button("Menu", None, self.open.menu);
        if std::mem::take(&mut self.wants_options) {
            (*options_open, self.open.menu) = (true, false);
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, hud: &mut Hud<'_>, chat: &mut Chat) {
        let (session, open) = (hud.session, &mut self.open);
        window(ui, "Inventory", &mut open.inventory, [0.875, 0.0], |ui| inventory::show(ui, hud));
        window(ui, "Character", &mut open.character, [0.0, 0.16], |ui| self.sheet.show(ui, hud));
        window(ui, "Spell book", &mut open.spells, [0.42, 0.18], |ui| self.spell_book.show(ui, hud));
        window(ui, "Friends and allies", &mut open.people, [0.48, 0.24], |ui| {
            self.people.show(ui, hud, chat)
        });
        if let Some(found) = session.appraisal() {
            window(ui, "Examined", &mut open.appraisal, [0.02, 0.18], |ui| appraisal::show(ui, hud, found));
        }
        if let Some(shop) = session.vendor() {
            let mut stays_open = true;
            window(ui, "Shop", &mut stays_open, [0.0, 0.16], |ui| self.counter.show(ui, hud, shop));
            hud.commands.extend((!stays_open).then_some(Command::Close));
        }
        window(ui, "Game", &mut open.menu, [0.5, 0.32], |ui| {
            ui.set_width(170.0);
            ui.vertical_centered_justified(|ui| {
                self.wants_options |= ui.button("Options and keys").clicked();
                hud.button(ui, "Log off", Command::LogOff);
                if ui.button("Quit").clicked() {
                    ui.ctx().send_viewport_cmd(ViewportCommand::Close);
                }
            });
        });
    }
}
