//! What ACE is still busy with after it has ended a request, and gives no word of having finished.
//!
//! A request that it turns down for such a reason has changed nothing, so it is sent again. That needs no knowledge
//! of how long the server's animations take.

use arwic_protocol::WeenieError;
use arwic_wire::ObjectId;
use std::time::Duration;

/// How long a step still waits after the connection has had to send a packet again.
pub(super) const RESEND_TIME: Duration = Duration::from_secs(8);

/// The time between two tries.
const PAUSE: Duration = Duration::from_millis(250);

/// Something that passes by itself, and until then makes the server turn a request down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hindrance {
    /// The player is finishing a meal, a pickup, a jump or a teleport.
    Busy,
    /// No portal takes a player who has just come out of one.
    PortalCooldown,
    /// A door ignores a use while it swings.
    Swinging(ObjectId),
    /// An NPC ignores a use and refuses a gift until it has finished speaking.
    Speaking(ObjectId),
    /// The end of the last swing, or a change of stance that the server has queued, ends a new attack too.
    Recovering,
}

impl Hindrance {
    /// The longest that it lasts.
    fn duration(self) -> Duration {
        Duration::from_secs(match self {
            Self::Busy | Self::Swinging(_) | Self::Recovering => 3,
            // ACE's is 3.5 s.
            Self::PortalCooldown => 4,
            Self::Speaking(_) => 10,
        })
    }

    /// Whether it can be why a request was refused with that code, or with none came to nothing.
    fn explains(self, code: Option<WeenieError>) -> bool {
        match (self, code) {
            (Self::Busy, Some(code)) => [WeenieError::TOO_BUSY, WeenieError::IN_THE_AIR].contains(&code),
            (Self::Busy, None) => false,
            (Self::PortalCooldown, Some(code)) => code == WeenieError::TELEPORTED_RECENTLY,
            (Self::Speaking(_), Some(code)) => code == WeenieError::REFUSED_DURING_EMOTE,
            (Self::Swinging(_) | Self::Recovering, Some(_)) => false,
            (_, None) => true,
        }
    }
}

/// Hindrances, each with the time by which it has passed.
#[derive(Debug, Default)]
pub(super) struct Hindrances(Vec<(Hindrance, Duration)>);

impl Hindrances {
    pub(super) fn begin(&mut self, hindrance: Hindrance, now: Duration) {
        self.0.retain(|(other, until)| *other != hindrance && now < *until + RESEND_TIME);
        self.0.push((hindrance, now + hindrance.duration()));
    }

    /// Those that a request sent at that time may meet: its `own`, and the player's being busy.
    pub(super) fn in_the_way(&self, own: Option<Hindrance>, now: Duration) -> Self {
        let applies = |hindrance| hindrance == Hindrance::Busy || Some(hindrance) == own;
        Self(
            self.0.iter().copied().filter(|(hindrance, until)| applies(*hindrance) && now < *until).collect(),
        )
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// When to try again, if one of these explains the refusal.
    pub(super) fn retry_time(&self, code: Option<WeenieError>, now: Duration) -> Option<Duration> {
        let (hindrance, until) = self.0.iter().find(|(hindrance, _)| hindrance.explains(code))?;
        // ACE says only once that it is too soon for a portal, and ignores further tries.
        Some(if *hindrance == Hindrance::PortalCooldown { *until } else { now + PAUSE })
    }
}
