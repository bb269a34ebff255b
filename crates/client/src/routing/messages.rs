//! The owner of each of the server's messages, or the reason why it has none.

use super::events;
use super::ignored::Routed;
use super::objects::{self, UNTRACKED};
use super::tick::{fetch_world, with_movement};
use crate::character::Features;
use crate::context::Context;
use crate::features::chat::{away, channels, notices, speech};
use crate::features::effects::EffectKind;
use crate::features::login::{Login, kicks};
use crate::features::social::ties;
use crate::features::{combat, sounds, tracking, using};
use crate::movement::Movement;
use crate::player::Stat;
use crate::requests::{Signal, proof_in};
use crate::state::{Cause, Transition};
use arwic_protocol::{ChatType, PositionType, PropertyBool, PropertyInstanceId, PropertyInt, ServerMessage};

pub(crate) fn route(
    message: &ServerMessage,
    cx: &mut Context<'_>,
    login: &mut Login,
    features: &mut Features,
) -> Routed {
    let routed = hand_over(message, cx, login, features);
    if let Some(signal) = proof_in(message, cx.player.id) {
        cx.signal(signal);
    }
    routed
}

fn hand_over(
    message: &ServerMessage,
    cx: &mut Context<'_>,
    login: &mut Login,
    features: &mut Features,
) -> Routed {
    use ServerMessage as M;
    let now = cx.now();
    match *message {
        M::Event { player, ref event, .. } => {
            let routed = events::route(player, event, cx, features);
            objects::after_event(event, message, cx, features);
            return routed;
        }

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

        // Objects.
        M::PlayerCreate { id } => {
            features.portal_space.on_player_create(cx, id);
            return objects::on_created(id, cx, features);
        }
        M::CreateObject(ref object) | M::UpdateObject(ref object) => {
            return objects::on_description(object, cx, features);
        }
        M::DeleteObject { id, instance_sequence } => {
            features.forgetting.on_gone(id);
            ties::on_gone(cx, id);
            tracking::on_deleted(cx, &mut features.containers, &mut features.news, id, instance_sequence);
        }
        M::InventoryRemoveObject { id } => {
            tracking::on_removed(cx, &mut features.containers, &mut features.news, id)
        }
        M::SetStackSize { id, .. } => {
            let routed = objects::on_property(id, message, cx, features);
            tracking::on_stack_size(cx, id);
            return routed;
        }
        M::ObjDescEvent { id, .. }
        | M::ParentEvent { child: id, .. }
        | M::PickupEvent { id, .. }
        | M::SetState { id, .. }
        | M::UpdatePosition { id, .. }
        | M::UpdateMotion { id, .. }
        | M::PositionAndMovement { id, .. }
        | M::VectorUpdate { id, .. } => return objects::on_numbered(id, message, cx, features),
        M::PlayerTeleport { teleport_sequence } => {
            features.portal_space.on_teleport(cx, teleport_sequence);
            features.news.on_teleport(now);
            features.vendors.close();
        }
        M::AutonomousPosition { .. } => return Routed::Ignored("Positions are taken from UpdatePosition."),
        M::Sound { id, sound, volume } => {
            sounds::on_sound(cx, id, sound, volume);
            using::on_sound(cx, id, sound);
        }
        M::AdminEnvirons { change } if let Some(sound) = sounds::environ_sound(change) => {
            sounds::on_environ_sound(cx, sound);
        }
        M::PlayEffect { id, effect, speed } => {
            features.effects.on_played(cx, id, EffectKind::Table(effect, speed))
        }
        M::PlayScript { id, script } => features.effects.on_played(cx, id, EffectKind::Script(script)),
        M::AdminEnvirons { change } => {
            if !features.effects.on_environs(change) {
                return Routed::Ignored("The number is neither a fog nor a sound.");
            }
        }

        // Chat.
        M::SystemChat { ref text, chat_type: ChatType::CRAFT } => features.recipes.on_line(cx, text),
        M::SystemChat { ref text, chat_type } => {
            notices::on_system_chat(cx, &mut features.charter, text, chat_type)
        }
        M::HearSpeech { ref text, ref sender, sender_id, chat_type }
        | M::HearRangedSpeech { ref text, ref sender, sender_id, chat_type, .. } => {
            speech::on_speech(cx, sender, sender_id, text, chat_type);
        }
        M::SoulEmote { sender_id, .. }
            if sender_id != cx.player.id && features.squelches.hides_poses_of(sender_id) => {}
        M::EmoteText { sender_id, ref sender, ref text }
        | M::SoulEmote { sender_id, ref sender, ref text } => {
            speech::on_emote(cx, sender, sender_id, text);
        }
        M::PlayerKilled { ref text, victim, killer } => combat::on_player_killed(cx, text, [victim, killer]),
        M::TurbineChat(ref chat) => channels::on_room_message(cx, chat),

        // The player's properties.
        M::PrivateUpdateInt { key, value, .. } => on_player_int(key, value, cx, features),
        M::PrivateUpdateBool { key: PropertyBool::AFK, value, .. } => away::on_away(cx, value),
        M::PrivateUpdatePosition { key: PositionType::LAST_OUTSIDE_DEATH, value, .. } => {
            features.last_corpse.set(Some(value));
        }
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
        // ACE tells of a property that an NPC sets, such as an aura, only in this way.
        M::PublicUpdateInt { id, key, value, .. } if id == cx.player.id => {
            on_player_int(key, value, cx, features)
        }
        M::PublicUpdateInt { id, .. }
        | M::PublicUpdateBool { id, .. }
        | M::PublicUpdateInstanceId {
            id,
            key: PropertyInstanceId::HOUSE_OWNER | PropertyInstanceId::MONARCH,
            ..
        }
        | M::PublicUpdateString { id, .. }
        | M::PublicUpdateDataId { id, .. } => return objects::on_property(id, message, cx, features),
        M::PublicUpdateInstanceId { .. } => return Routed::Ignored("Only the item events move an item."),
        M::PublicUpdateInt64 { .. }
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
