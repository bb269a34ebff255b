//! What every panel is given, and the actions that several of them offer.

use super::StackChooser;
use crate::keys::Bindings;
use crate::sprites::Sprites;
use arwic_client::{Command, Goal, Kind, MoveCommand, Session, UseMeaning};
use arwic_protocol::{AttackHeight, CombatMode};
use arwic_wire::ObjectId;
use egui::Ui;

/// How the next attack is made.
pub(crate) struct Aim {
    pub(super) height: AttackHeight,
    pub(super) power: f32,
}

impl Default for Aim {
    fn default() -> Self {
        Self { height: AttackHeight::MEDIUM, power: 0.5 }
    }
}

pub(crate) struct Hud<'a> {
    pub(crate) session: &'a Session,
    pub(crate) sprites: Option<&'a Sprites>,
    pub(crate) keys: &'a Bindings,
    pub(crate) stack: &'a mut StackChooser,
    pub(crate) aim: &'a mut Aim,
    pub(crate) commands: &'a mut Vec<Command>,
}

impl<'a> Hud<'a> {
    pub(crate) fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// A button that gives a command.
    pub(crate) fn button(&mut self, ui: &mut Ui, name: &str, command: Command) {
        if ui.button(name).clicked() {
            self.send(command);
        }
    }

    pub(crate) fn selected(&self) -> Option<ObjectId> {
        self.session.selection().map(|object| object.id)
    }

    pub(crate) fn name_of(&self, id: ObjectId) -> &'a str {
        self.session.objects().get(id).map_or("…", |object| object.name())
    }

    pub(crate) fn examine(&mut self, object: ObjectId) {
        self.send(Command::Select { object: Some(object) });
        self.send(Command::Appraise { object });
    }

    pub(crate) fn attack(&mut self, target: ObjectId) {
        self.send(Command::Attack { target, height: self.aim.height, power: self.aim.power });
    }

    pub(crate) fn take_all(&mut self) {
        let items = self.session.external().into_iter().flat_map(|view| view.items);
        self.commands.extend(items.map(|item| Command::Take { item, amount: None }));
    }

    /// The spell on that key in magic mode, and otherwise the item.
    pub(crate) fn use_shortcut(&mut self, slot: u32) {
        let player = self.session.player();
        match player.spell_bar().get(slot as usize).filter(|_| player.combat_mode() == CombatMode::MAGIC) {
            Some(&spell) => self.send(Command::Cast { spell, target: None }),
            None if player.shortcut(slot).is_some() => self.send(Command::UseShortcut { slot }),
            None => {}
        }
    }

    /// A button for each thing that can be done with the object.
    pub(crate) fn action_menu(&mut self, ui: &mut Ui, id: ObjectId) {
        let session = self.session;
        let Some(object) = session.objects().get(id) else { return };
        let (item, amount) = (id, self.stack.amount_of(id));
        if object.kind() == Kind::Creature {
            if session.player().attacking() == Some(id) {
                self.button(ui, "Stop attacking", Command::CancelAttack);
            } else if ui.button("Attack").clicked() {
                self.attack(id);
            }
        }
        match session.meaning_of_use(id) {
            Ok(UseMeaning::Take) => self.button(ui, "Take", Command::Take { item, amount }),
            Ok(meaning) if !matches!(object.kind(), Kind::Creature | Kind::Player) => {
                self.button(ui, verb(meaning, object.kind()), Command::Use { object: id });
            }
            _ => {}
        }
        if ui.button("Examine").clicked() {
            self.examine(id);
        }
        if session.carries(id) {
            if let Some((container, _)) = object.container().zip(amount) {
                self.button(ui, "Split", Command::MoveItem { item, container, placement: 0, amount });
            }
            if session.external().is_some() {
                self.button(ui, "Put in", Command::Put { item, amount });
            }
            if session.vendor().is_some() {
                self.button(ui, "Sell", Command::Sell { item });
            }
            self.button(ui, "Drop", Command::Drop { item, amount });
        } else if object.position().is_some() && id != session.player().id {
            self.button(ui, "Go to", Command::Move(MoveCommand::Goto(Goal::Object(id))));
        }
    }
}

fn verb(meaning: UseMeaning, kind: Kind) -> &'static str {
    match (meaning, kind) {
        (UseMeaning::Open | UseMeaning::Show, _) => "Open",
        (UseMeaning::Close, _) => "Close",
        (UseMeaning::Wield, _) => "Equip",
        (UseMeaning::Unwield, _) => "Put away",
        (UseMeaning::ChooseTarget, _) => "Use on…",
        (_, Kind::Vendor) => "Trade",
        (_, Kind::Npc) => "Talk",
        (_, Kind::Portal) => "Enter",
        _ => "Use",
    }
}
