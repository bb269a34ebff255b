//! What the server keeps for the client and never confirms: options, shortcuts and the spell bar.

use crate::command::require;
use crate::jobs::{Plan, Step};
use crate::{Player, Session};
use arwic_protocol::{CharacterOption as Code, GameAction, PlayerOptions, Shortcut};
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

    fn code(self) -> Code {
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
    /// Only the switches.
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

impl Player {
    /// Whether an option is on.
    pub fn option(&self, option: PlayerOption) -> bool {
        self.preferences.options.get(option.code())
    }

    /// The item on a slot of the shortcut bar.
    pub fn shortcut(&self, slot: u32) -> Option<ObjectId> {
        *self.preferences.shortcuts.get(slot as usize)?
    }

    /// The spells on the spell bar, in order.
    pub fn spell_bar(&self) -> &[u32] {
        &self.preferences.spell_bar
    }
}

impl Session {
    pub(crate) fn plan_option(&mut self, option: PlayerOption, on: bool) -> Plan {
        self.player.preferences.options.set(option.code(), on);
        Ok(vec![Step::unanswered(GameAction::SetCharacterOption { option: option.code(), value: on })])
    }

    pub(crate) fn plan_shortcut(&mut self, index: u32, item: Option<ObjectId>) -> Plan {
        require(index < SHORTCUT_SLOTS, || format!("The shortcut slots are 0 to {}.", SHORTCUT_SLOTS - 1))?;
        item.map(|item| self.carried(item)).transpose()?;
        let before = std::mem::replace(&mut self.player.preferences.shortcuts[index as usize], item);
        let remove = before.map(|_| GameAction::RemoveShortcut { index });
        let add =
            item.map(|object| GameAction::AddShortcut(Shortcut { index, object, spell: Default::default() }));
        Ok(remove.into_iter().chain(add).map(Step::unanswered).collect())
    }

    pub(crate) fn plan_favorite(&mut self, spell: u32, on: bool) -> Plan {
        require(!on || self.player.spells.contains(&spell), || format!("You do not know spell {spell}."))?;
        let bar = &mut self.player.preferences.spell_bar;
        let action = match (on, bar.iter().position(|other| *other == spell)) {
            (true, None) => {
                bar.push(spell);
                GameAction::AddSpellFavorite { spell, index: bar.len() as u32 - 1, bar: 0 }
            }
            (false, Some(index)) => GameAction::RemoveSpellFavorite { spell: bar.remove(index), bar: 0 },
            _ => return Ok(Vec::new()),
        };
        Ok(vec![Step::unanswered(action)])
    }
}
