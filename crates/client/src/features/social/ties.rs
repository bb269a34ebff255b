//! The state that the social features share, and what they have in common.

use super::types::Social;
use crate::failure::{Failure, require};
use crate::objects::{Kind, Object};
use crate::view::View;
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

pub(super) fn other_player(view: View<'_>, id: ObjectId) -> Result<&Object, Failure> {
    let other = view.known(id)?;
    require(other.kind() == Kind::Player && id != view.player.id, || {
        format!("{} is not another player.", other.name())
    })?;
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
