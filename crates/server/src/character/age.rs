//! How long a character has been played, and when it was made.

use crate::prelude::*;
use std::time::SystemTime;

/// Seconds in the world, this login included.
pub(crate) fn seconds_played(cx: &Context, who: ObjectId) -> ActionResult<u64> {
    let sheet = cx.characters.sheet(who)?;
    Ok(sheet.seconds_played + u64::try_from(cx.unix_time() - sheet.last_login).unwrap_or(0))
}

pub(crate) fn on_log_off(cx: &mut Context, who: ObjectId) {
    if let Ok(seconds) = seconds_played(cx, who)
        && let Ok(sheet) = cx.characters.sheet_mut(who)
    {
        sheet.seconds_played = seconds;
    }
}

/// As on ACE, a player is told its own age whoever it asks about.
pub(crate) fn send_age(cx: &mut Context, who: ObjectId) -> ActionResult {
    let age = humantime::format_duration(Duration::from_secs(seconds_played(cx, who)?)).to_string();
    cx.outbox.event(who, GameEvent::QueryAgeResponse { name: String::new(), age });
    Ok(())
}

pub(crate) fn date_of_birth(sheet: &Sheet) -> Option<String> {
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(sheet.born?.into());
    Some(humantime::format_rfc3339_seconds(time).to_string().replace('T', " at ").replace('Z', " UTC"))
}

pub(crate) fn birth(cx: &Context, who: ObjectId) -> ActionResult<String> {
    Ok(match date_of_birth(cx.characters.sheet(who)?) {
        Some(date) => format!("You were born on {date}."),
        None => "You were born before this world kept such records.".into(),
    })
}
