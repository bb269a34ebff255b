//! Every option that the server keeps for the character.

use crate::hud::Hud;
use arwic_client::Command;
use arwic_client::PlayerOption::{self, *};
use arwic_ui::theme;
use egui::Ui;

type Group = (&'static str, &'static [(PlayerOption, &'static str)]);

const GROUPS: &[Group] = &[
    (
        "Fighting and crafting",
        &[
            (RepeatAttacks, "Keep attacking"),
            (ChargeAttacks, "Charge at the target"),
            (LeadMissileTargets, "Aim ahead of a moving target"),
            (FastMissiles, "Shoot fast missiles"),
            (ConfirmCrafting, "Show the chance before crafting"),
            (ConfirmRareGems, "Ask before using a rare gem"),
        ],
    ),
    (
        "This window",
        &[
            (RunByDefault, "Run unless the walk key is held"),
            (StayInChat, "Stay in the chat after sending a line"),
            (ShowCoordinates, "Show coordinates under the radar"),
            (ShowSpellDurations, "Show the time left on spells"),
            (Tooltips, "Name the thing under the pointer"),
        ],
    ),
    ("The sky", &[(NoWeather, "No weather"), (AlwaysDaylight, "Always daylight"), (NoFog, "No distant fog")]),
    (
        "Other players",
        &[
            (AcceptGifts, "Let players give me items"),
            (IgnoreTradeRequests, "Ignore requests to trade"),
            (DragOpensTrade, "Dragging an item to a player opens a trade"),
            (IgnoreAllegianceRequests, "Ignore offers of allegiance"),
            (IgnoreFellowshipRequests, "Ignore invitations to fellowships"),
            (AcceptFellowshipRequests, "Accept invitations unasked"),
            (ShareExperience, "Share experience with fellows"),
            (ShareLoot, "Share loot with fellows"),
            (AcceptCorpsePermissions, "Accept permits to loot corpses"),
            (AppearOffline, "Appear offline"),
        ],
    ),
    (
        "Chat",
        &[
            (HearAllegiance, "Hear the allegiance channel"),
            (HearGeneral, "Hear the general channel"),
            (HearTrade, "Hear the trade channel"),
            (HearLfg, "Hear those looking for a group"),
            (HearRoleplay, "Hear the role-play channel"),
            (HearSociety, "Hear the society channel"),
            (HearPkDeaths, "Hear of deaths in player killing"),
            (ShowAllegianceLogons, "Hear when the allegiance's members log in"),
        ],
    ),
    (
        "What others see",
        &[
            (ShowHelm, "Show my headgear"),
            (ShowCloak, "Show my cloak"),
            (ShowBirth, "Show my date of birth"),
            (ShowAge, "Show my time played"),
            (ShowDeaths, "Show how often I have died"),
            (ShowTitleCount, "Show how many titles I have"),
            (ShowChessRank, "Show my chess rank"),
            (ShowFishingSkill, "Show my fishing skill"),
            (Deceive, "Try to deceive those who examine me"),
        ],
    ),
    (
        "Kept for the retail client, with no effect here",
        &[
            (AutoTarget, "Choose a target by itself"),
            (KeepTargetInView, "Keep the target in view"),
            (VividTargeting, "Vivid targeting indicator"),
            (AdvancedCombat, "Advanced combat interface"),
            (SideBySideVitals, "Vitals side by side"),
            (MouseTurning, "Turn with the mouse"),
            (LockWindows, "Lock the windows"),
            (Timestamps, "Show the time in the chat"),
            (FilterLanguage, "Filter language"),
            (SalvageMultiple, "Salvage several materials at once"),
            (PreferMainPack, "Pick up into the main pack"),
            (NoHouseEffects, "No effects at houses' barriers"),
        ],
    ),
];

pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    for &(heading, options) in GROUPS {
        ui.colored_label(theme::GOLD, heading);
        for &(option, label) in options {
            hud.option(ui, label, option);
        }
        ui.add_space(4.0);
    }
    hud.button(ui, "Restore the defaults", Command::SetOptions { options: PlayerOption::defaults() });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_has_one_checkbox() {
        for option in PlayerOption::ALL {
            let rows = GROUPS.iter().flat_map(|(_, options)| options.iter());
            assert_eq!(rows.filter(|(other, _)| other == option).count(), 1, "{option:?}");
        }
    }
}
