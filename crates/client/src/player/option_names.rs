//! The switches that a server keeps for a character.

use crate::names::snake_case;
use arwic_protocol::{CharacterOption as Code, PlayerOptions};

/// An option that the server keeps. Some change what the server does, and some are for the client.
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
    HearSociety,
    AcceptCorpsePermissions,
    IgnoreTradeRequests,
    DragOpensTrade,
    ShareExperience,
    ShareLoot,
    ShowAllegianceLogons,
    HearPkDeaths,
    Deceive,
    ShowCloak,
    ShowBirth,
    ShowAge,
    ShowChessRank,
    ShowFishingSkill,
    ShowDeaths,
    ShowTitleCount,
    LeadMissileTargets,
    FastMissiles,
    ConfirmCrafting,
    ConfirmRareGems,
    RunByDefault,
    StayInChat,
    ShowCoordinates,
    ShowSpellDurations,
    Tooltips,
    NoWeather,
    AlwaysDaylight,
    NoFog,
    NoHouseEffects,
    KeepTargetInView,
    AutoTarget,
    AdvancedCombat,
    VividTargeting,
    SideBySideVitals,
    Timestamps,
    FilterLanguage,
    SalvageMultiple,
    PreferMainPack,
    MouseTurning,
    LockWindows,
}

impl PlayerOption {
    /// Every option.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Every option, as ACE sets it for a new character.
    pub fn defaults() -> Vec<(Self, bool)> {
        let defaults = PlayerOptions::default();
        Self::ALL.iter().map(|&option| (option, defaults.get(option.code()))).collect()
    }

    /// Its name in commands, such as `repeat_attacks`.
    pub fn name(self) -> String {
        snake_case(&format!("{self:?}"))
    }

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
            Self::HearSociety => Code::LISTEN_TO_SOCIETY_CHAT,
            Self::AcceptCorpsePermissions => Code::ACCEPT_CORPSE_LOOTING_PERMISSIONS,
            Self::IgnoreTradeRequests => Code::IGNORE_ALL_TRADE_REQUESTS,
            Self::DragOpensTrade => Code::DRAG_ITEM_TO_PLAYER_OPENS_TRADE,
            Self::ShareExperience => Code::SHARE_FELLOWSHIP_EXP_AND_LUMINANCE,
            Self::ShareLoot => Code::SHARE_FELLOWSHIP_LOOT,
            Self::ShowAllegianceLogons => Code::SHOW_ALLEGIANCE_LOGONS,
            Self::HearPkDeaths => Code::LISTEN_TO_PK_DEATH_MESSAGES,
            Self::Deceive => Code::ATTEMPT_TO_DECEIVE_OTHER_PLAYERS,
            Self::ShowCloak => Code::SHOW_YOUR_CLOAK,
            Self::ShowBirth => Code::ALLOW_OTHERS_TO_SEE_YOUR_DATE_OF_BIRTH,
            Self::ShowAge => Code::ALLOW_OTHERS_TO_SEE_YOUR_AGE,
            Self::ShowChessRank => Code::ALLOW_OTHERS_TO_SEE_YOUR_CHESS_RANK,
            Self::ShowFishingSkill => Code::ALLOW_OTHERS_TO_SEE_YOUR_FISHING_SKILL,
            Self::ShowDeaths => Code::ALLOW_OTHERS_TO_SEE_YOUR_NUMBER_OF_DEATHS,
            Self::ShowTitleCount => Code::ALLOW_OTHERS_TO_SEE_YOUR_NUMBER_OF_TITLES,
            Self::LeadMissileTargets => Code::LEAD_MISSILE_TARGETS,
            Self::FastMissiles => Code::USE_FAST_MISSILES,
            Self::ConfirmCrafting => Code::USE_CRAFTING_CHANCE_OF_SUCCESS_DIALOG,
            Self::ConfirmRareGems => Code::CONFIRM_USE_OF_RARE_GEMS,
            Self::RunByDefault => Code::RUN_AS_DEFAULT_MOVEMENT,
            Self::StayInChat => Code::STAY_IN_CHAT_MODE_AFTER_SENDING_MESSAGE,
            Self::ShowCoordinates => Code::SHOW_COORDINATES_BY_THE_RADAR,
            Self::ShowSpellDurations => Code::DISPLAY_SPELL_DURATIONS,
            Self::Tooltips => Code::DISPLAY3D_TOOLTIPS,
            Self::NoWeather => Code::DISABLE_MOST_WEATHER_EFFECTS,
            Self::AlwaysDaylight => Code::ALWAYS_DAYLIGHT_OUTDOORS,
            Self::NoFog => Code::DISABLE_DISTANCE_FOG,
            Self::NoHouseEffects => Code::DISABLE_HOUSE_RESTRICTION_EFFECTS,
            Self::KeepTargetInView => Code::KEEP_COMBAT_TARGETS_IN_VIEW,
            Self::AutoTarget => Code::AUTO_TARGET,
            Self::AdvancedCombat => Code::ADVANCED_COMBAT_INTERFACE,
            Self::VividTargeting => Code::VIVID_TARGETING_INDICATOR,
            Self::SideBySideVitals => Code::SIDE_BY_SIDE_VITALS,
            Self::Timestamps => Code::DISPLAY_TIMESTAMPS,
            Self::FilterLanguage => Code::FILTER_LANGUAGE,
            Self::SalvageMultiple => Code::SALVAGE_MULTIPLE_MATERIALS_AT_ONCE,
            Self::PreferMainPack => Code::USE_MAIN_PACK_AS_DEFAULT_FOR_PICKING_UP_ITEMS,
            Self::MouseTurning => Code::USE_MOUSE_TURNING,
            Self::LockWindows => Code::LOCK_UI,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_of_the_protocol_has_one_option() {
        let mut codes = Vec::from_iter(PlayerOption::ALL.iter().map(|option| option.code().0));
        codes.sort_unstable();
        assert_eq!(codes, Vec::from_iter(0..Code::CHARACTER_OPTIONS1_DEFAULT.0));
    }
}
