//! What the player says, and the chat box's slash commands.

use crate::arguments::same_words;
use crate::command::require;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{ChatKind, Command, CommandId, Failure, ParseError, Session, Verb};
use arwic_protocol::{
    Channel as Code, ChatRooms, ClientMessage, GameAction, RoomKind, RoomMessage, RoomSaid, RoomSpeaker,
    TurbineChat,
};
use arwic_wire::ObjectId;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

/// The most characters in one line of speech.
pub const LONGEST_SPEECH: usize = 30_000;

/// A chat channel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub enum Channel {
    General,
    Trade,
    Lfg,
    Roleplay,
    Allegiance,
    Fellowship,
    Patron,
    Vassals,
    Covassals,
    Monarch,
}

impl Channel {
    /// Every channel.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its slash command in the retail client, and how it travels: as a chat room, as an older channel, or either.
    fn routes(self) -> (&'static str, Option<RoomKind>, Option<Code>) {
        match self {
            Self::General => ("cg", Some(RoomKind::GENERAL), None),
            Self::Trade => ("ct", Some(RoomKind::TRADE), None),
            Self::Lfg => ("clfg", Some(RoomKind::LFG), None),
            Self::Roleplay => ("crp", Some(RoomKind::ROLEPLAY), None),
            Self::Allegiance => ("a", Some(RoomKind::ALLEGIANCE), Some(Code::ALLEGIANCE_BROADCAST)),
            Self::Fellowship => ("f", None, Some(Code::FELLOW)),
            Self::Patron => ("p", None, Some(Code::PATRON)),
            Self::Vassals => ("v", None, Some(Code::VASSALS)),
            Self::Covassals => ("c", None, Some(Code::CO_VASSALS)),
            Self::Monarch => ("m", None, Some(Code::MONARCH)),
        }
    }

    fn find(test: impl Fn(Self) -> bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|channel| test(*channel))
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::find(|channel| {
            same_words(channel.routes().0, word) || same_words(&format!("{channel:?}"), word)
        })
    }

    pub(crate) fn of_room(kind: RoomKind) -> Option<Self> {
        Self::find(|channel| channel.routes().1 == Some(kind))
    }

    pub(crate) fn of_code(code: Code) -> Option<Self> {
        Self::find(|channel| channel.routes().2 == Some(code))
    }

    fn room(self, rooms: ChatRooms) -> u32 {
        match self {
            Self::General => rooms.general,
            Self::Trade => rooms.trade,
            Self::Lfg => rooms.looking_for_group,
            Self::Roleplay => rooms.roleplay,
            Self::Allegiance => rooms.allegiance,
            _ => 0,
        }
    }
}

/// Joins letters and their accents, which macOS keeps apart. Windows-1252 has only the joined forms.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

pub(crate) fn checked(text: String) -> Result<String, Failure> {
    let text = composed(&text);
    require(!text.trim().is_empty(), || "The text is empty.".into())?;
    require(text.chars().count() <= LONGEST_SPEECH, || {
        format!("The text is over {LONGEST_SPEECH} characters.")
    })?;
    Ok(text)
}

impl Session {
    /// Acts on a line from a chat box: speech, or a [`Verb`] after `/`.
    ///
    /// Help and mistakes are answered in the chat, and start no command.
    pub fn type_line(&mut self, line: &str) -> Option<CommandId> {
        let line = Some(line.trim()).filter(|line| !line.is_empty())?;
        let parsed = match line.strip_prefix('/') {
            None => Ok(Command::Say { text: line.to_owned() }),
            Some(rest) if rest.split(' ').next().is_some_and(|word| same_words(word, "help")) => {
                self.help(rest.split_once(' ').map(|(_, topic)| topic.trim()));
                return None;
            }
            Some(rest) => self.parse_slash(rest),
        };
        parsed
            .map_err(|error| self.note(ChatKind::Refusal, &error.to_string()))
            .ok()
            .map(|command| self.command(command))
    }

    /// As [`Self::parse`], but a verb that the client does not know, such as `tp`, is a command to the server.
    pub fn parse_slash(&self, line: &str) -> Result<Command, ParseError> {
        match self.parse(line) {
            Err(ParseError::UnknownVerb(_)) => Ok(Command::Say { text: format!("@{}", line.trim()) }),
            parsed => parsed,
        }
    }

    fn help(&mut self, topic: Option<&str>) {
        let text = match topic.and_then(Verb::named) {
            Some(verb) => format!("/{} {}: {}.", verb.name, verb.usage, verb.about).replace(" :", ":"),
            None => {
                let names: Vec<_> = Verb::ALL.iter().map(|verb| verb.name).collect();
                format!("Commands: {}. Try /help give. Any other goes to the server.", names.join(", "))
            }
        };
        self.note(ChatKind::System, &text);
    }

    pub(crate) fn plan_say(&self, text: String) -> Plan {
        Ok(vec![Step::unanswered(GameAction::Talk { text: checked(text)? })])
    }

    pub(crate) fn plan_emote(&self, text: String) -> Plan {
        Ok(vec![Step::unanswered(GameAction::Emote { text: checked(text)? })])
    }

    pub(crate) fn plan_tell(&self, name: String, text: String) -> Plan {
        let tell = GameAction::Tell { text: checked(text)?, target: checked(name)? };
        Ok(vec![Step::new(tell, &[Signal::Told], Refusable::ByCode)])
    }

    pub(crate) fn plan_tell_to(&self, target: ObjectId, text: String) -> Plan {
        let listener = self.known(target)?;
        require(listener.is_creature(), || format!("The {} cannot hear you.", listener.name()))?;
        Ok(vec![Step::new(
            GameAction::TalkDirect { text: checked(text)?, target },
            &[Signal::Told],
            Refusable::ByCode,
        )])
    }

    pub(crate) fn plan_broadcast(&self, channel: Channel, text: String) -> Plan {
        let (text, room) = (checked(text)?, channel.room(self.chat.rooms.unwrap_or(ChatRooms::USUAL)));
        let needs = [Signal::HeardOnChannel];
        Ok(vec![match channel.routes() {
            (_, Some(kind), _) if room != 0 => {
                let speaker = RoomSpeaker { id: self.player.id, kind, ..RoomSpeaker::default() };
                let said = RoomSaid {
                    context: self.commands_given as u32,
                    response_id: 2,
                    method_id: 2,
                    room,
                    text,
                    speaker,
                };
                let message = ClientMessage::TurbineChat(Box::new(TurbineChat::new(RoomMessage::Said(said))));
                Step::new(message, &needs, Refusable::ByError)
            }
            (_, _, Some(channel)) => {
                Step::new(GameAction::ChannelBroadcast { channel, text }, &needs, Refusable::ByCode)
            }
            _ => return Err(Failure::Invalid(format!("This server has no {channel:?} channel."))),
        }])
    }
}
