//! Channels. The public ones travel as Turbine chat rooms, and the rest as channel broadcasts.

use super::speech::{MUTED, checked, checked_for_room, hear};
use crate::chat_log::{Channel, ChatKind};
use crate::context::Context;
use crate::failure::Failure;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{
    Channel as Code, ChatRooms, ClientMessage, GameAction, RoomMessage, RoomSaid, RoomSpeaker, TurbineChat,
    WeenieError,
};
use arwic_wire::ObjectId;

const ROOM_REFUSALS: Refusals =
    Refusals { errors: &[WeenieError::CHANNEL_NOT_ALLOWED], facts: &[], lines: MUTED };
const FELLOWSHIP_REFUSALS: Refusals = Refusals { facts: &[WeenieError::NOT_IN_FELLOWSHIP], ..ROOM_REFUSALS };
const ALLEGIANCE_REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::CHANNEL_NOT_ALLOWED, WeenieError::NO_ALLEGIANCE_AUTHORITY],
    facts: &[WeenieError::NOT_IN_ALLEGIANCE],
    lines: MUTED,
};

#[derive(Debug, Default)]
pub(crate) struct Channels {
    rooms: Option<ChatRooms>,
    /// Numbers the lines that are sent to rooms.
    lines_sent: u32,
}

impl Channels {
    pub(crate) fn on_rooms(&mut self, rooms: ChatRooms) {
        self.rooms = Some(rooms);
    }

    pub(crate) fn plan_broadcast(&mut self, player: ObjectId, channel: Channel, text: &str) -> Plan {
        let room = channel.room(self.rooms.unwrap_or(ChatRooms::USUAL));
        let step = if let Some(kind) = channel.room_kind().filter(|_| room != 0) {
            let text = checked_for_room(text)?;
            self.lines_sent = self.lines_sent.wrapping_add(1);
            let speaker = RoomSpeaker { id: player, kind, ..RoomSpeaker::default() };
            let said =
                RoomSaid { context: self.lines_sent, response_id: 2, method_id: 2, room, text, speaker };
            Step::send(ClientMessage::TurbineChat(Box::new(TurbineChat::new(RoomMessage::Said(said)))))
                .refused_by(&ROOM_REFUSALS)
        } else if let Some(code) = channel.code() {
            let refusals =
                if channel == Channel::Fellowship { &FELLOWSHIP_REFUSALS } else { &ALLEGIANCE_REFUSALS };
            Step::send(GameAction::ChannelBroadcast { channel: code, text: checked(text)? })
                .refused_by(refusals)
        } else {
            return Err(Failure::Invalid(format!("This server gives you no {channel:?} channel.")));
        };
        Ok(vec![step.expect(Signal::ChannelMessageSent)])
    }
}

pub(crate) fn on_room_message(cx: &mut Context<'_>, chat: &TurbineChat) {
    if let Some(heard) = &chat.heard {
        let channel = Channel::of_room(heard.speaker.kind);
        hear(cx, ChatKind::Channel, &heard.sender, heard.speaker.id, &heard.text, channel);
    }
    if chat.answer.is_some() {
        cx.signal(Signal::ChannelMessageSent);
    }
}

/// The player's own line comes back with no sender, as do a fellowship's announcements.
pub(crate) fn on_broadcast(cx: &mut Context<'_>, code: Code, sender: &str, text: &str) {
    let channel = Channel::of_code(code);
    let is_echo = sender.is_empty() && channel.is_some() && cx.pending.expects(Signal::ChannelMessageSent);
    if is_echo {
        let name = cx.player.name.clone();
        hear(cx, ChatKind::Channel, &name, cx.player.id, text, channel);
    } else {
        hear(cx, ChatKind::Channel, sender, ObjectId(0), text, channel);
    }
    if is_echo || sender == cx.player.name {
        cx.signal(Signal::ChannelMessageSent);
    }
}
