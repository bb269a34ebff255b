//! What a character has only while it is in the world.

use crate::errands::Errands;
use crate::fellowship::FellowshipId;
use crate::movement::Travel;
use crate::prelude::*;
use crate::questions::Question;
use crate::sight::Watcher;
use crate::steps::Strides;

use arwic_protocol::CombatMode;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// In portal space, until the client says that it has arrived.
    Arriving,
    Present,
    Dead,
}

#[derive(Debug)]
pub(crate) struct Player {
    pub client: ClientId,
    pub gateway: Gateway,
    pub visit: u32,
    /// The sequence of the last game event.
    pub events: u32,
    pub presence: Presence,
    pub travel: Travel,
    pub strides: Strides,
    pub errands: Errands,
    pub mode: CombatMode,
    /// The chests and corpses that it has open.
    pub viewing: Vec<ObjectId>,
    /// Whose health it has asked to be told.
    pub selected: Option<ObjectId>,
    pub fellowship: Option<FellowshipId>,
    pub question: Option<Question>,
    /// When its spell of strength ends.
    pub strong_until: Duration,
    /// Creatures leave it alone until then, unless it attacks.
    pub sheltered_until: Duration,
    /// Whether its sheet has changed since it was saved.
    pub unsaved: bool,
}

impl Player {
    pub(crate) fn new(client: ClientId, gateway: Gateway, visit: u32, now: Duration) -> Self {
        Self {
            client,
            gateway,
            visit,
            events: 0,
            presence: if gateway == Gateway::Ac { Presence::Arriving } else { Presence::Present },
            travel: Travel::new(now),
            strides: Strides::default(),
            errands: Errands::default(),
            mode: CombatMode::NON_COMBAT,
            viewing: Vec::new(),
            selected: None,
            fellowship: None,
            question: None,
            strong_until: Duration::ZERO,
            sheltered_until: Duration::ZERO,
            unsaved: true,
        }
    }

    pub(crate) fn watcher(&self, player: ObjectId) -> Watcher {
        Watcher { player, client: self.client, gateway: self.gateway }
    }
}

const ABSENT: Denial = Denial::error(WeenieError::CHARACTER_NOT_AVAILABLE);

impl Server {
    pub(crate) fn player(&self, who: ObjectId) -> Outcome<&Player> {
        self.players.get(&who).ok_or(ABSENT)
    }

    pub(crate) fn player_mut(&mut self, who: ObjectId) -> Outcome<&mut Player> {
        self.players.get_mut(&who).ok_or(ABSENT)
    }

    pub(crate) fn is_present(&self, who: ObjectId) -> bool {
        self.player(who).is_ok_and(|player| player.presence == Presence::Present)
    }

    pub(crate) fn sheet(&self, who: ObjectId) -> Outcome<&Sheet> {
        self.characters.get(&who).map(|character| &character.sheet).ok_or(ABSENT)
    }

    /// A player's changes are saved at its next heartbeat.
    pub(crate) fn sheet_mut(&mut self, who: ObjectId) -> Outcome<&mut Sheet> {
        if let Some(player) = self.players.get_mut(&who) {
            player.unsaved = true;
        }
        self.characters.get_mut(&who).map(|character| &mut character.sheet).ok_or(ABSENT)
    }
}
