//! Connections: logging in, being refused, and going.

use crate::Refusal;
use crate::character::Account;
use crate::inbox::Inbox;
use crate::passwords::Check;
use crate::prelude::*;
use crate::server::AccountState;
use crate::store::Record;
use arwic_protocol::CharacterError;
use arwic_wire::Password;

/// ACE's limit.
const LONGEST_ACCOUNT: usize = 50;
const LONGEST_PASSWORD: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The password is being checked.
    Checking,
    /// The gateway is finishing its handshake.
    Accepted,
    /// At the character list.
    Choosing,
    /// A new character is being saved.
    Creating,
    Playing(ObjectId),
}

#[derive(Debug)]
pub(crate) struct Connection {
    pub gateway: Gateway,
    /// In lower case.
    pub account: String,
    pub stage: Stage,
    /// The characters in the order last sent: a client deletes one by its place.
    pub listed: Vec<ObjectId>,
    pub inbox: Inbox,
    alive: Arc<()>,
}

impl Server {
    /// Begins a login. It ends in [`Output::Accepted`] or [`Output::Close`].
    pub fn login(
        &mut self,
        now: Duration,
        client: ClientId,
        gateway: Gateway,
        account: &str,
        password: Password,
    ) {
        self.set_time(now);
        let account = account.trim();
        let connection = Connection {
            gateway,
            account: account.to_lowercase(),
            stage: Stage::Checking,
            listed: Vec::new(),
            inbox: Inbox::new(self.now),
            alive: Arc::new(()),
        };
        self.connections.insert(client, connection);
        let within = |text: &str, most| (1..=most).contains(&text.chars().count());
        let well_formed = within(account, LONGEST_ACCOUNT)
            && arwic_wire::printable(account) == account
            && within(password.expose(), LONGEST_PASSWORD);
        if self.stopping {
            self.refuse(client, Refusal::ShuttingDown);
        } else if self.connections.len() > self.options.max_players {
            self.refuse(client, Refusal::Full);
        } else if well_formed {
            self.check_password(client, account.to_owned(), password);
        } else {
            self.refuse(client, Refusal::InvalidAccount);
        }
    }

    /// Says that an accepted [`Gateway::Ac`] client has finished its handshake. It is sent its characters.
    pub fn connected(&mut self, now: Duration, client: ClientId) {
        self.set_time(now);
        let Some(connection) = self.connections.get_mut(&client).filter(|one| one.stage == Stage::Accepted)
        else {
            return;
        };
        connection.stage = Stage::Choosing;
        let gateway = connection.gateway;
        if self.shuts_out(client) {
            return self.refuse(client, Refusal::Closed);
        }
        match gateway {
            Gateway::Ac => self.greet(client),
            Gateway::Steps => match self.characters_of(client).into_iter().find(|id| !self.is_deleted(*id)) {
                Some(id) => self.enter(client, id),
                None => self.refuse(client, Refusal::NoCharacter),
            },
        }
    }

    /// Says that a connection is gone. Its character leaves the world and is saved.
    pub fn disconnect(&mut self, now: Duration, client: ClientId) {
        self.set_time(now);
        let Some(connection) = self.connections.remove(&client) else { return };
        if let Stage::Playing(who) = connection.stage {
            self.leave(who);
        }
        if let Some(account) = self.accounts.get_mut(&connection.account) {
            account.connection.take_if(|own| *own == client);
        }
    }

    /// Ends a connection with ACE's message for the reason.
    pub(crate) fn refuse(&mut self, client: ClientId, reason: Refusal) {
        let Some(gateway) = self.connections.get(&client).map(|connection| connection.gateway) else {
            return;
        };
        self.disconnect(self.now, client);
        let error = |error| ServerMessage::CharacterError { error };
        let message = match &reason {
            Refusal::InvalidAccount => error(CharacterError::ACCOUNT_INVALID),
            Refusal::UnknownAccount => error(CharacterError::NO_SUCH_ACCOUNT),
            Refusal::InUse => error(CharacterError::ACCOUNT_IN_USE),
            Refusal::Full | Refusal::Closed => error(CharacterError::SERVER_FULL),
            Refusal::ShuttingDown => error(CharacterError::SERVER_CRASH),
            Refusal::Banned { seconds, reason } => {
                let reason = (!reason.is_empty()).then(|| format!(" - {reason}"));
                ServerMessage::AccountBanned { seconds_left: *seconds, reason }
            }
            // Launchers and other clients recognise a wrong password by these words.
            Refusal::WrongPassword => ServerMessage::AccountBoot {
                reason: Some(" because the password entered for this account was not correct".into()),
            },
            Refusal::CannotSave | Refusal::NoCharacter | Refusal::TooFast => {
                ServerMessage::AccountBoot { reason: Some(format!(" because {reason}")) }
            }
        };
        if gateway == Gateway::Ac {
            self.send_to(client, &message);
        }
        self.outputs.push(Output::Close { client, reason });
    }

    pub(crate) fn is_game_master(&self, account: &str) -> bool {
        let owner = self.options.owner.as_ref().map(|(name, _)| name);
        self.accounts.get(account).is_some_and(|account| account.saved.game_master)
            || self.options.game_masters.iter().chain(owner).any(|named| named.to_lowercase() == account)
    }

    /// Whether the world is closed to a connection.
    pub(crate) fn shuts_out(&self, client: ClientId) -> bool {
        self.options.closed
            && !self.connections.get(&client).is_some_and(|one| self.is_game_master(&one.account))
    }

    fn check_password(&mut self, client: ClientId, typed: String, password: Password) {
        let Some(connection) = self.connections.get(&client) else { return };
        let known = self.accounts.get(&connection.account).map(|account| account.saved.hash.clone());
        if let Some((_, own)) =
            self.options.owner.as_ref().filter(|(name, _)| name.to_lowercase() == connection.account)
        {
            return match (*own == password, known) {
                (false, _) => self.refuse(client, Refusal::WrongPassword),
                (true, Some(_)) => self.admit(client),
                // No password matches an empty hash.
                (true, None) => self.make_account(client, &typed, String::new()),
            };
        }
        if known.is_none() && !self.options.new_accounts {
            return self.refuse(client, Refusal::UnknownAccount);
        }
        let check = Check {
            password: password.clone(),
            hash: known.clone(),
            wanted: Arc::downgrade(&connection.alive),
        };
        let then = move |server: &mut Self, hash: Option<String>| {
            let current = server.accounts.get(&typed.to_lowercase()).map(|account| &account.saved.hash);
            match hash {
                // Another login made the account in the meantime.
                _ if current != known.as_ref() => server.check_password(client, typed, password),
                None => server.refuse(client, Refusal::WrongPassword),
                Some(_) if known.is_some() => server.admit(client),
                Some(hash) => server.make_account(client, &typed, hash),
            }
        };
        self.hasher.submit(check, Box::new(then));
    }

    fn make_account(&mut self, client: ClientId, typed: &str, hash: String) {
        if !self.connections.contains_key(&client) {
            return;
        }
        let name = typed.to_lowercase();
        let saved = Account { name: name.clone(), hash, ..Account::default() };
        let mut records = vec![Record::Account(saved.clone())];
        self.accounts
            .insert(name.clone(), AccountState { saved, characters: Vec::new(), connection: Some(client) });
        let first = self.options.first_character.then(|| {
            let (character, sheet) = (self.free_name(typed), self.rules.first_sheet());
            self.add_character(&name, &character, sheet, &mut records)
        });
        self.save_then(records, move |server, result| {
            if result.is_ok() {
                tracing::info!("made the account {name:?}");
                return server.admit(client);
            }
            first.into_iter().for_each(|id| server.forget_character(id));
            let other = server.accounts.remove(&name).and_then(|account| account.connection);
            other.into_iter().chain([client]).for_each(|client| server.refuse(client, Refusal::CannotSave));
        });
    }

    /// The password is good. As on ACE, an account in use loses both connections, so the next try succeeds.
    fn admit(&mut self, client: ClientId) {
        let date = self.date();
        let Some(connection) = self.connections.get_mut(&client) else { return };
        let Some(account) = self.accounts.get_mut(&connection.account) else { return };
        if let Some(earlier) = account.connection.filter(|earlier| *earlier != client) {
            self.refuse(earlier, Refusal::InUse);
            return self.refuse(client, Refusal::InUse);
        }
        if let Ok(seconds @ 1..) = u32::try_from(account.saved.banned_until - date) {
            let reason = account.saved.ban_reason.clone();
            return self.refuse(client, Refusal::Banned { seconds, reason });
        }
        account.connection = Some(client);
        connection.stage = Stage::Accepted;
        let gateway = connection.gateway;
        self.outputs.push(Output::Accepted { client });
        if gateway == Gateway::Steps {
            self.connected(self.now, client);
        }
    }
}
