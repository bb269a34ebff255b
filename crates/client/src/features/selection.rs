//! The selected object, and target mode.

use crate::context::Context;
use crate::objects::Object;
use crate::requests::{Plan, Step};
use crate::view::View;
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;

#[derive(Debug, Default)]
pub(crate) struct Selection {
    selected: Option<ObjectId>,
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
    pub(crate) fn plan_select(&mut self, view: View<'_>, id: Option<ObjectId>) -> Plan {
        let object = id.map(|id| view.known(id)).transpose()?;
        let creature = object.filter(|object| object.is_creature()).map(|object| object.id);
        let was_creature = self.selected(view).is_some_and(Object::is_creature);
        self.selected = id;
        if id.is_none() {
            self.targeting = None;
        }
        let query = creature.or(was_creature.then_some(ObjectId(0)));
        Ok(Vec::from_iter(query.map(|object| Step::send(GameAction::QueryHealth { object }))))
    }

    pub(crate) fn on_removed(&mut self, id: ObjectId) {
        self.selected.take_if(|selected| *selected == id);
        self.targeting.take_if(|source| *source == id);
    }
}

pub(crate) fn on_health(cx: &mut Context<'_>, id: ObjectId, fraction: f32) {
    if let Some(object) = cx.objects.get_mut(id) {
        object.health = Some(fraction.clamp(0.0, 1.0)).filter(|fraction| fraction.is_finite());
    }
}
