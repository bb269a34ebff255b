//! Carrying out an operator's orders.

use crate::character::Account;
use crate::outbox::News;
use crate::prelude::*;
use crate::upkeep::Subject;
use crate::{Operation, Refusal, UnknownAccount};

impl Server {
    /// Carries out an order, and says what was done.
    pub fn operate(&mut self, now: Duration, operation: Operation) -> Result<String, UnknownAccount> {
        self.set_time(now);
        Ok(match operation {
            Operation::Ban { account, seconds, reason } => {
                let until = self.date() + i64::from(seconds);
                let ban =
                    |saved: &mut Account| (saved.banned_until, saved.ban_reason) = (until, reason.clone());
                if let Some(client) = self.edit_account(&account, ban)? {
                    self.refuse(client, Refusal::Banned { seconds, reason });
                }
                format!("{account} is banned for {seconds} seconds")
            }
            Operation::Unban(account) => {
                self.edit_account(&account, |saved| saved.banned_until = 0)?;
                format!("{account} may log in")
            }
            Operation::GameMaster { account, granted } => {
                self.edit_account(&account, |saved| saved.game_master = granted)?;
                match (self.is_game_master(&account.to_lowercase()), granted) {
                    (true, true) => format!("{account} is a game master"),
                    (true, false) => {
                        format!("{account} was named at the start, and is a game master until a restart")
                    }
                    (false, _) => format!("{account} is not a game master"),
                }
            }
            Operation::Close | Operation::Open => {
                self.options.closed = operation == Operation::Close;
                if self.options.closed { "only game masters may log in" } else { "everybody may log in" }
                    .into()
            }
            Operation::NewAccounts(allowed) => {
                self.options.new_accounts = allowed;
                if allowed { "a first login makes its account" } else { "no new accounts are made" }.into()
            }
            Operation::Announce(text) => {
                let event =
                    StepEvent::Chat { from: self.options.name.as_str().into(), text: text.as_str().into() };
                let message = ServerMessage::SystemChat { text, chat_type: ChatType::WORLD_BROADCAST };
                self.proclaim(&News::of(&message).with(event), |_, _| true);
                format!("told {} in the world", self.players.len())
            }
            Operation::Who => {
                let line = |who| {
                    let (character, body) = (self.characters.get(who)?, self.bodies.get(who)?);
                    Some(format!("\n{} ({}) at {}", character.name, character.account, body.spot.tile()))
                };
                let mut lines: Vec<String> = self.players.keys().filter_map(line).collect();
                lines.sort();
                format!("{} in the world{}", lines.len(), lines.concat())
            }
        })
    }

    /// Changes and saves an account, and gives its connection.
    fn edit_account(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Account),
    ) -> Result<Option<ClientId>, UnknownAccount> {
        let account =
            self.accounts.get_mut(&name.to_lowercase()).ok_or_else(|| UnknownAccount(name.into()))?;
        edit(&mut account.saved);
        let (subject, connection) = (Subject::Account(account.saved.name.clone()), account.connection);
        self.keep(subject);
        Ok(connection)
    }
}
