//! The friends list.

use super::ties::{MAX_ENTRIES, Ties, upsert};
use super::types::Person;
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::require;
use crate::features::chat::speech::checked_name;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{Friend, FriendsChange, GameAction};
use arwic_wire::ObjectId;

const ADD_REFUSALS: Refusals = Refusals {
    lines: &[
        "Sorry, but you can't be friends with yourself.",
        "That character does not exist",
        "That character is already in your friends list",
        "There is no character of that name.",
        "You cannot be your own friend.",
        "Your list of friends is full.",
        "That character is your friend already.",
    ],
    ..Refusals::NONE
};
const REMOVE_REFUSALS: Refusals = Refusals {
    lines: &["That character is not in your friends list!", "That character is not your friend."],
    ..Refusals::NONE
};

pub(crate) fn plan_add(name: &str) -> Plan {
    let add = GameAction::AddFriend { name: checked_name(name)? };
    Ok(vec![Step::send(add).expect(Signal::FriendsChanged).refused_by(&ADD_REFUSALS)])
}

pub(crate) fn plan_remove(ties: &Ties, id: ObjectId) -> Plan {
    require(ties.0.friends.iter().any(|friend| friend.id == id), || {
        "That is not one of your friends.".into()
    })?;
    Ok(vec![
        Step::send(GameAction::RemoveFriend { id })
            .expect(Signal::FriendsChanged)
            .refused_by(&REMOVE_REFUSALS),
    ])
}

/// ACE does not answer.
pub(crate) fn plan_remove_all(cx: &mut Context<'_>, ties: &mut Ties) -> Plan {
    ties.0.friends.clear();
    cx.note(ChatKind::System, "Your friends list is now empty.");
    Ok(vec![Step::send(GameAction::RemoveAllFriends)])
}

pub(crate) fn on_update(cx: &mut Context<'_>, ties: &mut Ties, friends: &[Friend], change: FriendsChange) {
    let list = &mut ties.0.friends;
    if change == FriendsChange::FULL_LIST {
        list.clear();
    }
    for friend in friends.iter().take(MAX_ENTRIES) {
        if change == FriendsChange::REMOVED {
            list.retain(|other| other.id != friend.id);
        } else {
            let person = Person {
                id: friend.id,
                name: friend.name.clone(),
                online: friend.online,
                level: None,
                rank: None,
            };
            upsert(list, person, |other| other.id == friend.id);
        }
    }
    if [FriendsChange::ADDED, FriendsChange::REMOVED].contains(&change) {
        cx.signal(Signal::FriendsChanged);
    }
}
