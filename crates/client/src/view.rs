//! A read-only look at the player and what it knows.

use crate::failure::{Failure, require};
use crate::objects::{Object, Objects};
use crate::player::Player;
use crate::tables::Tables;
use crate::world_data::WorldData;
use arwic_wire::ObjectId;
use std::time::Duration;

/// What a rule needs in order to answer a question.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) now: Duration,
    pub(crate) objects: &'a Objects,
    pub(crate) player: &'a Player,
    pub(crate) tables: &'a Tables,
    pub(crate) world: &'a WorldData,
}

impl<'a> View<'a> {
    /// The player's own object.
    pub(crate) fn player_object(self) -> Option<&'a Object> {
        self.objects.get(self.player.id)
    }

    pub(crate) fn carries(self, item: ObjectId) -> bool {
        self.objects.is_within(item, self.player.id)
    }

    /// Whether the player has put the item, or the pack that holds it, into a trade.
    pub(crate) fn is_on_offer(self, item: ObjectId) -> bool {
        self.player.offered.iter().any(|offer| *offer == item || self.objects.is_within(item, *offer))
    }

    pub(crate) fn holds_offer(self, pack: ObjectId) -> bool {
        self.player.offered.iter().any(|offer| self.objects.is_within(*offer, pack))
    }

    pub(crate) fn inventory(self) -> impl Iterator<Item = &'a Object> {
        self.objects.descendants(self.player.id).into_iter().filter_map(|id| self.objects.get(id))
    }

    pub(crate) fn equipment(self) -> impl Iterator<Item = &'a Object> {
        self.objects.wielded_by(self.player.id).filter_map(|id| self.objects.get(id))
    }

    /// The object, or a failure that says it is unknown.
    pub(crate) fn known(self, id: ObjectId) -> Result<&'a Object, Failure> {
        self.objects.get(id).ok_or_else(|| Failure::Invalid(format!("There is no object {id} here.")))
    }

    /// The item, or a failure that says the player does not have it.
    pub(crate) fn carried(self, id: ObjectId) -> Result<&'a Object, Failure> {
        let item = self.known(id)?;
        require(self.carries(id), || format!("You are not carrying {}.", item.name_after("the")))?;
        Ok(item)
    }
}
