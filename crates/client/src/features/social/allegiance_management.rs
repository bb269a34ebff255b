//! Running an allegiance: its name, officers, bans and lock. The server answers nearly all of it in lines of text.

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::features::chat::speech::{checked, checked_name};
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{Allegiance, AllegianceMember, Channel, GameAction, WeenieError};
use arwic_wire::ObjectId;

/// Something to ask of the allegiance. What is asked for or listed is shown in the chat.
///
/// An officer's level is 1 for a speaker, 2 for a seneschal and 3 for a castellan.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub enum AllegianceCommand {
    Info {
        name: String,
    },
    Boot {
        name: String,
        whole_account: bool,
    },
    Ban {
        name: String,
        banned: bool,
    },
    ListBans,
    KickFromChat {
        name: String,
        reason: String,
    },
    Gag {
        name: String,
        gagged: bool,
    },
    Broadcast {
        text: String,
    },
    SetOfficer {
        name: String,
        level: u32,
    },
    RemoveOfficer {
        name: String,
    },
    ClearOfficers,
    ListOfficers,
    SetTitle {
        level: u32,
        title: String,
    },
    ClearTitles,
    ListTitles,
    QueryName,
    SetName {
        name: String,
    },
    ClearName,
    QueryMotd,
    SetMotd {
        text: String,
    },
    ClearMotd,
    QueryLock,
    SetLocked {
        locked: bool,
    },
    ToggleLock,
    /// Lets a character swear into the allegiance while it is locked.
    Approve {
        name: String,
    },
    ListApproved,
    ClearApproved,
    QueryHouse,
    SetHouseOpen {
        open: bool,
    },
    SetHouseStorageOpen {
        open: bool,
    },
}

const REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::NO_ALLEGIANCE_AUTHORITY],
    facts: &[
        WeenieError::NOT_IN_ALLEGIANCE,
        WeenieError::MONARCH_HAS_NO_MANSION,
        WeenieError::MONARCH_HOUSE_TOO_SMALL,
    ],
    lines: &[
        "* not found",
        "* not found.",
        "* not found in *allegiance*",
        "The allegiance is already *",
        "* is already in * allegiance.",
        "* is already an approved vassal.",
        "* is already banned *",
        "* cannot be banned *",
        "* is not banned *",
        "You cannot boot *",
        "You cannot gag *",
        "You cannot ungag *",
        "* been booted from allegiance chat.",
        "* has not been gagged.",
        "The monarchy already *",
        "* guest list has already reached *",
        "That can be up to * long.",
        "You are unable to talk *",
    ],
};
const LOCK_CHANGED: &[&str] = &["The allegiance is now *"];
const HOUSE_CHANGED: &[&str] = &["You have granted your monarchy *", "You have revoked * allegiance *"];

/// ACE's numbers for what can be done with the lock.
enum LockAction {
    Off = 1,
    On = 2,
    Toggle = 3,
    Check = 4,
    CheckApproved = 5,
    ClearApproved = 6,
}

/// ACE's numbers for what can be done with the monarch's house.
enum HouseAction {
    Help = 1,
    GuestOpen = 2,
    GuestClose = 3,
    StorageOpen = 4,
    StorageClose = 5,
}

pub(crate) fn plan(command: AllegianceCommand) -> Plan {
    use AllegianceCommand as C;
    let ask = |action: GameAction, answers| Step::send(action).answered_by(answers);
    let lock = |action: LockAction| GameAction::AllegianceLockAction { command: action as u32 };
    let house = |action: HouseAction| GameAction::AllegianceHouseAction { command: action as u32 };
    let step = match command {
        C::Info { name } => Step::send(GameAction::AllegianceInfoRequest { name: checked_name(&name)? })
            .expect(Signal::AllegianceInfo),
        C::Boot { name, whole_account } => ask(
            GameAction::AllegianceBoot { name: checked_name(&name)?, whole_account },
            &["* removed from the allegiance."],
        ),
        C::Ban { name, banned: true } => {
            ask(GameAction::AddAllegianceBan { name: checked_name(&name)? }, &["* has been banned *"])
        }
        C::Ban { name, banned: false } => {
            ask(GameAction::RemoveAllegianceBan { name: checked_name(&name)? }, &["* is no longer banned *"])
        }
        C::ListBans => ask(GameAction::ListAllegianceBans, &["* ban list*"]),
        C::KickFromChat { name, reason } => ask(
            GameAction::AllegianceChatBoot { name: checked_name(&name)?, reason: checked(&reason)? },
            &["* has been booted from allegiance chat."],
        ),
        C::Gag { name, gagged } => ask(
            GameAction::AllegianceChatGag { name: checked_name(&name)?, gagged },
            &["* has been gagged.", "* has been ungagged."],
        ),
        C::Broadcast { text } => Step::send(GameAction::ChannelBroadcast {
            channel: Channel::ALLEGIANCE_BROADCAST,
            text: checked(&text)?,
        })
        .expect(Signal::ChannelMessageSent),
        C::SetOfficer { name, level } => ask(
            GameAction::SetAllegianceOfficer { name: checked_name(&name)?, level: officer_level(level)? },
            &["* is now *."],
        ),
        C::RemoveOfficer { name } => ask(
            GameAction::RemoveAllegianceOfficer { name: checked_name(&name)? },
            &["* removed from * officers."],
        ),
        C::ClearOfficers => ask(GameAction::ClearAllegianceOfficers, &["* officers has been cleared."]),
        C::ListOfficers => ask(GameAction::ListAllegianceOfficers, &["*Officers:*"]),
        C::SetTitle { level, title } => ask(
            GameAction::SetAllegianceOfficerTitle { level: officer_level(level)?, title: checked(&title)? },
            &["* title has been set."],
        ),
        C::ClearTitles => ask(GameAction::ClearAllegianceOfficerTitles, &["* titles have been cleared."]),
        C::ListTitles => ask(GameAction::ListAllegianceOfficerTitles, &["*Titles:*"]),
        // The answer is the bare name, so any line will do.
        C::QueryName => ask(GameAction::QueryAllegianceName, &["*"]),
        C::SetName { name } => {
            ask(GameAction::SetAllegianceName { name: checked(&name)? }, &["* name has been set."])
        }
        C::ClearName => ask(GameAction::ClearAllegianceName, &["* name has been cleared."]),
        C::QueryMotd => ask(GameAction::QueryMotd, &["\"*\" -- *", "* message of the day."]),
        C::SetMotd { text } => ask(GameAction::SetMotd { text: checked(&text)? }, &["* day has been set."]),
        C::ClearMotd => ask(GameAction::ClearMotd, &["* day has been cleared."]),
        C::QueryLock => ask(lock(LockAction::Check), &["The allegiance is *locked."]),
        C::SetLocked { locked } => {
            ask(lock(if locked { LockAction::On } else { LockAction::Off }), LOCK_CHANGED)
        }
        C::ToggleLock => ask(lock(LockAction::Toggle), LOCK_CHANGED),
        C::Approve { name } => ask(
            GameAction::SetAllegianceApprovedVassal { name: checked_name(&name)? },
            &["* is now an approved vassal."],
        ),
        C::ListApproved => {
            ask(lock(LockAction::CheckApproved), &["Approved vassals:*", "* vassals list is *"])
        }
        C::ClearApproved => ask(lock(LockAction::ClearApproved), &["* vassals* has been cleared."]),
        C::QueryHouse => ask(house(HouseAction::Help), &["*@allegiance house *"]),
        C::SetHouseOpen { open } => {
            ask(house(if open { HouseAction::GuestOpen } else { HouseAction::GuestClose }), HOUSE_CHANGED)
        }
        C::SetHouseStorageOpen { open } => {
            ask(house(if open { HouseAction::StorageOpen } else { HouseAction::StorageClose }), HOUSE_CHANGED)
        }
    };
    Ok(vec![step.refused_by(&REFUSALS)])
}

fn officer_level(level: u32) -> Result<u32, Failure> {
    require((1..=3).contains(&level), || format!("An officer's level is 1, 2 or 3, not {level}."))?;
    Ok(level)
}

/// Shows one member's place in the allegiance.
pub(crate) fn on_info(cx: &mut Context<'_>, id: ObjectId, tree: &Allegiance) {
    let describe = |member: &AllegianceMember| {
        format!(
            "{} (rank {}, {})",
            member.name,
            member.rank,
            if member.online { "online" } else { "offline" }
        )
    };
    let everyone = || tree.monarch.iter().chain(tree.members.iter().map(|record| &record.member));
    let patron = tree.members.iter().find(|record| record.member.id == id).map(|record| record.patron);
    let mut lines = Vec::from_iter(everyone().find(|member| member.id == id).map(describe));
    lines.extend(everyone().find(|it| Some(it.id) == patron).map(|it| format!("Patron: {}", describe(it))));
    for record in tree.members.iter().filter(|record| record.patron == id) {
        lines.push(format!("Vassal: {}", describe(&record.member)));
    }
    cx.note(ChatKind::System, &lines.join("\n"));
    cx.signal(Signal::AllegianceInfo);
}
