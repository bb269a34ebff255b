//! Spells. Names, schools and mana are the spell table's; what each does is its template's.

use crate::combat::RANGE;
use crate::outbox::signed;
use crate::prelude::*;
use crate::templates::{Effect, Element};
use arwic_protocol::{Attribute, CombatMode, Effect as Look, Enchantment, EnchantmentFlags, LayeredSpell};

/// Seconds of casting.
const CASTING: f32 = 0.9;

impl Server {
    pub(crate) fn cast(&self, who: ObjectId, id: u32, target: ObjectId) -> Outcome<Deal> {
        require(
            self.player(who)?.mode == CombatMode::MAGIC,
            "Wield a wand and take a casting stance first.",
        )?;
        require(self.is_present(who), WeenieError::TOO_BUSY)?;
        let sheet = self.sheet(who)?;
        let known = self.rules.spell(id).zip(self.templates.spell(id)).filter(|_| sheet.spells.contains(&id));
        let (spell, template) = known.ok_or(WeenieError::INVALID_SPELL)?;
        require(sheet.vitals[Gauge::Mana as usize].current >= spell.mana, WeenieError::NOT_ENOUGH_MANA)?;
        let (name, mana) = (spell.name.clone(), spell.mana);
        let deal = Deal::new(move |server| {
            server.adjust(who, Gauge::Mana, -signed(mana));
            server.release(who, id, &name, template.effect, target).unwrap_or_default();
        });
        let Effect::Bolt { .. } = template.effect else {
            return Ok(deal.with_gesture(Motion::MAGIC_SELF_HEAD, CASTING));
        };
        let alive = self.creature(target).is_ok_and(|creature| creature.health > 0);
        require(
            alive,
            if self.bodies.contains_key(&target) {
                WeenieError::WRONG_TARGET_TYPE
            } else {
                WeenieError::TARGET_NOT_ACQUIRED
            },
        )?;
        require(self.distance(who, target) <= RANGE, WeenieError::MISSILE_OUT_OF_RANGE)?;
        Ok(deal.facing(target).with_gesture(Motion::MAGIC_BLAST, CASTING))
    }

    fn release(&mut self, who: ObjectId, id: u32, name: &str, effect: Effect, target: ObjectId) -> Outcome {
        match effect {
            Effect::Heal(amount) => {
                let amount = amount.roll(&mut self.dice);
                let healed = self.adjust(who, Gauge::Health, signed(amount));
                self.effect(who, Look::HEALTH_UP_RED);
                self.inform(
                    who,
                    ChatType::MAGIC,
                    format!("You cast {name} and restore {healed} points of your health."),
                );
                Ok(())
            }
            Effect::Bolt { element, damage } => {
                let (kind, verb, look) = match element {
                    Element::Fire => ("flame_bolt", "scorch", Look::BREATHE_FLAME),
                    Element::Frost => ("frost_bolt", "chill", Look::BREATHE_FROST),
                };
                let damage = damage.roll(&mut self.dice);
                let line = format!("You {verb} {} for {damage} points with {name}.", self.name_of(target));
                self.launch(kind, who, target, move |server| {
                    if server.check_enemy(who, target).is_ok() {
                        server.effect(target, look);
                        server.inform(who, ChatType::MAGIC, line);
                        server.hurt_creature(target, who, damage).unwrap_or_default();
                    }
                });
                Ok(())
            }
            Effect::Strengthen { by, seconds } => self.strengthen(who, id, name, by, seconds),
        }
    }

    fn strengthen(&mut self, who: ObjectId, id: u32, name: &str, by: u32, seconds: u32) -> Outcome {
        let until = self.now + Duration::from_secs(seconds.into());
        self.sheet_mut(who)?.strength_bonus = by;
        self.player_mut(who)?.strong_until = until;
        let (category, power) =
            self.rules.spell(id).map_or((0, 0), |spell| (spell.category as u16, spell.power));
        let layered = LayeredSpell { spell: id as u16, layer: 1 };
        let enchantment = Enchantment {
            spell: layered.spell,
            layer: layered.layer,
            category,
            power,
            duration: seconds.into(),
            caster: who,
            flags: EnchantmentFlags::ATTRIBUTE
                | EnchantmentFlags::SINGLE_STAT
                | EnchantmentFlags::ADDITIVE
                | EnchantmentFlags::BENEFICIAL,
            key: Attribute::STRENGTH.0,
            value: by as f32,
            spell_set: Some(0),
            ..Enchantment::default()
        };
        self.event(who, GameEvent::UpdateEnchantment(enchantment));
        self.effect(who, Look::ATTRIB_UP_RED);
        self.inform(who, ChatType::MAGIC, format!("You cast {name} on yourself."));
        self.later_for(who, seconds as f32, move |server| {
            if server.player(who).is_ok_and(|player| player.strong_until == until) && server.weaken(who) {
                server.event(who, GameEvent::RemoveEnchantment(layered));
            }
        });
        Ok(())
    }

    /// Ends a spell of strength. False if there was none.
    pub(crate) fn weaken(&mut self, who: ObjectId) -> bool {
        self.sheet_mut(who).is_ok_and(|sheet| std::mem::take(&mut sheet.strength_bonus) > 0)
    }
}
