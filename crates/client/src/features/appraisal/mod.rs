//! Appraising objects and wares, and asking for an item's mana.

mod combat;
mod creature;
pub(crate) mod details;
mod item;
mod requirements;
pub(crate) mod sheet;
mod wording;

use super::items::vendors::Vendors;
use crate::context::Context;
use crate::event::Event;
use crate::failure::Failure;
use crate::objects::Object;
use crate::requests::{Plan, Signal, Step};
use crate::view::View;
use arwic_protocol::{EquipMask, GameAction, WeenieDesc};
use arwic_wire::ObjectId;
use details::Appraisal;

/// The slots of which only one can be filled at a time.
const WEAPON_SLOTS: EquipMask = EquipMask::MELEE_WEAPON
    .union(EquipMask::MISSILE_WEAPON)
    .union(EquipMask::HELD)
    .union(EquipMask::TWO_HANDED);

#[derive(Debug, Default)]
pub(crate) struct Appraisals {
    latest: Option<Appraisal>,
    comparing: Option<Comparing>,
}

/// A comparison under way. The worn item is appraised first, and nobody is told of that.
#[derive(Debug)]
struct Comparing {
    item: ObjectId,
    worn: ObjectId,
    worn_details: Option<arwic_protocol::Appraisal>,
}

impl Appraisals {
    pub(crate) fn latest(&self) -> Option<&Appraisal> {
        self.latest.as_ref()
    }

    pub(crate) fn plan_appraise(&mut self, view: View<'_>, vendors: &Vendors, object: ObjectId) -> Plan {
        description(view, vendors, object)?;
        self.comparing.take_if(|comparing| comparing.worn == object);
        Ok(vec![appraise(object)])
    }

    pub(crate) fn plan_compare(&mut self, view: View<'_>, vendors: &Vendors, item: ObjectId) -> Plan {
        let name = &description(view, vendors, item)?.name;
        let nothing = || Failure::Invalid(format!("The {name} would replace nothing that you wear."));
        let worn = worn_in_place_of(view, vendors, item).ok_or_else(nothing)?.id;
        self.comparing = Some(Comparing { item, worn, worn_details: None });
        Ok(vec![appraise(worn), appraise(item)])
    }

    pub(crate) fn on_appraisal(
        &mut self,
        cx: &mut Context<'_>,
        vendors: &Vendors,
        details: &arwic_protocol::Appraisal,
    ) {
        let id = details.id;
        if let Some(comparing) = self.comparing.as_mut().filter(|comparing| comparing.worn == id) {
            comparing.worn_details = Some(details.clone());
        } else {
            let (view, unknown) = (cx.view(), WeenieDesc::default());
            let mut appraisal =
                Appraisal::new(view, description(view, vendors, id).unwrap_or(&unknown), details);
            if let Some(Comparing { worn_details: Some(worn), .. }) =
                self.comparing.take_if(|it| it.item == id && it.worn_details.is_some())
                && let Some(object) = view.objects.get(worn.id).filter(|_| details.success)
            {
                appraisal.sections.insert(0, combat::comparison(details, &worn, &object.full_name()));
            }
            self.latest = Some(appraisal.clone());
            cx.out.emit(Event::Appraised(Box::new(appraisal)));
        }
        cx.signal(Signal::Appraised(id));
    }
}

fn appraise(object: ObjectId) -> Step {
    Step::send(GameAction::Appraise { object }).expect(Signal::Appraised(object))
}

/// What an object or a ware is.
fn description<'a>(view: View<'a>, vendors: &'a Vendors, id: ObjectId) -> Result<&'a WeenieDesc, Failure> {
    view.known(id)
        .map(|object| &*object.weenie)
        .or_else(|unknown| Ok(&vendors.ware(id).ok_or(unknown)?.weenie))
}

/// The worn item that shares most slots with this one, or else the weapon that it would displace.
pub(crate) fn worn_in_place_of<'a>(view: View<'a>, vendors: &Vendors, item: ObjectId) -> Option<&'a Object> {
    if view.equipment().any(|worn| worn.id == item) {
        return None;
    }
    let slots = description(view, vendors, item).ok()?.valid_locations?;
    let contested = if slots.intersects(WEAPON_SLOTS) { slots | WEAPON_SLOTS } else { slots };
    let rivals = view.equipment().filter(|worn| worn.worn_at().intersects(contested));
    rivals.max_by_key(|worn| ((worn.worn_at() & slots).0.count_ones(), worn.id))
}

/// ACE answers only for what the player carries.
pub(crate) fn plan_query_mana(view: View<'_>, item: ObjectId) -> Plan {
    view.carried(item)?;
    Ok(vec![Step::send(GameAction::QueryItemMana { item }).expect(Signal::ItemMana(item))])
}

pub(crate) fn on_item_mana(cx: &mut Context<'_>, id: ObjectId, fraction: Option<f32>) {
    let fraction = fraction.filter(|it| it.is_finite()).map(|it| it.clamp(0.0, 1.0));
    if let Some(object) = cx.objects.get_mut(id) {
        object.mana = fraction;
    }
    cx.out.emit(Event::ItemMana { id, fraction });
    cx.signal(Signal::ItemMana(id));
}
