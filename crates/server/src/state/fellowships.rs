//! Who is in which fellowship.

use arwic_wire::ObjectId;
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct FellowshipId(u64);

#[derive(Debug)]
pub(crate) struct Fellowship {
    pub name: String,
    pub share_experience: bool,
    /// Whether any member may recruit, and not only the leader.
    pub open: bool,
    /// Never empty. The leader is first.
    members: Vec<ObjectId>,
}

impl Fellowship {
    pub(crate) fn leader(&self) -> ObjectId {
        self.members[0]
    }

    pub(crate) fn members(&self) -> &[ObjectId] {
        &self.members
    }

    /// Returns false if the player is not a member.
    pub(crate) fn set_leader(&mut self, member: ObjectId) -> bool {
        let Some(index) = self.members.iter().position(|other| *other == member) else { return false };
        self.members.swap(0, index);
        true
    }
}

#[derive(Debug, Default)]
pub(crate) struct Fellowships {
    all: FxHashMap<FellowshipId, Fellowship>,
    by_member: FxHashMap<ObjectId, FellowshipId>,
    created: u64,
}

impl Fellowships {
    /// The fellowship that a player is in.
    pub(crate) fn of(&self, member: ObjectId) -> Option<&Fellowship> {
        self.all.get(self.by_member.get(&member)?)
    }

    pub(crate) fn of_mut(&mut self, member: ObjectId) -> Option<&mut Fellowship> {
        self.all.get_mut(self.by_member.get(&member)?)
    }

    /// The members of a player's fellowship, or else the player alone.
    pub(crate) fn fellows(&self, who: ObjectId) -> Vec<ObjectId> {
        self.of(who).map_or_else(|| vec![who], |fellowship| fellowship.members.clone())
    }

    /// The leader must not be in a fellowship yet.
    pub(crate) fn create(&mut self, leader: ObjectId, name: String, share_experience: bool) {
        self.created += 1;
        let id = FellowshipId(self.created);
        self.by_member.insert(leader, id);
        self.all.insert(id, Fellowship { name, share_experience, open: false, members: vec![leader] });
    }

    /// Adds a recruit, who must not be in a fellowship yet, to that of `member`.
    pub(crate) fn add(&mut self, member: ObjectId, recruit: ObjectId) {
        if let Some(&id) = self.by_member.get(&member)
            && let Some(fellowship) = self.all.get_mut(&id)
        {
            fellowship.members.push(recruit);
            self.by_member.insert(recruit, id);
        }
    }

    /// Takes a player out of its fellowship, and returns the remaining members. The next in line takes over from a
    /// leader, and a fellowship ends with its last member.
    pub(crate) fn remove(&mut self, member: ObjectId) -> Option<Vec<ObjectId>> {
        let id = self.by_member.remove(&member)?;
        let members = &mut self.all.get_mut(&id)?.members;
        members.retain(|other| *other != member);
        let remaining = members.clone();
        if remaining.is_empty() {
            self.all.remove(&id);
        }
        Some(remaining)
    }
}
