//! Casting spells. A spell's name and mana cost come from the DAT's spell table, and its effect from its template.

use crate::actions::plan::ActionPlan;
use crate::character::{enchantments, vitals};
use crate::combat::damage::SpellHit;
use crate::combat::projectiles::{Impact, MAX_RANGE, Projectiles};
use crate::model::character::StrengthEnchantment;
use crate::model::template::{Element, SpellEffect};
use crate::prelude::*;
use crate::replication::broadcast;
use crate::replication::properties::signed;
use arwic_protocol::{CombatMode, Effect};

const CAST_SECONDS: f32 = 0.9;

/// The effect of casting a spell.
#[derive(Debug)]
pub(crate) struct Cast {
    spell: u32,
    name: String,
    mana: u32,
    effect: SpellEffect,
    target: ObjectId,
}

impl Cast {
    /// Only a bolt uses `target`. Other spells are cast on the caster.
    pub(crate) fn plan(
        cx: &Context,
        who: ObjectId,
        spell: u32,
        target: ObjectId,
    ) -> ActionResult<ActionPlan<Self>> {
        let is_in_magic_mode = cx.players.get(who)?.combat_mode() == CombatMode::MAGIC;
        require(is_in_magic_mode, "Wield a wand and take a casting stance first.")?;
        require(cx.players.is_active(who), WeenieError::TOO_BUSY)?;
        let sheet = cx.characters.sheet(who)?;
        require(sheet.spells.contains(&spell), WeenieError::INVALID_SPELL)?;
        let row = cx.content.tables().spell(spell).ok_or(WeenieError::INVALID_SPELL)?;
        let effect = cx.content.templates().spell(spell).ok_or(WeenieError::INVALID_SPELL)?.effect;
        require(sheet.current(Vital::Mana) >= row.mana, WeenieError::NOT_ENOUGH_MANA)?;
        let plan = ActionPlan::new(Self { spell, name: row.name.clone(), mana: row.mana, effect, target });
        if !matches!(effect, SpellEffect::Bolt { .. }) {
            return Ok(plan.with_animation(Motion::MAGIC_SELF_HEAD, CAST_SECONDS));
        }
        let object = cx.world.get(target).ok_or(WeenieError::TARGET_NOT_ACQUIRED)?;
        require(object.living_creature().is_some(), WeenieError::WRONG_TARGET_TYPE)?;
        require(cx.world.distance(who, target) <= MAX_RANGE, WeenieError::MISSILE_OUT_OF_RANGE)?;
        Ok(plan.facing(target).with_animation(Motion::MAGIC_BLAST, CAST_SECONDS))
    }

    pub(crate) fn apply(self, cx: &mut Context, projectiles: &mut Projectiles, who: ObjectId) {
        let Self { spell, name, mana, effect, target } = self;
        vitals::adjust(cx, who, Vital::Mana, -signed(mana));
        match effect {
            SpellEffect::Heal(amount) => {
                let amount = amount.roll(&mut cx.rng);
                let healed = vitals::adjust(cx, who, Vital::Health, signed(amount));
                broadcast::effect(cx, who, Effect::HEALTH_UP_RED);
                let text = format!("You cast {name} and restore {healed} points of your health.");
                cx.outbox.system_chat(who, ChatType::MAGIC, text);
            }
            SpellEffect::Bolt { element, damage } => {
                let (kind, verb, effect) = match element {
                    Element::Fire => ("flame_bolt", "scorch", Effect::BREATHE_FLAME),
                    Element::Frost => ("frost_bolt", "chill", Effect::BREATHE_FROST),
                };
                let damage = damage.roll(&mut cx.rng);
                let text = format!("You {verb} {} for {damage} points with {name}.", cx.name_of(target));
                projectiles.launch(cx, kind, who, target, Impact::Spell(SpellHit { damage, effect, text }));
            }
            SpellEffect::Strengthen { by, seconds } => {
                enchantments::add(cx, who, StrengthEnchantment { spell, bonus: by }, seconds);
                broadcast::effect(cx, who, Effect::ATTRIB_UP_RED);
                cx.outbox.system_chat(who, ChatType::MAGIC, format!("You cast {name} on yourself."));
            }
        }
    }
}
