//! Allegiances: trees of characters, each sworn to a patron, with a monarch at the root.

use crate::deal::Ending;
use crate::outbox::Stamp;
use crate::prelude::*;
use arwic_protocol::{
    Allegiance, AllegianceAge, AllegianceMember, AllegianceRecord, CharacterOption, ConfirmationType,
    PropertyInstanceId,
};

/// As on ACE.
const MOST_VASSALS: usize = 11;

impl Server {
    fn patron(&self, who: ObjectId) -> Option<ObjectId> {
        self.sheet(who).ok()?.patron
    }

    pub(crate) fn vassals_of(&self, who: ObjectId) -> impl Iterator<Item = ObjectId> {
        self.vassals.get(&who).into_iter().flatten().copied()
    }

    /// None for a character with neither patron nor vassal.
    pub(crate) fn monarch(&self, who: ObjectId) -> Option<ObjectId> {
        let top = std::iter::successors(Some(who), |one| self.patron(*one)).last()?;
        self.vassals_of(top).next().map(|_| top)
    }

    /// A character and all below it.
    pub(crate) fn followers(&self, who: ObjectId) -> Vec<ObjectId> {
        let (mut all, mut done) = (vec![who], 0);
        while let Some(&next) = all.get(done) {
            all.extend(self.vassals_of(next));
            done += 1;
        }
        all
    }

    fn check_oath(&self, who: ObjectId, patron: ObjectId) -> Outcome {
        self.player(who).and(self.player(patron))?;
        require(self.patron(who).is_none(), WeenieError::ALREADY_SWORN)?;
        require(
            !self.followers(who).contains(&patron),
            "You cannot swear to yourself, or to one who follows you.",
        )?;
        require(
            !self.option(patron, CharacterOption::IGNORE_ALLEGIANCE_REQUESTS),
            WeenieError::ALLEGIANCE_IGNORED,
        )?;

        require(self.vassals_of(patron).count() < MOST_VASSALS, "That character can take no more vassals.")
    }

    pub(crate) fn swear(&self, who: ObjectId, patron: ObjectId) -> Outcome<Deal> {
        self.check_oath(who, patron)?;
        self.seen(who, patron)?;
        let offer = move |server: &mut Self| {
            let asked = server.ask(who, patron, ConfirmationType::SWEAR_ALLEGIANCE);
            asked.unwrap_or_else(|denial| server.deny(who, Ending::None, denial));
        };
        Ok(Deal::new(offer).at(patron))
    }

    pub(crate) fn accept_oath(&mut self, who: ObjectId, patron: ObjectId) -> Outcome {
        self.check_oath(who, patron)?;
        self.inform(
            patron,
            ChatType::BROADCAST,
            format!("{} has sworn allegiance to you.", self.name_of(who)),
        );
        self.inform(
            who,
            ChatType::BROADCAST,
            format!("{} has accepted your oath of allegiance.", self.name_of(patron)),
        );
        self.set_patron(who, Some(patron));
        Ok(())
    }

    /// Either end of an oath may break it.
    pub(crate) fn break_allegiance(&mut self, who: ObjectId, other: ObjectId) -> Outcome {
        let sworn = [(who, other), (other, who)]
            .into_iter()
            .find(|(vassal, patron)| self.patron(*vassal) == Some(*patron));
        let (vassal, _) = sworn.ok_or(WeenieError::NOT_IN_ALLEGIANCE)?;
        self.inform(
            other,
            ChatType::BROADCAST,
            format!("{} has broken the allegiance with you.", self.name_of(who)),
        );
        self.inform(
            who,
            ChatType::BROADCAST,
            format!("You have broken the allegiance with {}.", self.name_of(other)),
        );
        self.set_patron(vassal, None);
        Ok(())
    }

    /// For a character that is gone for good.
    pub(crate) fn sever_all(&mut self, who: ObjectId) {
        for vassal in self.vassals_of(who).chain(self.patron(who).map(|_| who)).collect::<Vec<_>>() {
            self.set_patron(vassal, None);
        }
    }

    fn set_patron(&mut self, who: ObjectId, patron: Option<ObjectId>) {
        let Ok(sheet) = self.sheet_mut(who) else { return };
        let former = std::mem::replace(&mut sheet.patron, patron);
        former.and_then(|former| self.vassals.get_mut(&former)).map(|vassals| vassals.remove(&who));
        patron.map(|patron| self.vassals.entry(patron).or_default().insert(who));
        self.save_character(who);
        for id in self.followers(who).into_iter().chain(former).chain(patron) {
            if self.players.contains_key(&id) {
                let (key, value) = (PropertyInstanceId::MONARCH, self.monarch(id).unwrap_or_default());
                let sequence = self.stamp(id, Stamp::Instance(key.0));
                self.broadcast(id, &ServerMessage::PublicUpdateInstanceId { sequence, id, key, value });
                self.list_rooms(id);
            }
        }
        // As on ACE, the others see the new tree when they next ask.
        [who].into_iter().chain(former).chain(patron).for_each(|id| self.show_allegiance(id));
    }

    /// Tells a character's patron and vassals that it has come or gone.
    pub(crate) fn tell_allegiance(&mut self, id: ObjectId) {
        let online = self.players.contains_key(&id);
        for other in self.vassals_of(id).chain(self.patron(id)).collect::<Vec<_>>() {
            self.event(other, GameEvent::AllegianceLogin { id, online });
        }
    }

    pub(crate) fn show_allegiance(&mut self, who: ObjectId) {
        let rank = self.monarch(who).map_or(0, |_| self.allegiance_rank(who).into());
        self.event(who, GameEvent::AllegianceUpdate { rank, allegiance: Box::new(self.allegiance(who)) });
        self.event(who, GameEvent::AllegianceUpdateDone { error: WeenieError::NONE });
    }

    pub(crate) fn show_allegiance_of(&mut self, who: ObjectId, name: &str) -> Outcome {
        let monarch = self.monarch(who).ok_or(WeenieError::NOT_IN_ALLEGIANCE)?;
        let id = self
            .named(name)
            .filter(|id| self.monarch(*id) == Some(monarch))
            .ok_or("Nobody of that name is in your allegiance.")?;
        self.event(who, GameEvent::AllegianceInfo { id, allegiance: Box::new(self.allegiance(id)) });
        Ok(())
    }

    /// One more for each doubling of those who follow.
    fn allegiance_rank(&self, who: ObjectId) -> u16 {
        (self.followers(who).len() + 1).ilog2() as u16
    }

    /// The monarch, the patron, the character and its vassals, in ACE's order.
    fn allegiance(&self, who: ObjectId) -> Allegiance {
        let Some(monarch) = self.monarch(who) else { return Allegiance::default() };
        let member = |id| {
            let (gender, heritage) =
                self.sheet(id).map_or((0, 0), |sheet| (sheet.gender as u8, sheet.heritage as u8));
            AllegianceMember {
                id,
                online: self.players.contains_key(&id),
                gender,
                heritage,
                rank: self.allegiance_rank(id),
                level: Some(self.level(id)),
                age: Some(AllegianceAge::default()),
                name: self.name_of(id).to_string(),
                ..AllegianceMember::default()
            }
        };
        let patron = self.patron(who);
        let above = patron.filter(|patron| *patron != monarch).map(|patron| (monarch, patron));
        let links = above
            .into_iter()
            .chain(patron.map(|patron| (patron, who)))
            .chain(self.vassals_of(who).map(|vassal| (who, vassal)));
        Allegiance {
            total_members: self.followers(monarch).len() as u32,
            total_vassals: self.followers(who).len() as u32 - 1,
            chat_room: monarch.0,
            monarch: Some(member(monarch)),
            members: links.map(|(patron, id)| AllegianceRecord { patron, member: member(id) }).collect(),
            ..Allegiance::default()
        }
    }
}
