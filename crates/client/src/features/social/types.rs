//! The player's ties to others, as users of the client see them.

use crate::player::Pool;
use arwic_protocol::ConfirmationType;
use arwic_wire::ObjectId;
use serde::Serialize;

/// The player's ties to others.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Social {
    /// The friends list.
    pub friends: Vec<Person>,
    /// The fellowship that the player is in.
    pub fellowship: Option<Fellowship>,
    /// The allegiance, as of the server's latest word.
    pub allegiance: Allegiance,
    /// The questions that wait for an answer, oldest first.
    pub questions: Vec<Question>,
}

/// Another player, who need not be in sight.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Person {
    pub id: ObjectId,
    pub name: String,
    pub online: bool,
    /// Known only of the allegiance's members.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    /// Their rank in the allegiance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u16>,
}

/// A party that shares a channel, and may share experience.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Fellowship {
    pub name: String,
    pub leader: ObjectId,
    pub members: Vec<Fellow>,
    /// Whether every member may recruit, and not only the leader.
    pub open: bool,
    pub share_experience: bool,
}

/// A member of a fellowship.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Fellow {
    pub id: ObjectId,
    pub name: String,
    pub level: u32,
    pub health: Pool,
    pub stamina: Pool,
    pub mana: Pool,
}

/// The player's place in an allegiance. All is empty for one who has none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Allegiance {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub monarch: Option<Person>,
    pub patron: Option<Person>,
    pub vassals: Vec<Person>,
    /// The player's own rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u16>,
    /// How many it has in all, with the monarch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<u32>,
    /// How many are below the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub followers: Option<u32>,
}

/// Something that the server, or the client itself, wants a yes or a no to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Question {
    /// The question, as a sentence.
    pub text: String,
    #[serde(skip)]
    pub(super) asker: Asker,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Asker {
    Server { kind: ConfirmationType, context: u32 },
    Client(Irrevocable),
}

/// What a server does with no question, and cannot be undone. So the client asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Irrevocable {
    Die,
    AbandonHouse,
}
