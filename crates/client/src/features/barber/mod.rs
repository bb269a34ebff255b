//! A visit to the barber, who changes the player's face and hair.

pub(crate) mod types;

use crate::context::Context;
use crate::event::Event;
use crate::failure::Failure;
use crate::requests::{Plan, Signal, Step};
use crate::view::View;
use arwic_looks::{Feature, Shade, Wardrobe};
use arwic_protocol::{Appearance, Barber, GameAction, PropertyInt};
use arwic_wire::{ObjDesc, ObjectId};
use types::FaceChoices;

/// What a waiting barber offers.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct BarberOffer<'a> {
    /// The choices of the player's heritage and gender.
    pub wardrobe: &'a Wardrobe,
    /// The present face, as the barber told it.
    pub face: Barber,
    /// The choices that give that face.
    pub looks: Appearance,
}

#[derive(Debug, Default)]
pub(crate) struct BarberVisit {
    /// The face that the barber has told, while it waits for a choice.
    present: Option<Barber>,
    /// The face that was asked for, until it is seen.
    requested: Option<Barber>,
}

/// The choices of the player's heritage and gender.
fn wardrobe(view: View<'_>) -> Option<&Wardrobe> {
    let key = |property| view.player.int(property).map(i32::cast_unsigned);
    view.tables.wardrobe(key(PropertyInt::HERITAGE_GROUP)?, key(PropertyInt::GENDER)?)
}

/// A feature's or a shade's name as one word.
pub(crate) fn key_of(name: impl ToString) -> String {
    name.to_string().replace(' ', "_")
}

impl BarberVisit {
    pub(crate) fn is_open(&self) -> bool {
        self.present.is_some()
    }

    pub(crate) fn offer<'a>(&self, view: View<'a>) -> Result<BarberOffer<'a>, Failure> {
        let face = self.present.ok_or_else(|| Failure::invalid("No barber is waiting for you."))?;
        let lacking = || Failure::invalid("The barber's choices are in the DAT files, which are missing.");
        let wardrobe = wardrobe(view).ok_or_else(lacking)?;
        Ok(BarberOffer { wardrobe, face, looks: wardrobe.with_face(Appearance::default(), &face) })
    }

    pub(crate) fn on_start(&mut self, cx: &mut Context<'_>, present: Barber) {
        self.present = Some(present);
        let mut face = FaceChoices::default();
        if let Ok(BarberOffer { wardrobe, looks: appearance, .. }) = self.offer(cx.view()) {
            face.switches.extend(wardrobe.switch(&present).map(|(name, is_on)| (name.into(), is_on)));
            for feature in Feature::FACE {
                face.features.insert(key_of(feature), feature.get(&appearance) + 1);
                face.counts.insert(key_of(feature), wardrobe.choices(feature, &appearance).len());
            }
            face.shades.extend(Shade::FACE.map(|shade| (key_of(shade), shade.get(&appearance))));
        }
        cx.out.emit(Event::BarberOpened(Box::new(face)));
    }

    /// ACE ends the visit at the first request, and says nothing if it refuses that.
    pub(crate) fn plan_finish(
        &mut self,
        cx: &mut Context<'_>,
        wanted: &Appearance,
        switch: Option<bool>,
    ) -> Plan {
        let BarberOffer { wardrobe, face: present, .. } = self.offer(cx.view())?;
        let request =
            wardrobe.request(&present, wanted, switch).map_err(|it| Failure::Invalid(it.to_string()))?;
        self.requested = Some(request);
        self.leave(cx);
        Ok(vec![Step::send(GameAction::FinishBarber(request)).expect(Signal::Restyled)])
    }

    /// The protocol has no message for leaving.
    pub(crate) fn leave(&mut self, cx: &mut Context<'_>) {
        if self.present.take().is_some() {
            cx.out.emit(Event::BarberClosed);
        }
    }

    /// A change of clothes brings a description too, so only one with the new face counts.
    pub(crate) fn on_looks(&mut self, cx: &mut Context<'_>, id: ObjectId, looks: &ObjDesc) {
        let is_shown = |request: &mut Barber| wardrobe(cx.view()).is_some_and(|it| it.shows(looks, request));
        if id == cx.player.id && self.requested.take_if(is_shown).is_some() {
            cx.signal(Signal::Restyled);
        }
    }
}
