//! From a [`Command`] to the steps that carry it out.

use crate::command::require;
use crate::jobs::{Plan, Step};
use crate::policy::nothing_open;
use crate::{Command, CommandId, Failure, Session, State, UseMeaning};

/// The most commands that may wait at once. One more fails.
pub const MAX_PENDING_COMMANDS: usize = 1024;

/// What must hold before a command can start.
#[derive(PartialEq)]
enum Needs {
    CharacterList,
    World,
    /// The world, and no item on its way: a refusal may not say which item it is about.
    FreeHands,
}

impl Session {
    /// Starts a command. It ends in exactly one [`Event::Done`](crate::Event::Done) with the id returned.
    ///
    /// One given on the way into the world waits until the player is there, and item moves take turns.
    pub fn command(&mut self, command: Command) -> CommandId {
        self.commands_given += 1;
        let id = CommandId(self.commands_given);
        if self.held_back.len() + self.jobs.len() >= MAX_PENDING_COMMANDS {
            self.out.finish(id, Err(Failure::invalid("Too many commands are waiting for the server.")));
        } else {
            self.start_held_back();
            self.start(id, command);
        }
        id
    }

    pub(crate) fn start_held_back(&mut self) {
        for (id, command) in std::mem::take(&mut self.held_back) {
            self.start(id, command);
        }
    }

    pub(crate) fn cancel_commands(&mut self) {
        self.jobs.cancel_all(&mut self.out);
        self.held_back.drain(..).for_each(|(id, _)| self.out.finish(id, Err(Failure::Cancelled)));
        self.motion_reset();
    }

    fn start(&mut self, id: CommandId, command: Command) {
        let needs = needs(&command);
        let waits = match needs {
            _ if self.options.replay => false,
            Needs::CharacterList => self.state == State::CharacterSelect && !self.list_is_ready(),
            Needs::World => self.is_arriving(),
            Needs::FreeHands => self.is_arriving() || self.jobs.hands_are_full(),
        };
        if waits {
            return self.held_back.push_back((id, command));
        }
        match self.check_state(&command, &needs).and_then(|()| self.meaning(&command)) {
            Err(failure) => self.out.finish(id, Err(failure)),
            Ok(Some(plainer)) => self.start(id, plainer),
            Ok(None) if self.stoop.holds_up(&command, self.out.now) => {
                self.held_back.push_back((id, command))
            }
            Ok(None) => match command {
                Command::Move(command) => self.motion_command(id, command),
                command => match self.plan(command) {
                    Ok(steps) => self.jobs.start(Some(id), steps, &mut self.out),
                    Err(failure) => self.out.finish(id, Err(failure)),
                },
            },
        }
    }

    fn check_state(&self, command: &Command, needs: &Needs) -> Result<(), Failure> {
        let only_looks =
            matches!(command, Command::Select { .. } | Command::Click { .. } | Command::Show { .. });
        require(!self.options.replay || only_looks, || "This is a replay: it cannot be changed.".into())?;
        require(!self.is_over(), || "There is no connection to a server.".into())?;
        match needs {
            Needs::CharacterList => {
                require(self.state == State::CharacterSelect, || "That is done at the character list.".into())
            }
            _ => require(self.state == State::InWorld, || "Enter the world first.".into()),
        }
    }

    /// The plainer command that a gesture stands for.
    fn meaning(&self, command: &Command) -> Result<Option<Command>, Failure> {
        Ok(Some(match *command {
            Command::Click { object } => match self.targeting {
                Some(source) => Command::UseWith { source, target: object },
                None => Command::Select { object: Some(object) },
            },
            Command::DoubleClick { object } => self.meaning_of_double_click(object)?,
            Command::Drag { item, amount, onto } => self.meaning_of_drag(item, amount, onto)?,
            Command::UseShortcut { slot } => {
                let empty = || Failure::Invalid(format!("Shortcut {slot} is empty."));
                Command::Use { object: self.player.shortcut(slot).ok_or_else(empty)? }
            }
            Command::Use { object } => match self.meaning_of_use(object)? {
                UseMeaning::Close => Command::Close,
                UseMeaning::Show => Command::Show { container: object },
                UseMeaning::Take => Command::Take { item: object, amount: None },
                UseMeaning::Wield => Command::Wield { item: object, slot: None },
                UseMeaning::Unwield => Command::Unwield { item: object },
                UseMeaning::Open | UseMeaning::ChooseTarget | UseMeaning::Activate => return Ok(None),
            },
            _ => return Ok(None),
        }))
    }

    fn plan(&mut self, command: Command) -> Plan {
        match command {
            Command::EnterWorld { character } => self.plan_enter(character),
            Command::CreateCharacter(character) => self.plan_create(&character),
            Command::DeleteCharacter { character } => self.plan_delete(character),
            Command::RestoreCharacter { character } => self.plan_restore(character),
            Command::LogOff => self.plan_log_off(),

            Command::Select { object } => self.plan_select(object),
            Command::Use { object } => self.plan_use(object),
            Command::UseWith { source, target } => self.plan_use_with(source, target),
            Command::Appraise { object } => self.plan_appraise(object),
            Command::Close => {
                self.vendor = None;
                Ok(self.close_steps())
            }
            Command::Show { container } => self.plan_show(container),

            Command::Take { item, amount } => self.plan_take(item, amount),
            Command::Put { item, amount } => {
                let container = self.shown_external().ok_or_else(nothing_open)?;
                self.plan_move(self.carried(item)?.id, container, 0, amount)
            }
            Command::Drop { item, amount } => self.plan_drop(item, amount),
            Command::MoveItem { item, container, placement, amount } => {
                self.plan_move(item, container, placement, amount)
            }
            Command::Merge { from, into, amount } => self.plan_merge(from, into, amount),
            Command::Give { item, to, amount } => self.plan_give(item, to, amount),
            Command::Wield { item, slot } => self.plan_wield(item, slot),
            Command::Unwield { item } => self.plan_unwield(item),
            Command::Buy { item, amount } => self.plan_buy(item, amount),
            Command::Sell { item } => self.plan_sell(item),

            Command::Say { text } => self.plan_say(text),
            Command::Tell { name, text } => self.plan_tell(name, text),
            Command::TellTo { object, text } => self.plan_tell_to(object, text),
            Command::Emote { text } => self.plan_emote(text),
            Command::Broadcast { channel, text } => self.plan_broadcast(channel, text),
            Command::AddFriend { name } => self.plan_add_friend(name),
            Command::RemoveFriend { friend } => self.plan_remove_friend(friend),
            Command::CreateFellowship { name, share_experience } => self.plan_found(name, share_experience),
            Command::Recruit { player } => self.plan_recruit(player),
            Command::Dismiss { player } => self.plan_dismiss(player),
            Command::LeaveFellowship { disband } => self.plan_leave(disband),
            Command::Swear { patron } => self.plan_swear(patron),
            Command::BreakAllegiance { with } => self.plan_break(with),
            Command::QueryAllegiance => self.plan_query_allegiance(),
            Command::Answer { accept } => self.plan_answer(accept),

            Command::SetCombatMode { mode } => self.plan_combat_mode(mode),
            Command::Attack { target, height, power } => self.plan_attack(target, height, power),
            Command::CancelAttack => Ok(vec![Step::unanswered(arwic_protocol::GameAction::CancelAttack)]),
            Command::Cast { spell, target } => self.plan_cast(spell, target),

            Command::Raise { stat, experience } => self.plan_raise(stat, experience),
            Command::Train { skill, credits } => self.plan_train(skill, credits),
            Command::SetOption { option, on } => self.plan_option(option, on),
            Command::Recall => self.plan_recall(),
            Command::SetShortcut { slot, item } => self.plan_shortcut(slot, item),
            Command::SetFavoriteSpell { spell, on } => self.plan_favorite(spell, on),

            Command::Move(_)
            | Command::Click { .. }
            | Command::DoubleClick { .. }
            | Command::Drag { .. }
            | Command::UseShortcut { .. } => unreachable!("`start` deals with these itself"),
        }
    }
}

fn needs(command: &Command) -> Needs {
    use Command::*;
    match command {
        EnterWorld { .. } | CreateCharacter(_) | DeleteCharacter { .. } | RestoreCharacter { .. } => {
            Needs::CharacterList
        }
        Take { .. }
        | Put { .. }
        | Drop { .. }
        | MoveItem { .. }
        | Merge { .. }
        | Give { .. }
        | Wield { .. }
        | Unwield { .. }
        | Buy { .. }
        | Sell { .. } => Needs::FreeHands,
        _ => Needs::World,
    }
}
