//! The owner of each of the server's messages, or the reason why it has none.

use super::events;
use super::ignored::Routed;
use super::tick::{fetch_world, with_movement};
use crate::character::Features;
use crate::context::Context;
use crate::features::chat::{channels, notices, speech};
use crate::features::login::{Login, kicks};
use crate::features::{combat, tracking};
use crate::movement::{MotionUpdate, Movement};
use crate::player::Stat;
use crate::requests::Signal;
use crate::state::{Cause, Transition};
use arwic_protocol::{
    self as protocol, Attachment, PositionUpdate, PropertyBool, PropertyDataId, PropertyInt, PropertyString,
    ServerMessage,
};
use arwic_wire::ObjectId;

const UNTRACKED: &str = "The client does not keep this property.";

pub(crate) fn route(
    message: &ServerMessage,
    cx: &mut Context<'_>,
    login: &mut Login,
    features: &mut Features,
) -> Routed {
    use ServerMessage as M;
    let now = cx.now();
    match *message {
        M::Event { player, ref event, .. } => return events::route(player, event, cx, features),

        // The server's own world.
        M::WorldOffer(offer) => return on_world_data(cx.world.on_offer(offer, now), cx, features),
        M::WorldPiece(ref piece) => return on_world_data(cx.world.on_piece(piece, now), cx, features),

        // The account.
        M::ServerName { ref name, .. } => login.on_server_name(name),
        M::CharacterList(ref list) => return Routed::Handled(login.on_character_list(cx, list)),
        M::CharacterError { error } => return Routed::Handled(login.on_character_error(cx, error)),
        M::CharacterCreateResponse { result, ref character } => {
            return Routed::Handled(login.on_create_response(cx, result, character.as_ref()));
        }
        M::AccountBoot { ref reason } => return Routed::Handled(login.on_boot(cx, reason.as_deref())),
        M::AccountBanned { seconds_left, ref reason } => {
            return Routed::Handled(kicks::on_ban(seconds_left, reason.as_deref()));
        }
        M::EnterWorldServerReady => cx.signal(Signal::ServerReady),
        M::CharacterDelete | M::CharacterLogOff => {
            return Routed::Ignored("The character list that follows says the same.");
        }
        M::DddInterrogation { .. } => login.dat_check().on_interrogation(cx),
        M::DddBegin { ref revisions, .. } => login.dat_check().on_patch_offered(cx, revisions),
        M::DddEnd => login.dat_check().on_end(cx),
        M::DddData(_) | M::DddError { .. } => return Routed::Ignored("The client does not patch DAT files."),

        // Objects. A message about an unknown object, or about an earlier instance of one, changes nothing.
        M::PlayerCreate { id } => {
            features.portal_space.on_player_create(cx, id);
            return on_created(id, cx, features);
        }
        M::CreateObject(ref object) | M::UpdateObject(ref object) => {
            tracking::on_create(cx, &mut features.containers, object);
            return on_created(object.id, cx, features);
        }
        M::DeleteObject { id, instance_sequence } => {
            if cx.objects.instance_mut(id, instance_sequence).is_some() {
                features.containers.remove_object(cx, id);
                cx.movement.on_obstacles_changed();
            }
        }
        M::InventoryRemoveObject { id } => features.containers.remove_object(cx, id),
        M::SetStackSize { id, stack_size, value, .. } => tracking::on_stack_size(cx, id, stack_size, value),
        M::ObjDescEvent { id, ref looks, instance_sequence, looks_sequence } => {
            if let Some(object) = cx.objects.instance_mut(id, instance_sequence) {
                object.update_looks(looks_sequence, looks);
            }
        }
        M::ParentEvent { parent, child, location, placement, child_position_sequence, .. } => {
            if let Some(object) = cx.objects.get_mut(child) {
                object.update_parent(child_position_sequence, Attachment { id: parent, location }, placement);
            }
        }
        M::PickupEvent { id, instance_sequence, position_sequence } => {
            if cx
                .objects
                .instance_mut(id, instance_sequence)
                .is_some_and(|object| object.pick_up(position_sequence))
            {
                features.containers.on_closed(cx, id);
            }
        }
        M::SetState { id, state, instance_sequence, state_sequence } => {
            if let Some(object) = cx.objects.instance_mut(id, instance_sequence) {
                object.update_state(state_sequence, state);
                cx.movement.on_obstacles_changed();
            }
        }

        // Movement.
        M::UpdatePosition { id, ref update } => return on_position(id, update, cx, features),
        M::UpdateMotion { id, instance_sequence, ref update } => {
            on_motion(id, instance_sequence, update, cx, features)
        }
        M::PositionAndMovement { id, ref position, ref motion } => {
            let routed = on_position(id, position, cx, features);
            on_motion(id, position.sequences.instance, motion, cx, features);
            return routed;
        }
        M::VectorUpdate { id, velocity, omega, instance_sequence, vector_sequence } => {
            let object = cx.objects.instance_mut(id, instance_sequence);
            if object.is_some_and(|object| object.update_vector(vector_sequence, velocity, omega, now)) {
                tell_movement(id, MotionUpdate::Velocity, cx, features);
            }
        }
        M::PlayerTeleport { teleport_sequence } => {
            features.portal_space.on_teleport(teleport_sequence, now);
            features.vendors.close();
        }
        M::AutonomousPosition { .. } => return Routed::Ignored("Positions are taken from UpdatePosition."),
        M::Sound { .. } => return Routed::Ignored("The client plays no sound."),
        M::PlayEffect { .. } | M::PlayScript { .. } | M::AdminEnvirons { .. } => {
            return Routed::Ignored("The client does not show the server's effects.");
        }

        // Chat.
        M::SystemChat { ref text, chat_type } => notices::on_system_chat(cx, text, chat_type),
        M::HearSpeech { ref text, ref sender, sender_id, chat_type }
        | M::HearRangedSpeech { ref text, ref sender, sender_id, chat_type, .. } => {
            speech::on_speech(cx, sender, sender_id, text, chat_type);
        }
        M::EmoteText { sender_id, ref sender, ref text }
        | M::SoulEmote { sender_id, ref sender, ref text } => {
            speech::on_emote(cx, sender, sender_id, text);
        }
        M::PlayerKilled { ref text, victim, killer } => combat::on_player_killed(cx, text, [victim, killer]),
        M::TurbineChat(ref chat) => channels::on_room_message(cx, chat),

        // The player's properties.
        M::PrivateUpdateInt { key, value, .. } => on_player_int(key, value, cx, features),
        M::PrivateUpdateInt64 { key, value, .. } => cx.player.set_int64(key, value),
        M::PrivateUpdateAttribute { key, value, .. } => {
            cx.player.stats_mut().set_attribute(key, value);
            on_stat(Stat::Attribute(key), cx, features);
        }
        M::PrivateUpdateVital { key, value, .. } => {
            cx.player.stats_mut().set_vital(key, value);
            on_stat(Stat::Vital(key), cx, features);
        }
        M::PrivateUpdateSkill { key, value, .. } => {
            cx.player.stats_mut().set_skill(key, value);
            on_stat(Stat::Skill(key), cx, features);
        }
        M::PrivateUpdateVitalLevel { key, value, .. } => {
            cx.player.stats_mut().set_vital_level(key, value);
            features.vitals.update(cx);
        }
        M::PrivateUpdateBool { .. }
        | M::PrivateUpdateFloat { .. }
        | M::PrivateUpdateString { .. }
        | M::PrivateUpdateDataId { .. }
        | M::PrivateUpdateInstanceId { .. }
        | M::PrivateUpdatePosition { .. }
        | M::PrivateUpdateSkillLevel { .. }
        | M::PrivateUpdateSkillTraining { .. }
        | M::PrivateUpdateAttributeLevel { .. } => return Routed::Ignored(UNTRACKED),

        // Other objects' properties.
        M::PublicUpdateInt { id, key, value, .. } => {
            let is_untracked = cx.objects.get_mut(id).is_some_and(|object| !object.set_int(key, value));
            if id == cx.player.id {
                // ACE tells of a property that an NPC sets, such as an aura, only in this way.
                on_player_int(key, value, cx, features);
            } else if is_untracked {
                return Routed::Ignored(UNTRACKED);
            }
        }
        M::PublicUpdateBool { id, key: PropertyBool::LOCKED, value, .. } => {
            if let Some(object) = cx.objects.get_mut(id) {
                object.set_locked(value);
            }
        }
        M::PublicUpdateBool { id, key: PropertyBool::UI_HIDDEN, value, .. } => {
            if let Some(object) = cx.objects.get_mut(id) {
                object.set_ui_hidden(value);
            }
        }
        M::PublicUpdateString { id, key: PropertyString::NAME, ref value, .. } => {
            if let Some(object) = cx.objects.get_mut(id) {
                object.set_name(value);
            }
        }
        M::PublicUpdateDataId { id, key: PropertyDataId::ICON, value, .. } => {
            if let Some(object) = cx.objects.get_mut(id) {
                object.set_icon(value);
            }
        }
        M::PublicUpdateInstanceId { .. } => return Routed::Ignored("Only the item events move an item."),
        M::PublicUpdateBool { .. }
        | M::PublicUpdateString { .. }
        | M::PublicUpdateDataId { .. }
        | M::PublicUpdateInt64 { .. }
        | M::PublicUpdateFloat { .. }
        | M::PublicUpdatePosition { .. }
        | M::PublicUpdateSkill { .. }
        | M::PublicUpdateSkillLevel { .. }
        | M::PublicUpdateSkillTraining { .. }
        | M::PublicUpdateAttribute { .. }
        | M::PublicUpdateAttributeLevel { .. }
        | M::PublicUpdateVital { .. }
        | M::PublicUpdateVitalLevel { .. } => return Routed::Ignored(UNTRACKED),
    }
    Routed::DONE
}

fn on_world_data(
    received: Result<(), arwic_world::Error>,
    cx: &mut Context<'_>,
    features: &Features,
) -> Routed {
    if let Err(error) = received {
        return Routed::Handled(Transition::fail(Cause::Other, error));
    }
    let transition = fetch_world(cx);
    with_movement(cx, &features.portal_space, Movement::advance);
    Routed::Handled(transition)
}

fn on_created(id: ObjectId, cx: &mut Context<'_>, features: &Features) -> Routed {
    with_movement(cx, &features.portal_space, |movement, cx| movement.on_created(id, cx));
    on_placed(id, cx)
}

fn on_position(id: ObjectId, update: &PositionUpdate, cx: &mut Context<'_>, features: &Features) -> Routed {
    let now = cx.now();
    if cx
        .objects
        .instance_mut(id, update.sequences.instance)
        .is_some_and(|object| object.update_position(update, now))
    {
        tell_movement(id, MotionUpdate::Position, cx, features);
    }
    on_placed(id, cx)
}

/// A player in portal space cannot leave it until the world round its new position has been fetched.
fn on_placed(id: ObjectId, cx: &mut Context<'_>) -> Routed {
    if id == cx.player.id { Routed::Handled(fetch_world(cx)) } else { Routed::DONE }
}

fn on_motion(
    id: ObjectId,
    instance: u16,
    update: &protocol::MotionUpdate,
    cx: &mut Context<'_>,
    features: &mut Features,
) {
    let now = cx.now();
    if !cx.objects.instance_mut(id, instance).is_some_and(|object| object.update_movement(update, now)) {
        return;
    }
    if id == cx.player.id {
        features.pickup_cooldown.on_motion(&update.movement.kind, now);
        if !update.autonomous {
            cx.pending.on_server_motion(&update.movement.kind);
        }
    }
    tell_movement(id, MotionUpdate::Movement, cx, features);
}

fn tell_movement(id: ObjectId, update: MotionUpdate, cx: &mut Context<'_>, features: &Features) {
    with_movement(cx, &features.portal_space, |movement, cx| movement.on_update(id, update, cx));
}

fn on_player_int(key: PropertyInt, value: i32, cx: &mut Context<'_>, features: &mut Features) {
    cx.player.set_int(key, value);
    features.vitals.update(cx);
    if key == PropertyInt::COMBAT_MODE {
        features.combat.on_mode(cx);
    }
}

fn on_stat(stat: Stat, cx: &mut Context<'_>, features: &mut Features) {
    features.vitals.update(cx);
    cx.signal(Signal::StatRaised(stat.normalized()));
}
