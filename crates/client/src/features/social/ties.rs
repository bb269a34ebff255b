//! The state that the social features share, and what they have in common.

use super::types::Social;
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::objects::{Kind, Object};
use crate::requests::{Notice, Signal};
use arwic_wire::ObjectId;
use std::time::Duration;

/// More than any server allows of friends, fellows or open questions.
pub(super) const MAX_ENTRIES: usize = 512;
/// How long ACE lets another player think over an invitation.
pub(super) const DECISION_TIME: Duration = Duration::from_secs(30);

/// Only the social features can change what is inside.
#[derive(Debug, Default)]
pub(crate) struct Ties(pub(super) Social);

impl Ties {
    pub(crate) fn get(&self) -> &Social {
        &self.0
    }
}

/// A player who can be made an offer. A server calls one who has yet to answer "busy", and that would not say
/// which of two offers it refuses.
pub(super) fn free_player<'a>(cx: &'a Context<'_>, id: ObjectId) -> Result<&'a Object, Failure> {
    let other = cx.view().known(id)?;
    require(other.kind() == Kind::Player && id != cx.player.id, || {
        format!("{} is not another player.", other.name())
    })?;
    require(!has_offer(cx, id), || format!("{} has yet to answer your last offer.", other.name()))?;
    Ok(other)
}

fn has_offer(cx: &Context<'_>, id: ObjectId) -> bool {
    cx.pending.expects(Signal::FellowJoined(id)) || cx.pending.expects(Signal::Sworn(id))
}

/// A server says nothing of an offer to a player who logs off.
pub(crate) fn on_gone(cx: &mut Context<'_>, id: ObjectId) {
    if let Some(other) = cx.objects.get(id).filter(|_| has_offer(cx, id)) {
        let line = format!("{} has gone, without an answer.", other.name());
        cx.pending.on_notice(Notice::SystemChat(line), cx.out);
    }
}

/// Replaces the entry that `is_same` picks, or adds one.
pub(super) fn upsert<T>(list: &mut Vec<T>, entry: T, is_same: impl Fn(&T) -> bool) {
    match list.iter().position(is_same) {
        Some(index) => list[index] = entry,
        None if list.len() < MAX_ENTRIES => list.push(entry),
        None => {}
    }
}
