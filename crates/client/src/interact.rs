//! Selecting, using and appraising.

use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{Appraisal, Event, Kind, Object, Session, UseMeaning};
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;

impl Session {
    /// The selected object. A creature's [`Object::health`] is kept up to date while it is selected.
    pub fn selection(&self) -> Option<&Object> {
        self.objects.get(self.selection?)
    }

    /// In target mode: the item that the next click will be used with.
    pub fn targeting(&self) -> Option<ObjectId> {
        self.targeting
    }

    /// The latest appraisal.
    pub fn appraisal(&self) -> Option<&Appraisal> {
        self.appraisal.as_ref()
    }

    /// The server reports the health of the creature asked about last, until it is asked about 0.
    pub(crate) fn plan_select(&mut self, object: Option<ObjectId>) -> Plan {
        let creature =
            object.map(|id| self.known(id)).transpose()?.filter(|it| it.is_creature()).map(|it| it.id);
        let followed = self.selection().is_some_and(Object::is_creature);
        self.selection = object;
        self.targeting = self.targeting.filter(|_| object.is_some());
        let query =
            creature.or(followed.then_some(ObjectId(0))).map(|object| GameAction::QueryHealth { object });
        Ok(query.into_iter().map(Step::unanswered).collect())
    }

    pub(crate) fn plan_use(&mut self, object: ObjectId) -> Plan {
        match self.meaning_of_use(object)? {
            UseMeaning::Open => self.plan_open(object),
            UseMeaning::ChooseTarget => {
                self.targeting = Some(object);
                Ok(Vec::new())
            }
            // The shop opens only when the vendor has turned round, after the Use is done.
            _ if self.known(object)?.kind() == Kind::Vendor => {
                let needs = [Signal::UseDone, Signal::ShopOpened(object)];
                Ok(vec![self.use_step(GameAction::Use { object }, object, &needs)])
            }
            _ => {
                // Only the answer shows whether something that is described so little holds anything.
                if self.known(object)?.kind() == Kind::Fixture && !self.carries(object) {
                    self.expect_root(object);
                }
                Ok(vec![self.use_step(GameAction::Use { object }, object, &[Signal::UseDone])])
            }
        }
    }

    pub(crate) fn plan_use_with(&mut self, source: ObjectId, target: ObjectId) -> Plan {
        self.targeting = None;
        self.carried(source)?;
        self.known(target)?;
        Ok(vec![self.use_step(GameAction::UseWithTarget { source, target }, target, &[Signal::UseDone])])
    }

    fn use_step(&self, action: GameAction, target: ObjectId, needs: &[Signal]) -> Step {
        Step::new(action, needs, Refusable::ByUseDone).slower_by(self.time_to_reach(target))
    }

    pub(crate) fn plan_appraise(&self, object: ObjectId) -> Plan {
        if self.ware(object).is_err() {
            self.known(object)?;
        }
        Ok(vec![Step::new(GameAction::Appraise { object }, &[Signal::Appraised(object)], Refusable::Never)])
    }

    pub(crate) fn on_appraisal(&mut self, details: &arwic_protocol::Appraisal) {
        let id = details.id;
        let name =
            self.objects.get(id).map(Object::name).or_else(|| self.ware(id).ok().map(|ware| ware.name()));
        let appraisal = Appraisal::new(name.unwrap_or_default(), details);
        self.appraisal = Some(appraisal.clone());
        self.out.emit(Event::Appraised(Box::new(appraisal)));
        self.signal(Signal::Appraised(id));
    }
}
