//! What using each sort of thing does.

use crate::ledger::Changes;
use crate::outbox::signed;
use crate::prelude::*;
use crate::templates::Sort;
use arwic_protocol::{CombatMode, LayeredSpell};

/// Seconds of eating, drinking or reading.
const CONSUMING: f32 = 0.5;
/// Seconds from asking for a recall to going.
const RECALLING: f32 = 3.0;

impl Server {
    pub(crate) fn use_object(&self, who: ObjectId, id: ObjectId) -> Outcome<Deal> {
        if let Ok((holder, item)) = self.locate(who, id) {
            require(holder == who, "Pick it up first.")?;
            return self.use_item(who, item);
        }
        let body = self.seen(who, id)?;
        let deal = match body.role {
            Role::Chest(_) | Role::Corpse { .. } => return self.use_container(who, id),
            Role::Door(door) => self.use_door(who, id, door)?,
            Role::Portal { to } => {
                let exit = Spot::on(to.ok_or("This portal leads nowhere.")?, self.body(who)?.spot.heading);
                Deal::new(move |server| server.teleport(who, exit).unwrap_or_default())
            }
            Role::Lifestone => Deal::new(move |server| server.attune(who).unwrap_or_default()),
            Role::Person(_) => Deal::new(move |server| server.address(who, id)),
            Role::Player | Role::Creature(_) | Role::Item { .. } => {
                return Err("Nothing comes of that.".into());
            }
        };
        Ok(deal.at(id))
    }

    pub(crate) fn use_with(&self, who: ObjectId, source: ObjectId, target: ObjectId) -> Outcome<Deal> {
        require(self.carried(who, source)?.template.sort == Sort::Key, "That cannot be used on anything.")?;
        require(self.carried(who, target).is_err(), WeenieError::HAS_NO_LOCK)?;
        self.unlock(who, source, target)
    }

    fn use_item(&self, who: ObjectId, item: &Item) -> Outcome<Deal> {
        let template = item.template.clone();
        if item.is_pack() {
            return Ok(Deal::new(|_| {}));
        }
        require(template.restores.is_some() || template.teaches.is_some(), "Nothing comes of that.")?;
        let known = &self.sheet(who)?.spells;
        require(
            !template.teaches.is_some_and(|spell| known.contains(&spell)),
            "You know that spell already.",
        )?;
        let (before, name, mut changes) =
            (self.holding(who).clone(), self.item_name(item).to_owned(), Changes::default());
        changes.of(self, who).consume(item.id, 1);
        let (motion, sound) = match template.sort {
            Sort::Food => (Motion::EAT, Sound::EAT1),
            Sort::Drink => (Motion::DRINK, Sound::DRINK1),
            _ => (Motion::MAGIC_SELF_HEAD, Sound::RAISE_TRAIT),
        };
        let deal = Deal::new(move |server| {
            if let Some(restores) = template.restores {
                let (gained, gauge) =
                    (server.adjust(who, restores.vital, signed(restores.amount)), restores.vital.name());
                server.inform(
                    who,
                    ChatType::BROADCAST,
                    format!("The {name} restores {gained} points of your {gauge}."),
                );
            }
            template.teaches.into_iter().for_each(|spell| server.learn_spell(who, spell));
            server.sound(who, sound);
            server.report_changes(who, &before);
        });
        Ok(deal.saving(changes).with_gesture(motion, CONSUMING))
    }

    fn learn_spell(&mut self, who: ObjectId, spell: u32) {
        let Ok(sheet) = self.sheet_mut(who) else { return };
        sheet.spells.insert(spell);
        self.save_character(who);
        self.event(who, GameEvent::UpdateSpell(LayeredSpell { spell: spell as u16, layer: 0 }));
        let name = self.rules.spell(spell).map_or("a spell", |spell| &spell.name);
        self.inform(who, ChatType::MAGIC, format!("You learn {name}."));
    }

    fn attune(&mut self, who: ObjectId) -> Outcome {
        self.sheet_mut(who)?.lifestone = Some(self.body(who)?.spot);
        self.save_character(who);
        self.sound(who, Sound::LIFESTONE_ON);
        self.inform(
            who,
            ChatType::MAGIC,
            "You are attuned to this lifestone, and will wake here after death.",
        );
        Ok(())
    }

    /// Where a character wakes: at its lifestone, or else at the map's start.
    pub(crate) fn sanctuary(&self, who: ObjectId) -> Spot {
        self.sheet(who).ok().and_then(|sheet| sheet.lifestone).unwrap_or(self.ground.start())
    }

    pub(crate) fn recall(&self, who: ObjectId) -> Outcome<Deal> {
        let deal = Deal::new(move |server| {
            if server.stance(who) != Motion::NON_COMBAT {
                server.set_mode(who, CombatMode::NON_COMBAT);
            }
            let mana = server.sheet(who).map_or(0, |sheet| sheet.vitals[Gauge::Mana as usize].current);
            server.adjust(who, Gauge::Mana, -signed(mana / 2));
            server.teleport(who, server.sanctuary(who)).unwrap_or_default();
        });
        Ok(deal.with_gesture(Motion::LIFESTONE_RECALL, RECALLING))
    }
}
