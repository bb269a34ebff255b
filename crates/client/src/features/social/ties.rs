//! The state that the social features share, and what they have in common.

use super::types::Social;
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::objects::{Kind, Object};
use crate::requests::Signal;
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
    let has_offer = cx.pending.expects(Signal::FellowJoined(id)) || cx.pending.expects(Signal::Sworn(id));
    require(!has_offer, || format!("{} has yet to answer your last offer.", other.name()))?;
    Ok(other)
}

/// Replaces the entry that `is_same` picks, or adds one.
pub(super) fn upsert<T>(list: &mut Vec<T>, entry: T, is_same: impl Fn(&T) -> bool) {
    match list.iter().position(is_same) {
        Some(index) => list[index] = entry,
        None if list.len() < MAX_ENTRIES => list.push(entry),
        None => {}
    }
}
