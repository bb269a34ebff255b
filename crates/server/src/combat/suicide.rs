//! A death that the player asks for. As on ACE, it comes after five last words.

use crate::character::vitals;
use crate::prelude::*;
use crate::social::chat;
use crate::state::players::PlayerState;

const LAST_WORDS: [&str; 5] =
    ["I do not feel well...", "The ground is swaying...", "It is getting dark...", "So cold...", "Farewell!"];
const PAUSE: Duration = Duration::from_secs(3);

pub(crate) fn begin(cx: &mut Context, who: ObjectId) -> ActionResult {
    require(cx.players.get(who)?.state() != PlayerState::Dead, WeenieError::DEAD)?;
    if cx.timers.due(Timer::Player(who, PlayerTimer::LastWords)).is_none() {
        cx.players.get_mut(who)?.stay.last_words_said = 0;
        go_on(cx, who);
    }
    Ok(())
}

/// Says the next line, or dies if all have been said.
pub(crate) fn go_on(cx: &mut Context, who: ObjectId) {
    let Ok(player) = cx.players.get_mut(who) else { return };
    let line = LAST_WORDS.get(player.stay.last_words_said);
    player.stay.last_words_said += 1;
    if let Some(line) = line {
        // The only error is that the player has left the world.
        chat::say(cx, who, line).ok();
        cx.schedule(Timer::Player(who, PlayerTimer::LastWords), PAUSE);
    } else {
        vitals::adjust(cx, who, Vital::Health, i32::MIN);
        cx.events.raise(Event::PlayerKilled { who, killer: who });
    }
}
