//! Friends lists.

use crate::prelude::*;
use arwic_protocol::{CharacterOption, Friend, FriendsChange};

const MAX_FRIENDS: usize = 100;

/// Whether a character is online and has not chosen to appear offline.
pub(crate) fn appears_online(cx: &Context, who: ObjectId) -> bool {
    cx.players.is_online(who) && !cx.characters.option(who, CharacterOption::APPEAR_OFFLINE)
}

fn send_update(
    cx: &mut Context,
    who: ObjectId,
    ids: impl IntoIterator<Item = ObjectId>,
    change: FriendsChange,
) {
    let describe = |id| {
        let name = cx.characters.get(id)?.name.to_string();
        Some(Friend { id, online: appears_online(cx, id), name, ..Friend::default() })
    };
    let friends = ids.into_iter().filter_map(describe).collect();
    cx.outbox.event(who, GameEvent::FriendsUpdate { friends, change });
}

pub(crate) fn send_list(cx: &mut Context, who: ObjectId) {
    let friends = cx.characters.sheet(who).map(|sheet| sheet.friends.clone()).unwrap_or_default();
    send_update(cx, who, friends, FriendsChange::FULL_LIST);
}

/// Tells the players who have a character as a friend that it has come online or gone offline.
pub(crate) fn announce_status(cx: &mut Context, who: ObjectId) {
    let has_as_friend =
        |other: &ObjectId| cx.characters.sheet(*other).is_ok_and(|sheet| sheet.friends.contains(&who));
    let others: Vec<_> = cx.players.ids().filter(has_as_friend).collect();
    let change = if appears_online(cx, who) { "come online" } else { "gone offline" };
    for other in others {
        send_update(cx, other, [who], FriendsChange::STATUS_CHANGED);
        cx.outbox.system_chat(other, ChatType::BROADCAST, format!("{} has {change}.", cx.name_of(who)));
    }
}

pub(crate) fn add(cx: &mut Context, who: ObjectId, name: &str) -> ActionResult {
    let friend = cx.characters.named(name).ok_or("There is no character of that name.")?;
    require(friend != who, "You cannot be your own friend.")?;
    let friends = &mut cx.characters.sheet_mut(who)?.friends;
    require(friends.len() < MAX_FRIENDS, "Your list of friends is full.")?;
    require(friends.insert(friend), "That character is your friend already.")?;
    send_update(cx, who, [friend], FriendsChange::ADDED);
    cx.outbox.system_chat(
        who,
        ChatType::BROADCAST,
        format!("{} has been added to your friends.", cx.name_of(friend)),
    );
    Ok(())
}

pub(crate) fn remove(cx: &mut Context, who: ObjectId, friend: ObjectId) -> ActionResult {
    require(cx.characters.sheet_mut(who)?.friends.remove(&friend), "That character is not your friend.")?;
    send_update(cx, who, [friend], FriendsChange::REMOVED);
    Ok(())
}

pub(crate) fn remove_all(cx: &mut Context, who: ObjectId) -> ActionResult {
    cx.characters.sheet_mut(who)?.friends.clear();
    Ok(())
}
