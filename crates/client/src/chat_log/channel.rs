//! The chat channels, and how each one travels.

use crate::names::same_words;
use arwic_protocol::{Channel as Code, ChatRooms, RoomKind};
use serde::Serialize;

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
    Society,
    Olthoi,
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
            Self::Society => ("soc", Some(RoomKind::SOCIETY), None),
            Self::Olthoi => ("o", Some(RoomKind::OLTHOI), None),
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
        if [RoomKind::SOCIETY_CEL_HAN, RoomKind::SOCIETY_ELD_WEB, RoomKind::SOCIETY_RAD_BLO].contains(&kind) {
            return Some(Self::Society);
        }
        Self::find(|channel| channel.room_kind() == Some(kind))
    }

    pub(crate) fn of_code(code: Code) -> Option<Self> {
        Self::find(|channel| channel.code() == Some(code))
    }

    /// The kind of chat room that carries it, if one does.
    pub(crate) fn room_kind(self) -> Option<RoomKind> {
        self.routes().1
    }

    /// Its code as one of the older channels, if it has one.
    pub(crate) fn code(self) -> Option<Code> {
        self.routes().2
    }

    /// The id of its room on this server, or 0.
    pub(crate) fn room(self, rooms: ChatRooms) -> u32 {
        match self {
            Self::General => rooms.general,
            Self::Trade => rooms.trade,
            Self::Lfg => rooms.looking_for_group,
            Self::Roleplay => rooms.roleplay,
            Self::Allegiance => rooms.allegiance,
            Self::Society => rooms.society,
            Self::Olthoi => rooms.olthoi,
            Self::Fellowship | Self::Patron | Self::Vassals | Self::Covassals | Self::Monarch => 0,
        }
    }
}
