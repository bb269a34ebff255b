//! Friends lists.

use crate::prelude::*;
use arwic_protocol::{CharacterOption, Friend, FriendsChange};

const MOST_FRIENDS: usize = 100;

impl Server {
    pub(crate) fn seems_online(&self, who: ObjectId) -> bool {
        self.players.contains_key(&who) && !self.option(who, CharacterOption::APPEAR_OFFLINE)
    }

    fn send_friends(
        &mut self,
        who: ObjectId,
        ids: impl IntoIterator<Item = ObjectId>,
        change: FriendsChange,
    ) {
        let friend = |id| Friend {
            id,
            online: self.seems_online(id),
            name: self.name_of(id).to_string(),
            ..Friend::default()
        };
        let friends = ids.into_iter().filter(|id| self.characters.contains_key(id)).map(friend).collect();
        self.event(who, GameEvent::FriendsUpdate { friends, change });
    }

    pub(crate) fn list_friends(&mut self, who: ObjectId) {
        let friends = self.sheet(who).map(|sheet| sheet.friends.clone()).unwrap_or_default();
        self.send_friends(who, friends, FriendsChange::FULL_LIST);
    }

    /// Tells those who list a character that it has come or gone.
    pub(crate) fn tell_friends(&mut self, who: ObjectId) {
        let lists = |other: &ObjectId| self.sheet(*other).is_ok_and(|sheet| sheet.friends.contains(&who));
        for other in self.players.keys().copied().filter(lists).collect::<Vec<_>>() {
            self.send_friends(other, [who], FriendsChange::STATUS_CHANGED);
            let change = if self.seems_online(who) { "come online" } else { "gone offline" };
            self.inform(other, ChatType::BROADCAST, format!("{} has {change}.", self.name_of(who)));
        }
    }

    pub(crate) fn add_friend(&mut self, who: ObjectId, name: &str) -> Outcome {
        let friend = self.named(name).ok_or("There is no character of that name.")?;
        require(friend != who, "You cannot be your own friend.")?;
        let friends = &mut self.sheet_mut(who)?.friends;
        require(friends.len() < MOST_FRIENDS, "Your list of friends is full.")?;
        require(friends.insert(friend), "That character is your friend already.")?;
        self.send_friends(who, [friend], FriendsChange::ADDED);
        self.inform(
            who,
            ChatType::BROADCAST,
            format!("{} has been added to your friends.", self.name_of(friend)),
        );
        Ok(())
    }

    pub(crate) fn remove_friend(&mut self, who: ObjectId, friend: ObjectId) -> Outcome {
        require(self.sheet_mut(who)?.friends.remove(&friend), "That character is not your friend.")?;
        self.send_friends(who, [friend], FriendsChange::REMOVED);
        Ok(())
    }
}
