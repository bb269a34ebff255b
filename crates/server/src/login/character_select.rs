//! The character list: showing it, deleting, restoring and choosing a character, and coming back to it.

use crate::api::gateway::{ClientId, Gateway, Refusal};
use crate::features::Features;
use crate::login::disconnect::refuse;
use crate::login::{roster, world_entry};
use crate::prelude::*;
use crate::save::autosave;
use crate::state::sessions::SessionState;
use arwic_protocol::{CharacterError, CharacterList, CreateResult};

/// How long a deleted character can be restored, as on ACE.
const RESTORE_SECONDS: i64 = 3600;

/// An accepted session has finished its handshake. An AC client is shown its characters, and a client that moves by
/// steps enters the world with its first.
pub(crate) fn on_connected(cx: &mut Context, features: &mut Features, client: ClientId) {
    let Some(session) = cx.sessions.get(client).filter(|session| session.state() == SessionState::Accepted)
    else {
        return;
    };
    let gateway = session.gateway();
    cx.sessions.set_state(client, SessionState::CharacterSelect);
    if roster::check_world_open(cx, client).is_err() {
        return refuse(cx, features, client, Refusal::Closed);
    }
    match gateway {
        Gateway::Ac => {
            let check = ServerMessage::DddInterrogation {
                region: 1,
                name_rule: 1,
                product: 1,
                languages: vec![0, 1],
            };
            cx.outbox.send_to_client(client, &check);
            // The offer goes before the list on the same queue, so that a client knows the world before it chooses.
            cx.outbox.send_to_client(client, &ServerMessage::WorldOffer(cx.content.publisher().offer()));
            show_screen(cx, client);
        }
        Gateway::Steps => {
            match roster::characters_of(cx, client).into_iter().find(|id| !roster::is_deleted(cx, *id)) {
                Some(id) => world_entry::enter(cx, features, client, id),
                None => refuse(cx, features, client, Refusal::NoCharacter),
            }
        }
    }
}

/// Takes a player out of the world and back to the character list.
pub(crate) fn log_off(cx: &mut Context, features: &mut Features, who: ObjectId) {
    let Some(client) = cx.outbox.recipient(who).map(|recipient| recipient.client) else { return };
    world_entry::leave(cx, features, who);
    cx.sessions.set_state(client, SessionState::CharacterSelect);
    cx.outbox.send_to_client(client, &ServerMessage::CharacterLogOff);
    show_screen(cx, client);
}

/// The first half of entering the world: the client asks whether it may.
pub(crate) fn request_entry(cx: &mut Context, client: ClientId) -> Result<(), CharacterError> {
    roster::check_world_open(cx, client)?;
    cx.outbox.send_to_client(client, &ServerMessage::EnterWorldServerReady);
    Ok(())
}

pub(crate) fn enter_world(
    cx: &mut Context,
    features: &mut Features,
    client: ClientId,
    id: ObjectId,
) -> Result<(), CharacterError> {
    roster::check_world_open(cx, client)?;
    if !roster::characters_of(cx, client).contains(&id) || roster::is_deleted(cx, id) {
        return Err(CharacterError::NOT_OWNED);
    }
    world_entry::enter(cx, features, client, id);
    Ok(())
}

pub(crate) fn delete(cx: &mut Context, client: ClientId, slot: u32) -> Result<(), CharacterError> {
    let id = cx.sessions.get(client).and_then(|session| session.character_in_slot(slot));
    let id = id.filter(|id| !roster::is_deleted(cx, *id)).ok_or(CharacterError::DELETE)?;
    set_delete_time(cx, id, Some(cx.unix_time() + RESTORE_SECONDS));
    cx.outbox.send_to_client(client, &ServerMessage::CharacterDelete);
    send_list(cx, client);
    Ok(())
}

pub(crate) fn restore(cx: &mut Context, client: ClientId, id: ObjectId) -> Result<(), CharacterError> {
    if !roster::characters_of(cx, client).contains(&id) || !roster::is_deleted(cx, id) {
        return Err(CharacterError::NOT_OWNED);
    }
    set_delete_time(cx, id, None);
    let character = Some(roster::entry(cx, id));
    cx.outbox.send_to_client(
        client,
        &ServerMessage::CharacterCreateResponse { result: CreateResult::OK, character },
    );
    Ok(())
}

fn set_delete_time(cx: &mut Context, id: ObjectId, time: Option<i64>) {
    if let Ok(sheet) = cx.characters.sheet_mut(id) {
        sheet.delete_at = time;
        autosave::save_character(cx, id);
    }
}

fn show_screen(cx: &mut Context, client: ClientId) {
    send_list(cx, client);
    let signed = |count: usize| i32::try_from(count).unwrap_or(i32::MAX);
    let message = ServerMessage::ServerName {
        connections: signed(cx.players.count()),
        max_connections: signed(cx.options.max_players),
        name: cx.options.name.clone(),
    };
    cx.outbox.send_to_client(client, &message);
}

fn send_list(cx: &mut Context, client: ClientId) {
    let ids = roster::characters_of(cx, client);
    let characters = ids.iter().map(|id| roster::entry(cx, *id)).collect();
    let Some(session) = cx.sessions.get_mut(client) else { return };
    session.set_character_list(ids);
    let list = CharacterList {
        characters,
        slots: roster::SLOTS as u32,
        account: session.account().to_owned(),
        use_turbine_chat: true,
        has_throne_of_destiny: true,
        ..CharacterList::default()
    };
    cx.outbox.send_to_client(client, &ServerMessage::CharacterList(list));
}
