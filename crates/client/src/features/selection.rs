//! The selected object, and target mode.

use crate::context::Context;
use crate::objects::Object;
use crate::requests::{Plan, Step};
use crate::view::View;
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;

/// The radar's range outdoors in metres, which is also the farthest that ACE lets a spell reach.
const RANGE: f32 = 75.0;
/// How much farther off an object may get that was selected from beyond that.
const SLACK: f32 = 5.0;

#[derive(Debug, Default)]
pub(crate) struct Selection {
    selected: Option<ObjectId>,
    /// The distance at which it is let go.
    range: f32,
    targeting: Option<ObjectId>,
}

impl Selection {
    pub(crate) fn selected<'a>(&self, view: View<'a>) -> Option<&'a Object> {
        view.objects.get(self.selected?)
    }

    /// In target mode: the item that the next click will be used with.
    pub(crate) fn targeting(&self) -> Option<ObjectId> {
        self.targeting
    }

    pub(crate) fn set_targeting(&mut self, item: Option<ObjectId>) {
        self.targeting = item;
    }

    /// The server reports the health of the creature asked about last, until it is asked about 0.
    pub(crate) fn plan_select(&mut self, cx: &Context<'_>, id: Option<ObjectId>) -> Plan {
        let view = cx.view();
        let object = id.map(|id| view.known(id)).transpose()?;
        let creature = object.filter(|object| object.is_creature()).map(|object| object.id);
        let was_creature = self.selected(view).is_some_and(Object::is_creature);
        self.selected = id;
        self.range =
            id.and_then(|id| cx.distance_to(id)).map_or(RANGE, |distance| RANGE.max(distance + SLACK));
        if id.is_none() {
            self.targeting = None;
        }
        let query = creature.or(was_creature.then_some(ObjectId(0)));
        let health = query.map(|object| GameAction::QueryHealth { object });
        let magic_item = object.filter(|item| item.may_hold_mana() && view.carries(item.id));
        let mana = magic_item.map(|item| GameAction::QueryItemMana { item: item.id });
        Ok(health.into_iter().chain(mana).map(Step::send).collect())
    }

    /// Lets go of an object that is far away, or that somebody else has picked up.
    pub(crate) fn tick(&mut self, cx: &mut Context<'_>) {
        let Some(object) = self.selected(cx.view()) else { return };
        let outermost = cx.objects.outermost(object.id);
        let is_nowhere = cx
            .objects
            .get(outermost)
            .is_some_and(|it| it.physics.position.is_none() && it.physics.parent.is_none());
        let is_gone = is_nowhere && outermost != cx.player.id && !cx.pending.awaits_order();
        if is_gone || cx.distance_to(outermost).is_some_and(|distance| distance > self.range) {
            if object.is_creature() {
                cx.out.send(GameAction::QueryHealth { object: ObjectId(0) });
            }
            self.selected = None;
        }
    }

    pub(crate) fn on_removed(&mut self, id: ObjectId) {
        self.selected.take_if(|selected| *selected == id);
        self.targeting.take_if(|source| *source == id);
    }
}

pub(crate) fn on_health(cx: &mut Context<'_>, id: ObjectId, fraction: f32) {
    if let Some(object) = cx.objects.get_mut(id) {
        object.set_health(fraction);
    }
}
