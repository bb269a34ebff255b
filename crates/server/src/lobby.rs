//! The character list: making, deleting, restoring and choosing a character.

use crate::accounts::Stage;
use crate::character::Character;
use crate::ledger::Holder;
use crate::prelude::*;
use crate::store::{Owner, Record};
use arwic_protocol::{
    CharacterEntry, CharacterError, CharacterList, ClientMessage, CreateResult, NewCharacter,
};

/// Characters on one account, as on ACE.
const SLOTS: usize = 11;
/// How long a deleted character can be restored, as on ACE.
const RESTORE_SECONDS: i64 = 3600;
const LONGEST_NAME: usize = 32;

fn is_name(name: &str) -> bool {
    let letter =
        |c: char| c.is_alphabetic() && arwic_wire::encode_text(c.encode_utf8(&mut [0; 4]))[..] != *b"?";
    name.chars().count() <= LONGEST_NAME
        && name.starts_with(letter)
        && !name.contains("  ")
        && name.chars().all(|c| letter(c) || c.is_ascii_digit() || " '-".contains(c))
}

impl Server {
    /// The offer goes before the list on the same queue, so that a client knows the world before it chooses.
    pub(crate) fn greet(&mut self, client: ClientId) {
        let check =
            ServerMessage::DddInterrogation { region: 1, name_rule: 1, product: 1, languages: vec![0, 1] };
        self.send_to(client, &check);
        self.send_to(client, &ServerMessage::WorldOffer(self.publisher.offer()));
        self.show_lobby(client);
    }

    pub(crate) fn show_lobby(&mut self, client: ClientId) {
        self.list_characters(client);
        let count = |number: usize| i32::try_from(number).unwrap_or(i32::MAX);
        let (connections, max_connections) = (count(self.players.len()), count(self.options.max_players));
        self.send_to(
            client,
            &ServerMessage::ServerName { connections, max_connections, name: self.options.name.clone() },
        );
    }

    /// False if the message does not belong at the character list.
    pub(crate) fn in_lobby(&mut self, client: ClientId, message: ClientMessage) -> bool {
        let result = match message {
            ClientMessage::EnterWorldRequest
            | ClientMessage::EnterWorld { .. }
            | ClientMessage::CharacterCreate { .. }
                if self.shuts_out(client) =>
            {
                Err(CharacterError::SERVER_FULL)
            }
            ClientMessage::EnterWorldRequest => {
                self.send_to(client, &ServerMessage::EnterWorldServerReady);
                Ok(())
            }
            ClientMessage::EnterWorld { id, .. } => self.choose(client, id),
            ClientMessage::CharacterDelete { slot, .. } => self.delete(client, slot),
            ClientMessage::CharacterRestore { id, .. } => self.restore(client, id),
            ClientMessage::CharacterCreate { character, .. } => {
                if let Err(result) = self.create(client, &character) {
                    self.send_to(client, &ServerMessage::CharacterCreateResponse { result, character: None });
                }
                Ok(())
            }
            _ => return false,
        };
        if let Err(error) = result {
            self.send_to(client, &ServerMessage::CharacterError { error });
        }
        true
    }

    /// The last played first. Those whose time to be restored has passed are removed.
    pub(crate) fn characters_of(&mut self, client: ClientId) -> Vec<ObjectId> {
        let account =
            self.connections.get(&client).and_then(|connection| self.accounts.get(&connection.account));
        let ids = account.map(|account| account.characters.clone()).unwrap_or_default();
        let expired = |id: &ObjectId| {
            self.sheet(*id).is_ok_and(|sheet| sheet.delete_at.is_some_and(|at| at < self.date()))
        };
        let (gone, mut kept): (Vec<_>, Vec<_>) = ids.into_iter().partition(expired);
        for id in gone {
            self.forget_character(id);
            self.save_character(id);
        }
        kept.sort_by_key(|id| self.sheet(*id).map_or(0, |sheet| -sheet.last_login));
        kept
    }

    pub(crate) fn is_deleted(&self, id: ObjectId) -> bool {
        !self.sheet(id).is_ok_and(|sheet| sheet.delete_at.is_none())
    }

    pub(crate) fn named(&self, name: &str) -> Option<ObjectId> {
        self.names.get(&name.trim().to_lowercase()).copied()
    }

    /// `wanted`, with a number after it if it is taken.
    pub(crate) fn free_name(&self, wanted: &str) -> String {
        let mut names =
            std::iter::once(wanted.to_owned()).chain((2u32..).map(|number| format!("{wanted} {number}")));
        names.find(|name| self.named(name).is_none()).unwrap_or_default()
    }

    /// Makes a character with the starter kit, and adds what must be saved to `records`.
    pub(crate) fn add_character(
        &mut self,
        account: &str,
        name: &str,
        mut sheet: Sheet,
        records: &mut Vec<Record>,
    ) -> ObjectId {
        sheet.spells =
            self.templates.spells.iter().filter(|spell| spell.innate).map(|spell| spell.id).collect();
        let id = self.ids.character();
        let spot =
            if self.options.scatter { self.ground.anywhere(&mut self.dice) } else { self.ground.start() };
        let character = Character { id, account: account.into(), name: name.into(), spot, sheet };
        let kit = Holding {
            items: self.templates.roll(&self.templates.starter_kit, &mut self.dice, &mut self.ids),
        };
        records.push(Record::Character(Box::new(character.clone())));
        records.push(Record::Holding(Owner::Character(id), kit.clone()));
        records.extend(self.ids.records());
        self.register_character(character, kit);
        id
    }

    pub(crate) fn register_character(&mut self, character: Character, holding: Holding) {
        let id = character.id;
        self.names.insert(character.name.to_lowercase(), id);
        if let Some(account) = self.accounts.get_mut(&character.account) {
            account.characters.push(id);
        }
        if let Some(patron) = character.sheet.patron {
            self.vassals.entry(patron).or_default().insert(id);
        }
        self.holders.insert(id, Holder::new(Some(Owner::Character(id)), holding));
        self.characters.insert(id, character);
    }

    pub(crate) fn forget_character(&mut self, id: ObjectId) {
        self.sever_all(id);
        self.holders.remove(&id);
        let Some(character) = self.characters.remove(&id) else { return };
        self.names.remove(&character.name.to_lowercase());
        if let Some(account) = self.accounts.get_mut(&character.account) {
            account.characters.retain(|own| *own != id);
        }
    }

    fn entry(&self, id: ObjectId) -> CharacterEntry {
        let left = self.sheet(id).ok().and_then(|sheet| sheet.delete_at).map(|at| (at - self.date()).max(1));
        CharacterEntry { id, name: self.name_of(id).to_string(), seconds_deleted: left.unwrap_or(0) as u32 }
    }

    fn list_characters(&mut self, client: ClientId) {
        let listed = self.characters_of(client);
        let characters = listed.iter().map(|id| self.entry(*id)).collect();
        let Some(connection) = self.connections.get_mut(&client) else { return };
        connection.listed = listed;
        let list = CharacterList {
            characters,
            slots: SLOTS as u32,
            account: connection.account.clone(),
            use_turbine_chat: true,
            has_throne_of_destiny: true,
            ..CharacterList::default()
        };
        self.send_to(client, &ServerMessage::CharacterList(list));
    }

    fn choose(&mut self, client: ClientId, id: ObjectId) -> Result<(), CharacterError> {
        if !self.characters_of(client).contains(&id) || self.is_deleted(id) {
            return Err(CharacterError::NOT_OWNED);
        }
        self.enter(client, id);
        Ok(())
    }

    fn create(&mut self, client: ClientId, wanted: &NewCharacter) -> Result<(), CreateResult> {
        let name = wanted.name.trim();
        if !is_name(name) {
            return Err(CreateResult::NAME_BANNED);
        } else if self.named(name).is_some() {
            return Err(CreateResult::NAME_IN_USE);
        } else if self.characters_of(client).len() >= SLOTS {
            return Err(CreateResult::CORRUPT);
        }
        let sheet = self.rules.new_sheet(wanted).ok_or(CreateResult::CORRUPT)?;
        let connection = self.connections.get_mut(&client).ok_or(CreateResult::CORRUPT)?;
        connection.stage = Stage::Creating;
        let (account, mut records) = (connection.account.clone(), Vec::new());
        let id = self.add_character(&account, name, sheet, &mut records);
        self.save_then(records, move |server, saved| {
            let character = saved.is_ok().then(|| server.entry(id));
            if saved.is_err() && !server.players.contains_key(&id) {
                server.forget_character(id);
            }
            let Some(connection) = server.connections.get_mut(&client) else { return };
            connection.stage = Stage::Choosing;
            connection.listed.extend(character.as_ref().map(|entry| entry.id));
            let result = if saved.is_ok() { CreateResult::OK } else { CreateResult::DATABASE_DOWN };
            server.send_to(client, &ServerMessage::CharacterCreateResponse { result, character });
        });
        Ok(())
    }

    fn delete(&mut self, client: ClientId, slot: u32) -> Result<(), CharacterError> {
        let id = self
            .connections
            .get(&client)
            .and_then(|connection| connection.listed.get(slot as usize).copied());
        let id = id.filter(|id| !self.is_deleted(*id)).ok_or(CharacterError::DELETE)?;
        self.set_deletion(id, Some(self.date() + RESTORE_SECONDS));
        self.send_to(client, &ServerMessage::CharacterDelete);
        self.list_characters(client);
        Ok(())
    }

    fn restore(&mut self, client: ClientId, id: ObjectId) -> Result<(), CharacterError> {
        if !self.characters_of(client).contains(&id) || !self.is_deleted(id) {
            return Err(CharacterError::NOT_OWNED);
        }
        self.set_deletion(id, None);
        let character = Some(self.entry(id));
        self.send_to(client, &ServerMessage::CharacterCreateResponse { result: CreateResult::OK, character });
        Ok(())
    }

    fn set_deletion(&mut self, id: ObjectId, at: Option<i64>) {
        if let Ok(sheet) = self.sheet_mut(id) {
            sheet.delete_at = at;
        }
        self.save_character(id);
    }
}
