//! What the server keeps for the client and never confirms: options, shortcuts and the spell bar.

use arwic_protocol::{CharacterOption as Code, PlayerOptions};
use arwic_wire::ObjectId;

/// How many slots the shortcut bar has. They count from 0.
pub const SHORTCUT_SLOTS: u32 = 18;

/// The options that change what a server does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub enum PlayerOption {
    RepeatAttacks,
    ChargeAttacks,
    IgnoreAllegianceRequests,
    IgnoreFellowshipRequests,
    AcceptFellowshipRequests,
    AcceptGifts,
    AppearOffline,
    ShowHelm,
    HearAllegiance,
    HearGeneral,
    HearTrade,
    HearLfg,
    HearRoleplay,
}

impl PlayerOption {
    /// Every option.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub(crate) fn code(self) -> Code {
        match self {
            Self::RepeatAttacks => Code::AUTO_REPEAT_ATTACKS,
            Self::ChargeAttacks => Code::USE_CHARGE_ATTACK,
            Self::IgnoreAllegianceRequests => Code::IGNORE_ALLEGIANCE_REQUESTS,
            Self::IgnoreFellowshipRequests => Code::IGNORE_FELLOWSHIP_REQUESTS,
            Self::AcceptFellowshipRequests => Code::AUTOMATICALLY_ACCEPT_FELLOWSHIP_REQUESTS,
            Self::AcceptGifts => Code::LET_OTHER_PLAYERS_GIVE_YOU_ITEMS,
            Self::AppearOffline => Code::APPEAR_OFFLINE,
            Self::ShowHelm => Code::SHOW_YOUR_HELM_OR_HEAD_GEAR,
            Self::HearAllegiance => Code::LISTEN_TO_ALLEGIANCE_CHAT,
            Self::HearGeneral => Code::LISTEN_TO_GENERAL_CHAT,
            Self::HearTrade => Code::LISTEN_TO_TRADE_CHAT,
            Self::HearLfg => Code::LISTEN_TO_LFG_CHAT,
            Self::HearRoleplay => Code::LISTEN_TO_ROLEPLAY_CHAT,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Preferences {
    /// Only its two words of on and off switches are filled in.
    options: PlayerOptions,
    shortcuts: [Option<ObjectId>; SHORTCUT_SLOTS as usize],
    spell_bar: Vec<u32>,
}

impl From<&PlayerOptions> for Preferences {
    fn from(stored: &PlayerOptions) -> Self {
        let on_slot = |slot| stored.shortcuts.iter().find(|it| it.index as usize == slot).map(|it| it.object);
        Self {
            options: PlayerOptions {
                options: stored.options,
                options2: stored.options2,
                ..PlayerOptions::default()
            },
            shortcuts: std::array::from_fn(on_slot),
            spell_bar: stored.first_spell_bar.clone(),
        }
    }
}

impl Preferences {
    pub(crate) fn option(&self, option: PlayerOption) -> bool {
        self.options.get(option.code())
    }

    pub(crate) fn set_option(&mut self, option: PlayerOption, on: bool) {
        self.options.set(option.code(), on);
    }

    pub(crate) fn shortcut(&self, slot: u32) -> Option<ObjectId> {
        *self.shortcuts.get(slot as usize)?
    }

    /// Returns what was on the slot.
    pub(crate) fn set_shortcut(&mut self, slot: u32, item: Option<ObjectId>) -> Option<ObjectId> {
        std::mem::replace(self.shortcuts.get_mut(slot as usize)?, item)
    }

    pub(crate) fn spell_bar(&self) -> &[u32] {
        &self.spell_bar
    }

    /// Puts a spell at the end of the bar and returns its place there, unless it is on the bar already.
    pub(crate) fn add_favorite(&mut self, spell: u32) -> Option<u32> {
        if self.spell_bar.contains(&spell) {
            return None;
        }
        self.spell_bar.push(spell);
        Some(self.spell_bar.len() as u32 - 1)
    }

    /// Returns whether the spell was on the bar.
    pub(crate) fn remove_favorite(&mut self, spell: u32) -> bool {
        let index = self.spell_bar.iter().position(|other| *other == spell);
        index.map(|index| self.spell_bar.remove(index)).is_some()
    }
}
