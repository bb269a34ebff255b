//! What a close look at something tells.

use crate::outbox::signed;
use crate::prelude::*;
use crate::templates::Sort;
use arwic_protocol::{
    Appraisal, CreatureProfile, DamageType, PropertyBool, PropertyInt, PropertyString, Skill, WeaponProfile,
};

impl Server {
    /// Something unknown or out of sight gets an answer too: a failure.
    pub(crate) fn appraise(&mut self, who: ObjectId, id: ObjectId) {
        let mut appraisal = Appraisal { id, success: true, ..Appraisal::default() };
        let ware = self.ware(id);
        match (self.locate(who, id).ok().map(|(_, item)| item).or(ware.as_ref()), self.seen(who, id)) {
            (Some(item), _) => appraise_item(item, &mut appraisal),
            (None, Ok(body)) => self.appraise_body(id, body, &mut appraisal),
            (None, Err(_)) => appraisal.success = false,
        }
        self.event(who, GameEvent::Appraisal(Box::new(appraisal)));
    }

    fn appraise_body(&self, id: ObjectId, body: &Body, appraisal: &mut Appraisal) {
        if let Some(template) = &body.template {
            appraisal.strings.insert(PropertyString::LONG_DESC, template.about.clone());
        }
        appraisal.creature = self.health(id).map(|(health, max_health)| CreatureProfile {
            health,
            max_health,
            ..CreatureProfile::default()
        });
        if let Some(locked) = body.role.is_locked() {
            appraisal.bools.insert(PropertyBool::LOCKED, locked);
        }
        match &body.role {
            Role::Creature(creature) => {
                appraisal.ints.insert(PropertyInt::LEVEL, signed(creature.template.level))
            }
            Role::Player => appraisal.ints.insert(PropertyInt::LEVEL, signed(self.level(id))),
            Role::Door(door) => appraisal.bools.insert(PropertyBool::OPEN, door.is_open()),
            _ => {}
        }
    }

    pub(crate) fn level(&self, who: ObjectId) -> u32 {
        self.sheet(who).map_or(1, |sheet| self.rules.level(sheet))
    }
}

fn appraise_item(item: &Item, appraisal: &mut Appraisal) {
    let template = &item.template;
    appraisal.strings.insert(PropertyString::LONG_DESC, template.about.clone());
    appraisal.ints.insert(PropertyInt::ENCUMBRANCE_VAL, signed(item.burden()));
    appraisal.ints.insert(PropertyInt::VALUE, signed(item.value()));
    if template.armour > 0 {
        appraisal.ints.insert(PropertyInt::ARMOR_LEVEL, signed(template.armour));
    }
    let bow = template.sort == Sort::Bow;
    appraisal.weapon = template.damage.map(|damage| damage.bounds()).map(|(least, most)| WeaponProfile {
        damage_type: if bow { DamageType::PIERCE } else { DamageType::SLASH },
        skill: if bow { Skill::MISSILE_WEAPONS } else { Skill::HEAVY_WEAPONS },
        damage: most,
        variance: 1.0 - f64::from(least) / f64::from(most.max(1)),
        damage_modifier: 1.0,
        offense: 1.0,
        ..WeaponProfile::default()
    });
}
