//! Friends, the fellowship, the allegiance, and the server's questions.

use crate::command::require;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::speech::checked;
use crate::{ChatKind, Event, Failure, Kind, Pool, Session};
use arwic_protocol::{self as protocol, ConfirmationType, FriendsChange, GameAction, GameEvent};
use arwic_wire::ObjectId;
use serde::Serialize;

/// More than any server allows of friends, fellows or open questions.
const LONGEST_LIST: usize = 512;

/// The player's ties to others.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Social {
    /// The friends list.
    pub friends: Vec<Person>,
    /// The fellowship that the player is in.
    pub fellowship: Option<Fellowship>,
    /// The allegiance, as of the server's latest word.
    pub allegiance: Allegiance,
    /// The questions that wait for an answer, oldest first.
    pub questions: Vec<Question>,
}

/// Another player, who need not be in sight.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Person {
    pub id: ObjectId,
    pub name: String,
    pub online: bool,
}

/// A party that shares a channel, and may share experience.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Fellowship {
    pub name: String,
    pub leader: ObjectId,
    pub members: Vec<Fellow>,
}

/// A member of a fellowship.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Fellow {
    pub id: ObjectId,
    pub name: String,
    pub level: u32,
    pub health: Pool,
}

/// The player's place in an allegiance. All is empty for one who has none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Allegiance {
    pub monarch: Option<Person>,
    pub patron: Option<Person>,
    pub vassals: Vec<Person>,
}

/// Something that the server wants a yes or a no to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Question {
    /// The question, as a sentence.
    pub text: String,
    #[serde(skip)]
    kind: ConfirmationType,
    #[serde(skip)]
    context: u32,
}

impl Fellow {
    fn new(id: ObjectId, fellow: &protocol::Fellow) -> Self {
        let health = Pool { current: fellow.health, max: fellow.max_health };
        Self { id, name: fellow.name.clone(), level: fellow.level, health }
    }
}

impl Allegiance {
    fn around(player: ObjectId, tree: &protocol::Allegiance) -> Self {
        let person =
            |it: &protocol::AllegianceMember| Person { id: it.id, name: it.name.clone(), online: it.online };
        let patron =
            tree.members.iter().find(|record| record.member.id == player).map(|record| record.patron);
        let mut everyone = tree.monarch.iter().chain(tree.members.iter().map(|record| &record.member));
        let vassals = tree.members.iter().filter(|record| record.patron == player);
        Self {
            monarch: tree.monarch.as_ref().map(person),
            patron: everyone.find(|member| Some(member.id) == patron).map(person),
            vassals: vassals.map(|record| person(&record.member)).collect(),
        }
    }

    fn is_tied_to(&self, id: ObjectId) -> bool {
        self.patron.iter().chain(&self.vassals).any(|person| person.id == id)
    }
}

impl Session {
    pub(crate) fn on_social_event(&mut self, event: &GameEvent) {
        match event {
            GameEvent::FriendsUpdate { friends, change } => self.on_friends(friends, *change),
            GameEvent::FellowshipFullUpdate { fellowship } => {
                self.social.fellowship = fellowship.as_ref().map(|it| {
                    let members =
                        it.members.entries.iter().map(|(id, fellow)| Fellow::new(*id, fellow)).collect();
                    Fellowship { name: it.name.clone(), leader: it.leader, members }
                });
                for (id, _) in fellowship.iter().flat_map(|it| &it.members.entries) {
                    self.signal(Signal::Joined(*id));
                }
            }
            GameEvent::FellowshipUpdateFellow { id, fellow, .. } => {
                let Some(Fellowship { members, .. }) = &mut self.social.fellowship else { return };
                put(members, Fellow::new(*id, fellow), |member| member.id == *id);
                self.signal(Signal::Joined(*id));
            }
            GameEvent::FellowshipQuit { id } | GameEvent::FellowshipDismiss { id } => {
                self.on_fellow_left(*id)
            }
            GameEvent::FellowshipDisband => self.on_fellow_left(self.player.id),
            GameEvent::AllegianceUpdate { allegiance, .. } => self.on_allegiance(allegiance),
            GameEvent::ConfirmationRequest { kind, context, text } => self.on_question(*kind, *context, text),
            GameEvent::ConfirmationDone { kind, context } => {
                self.social
                    .questions
                    .retain(|question| (question.kind, question.context) != (*kind, *context));
            }
            _ => {}
        }
    }

    fn on_friends(&mut self, friends: &[protocol::Friend], change: FriendsChange) {
        let list = &mut self.social.friends;
        if change == FriendsChange::FULL_LIST {
            list.clear();
        }
        for friend in friends.iter().take(LONGEST_LIST) {
            let is_them = |other: &Person| other.id == friend.id;
            match change {
                FriendsChange::REMOVED => list.retain(|other| !is_them(other)),
                _ => put(
                    list,
                    Person { id: friend.id, name: friend.name.clone(), online: friend.online },
                    is_them,
                ),
            }
        }
        if [FriendsChange::ADDED, FriendsChange::REMOVED].contains(&change) {
            self.signal(Signal::Friends);
        }
    }

    fn on_fellow_left(&mut self, id: ObjectId) {
        self.social.fellowship.take_if(|_| id == self.player.id);
        self.social.fellowship.iter_mut().for_each(|it| it.members.retain(|member| member.id != id));
        self.signal(Signal::Left(id));
    }

    fn on_allegiance(&mut self, tree: &protocol::Allegiance) {
        let before = std::mem::replace(&mut self.social.allegiance, Allegiance::around(self.player.id, tree));
        for person in before.patron.iter().chain(&before.vassals).take(LONGEST_LIST) {
            if !self.social.allegiance.is_tied_to(person.id) {
                self.signal(Signal::Parted(person.id));
            }
        }
        if let Some(patron) = &self.social.allegiance.patron {
            self.signal(Signal::Sworn(patron.id));
        }
        self.signal(Signal::Allegiance);
    }

    /// For an invitation the server sends only the other player's name.
    fn on_question(&mut self, kind: ConfirmationType, context: u32, text: &str) {
        let text = match kind {
            ConfirmationType::FELLOWSHIP => format!("{text} invites you to a fellowship. Join?"),
            ConfirmationType::SWEAR_ALLEGIANCE => format!("{text} offers you allegiance. Accept?"),
            _ => text.to_owned(),
        };
        self.note(ChatKind::System, &format!("{text} (/accept or /decline)"));
        let question = Question { text, kind, context };
        put(&mut self.social.questions, question.clone(), |other| other.kind == kind);
        self.out.emit(Event::Question(question));
    }

    pub(crate) fn plan_answer(&mut self, accepted: bool) -> Plan {
        require(!self.social.questions.is_empty(), || "There is no question to answer.".into())?;
        let Question { kind, context, .. } = self.social.questions.remove(0);
        Ok(vec![Step::unanswered(GameAction::ConfirmationResponse { kind, context, accepted })])
    }

    pub(crate) fn plan_add_friend(&self, name: String) -> Plan {
        Ok(vec![Step::new(
            GameAction::AddFriend { name: checked(name)? },
            &[Signal::Friends],
            Refusable::ByError,
        )])
    }

    pub(crate) fn plan_remove_friend(&self, id: ObjectId) -> Plan {
        require(self.social.friends.iter().any(|friend| friend.id == id), || {
            "That is not one of your friends.".into()
        })?;
        Ok(vec![Step::new(GameAction::RemoveFriend { id }, &[Signal::Friends], Refusable::ByError)])
    }

    pub(crate) fn plan_found(&self, name: String, share_experience: bool) -> Plan {
        require(self.social.fellowship.is_none(), || "You are in a fellowship already.".into())?;
        let found = GameAction::FellowshipCreate { name: checked(name)?, share_experience };
        Ok(vec![Step::new(found, &[Signal::Joined(self.player.id)], Refusable::ByError)])
    }

    fn is_fellow(&self, id: ObjectId) -> Result<bool, Failure> {
        let fellowship =
            self.social.fellowship.as_ref().ok_or_else(|| Failure::invalid("You have no fellowship."))?;
        Ok(fellowship.members.iter().any(|member| member.id == id))
    }

    fn check_other_player(&self, id: ObjectId) -> Result<(), Failure> {
        let other = self.known(id)?;
        require(other.kind() == Kind::Player && id != self.player.id, || {
            format!("{} is not another player.", other.name())
        })
    }

    pub(crate) fn plan_recruit(&self, id: ObjectId) -> Plan {
        self.check_other_player(id)?;
        require(!self.is_fellow(id)?, || "That player is in your fellowship already.".into())?;
        let recruit =
            Step::new(GameAction::FellowshipRecruit { id }, &[Signal::Joined(id)], Refusable::ByError);
        Ok(vec![recruit.decided_by(self.known(id)?.name())])
    }

    pub(crate) fn plan_dismiss(&self, id: ObjectId) -> Plan {
        require(self.is_fellow(id)?, || "That player is not in your fellowship.".into())?;
        Ok(vec![Step::new(GameAction::FellowshipDismiss { id }, &[Signal::Left(id)], Refusable::ByError)])
    }

    pub(crate) fn plan_leave(&self, disband: bool) -> Plan {
        self.is_fellow(self.player.id)?;
        Ok(vec![Step::new(
            GameAction::FellowshipQuit { disband },
            &[Signal::Left(self.player.id)],
            Refusable::ByCode,
        )])
    }

    pub(crate) fn plan_swear(&self, target: ObjectId) -> Plan {
        self.check_other_player(target)?;
        let swear =
            Step::new(GameAction::SwearAllegiance { target }, &[Signal::Sworn(target)], Refusable::ByError);
        Ok(vec![swear.decided_by(self.known(target)?.name()).slower_by(self.time_to_reach(target))])
    }

    /// It asks first, since nothing is known of the allegiance until then.
    pub(crate) fn plan_break(&self, target: ObjectId) -> Plan {
        let mut steps = if self.social.allegiance.is_tied_to(target) {
            Vec::new()
        } else {
            self.plan_query_allegiance()?
        };
        steps.push(Step::new(
            GameAction::BreakAllegiance { target },
            &[Signal::Parted(target)],
            Refusable::ByError,
        ));
        Ok(steps)
    }

    pub(crate) fn plan_query_allegiance(&self) -> Plan {
        Ok(vec![Step::new(
            GameAction::AllegianceUpdateRequest { panel_open: true },
            &[Signal::Allegiance],
            Refusable::Never,
        )])
    }
}

/// Replaces the entry that `is_same` picks, or adds one.
fn put<T>(list: &mut Vec<T>, entry: T, is_same: impl Fn(&T) -> bool) {
    match list.iter().position(is_same) {
        Some(index) => list[index] = entry,
        None if list.len() < LONGEST_LIST => list.push(entry),
        None => {}
    }
}
