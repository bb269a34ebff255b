//! Fellowships: up to nine players who share experience and loot, until they log off.

use crate::prelude::*;
use arwic_protocol::{CharacterOption, ConfirmationType, Fellow, FellowChange};

const MOST_FELLOWS: usize = 9;
const LONGEST_NAME: usize = 64;
/// Metres from a kill within which fellows share in it.
const SHARING: f32 = 100.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FellowshipId(u64);

#[derive(Debug, Clone)]
struct Fellowship {
    name: String,
    /// The leader is first.
    members: Vec<ObjectId>,
    share_experience: bool,
    /// Whether any member may recruit.
    open: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Fellowships {
    all: FxHashMap<FellowshipId, Fellowship>,
    founded: u64,
}

impl Server {
    fn fellowship(&self, who: ObjectId) -> Outcome<&Fellowship> {
        let id = self.player(who)?.fellowship;
        Ok(id.and_then(|id| self.fellowships.all.get(&id)).ok_or(WeenieError::NOT_IN_FELLOWSHIP)?)
    }

    fn fellowship_mut(&mut self, who: ObjectId) -> Outcome<&mut Fellowship> {
        let id = self.player(who)?.fellowship;
        Ok(id.and_then(|id| self.fellowships.all.get_mut(&id)).ok_or(WeenieError::NOT_IN_FELLOWSHIP)?)
    }

    fn led_by(&mut self, who: ObjectId) -> Outcome<&mut Fellowship> {
        let fellowship = self.fellowship_mut(who)?;
        require(fellowship.members.first() == Some(&who), WeenieError::NOT_FELLOWSHIP_LEADER)?;
        Ok(fellowship)
    }

    /// A player's fellowship, or else the player alone.
    pub(crate) fn fellows(&self, who: ObjectId) -> Vec<ObjectId> {
        self.fellowship(who).map_or_else(|_| vec![who], |fellowship| fellowship.members.clone())
    }

    pub(crate) fn found_fellowship(&mut self, who: ObjectId, name: &str, share_experience: bool) -> Outcome {
        require(self.fellowship(who).is_err(), "You are in a fellowship already.")?;
        let name = arwic_wire::printable(name.trim()).into_owned();
        require(
            (1..=LONGEST_NAME).contains(&name.chars().count()),
            "A fellowship needs a name of up to 64 characters.",
        )?;
        self.fellowships.founded += 1;
        let id = FellowshipId(self.fellowships.founded);
        self.player_mut(who)?.fellowship = Some(id);
        self.fellowships
            .all
            .insert(id, Fellowship { name, members: vec![who], share_experience, open: false });
        self.show_fellowship(who);
        self.event(who, GameEvent::FellowshipUpdateDone { error: None });
        Ok(())
    }

    fn check_recruit(&self, who: ObjectId, recruit: ObjectId) -> Outcome {
        let fellowship = self.fellowship(who)?;
        require(
            fellowship.open || fellowship.members.first() == Some(&who),
            WeenieError::NOT_FELLOWSHIP_LEADER,
        )?;
        require(fellowship.members.len() < MOST_FELLOWS, WeenieError::FELLOWSHIP_FULL)?;
        let taken = Denial::said(format!("{} is in a fellowship already.", self.name_of(recruit)));
        require(self.player(recruit)?.fellowship.is_none(), taken)
    }

    pub(crate) fn recruit(&mut self, who: ObjectId, recruit: ObjectId) -> Outcome {
        self.check_recruit(who, recruit)?;
        require(
            !self.option(recruit, CharacterOption::IGNORE_FELLOWSHIP_REQUESTS),
            WeenieError::FELLOWSHIP_IGNORING,
        )?;
        if self.option(recruit, CharacterOption::AUTOMATICALLY_ACCEPT_FELLOWSHIP_REQUESTS) {
            return self.enrol(who, recruit);
        }
        self.ask(who, recruit, ConfirmationType::FELLOWSHIP)
    }

    pub(crate) fn enrol(&mut self, who: ObjectId, recruit: ObjectId) -> Outcome {
        self.check_recruit(who, recruit)?;
        self.player_mut(recruit)?.fellowship = self.player(who)?.fellowship;
        self.fellowship_mut(who)?.members.push(recruit);
        self.show_to_fellows(who);
        Ok(())
    }

    /// The next member leads if the leader goes.
    pub(crate) fn quit_fellowship(&mut self, who: ObjectId, disband: bool) -> Outcome {
        if !disband || self.led_by(who).is_err() {
            return self.part(who, &GameEvent::FellowshipQuit { id: who });
        }
        let id = self.player(who)?.fellowship;
        for member in self.fellows(who) {
            self.player_mut(member)?.fellowship = None;
            self.event(member, GameEvent::FellowshipDisband);
        }
        id.and_then(|id| self.fellowships.all.remove(&id));
        Ok(())
    }

    pub(crate) fn dismiss(&mut self, who: ObjectId, member: ObjectId) -> Outcome {
        require(self.led_by(who)?.members[1..].contains(&member), "That is not one of your fellows.")?;
        self.part(member, &GameEvent::FellowshipDismiss { id: member })
    }

    fn part(&mut self, who: ObjectId, news: &GameEvent) -> Outcome {
        let members = &mut self.fellowship_mut(who)?.members;
        members.retain(|member| *member != who);
        let rest = members.clone();
        let id = self.player_mut(who)?.fellowship.take();
        rest.iter().chain([&who]).for_each(|member| self.event(*member, news.clone()));
        match rest.first() {
            Some(leader) => self.show_to_fellows(*leader),
            None => drop(id.and_then(|id| self.fellowships.all.remove(&id))),
        }
        Ok(())
    }

    pub(crate) fn assign_leader(&mut self, who: ObjectId, member: ObjectId) -> Outcome {
        let members = &mut self.led_by(who)?.members;
        let place =
            members.iter().position(|one| *one == member).ok_or("That is not one of your fellows.")?;
        members.swap(0, place);
        self.show_to_fellows(who);
        Ok(())
    }

    pub(crate) fn open_fellowship(&mut self, who: ObjectId, open: bool) -> Outcome {
        self.led_by(who)?.open = open;
        self.show_to_fellows(who);
        Ok(())
    }

    fn fellow(&self, who: ObjectId) -> Fellow {
        let Ok(sheet) = self.sheet(who) else { return Fellow::default() };
        let [max_health, max_stamina, max_mana] = Gauge::ALL.map(|gauge| self.rules.maximum(sheet, gauge));
        let [health, stamina, mana] = sheet.vitals.map(|pool| pool.current);
        let (level, name) = (self.level(who), self.name_of(who).to_string());
        Fellow {
            level,
            max_health,
            max_stamina,
            max_mana,
            health,
            stamina,
            mana,
            share_loot: 1,
            name,
            ..Fellow::default()
        }
    }

    fn show_to_fellows(&mut self, who: ObjectId) {
        self.fellows(who).into_iter().for_each(|member| self.show_fellowship(member));
    }

    pub(crate) fn show_fellowship(&mut self, who: ObjectId) {
        let Ok(Fellowship { name, members, share_experience, open }) = self.fellowship(who).cloned() else {
            return;
        };
        let fellowship = arwic_protocol::Fellowship {
            members: members.iter().map(|member| (*member, self.fellow(*member))).collect(),
            name,
            leader: members.first().copied().unwrap_or(who),
            share_experience,
            even_share: true,
            open,
            ..Default::default()
        };
        self.event(who, GameEvent::FellowshipFullUpdate { fellowship: Some(Box::new(fellowship)) });
    }

    /// Tells a player's fellowship its vitals.
    pub(crate) fn report_fellow(&mut self, id: ObjectId) {
        for member in self.fellowship(id).map(|fellowship| fellowship.members.clone()).unwrap_or_default() {
            self.event(
                member,
                GameEvent::FellowshipUpdateFellow {
                    id,
                    fellow: self.fellow(id),
                    change: FellowChange::VITALS,
                },
            );
        }
    }

    /// Even shares for the killer and the fellows near it.
    pub(crate) fn share_experience(&mut self, killer: ObjectId, amount: u32) {
        let shared = self.fellowship(killer).is_ok_and(|fellowship| fellowship.share_experience);
        let mut earners = self.fellows(killer);
        earners.retain(|member| *member == killer || shared && self.distance(killer, *member) <= SHARING);
        let each = amount.div_ceil(earners.len() as u32);
        earners.into_iter().for_each(|earner| self.grant_experience(earner, each));
    }
}
