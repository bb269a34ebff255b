//! Blows and arrows, given and taken.

use crate::ledger::Changes;
use crate::outbox::signed;
use crate::prelude::*;
use crate::templates::{Range, Sort};
use arwic_protocol::{AttackHeight, CharacterOption, CombatMode, DamageLocation, DamageType, Effect, Skill};

/// Metres between centres within which a blow lands.
pub(crate) const MELEE_REACH: f32 = 2.5;
/// Metres that an arrow or a bolt carries.
pub(crate) const RANGE: f32 = 40.0;
/// Seconds from the start of a swing or a draw to its hit.
const SWING: f32 = 0.5;
/// Seconds between attacks, before and for each unit of power.
const RECOVERY: f32 = 0.3;
const REFILL: f32 = 0.8;
const FISTS: Range = Range::Between(3, 6);
const CRITICAL_CHANCE: f32 = 0.1;

/// ACE's curve for one skill against another.
pub(crate) fn chance(skill: u32, against: u32) -> f32 {
    1.0 / (1.0 + (0.03 * (against as f32 - skill as f32)).exp())
}

/// A client's power or accuracy, from 0 to 1.
fn share(level: f32) -> f32 {
    if level.is_nan() { 0.5 } else { level.clamp(0.0, 1.0) }
}

#[derive(Debug, Clone, Copy)]
struct Blow {
    target: ObjectId,
    skill: Skill,
    damage: Range,
    damage_type: DamageType,
    /// From 0 to 1: it adds damage, and time before the next blow.
    power: f32,
}

impl Server {
    /// Creatures cannot reach a player in portal space, so it cannot reach them.
    pub(crate) fn check_enemy(&self, who: ObjectId, target: ObjectId) -> Outcome {
        require(self.is_present(who), WeenieError::TOO_BUSY)?;
        let body = self.seen(who, target).map_err(|_| WeenieError::NONE)?;
        match &body.role {
            Role::Creature(creature) => require(creature.health > 0, WeenieError::NONE),
            _ => Err(Denial::said(format!("You cannot attack {}.", body.name))),
        }
    }

    pub(crate) fn melee(
        &self,
        who: ObjectId,
        action: &GameAction,
        target: ObjectId,
        height: AttackHeight,
        power: f32,
    ) -> Outcome<Deal> {
        require(self.player(who)?.mode == CombatMode::MELEE, "Take a fighting stance first.")?;
        self.check_enemy(who, target)?;
        let weapon = self.wielded(who, Sort::MeleeWeapon).and_then(|weapon| weapon.template.damage);
        let (damage, damage_type, [high, medium, low]) = match weapon {
            Some(damage) => {
                (damage, DamageType::SLASH, [Motion::SLASH_HIGH, Motion::SLASH_MED, Motion::SLASH_LOW])
            }
            None => (
                FISTS,
                DamageType::BLUDGEON,
                [Motion::ATTACK_HIGH_1, Motion::ATTACK_MED_1, Motion::ATTACK_LOW_1],
            ),
        };
        let motion = match height {
            AttackHeight::HIGH => high,
            AttackHeight::LOW => low,
            _ => medium,
        };
        let (blow, action) = (
            Blow { target, skill: Skill::HEAVY_WEAPONS, damage, damage_type, power: share(power) },
            action.clone(),
        );
        let deal = Deal::new(move |server| server.attack(who, blow, action))
            .facing(target)
            .with_gesture(motion, SWING);
        Ok(Deal { approach: Some((target, MELEE_REACH)), ..deal })
    }

    pub(crate) fn shoot(
        &self,
        who: ObjectId,
        action: &GameAction,
        target: ObjectId,
        accuracy: f32,
    ) -> Outcome<Deal> {
        require(self.player(who)?.mode == CombatMode::MISSILE, "Take a fighting stance first.")?;
        self.check_enemy(who, target)?;
        require(self.distance(who, target) <= RANGE, WeenieError::MISSILE_OUT_OF_RANGE)?;
        let damage =
            self.wielded(who, Sort::Bow).and_then(|bow| bow.template.damage).ok_or("Wield a bow first.")?;
        let arrows = self.wielded(who, Sort::Ammunition).ok_or(WeenieError::OUT_OF_AMMUNITION)?.id;
        let (before, mut changes, action) = (self.holding(who).clone(), Changes::default(), action.clone());
        changes.of(self, who).consume(arrows, 1);
        let blow = Blow {
            target,
            skill: Skill::MISSILE_WEAPONS,
            damage,
            damage_type: DamageType::PIERCE,
            power: share(accuracy),
        };
        let deal = Deal::new(move |server| {
            server.sound(who, Sound::BOW_RELEASE);
            server.report_changes(who, &before);
            server.attack(who, blow, action);
        });
        Ok(deal.saving(changes).facing(target).with_gesture(Motion::AIM_LEVEL, SWING))
    }

    /// Lands a blow, and goes on as ACE does: AttackDone is 0 between blows, and a cancellation after the last.
    fn attack(&mut self, who: ObjectId, blow: Blow, action: GameAction) {
        self.adjust(who, Gauge::Stamina, -1);
        let land = move |server: &mut Self| server.land(who, blow).unwrap_or_default();
        if blow.skill == Skill::MISSILE_WEAPONS {
            self.launch("arrow", who, blow.target, land)
        } else {
            land(self)
        }
        let rested_at = self.now + Duration::from_secs_f32(RECOVERY + REFILL * blow.power);
        let near =
            blow.skill == Skill::MISSILE_WEAPONS || self.distance(who, blow.target) <= 2.0 * MELEE_REACH;
        let goes_on = near
            && self.option(who, CharacterOption::AUTO_REPEAT_ATTACKS)
            && self.check_enemy(who, blow.target).is_ok();
        let Ok(errands) = self.player_mut(who).map(|player| &mut player.errands) else { return };
        errands.rested_at = rested_at;
        let asked = errands.repeat.take().map(|(asked, _)| asked).or(goes_on.then_some(action));
        errands.repeat =
            asked.filter(|asked| *asked != GameAction::CancelAttack).map(|asked| (asked, rested_at));
        let error = if errands.repeat.is_some() { WeenieError::NONE } else { WeenieError::ACTION_CANCELLED };
        self.event(who, GameEvent::AttackDone { error });
        if error == WeenieError::NONE {
            self.event(who, GameEvent::CommenceAttack);
        }
    }

    fn land(&mut self, who: ObjectId, blow: Blow) -> Outcome {
        self.check_enemy(who, blow.target)?;
        let (defender, template) =
            (self.name_of(blow.target).to_string(), self.creature(blow.target)?.template.clone());
        let sheet = self.sheet(who)?;
        let (skill, strength) = (self.rules.skill(sheet, blow.skill), self.rules.strength(sheet));
        // Even a beginner lands every other blow.
        if self.dice.f32() > chance(skill, template.skill).max(0.5) {
            self.event(who, GameEvent::EvasionAttackerNotification { defender });
            return self.hurt_creature(blow.target, who, 0);
        }
        let critical = self.dice.f32() < CRITICAL_CHANCE;
        let might =
            (0.75 + blow.power / 2.0) * (0.75 + strength as f32 / 200.0) * if critical { 2.0 } else { 1.0 };
        let damage = ((blow.damage.roll(&mut self.dice) as f32 * might).round() as u32).max(1);
        let (damage_type, fraction) = (blow.damage_type, f64::from(damage) / f64::from(template.health));
        self.event(
            who,
            GameEvent::AttackerNotification {
                defender,
                damage_type,
                fraction,
                damage,
                critical,
                conditions: 0,
            },
        );
        self.sound(blow.target, Sound::HIT_FLESH1);
        self.effect(blow.target, Effect::SPLATTER_MID_LEFT_FRONT);
        self.hurt_creature(blow.target, who, damage)
    }

    /// A creature's blow at a player. Armour of 66 halves it, as on ACE.
    pub(crate) fn maul(&mut self, id: ObjectId, who: ObjectId) -> Outcome {
        let (attacker, template) = (self.name_of(id).to_string(), self.creature(id)?.template.clone());
        let sheet = self.sheet(who)?;
        let (defence, most) =
            (self.rules.skill(sheet, Skill::MELEE_DEFENSE), self.rules.maximum(sheet, Gauge::Health));
        if self.dice.f32() > chance(template.skill, defence).max(0.25) {
            self.event(who, GameEvent::EvasionDefenderNotification { attacker });
            return Ok(());
        }
        let armour: u32 = self.holding(who).wielded().map(|item| item.template.armour).sum();
        let damage = (template.damage.roll(&mut self.dice) * 66).div_ceil(66 + armour);
        let notice = GameEvent::DefenderNotification {
            attacker,
            damage_type: DamageType::SLASH,
            fraction: f64::from(damage) / f64::from(most),
            damage,
            location: DamageLocation::CHEST,
            critical: false,
            conditions: 0,
        };
        self.event(who, notice);
        self.sound(who, Sound::HIT_FLESH1);
        self.effect(who, Effect::SPLATTER_MID_LEFT_FRONT);
        self.adjust(who, Gauge::Health, -signed(damage));
        if self.sheet(who)?.vitals[Gauge::Health as usize].current == 0 { self.die(who, id) } else { Ok(()) }
    }
}
