//! Appraising objects and wares.

pub(crate) mod details;

use super::items::vendors::{Vendors, Ware};
use crate::context::Context;
use crate::event::Event;
use crate::objects::Object;
use crate::requests::{Plan, Signal, Step};
use crate::view::View;
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;
use details::Appraisal;

#[derive(Debug, Default)]
pub(crate) struct Appraisals {
    latest: Option<Appraisal>,
}

impl Appraisals {
    pub(crate) fn latest(&self) -> Option<&Appraisal> {
        self.latest.as_ref()
    }

    pub(crate) fn on_appraisal(
        &mut self,
        cx: &mut Context<'_>,
        vendors: &Vendors,
        details: &arwic_protocol::Appraisal,
    ) {
        let id = details.id;
        let name = cx.objects.get(id).map(Object::name).or_else(|| vendors.ware(id).map(Ware::name));
        let appraisal = Appraisal::new(name.unwrap_or_default(), details);
        self.latest = Some(appraisal.clone());
        cx.out.emit(Event::Appraised(Box::new(appraisal)));
        cx.signal(Signal::Appraised(id));
    }
}

pub(crate) fn plan_appraise(view: View<'_>, vendors: &Vendors, object: ObjectId) -> Plan {
    if vendors.ware(object).is_none() {
        view.known(object)?;
    }
    Ok(vec![Step::send(GameAction::Appraise { object }).expect(Signal::Appraised(object))])
}
