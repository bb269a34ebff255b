//! Stances, attacks, spells, and what the server says of them.

use crate::arguments::title_case;
use crate::command::require;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{ChatKind, Event, Failure, Session};
use arwic_protocol::{AttackHeight, CombatMode, DamageType, EquipMask, GameAction, GameEvent, WeenieError};
use arwic_wire::ObjectId;
use std::time::Duration;

/// The longest wind-up of a spell, and the animation of a recall, with room to spare.
const RITUAL_TIME: Duration = Duration::from_secs(20);

impl Session {
    /// The mode that suits what the player wields.
    pub fn weapon_mode(&self) -> CombatMode {
        let holds = |slot| self.equipment().any(|item| item.worn_at().contains(slot));
        match () {
            () if holds(EquipMask::HELD) => CombatMode::MAGIC,
            () if holds(EquipMask::MISSILE_WEAPON) => CombatMode::MISSILE,
            () => CombatMode::MELEE,
        }
    }

    pub(crate) fn plan_combat_mode(&self, mode: Option<CombatMode>) -> Plan {
        let current = self.player.combat_mode();
        let toggled =
            if current == CombatMode::NON_COMBAT { self.weapon_mode() } else { CombatMode::NON_COMBAT };
        let mode = mode.unwrap_or(toggled);
        require(mode == CombatMode::NON_COMBAT || mode == self.weapon_mode(), || match mode {
            CombatMode::MAGIC => "Wield a wand, an orb or a staff first.".into(),
            CombatMode::MISSILE => "Wield a missile weapon first.".into(),
            _ => "What you wield is no melee weapon.".into(),
        })?;
        let change =
            Step::new(GameAction::ChangeCombatMode { mode }, &[Signal::Mode(mode)], Refusable::ByCode);
        Ok(Vec::from_iter((mode != current).then_some(change)))
    }

    /// It succeeds with the first blow, hit or miss. The server repeats it if that option is on.
    pub(crate) fn plan_attack(&mut self, target: ObjectId, height: AttackHeight, power: f32) -> Plan {
        let victim = self.known(target)?;
        require(victim.is_creature() && target != self.player.id, || {
            format!("You cannot attack the {}.", victim.name())
        })?;
        require((0.0..=1.0).contains(&power), || "The power is from 0 to 1.".into())?;
        let mode = self.weapon_mode();
        let attack = match mode {
            CombatMode::MELEE => GameAction::MeleeAttack { target, height, power },
            CombatMode::MISSILE => GameAction::MissileAttack { target, height, accuracy: power },
            _ => return Err(Failure::invalid("With that in your hand you can only cast spells.")),
        };
        let mut steps = self.plan_combat_mode(Some(mode))?;
        // ACE keeps to the old target for as long as it lives.
        if self.player.attacking.replace(target).is_some_and(|old| old != target) {
            steps.push(Step::new(GameAction::CancelAttack, &[Signal::AttackOver], Refusable::Never));
        }
        steps.push(
            Step::new(attack, &[Signal::Struck(target)], Refusable::AsAttack)
                .slower_by(self.time_to_reach(target)),
        );
        Ok(steps)
    }

    pub(crate) fn plan_cast(&self, spell: u32, target: Option<ObjectId>) -> Plan {
        let known = self.spells().iter().find(|known| known.id == spell);
        let known = known.ok_or_else(|| Failure::Invalid(format!("You do not know spell {spell}.")))?;
        let target = match &known.details {
            Some(details) if details.needs_target() => {
                let none = || Failure::Invalid(format!("{} needs a target: select one.", known.name));
                Some(target.or(self.selection).ok_or_else(none)?)
            }
            // Retail names the caster as the target of a spell for oneself.
            Some(details) if details.target_type != 0 => Some(self.player.id),
            _ => target,
        };
        let cast = match target {
            Some(target) => GameAction::CastTargetedSpell { target, spell },
            None => GameAction::CastUntargetedSpell { spell },
        };
        let mut steps = self.plan_combat_mode(Some(CombatMode::MAGIC))?;
        steps.push(Step::new(cast, &[Signal::UseDone], Refusable::ByUseDone).slower_by(RITUAL_TIME));
        Ok(steps)
    }

    pub(crate) fn plan_recall(&self) -> Plan {
        let recall = Step::new(GameAction::RecallLifestone, &[Signal::Teleported], Refusable::ByError);
        Ok(vec![recall.slower_by(RITUAL_TIME)])
    }

    pub(crate) fn on_combat_event(&mut self, event: &GameEvent) {
        let (line, struck) = match event {
            GameEvent::UpdateHealth { id, fraction } => {
                let fraction = Some(fraction.clamp(0.0, 1.0)).filter(|fraction| fraction.is_finite());
                return self.objects.get_mut(*id).into_iter().for_each(|object| object.health = fraction);
            }
            GameEvent::AttackDone { error } => return self.on_attack_done(*error),
            GameEvent::AttackerNotification { defender, damage_type, damage, critical, .. } => {
                (format!("You hit {defender} {}", wound(*damage, *damage_type, *critical)), true)
            }
            GameEvent::DefenderNotification { attacker, damage_type, damage, critical, .. } => {
                (format!("{attacker} hits you {}", wound(*damage, *damage_type, *critical)), false)
            }
            GameEvent::EvasionAttackerNotification { defender } => {
                (format!("{defender} evades your attack."), true)
            }
            GameEvent::EvasionDefenderNotification { attacker } => (format!("You evade {attacker}."), false),
            GameEvent::KillerNotification { text } => (text.clone(), true),
            GameEvent::VictimNotification { text } => {
                self.note(ChatKind::Combat, text);
                self.player.attacking = None;
                return self.out.emit(Event::Died);
            }
            _ => return,
        };
        self.note(ChatKind::Combat, &line);
        if struck && let Some(target) = self.jobs.striking() {
            self.player.attacking = Some(target);
            self.signal(Signal::Struck(target));
        }
    }

    /// ACE sends no error between the blows of a repeating attack, and "cancelled" after the last, whatever ended it.
    fn on_attack_done(&mut self, error: WeenieError) {
        if self.jobs.awaits(Signal::AttackOver) {
            return self.signal(Signal::AttackOver);
        }
        if error != WeenieError::NONE {
            self.player.attacking = None;
            self.jobs.end_attack(self.player.combat_mode() == CombatMode::MISSILE, &mut self.out);
        }
    }
}

fn wound(damage: u32, kind: DamageType, critical: bool) -> String {
    let kind =
        kind.iter_names().next().map_or_else(String::new, |(name, _)| title_case(name).to_lowercase() + " ");
    format!("for {damage} {kind}damage{}", if critical { ": a critical hit!" } else { "." })
}
