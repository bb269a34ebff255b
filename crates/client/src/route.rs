//! Handing each of the server's messages to the part of the client that it concerns.

use crate::jobs::Signal;
use crate::{Session, State};
use arwic_protocol::{GameEvent, ServerMessage};
use arwic_wire::ObjectId;

impl Session {
    /// Returns false if the message was about an unknown object, or was overtaken by a later one.
    pub(crate) fn route(&mut self, message: &ServerMessage) -> bool {
        match message {
            ServerMessage::Event { player, event, .. } => self.route_event(*player, event),
            ServerMessage::ServerName { name, .. } => self.on_server_name(name),
            ServerMessage::DddInterrogation { .. } => self.on_dat_check(),
            ServerMessage::DddBegin { .. } => self.on_dat_patch_offered(),
            ServerMessage::DddEnd => self.on_dat_check_end(),
            ServerMessage::CharacterList(list) => self.on_character_list(list),
            ServerMessage::CharacterError { error } => self.on_character_error(*error),
            ServerMessage::CharacterCreateResponse { result, character } => {
                self.on_character_verdict(*result, character.as_ref());
            }
            ServerMessage::AccountBoot { reason } => self.on_boot(reason.as_deref()),
            ServerMessage::AccountBanned { seconds_left, reason } => {
                self.on_ban(*seconds_left, reason.as_deref())
            }
            ServerMessage::EnterWorldServerReady => self.signal(Signal::ServerReady),
            ServerMessage::PlayerCreate { id } => self.on_player_create(*id),
            ServerMessage::PlayerTeleport { teleport_sequence } => self.on_teleport(*teleport_sequence),
            ServerMessage::CreateObject(object) | ServerMessage::UpdateObject(object) => {
                self.on_create((**object).clone())
            }
            _ => {
                self.hear_message(message);
                self.update_player(message);
                return self.track(message).is_some();
            }
        }
        true
    }

    fn route_event(&mut self, player: ObjectId, event: &GameEvent) {
        // A capture may start long after the entry into the world.
        if self.options.replay && self.player.id == ObjectId(0) && player != ObjectId(0) {
            self.player.id = player;
            let entering = matches!(event, GameEvent::PlayerDescription(_));
            self.set_state(if entering { State::EnteringWorld } else { State::InWorld });
        }
        match *event {
            GameEvent::PlayerDescription(ref description) => self.on_description(player, description),
            GameEvent::ViewContents { container, ref items } => self.on_view_contents(container, items),
            GameEvent::CloseGroundContainer { container } => self.on_container_closed(container),
            GameEvent::UseDone { error } => self.on_use_done(error),
            GameEvent::ItemInContainer { item, container, placement, kind } => {
                self.on_item_contained(item, container, placement, kind);
            }
            GameEvent::WieldItem { item, location } => self.on_item_wielded(item, location),
            GameEvent::ItemInWorld { item } => self.on_item_dropped(item),
            GameEvent::InventoryFailed { item, error } => self.on_move_refused(item, error),
            GameEvent::Appraisal(ref appraisal) => self.on_appraisal(appraisal),
            GameEvent::Vendor(ref vendor) => self.on_vendor(vendor),
            _ => {
                self.hear_event(event);
                self.update_magic(event);
                self.on_combat_event(event);
                self.on_social_event(event);
            }
        }
    }
}
