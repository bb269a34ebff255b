//! What must hold before a command can start.

use crate::requests::Lanes;
use crate::state::State;

#[derive(Debug, Clone, Copy)]
pub(super) struct Needs {
    pub(super) state: State,
    /// The lanes that must be free. The command then holds them until it ends.
    pub(super) lanes: Lanes,
    /// Further lanes that must be free, and that the command does not hold.
    pub(super) after: Lanes,
    /// Whether it waits until the player has left portal space, and has straightened up after picking something up.
    pub(super) upright: bool,
    /// Whether it takes over from an earlier use that the player is still walking to.
    pub(super) replaces_walk: bool,
    /// Whether it works in a replay.
    pub(super) only_looks: bool,
}

impl Needs {
    pub(super) const WORLD: Self = Self {
        state: State::InWorld,
        lanes: Lanes::empty(),
        after: Lanes::empty(),
        upright: false,
        replaces_walk: false,
        only_looks: false,
    };
    pub(super) const CHARACTER_LIST: Self =
        Self { state: State::CharacterSelect, ..Self::turn_in(Lanes::CHARACTER_LIST) };
    pub(super) const LOOKING: Self = Self { only_looks: true, ..Self::WORLD };
    /// For a use or a cast.
    pub(super) const USE: Self = Self { replaces_walk: true, ..Self::turn_in(Lanes::USE) };

    pub(super) const fn turn_in(lanes: Lanes) -> Self {
        Self { lanes, ..Self::WORLD }
    }

    pub(super) const fn after(self, lanes: Lanes) -> Self {
        Self { after: lanes, ..self }
    }

    pub(super) const fn upright(self) -> Self {
        Self { upright: true, ..self }
    }
}
