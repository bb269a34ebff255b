//! What the player hears: speech, tells, channels, and the server's own remarks.

use crate::jobs::Signal;
use crate::{Channel, Event, Session};
use arwic_protocol::{ChatRooms, ChatType, GameEvent, ServerMessage, TurbineChat, WeenieError};
use arwic_wire::ObjectId;
use serde::Serialize;
use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::time::Duration;

/// The ids that servers give to players' characters.
const PLAYER_IDS: Range<u32> = 0x5000_0000..0x6000_0000;
const SETTLING_TIME: Duration = Duration::from_secs(5);
/// Codes that come unasked and refuse nothing.
const NEWS: [WeenieError; 8] = [
    WeenieError::ENTERED_CHANNEL,
    WeenieError::LEFT_CHANNEL,
    WeenieError::CHAT_ROOMS_ENABLED,
    WeenieError::FELLOWSHIP_OPENED,
    WeenieError::FELLOWSHIP_CLOSED,
    WeenieError::NEW_FELLOWSHIP_LEADER,
    WeenieError::LEADERSHIP_PASSED,
    WeenieError::NOW_PK_LITE,
];

/// One line of chat. It prints as a chat window shows it. The text is the server's: it may hold anything.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// What was said.
    pub text: String,
    /// Who said it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The speaker's object, where the server says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_id: Option<ObjectId>,
    /// What kind of line it is.
    pub kind: ChatKind,
    /// Its channel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<Channel>,
}

/// The kinds of [`ChatLine`], for tabs and colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChatKind {
    /// Said aloud nearby.
    Speech,
    /// Acted out nearby.
    Emote,
    /// Said to or by the player alone.
    Tell,
    /// Said on a channel.
    Channel,
    /// Blows and deaths.
    Combat,
    /// Spells.
    Magic,
    /// Anything else that the server or the client has to say.
    System,
    /// Why something could not be done.
    Refusal,
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(channel) = self.channel {
            write!(f, "[{channel:?}] ")?;
        }
        match (&self.from, self.kind) {
            (None, _) => f.write_str(&self.text),
            (Some(from), ChatKind::Emote) => write!(f, "{from} {}", self.text),
            (Some(from), ChatKind::Tell) => write!(f, "{from} tells you, \"{}\"", self.text),
            (Some(from), _) => write!(f, "{from} says, \"{}\"", self.text),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Chat {
    lines: VecDeque<ChatLine>,
    pub(crate) last_teller: Option<String>,
    pub(crate) rooms: Option<ChatRooms>,
    /// When the notices that come with a login are over.
    settled_at: Duration,
}

impl Chat {
    pub(crate) fn on_entering(&mut self, now: Duration) {
        self.settled_at = now + SETTLING_TIME;
    }
}

impl Session {
    /// The latest lines of chat, oldest first.
    pub fn chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> + ExactSizeIterator {
        self.chat.lines.iter()
    }

    /// Adds a line of the client's own to the chat. Nothing is sent.
    pub fn note(&mut self, kind: ChatKind, text: &str) {
        self.hear(ChatLine { text: text.to_owned(), from: None, from_id: None, kind, channel: None });
    }

    fn hear(&mut self, line: ChatLine) {
        if self.chat.lines.len() >= self.options.chat_history {
            self.chat.lines.pop_front();
        }
        if self.options.chat_history > 0 {
            self.chat.lines.push_back(line.clone());
        }
        self.out.emit(Event::Chat(line));
    }

    fn hear_from(&mut self, kind: ChatKind, from: &str, id: ObjectId, text: &str, channel: Option<Channel>) {
        let from = Some(from.to_owned()).filter(|name| !name.is_empty());
        self.hear(ChatLine {
            text: text.to_owned(),
            from,
            from_id: Some(id).filter(|id| id.0 != 0),
            kind,
            channel,
        });
    }

    /// Shows what an error code means, and returns the sentence.
    pub(crate) fn notice_error(&mut self, error: WeenieError, detail: &str) -> String {
        let sentence = if detail.is_empty() { error.to_string() } else { error.with_text(detail) };
        // A cancellation is the player's own doing, and every login joins the same channels.
        let is_routine = error == WeenieError::ACTION_CANCELLED
            || error == WeenieError::ENTERED_CHANNEL && self.out.now < self.chat.settled_at;
        if !is_routine {
            self.note(if NEWS.contains(&error) { ChatKind::System } else { ChatKind::Refusal }, &sentence);
        }
        sentence
    }

    pub(crate) fn hear_message(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::SystemChat { text, chat_type } => self.hear_system(text, *chat_type),
            ServerMessage::HearSpeech { text, sender, sender_id, chat_type }
            | ServerMessage::HearRangedSpeech { text, sender, sender_id, chat_type, .. } => {
                let kind =
                    if *chat_type == ChatType::SPELLCASTING { ChatKind::Magic } else { ChatKind::Speech };
                self.hear_from(kind, sender, *sender_id, text, None);
            }
            ServerMessage::EmoteText { sender_id, sender, text }
            | ServerMessage::SoulEmote { sender_id, sender, text } => {
                self.hear_from(ChatKind::Emote, sender, *sender_id, text, None);
            }
            ServerMessage::PlayerKilled { text, victim, killer }
                if ![*victim, *killer].contains(&self.player.id) =>
            {
                self.note(ChatKind::Combat, text);
            }
            ServerMessage::TurbineChat(chat) => self.hear_room(chat),
            _ => {}
        }
    }

    fn hear_system(&mut self, text: &str, chat_type: ChatType) {
        let kind = match chat_type {
            ChatType::TELL | ChatType::OUTGOING_TELL => ChatKind::Tell,
            ChatType::COMBAT | ChatType::COMBAT_ENEMY | ChatType::COMBAT_SELF => ChatKind::Combat,
            ChatType::MAGIC | ChatType::SPELLCASTING => ChatKind::Magic,
            _ => ChatKind::System,
        };
        self.note(kind, text.trim_end_matches('\n'));
        match chat_type {
            ChatType::OUTGOING_TELL => self.signal(Signal::Told),
            ChatType::BROADCAST | ChatType::FELLOWSHIP | ChatType::ALLEGIANCE => {
                self.jobs.explain(text, self.out.now)
            }
            _ => {}
        }
    }

    fn hear_room(&mut self, chat: &TurbineChat) {
        if let Some(heard) = &chat.heard {
            let channel = Channel::of_room(heard.speaker.kind);
            self.hear_from(ChatKind::Channel, &heard.sender, heard.speaker.id, &heard.text, channel);
        }
        if chat.answer.is_some() {
            self.signal(Signal::HeardOnChannel);
        }
    }

    pub(crate) fn hear_event(&mut self, event: &GameEvent) {
        match event {
            GameEvent::Popup { text } => self.note(ChatKind::System, text),
            GameEvent::TransientString { text } => {
                self.note(ChatKind::Refusal, text);
                self.jobs.explain(text, self.out.now);
            }
            GameEvent::WeenieError { error } => self.hear_error(*error, ""),
            GameEvent::WeenieErrorWithString { error, text } => self.hear_error(*error, text),
            GameEvent::Tell { text, sender, sender_id, .. } => {
                self.hear_from(ChatKind::Tell, sender, *sender_id, text, None);
                if *sender_id == self.player.id {
                    self.signal(Signal::Told);
                } else if PLAYER_IDS.contains(&sender_id.0) {
                    self.chat.last_teller = Some(sender.clone());
                }
            }
            // The player's own line comes back with no sender, as do a fellowship's announcements.
            GameEvent::ChannelBroadcast { channel, sender, text } => {
                let channel = Channel::of_code(*channel);
                if sender.is_empty() && channel.is_some() && self.jobs.awaits(Signal::HeardOnChannel) {
                    self.hear_from(
                        ChatKind::Channel,
                        &self.player.name.clone(),
                        self.player.id,
                        text,
                        channel,
                    );
                    self.signal(Signal::HeardOnChannel);
                } else {
                    self.hear_from(ChatKind::Channel, sender, ObjectId(0), text, channel);
                    if *sender == self.player.name {
                        self.signal(Signal::HeardOnChannel);
                    }
                }
            }
            GameEvent::ChatRooms(rooms) => self.chat.rooms = Some(*rooms),
            _ => {}
        }
    }

    fn hear_error(&mut self, error: WeenieError, detail: &str) {
        // ACE sends "teleported" to end the walk into a portal, which is just what the player wanted.
        if [WeenieError::NONE, WeenieError::TELEPORTED].contains(&error) {
            return;
        }
        let sentence = self.notice_error(error, detail);
        if error == WeenieError::SPELL_FIZZLED {
            self.jobs.spoil_use(&sentence);
        } else if !NEWS.contains(&error) {
            self.jobs.error(&sentence, &mut self.out);
        }
    }
}
