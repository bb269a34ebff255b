//! Changing options and shortcuts. The server keeps these, and confirms none of them.

use crate::context::Context;
use crate::failure::require;
use crate::player::{PlayerOption, SHORTCUT_SLOTS};
use crate::requests::{Plan, Step};
use arwic_protocol::{GameAction, Shortcut};
use arwic_wire::ObjectId;

/// ACE acts on a change of these, as by joining a channel, only when it comes in a request of its own.
const SET_SINGLY: [PlayerOption; 9] = [
    PlayerOption::AppearOffline,
    PlayerOption::ShowHelm,
    PlayerOption::ShowCloak,
    PlayerOption::HearAllegiance,
    PlayerOption::HearGeneral,
    PlayerOption::HearTrade,
    PlayerOption::HearLfg,
    PlayerOption::HearRoleplay,
    PlayerOption::HearSociety,
];

pub(crate) fn plan_options(cx: &mut Context<'_>, options: &[(PlayerOption, bool)]) -> Plan {
    // The request states every option, and would overwrite those that are not known.
    require(cx.player.is_described(), || "The server has not told your options.".into())?;
    let mut steps = Vec::new();
    for &(option, on) in options {
        if SET_SINGLY.contains(&option) && cx.player.option(option) != on {
            steps.extend(plan_option(cx, option, on)?);
        }
        cx.player.preferences_mut().set_option(option, on);
    }
    steps.push(Step::send(GameAction::SetCharacterOptions(cx.player.preferences_mut().to_stored().into())));
    Ok(steps)
}

pub(crate) fn plan_option(cx: &mut Context<'_>, option: PlayerOption, on: bool) -> Plan {
    cx.player.preferences_mut().set_option(option, on);
    Ok(vec![Step::send(GameAction::SetCharacterOption { option: option.code(), value: on })])
}

pub(crate) fn plan_shortcut(cx: &mut Context<'_>, index: u32, item: Option<ObjectId>) -> Plan {
    require(index < SHORTCUT_SLOTS, || format!("The shortcut slots are 0 to {}.", SHORTCUT_SLOTS - 1))?;
    item.map(|item| cx.view().carried(item)).transpose()?;
    let before = cx.player.preferences_mut().set_shortcut(index, item);
    let remove = before.map(|_| GameAction::RemoveShortcut { index });
    let add =
        item.map(|object| GameAction::AddShortcut(Shortcut { index, object, spell: Default::default() }));
    Ok(remove.into_iter().chain(add).map(Step::send).collect())
}
