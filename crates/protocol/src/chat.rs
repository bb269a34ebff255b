//! Chat rooms and squelches.

use crate::prelude::*;
use crate::text::{Wide, read_units};
use arwic_wire::{Codec, Count};

/// The rooms that a player may join; 0 where there is none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct ChatRooms {
    pub allegiance: u32,
    pub general: u32,
    pub trade: u32,
    pub looking_for_group: u32,
    pub roleplay: u32,
    pub olthoi: u32,
    pub society: u32,
    pub celestial_hand: u32,
    pub eldrytch_web: u32,
    pub radiant_blood: u32,
}

impl ChatRooms {
    /// ACE's rooms for a player with no allegiance and no society.
    pub const USUAL: Self = Self {
        allegiance: 0,
        general: 2,
        trade: 3,
        looking_for_group: 4,
        roleplay: 5,
        olthoi: 10,
        society: 0,
        celestial_hand: 7,
        eldrytch_web: 8,
        radiant_blood: 9,
    };
}

/// What is not heard from someone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Squelch {
    #[wire(len = u32)]
    pub filters: Vec<u32>,
    pub name: String,
    pub whole_account: bool,
}

/// A message of the chat rooms. Build one with [`Self::new`].
#[derive(Debug, Clone, PartialEq, Serialize, Wire)]
pub struct TurbineChat {
    /// A receiver cannot rely on the two sizes: ACE's are 8 too large.
    pub size: u32,
    /// 1 for an event, 3 for a request and 5 for a response.
    pub kind: u32,
    pub dispatch: u32,
    pub target: (u32, u32),
    pub transport: (u32, u32),
    pub cookie: u32,
    pub payload_size: u32,
    #[wire(when = *kind == 1)]
    pub heard: Option<RoomHeard>,
    #[wire(when = *kind == 3)]
    pub said: Option<RoomSaid>,
    #[wire(when = *kind == 5)]
    pub answer: Option<RoomAnswer>,
}

/// What a [`TurbineChat`] can carry.
#[derive(Debug, Clone, PartialEq)]
pub enum RoomMessage {
    Heard(RoomHeard),
    Said(RoomSaid),
    Answer(RoomAnswer),
}

impl TurbineChat {
    /// The message with the header that ACE, or a client of it, writes.
    pub fn new(message: RoomMessage) -> Self {
        const SERVICE: (u32, u32) = (1, 0x000B_00B5);
        const HEADER: usize = 32;
        let (kind, dispatch, service, len) = match &message {
            RoomMessage::Heard(heard) => (1, 1, SERVICE, heard.to_bytes().len() + 8),
            RoomMessage::Said(said) => (3, 2, (1, 0), said.to_bytes().len()),
            RoomMessage::Answer(answer) => (5, 1, SERVICE, answer.to_bytes().len() + 8),
        };
        let (heard, said, answer) = match message {
            RoomMessage::Heard(heard) => (Some(heard), None, None),
            RoomMessage::Said(said) => (None, Some(said), None),
            RoomMessage::Answer(answer) => (None, None, Some(answer)),
        };
        let (size, payload_size) = (u32::from_len(len + HEADER), u32::from_len(len));
        Self {
            size,
            kind,
            dispatch,
            target: service,
            transport: service,
            cookie: 0,
            payload_size,
            heard,
            said,
            answer,
        }
    }
}

/// A line that the server passes on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct RoomHeard {
    pub room: u32,
    #[wire(with = Wide)]
    pub sender: String,
    #[wire(with = RoomText)]
    pub text: String,
    pub speaker: RoomSpeaker,
}

/// A line that a client sends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct RoomSaid {
    /// Comes back in the answer.
    pub context: u32,
    /// Always 2.
    pub response_id: u32,
    /// Always 2.
    pub method_id: u32,
    pub room: u32,
    #[wire(with = Wide)]
    pub text: String,
    pub speaker: RoomSpeaker,
}

/// The server's receipt for a line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct RoomAnswer {
    pub context: u32,
    /// Always 2.
    pub response_id: u32,
    /// Always 2.
    pub method_id: u32,
    pub result: i32,
}

/// Who spoke, and in what kind of room.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Wire)]
pub struct RoomSpeaker {
    /// Always 12.
    pub size: u32,
    pub id: ObjectId,
    pub result: i32,
    pub kind: RoomKind,
}

impl Default for RoomSpeaker {
    fn default() -> Self {
        Self { size: 12, id: ObjectId(0), result: 0, kind: RoomKind::GENERAL }
    }
}

/// [`Wide`], except that ACE writes only the low byte of a count above 255. The text ends where the speaker begins.
struct RoomText;

impl Codec<String> for RoomText {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        const SPEAKER: usize = 16;
        let count = reader.read::<arwic_wire::Packed>()?.to_len();
        let present = reader.remaining().saturating_sub(SPEAKER) / 2;
        read_units(reader, if present % 256 == count { present } else { count })
    }

    fn write(text: &String, writer: &mut Writer) {
        Wide::write(text, writer);
    }
}
