//! Health, stamina and mana; death, and waking again.

use crate::outbox::{Stamp, signed};
use crate::player::Presence;
use crate::prelude::*;
use arwic_protocol::{CombatMode, PropertyInt};

/// Seconds of lying dead.
const DYING: f32 = 3.0;
/// How long creatures leave the newly woken alone.
const SHELTER: Duration = Duration::from_secs(30);
/// Metres within which a player is told of changes to the health that it has asked for.
const WATCHING: f32 = 60.0;

impl Server {
    /// Changes a player's gauge within its bounds, and gives by how much it changed.
    pub(crate) fn adjust(&mut self, who: ObjectId, gauge: Gauge, by: i32) -> u32 {
        let Ok(sheet) = self.sheet(who) else { return 0 };
        let old = sheet.vitals[gauge as usize].current;
        let value = old.saturating_add_signed(by).min(self.rules.maximum(sheet, gauge));
        if value != old
            && let Ok(sheet) = self.sheet_mut(who)
        {
            sheet.vitals[gauge as usize].current = value;
            let key = gauge.level_key();
            let sequence = self.stamp(who, Stamp::Vital(key.0));
            self.send(who, &ServerMessage::PrivateUpdateVitalLevel { sequence, key, value });
            if gauge == Gauge::Health {
                self.report_health(who);
                self.report_fellow(who);
            }
        }
        value.abs_diff(old)
    }

    /// A twentieth of the health, and more of the rest; twice that at peace.
    pub(crate) fn regenerate(&mut self, who: ObjectId) {
        let Ok(player) = self.player(who) else { return };
        let rest = if player.mode == CombatMode::NON_COMBAT { 2 } else { 1 };
        if player.presence == Presence::Dead {
            return;
        }
        for (gauge, share) in Gauge::ALL.into_iter().zip([20, 8, 10]) {
            let most = self.sheet(who).map_or(0, |sheet| self.rules.maximum(sheet, gauge));
            self.adjust(who, gauge, signed((most * rest).div_ceil(share)));
        }
    }

    /// The current and the greatest health of anything that lives.
    pub(crate) fn health(&self, id: ObjectId) -> Option<(u32, u32)> {
        match &self.bodies.get(&id)?.role {
            Role::Creature(creature) => Some((creature.health, creature.template.health)),
            Role::Person(_) => Some((100, 100)),
            _ => self
                .sheet(id)
                .ok()
                .map(|sheet| (sheet.vitals[0].current, self.rules.maximum(sheet, Gauge::Health))),
        }
    }

    pub(crate) fn select(&mut self, who: ObjectId, id: ObjectId) -> Outcome {
        let selected = self.seen(who, id).is_ok().then_some(id);
        self.player_mut(who)?.selected = selected;
        selected.into_iter().for_each(|id| self.send_health(who, id));
        Ok(())
    }

    pub(crate) fn report_health(&mut self, id: ObjectId) {
        let asked = |who: &ObjectId| self.player(*who).is_ok_and(|player| player.selected == Some(id));
        for who in self.players_near(id, WATCHING).map(|near| near.player).filter(asked).collect::<Vec<_>>() {
            self.send_health(who, id);
        }
    }

    fn send_health(&mut self, who: ObjectId, id: ObjectId) {
        if let Some((current, most)) = self.health(id) {
            self.event(who, GameEvent::UpdateHealth { id, fraction: current as f32 / most as f32 });
        }
    }

    /// Death costs nothing but spells in effect, and the way back.
    pub(crate) fn die(&mut self, who: ObjectId, killer: ObjectId) -> Outcome {
        self.player_mut(who)?.presence = Presence::Dead;
        self.abandon_errands(who);
        self.close_all(who);
        self.set_mode(who, CombatMode::NON_COMBAT);
        let (name, by) = (self.name_of(who), self.name_of(killer));
        self.event(who, GameEvent::VictimNotification { text: format!("You have been killed by {by}!") });
        let news = ServerMessage::PlayerKilled {
            text: format!("{name} has been killed by {by}!"),
            victim: who,
            killer,
        };
        self.tell_others(who, &crate::outbox::News::of(&news));
        self.hold_pose(who, Motion::DEAD, 1.0);
        let sheet = self.sheet_mut(who)?;
        sheet.deaths += 1;
        let deaths = sheet.deaths;
        self.send_int(who, PropertyInt::NUM_DEATHS, deaths);
        self.weaken(who);
        self.event(who, GameEvent::PurgeEnchantments);
        self.later_for(who, DYING, move |server| server.resurrect(who));
        Ok(())
    }

    /// With three quarters of each gauge, as on ACE.
    pub(crate) fn resurrect(&mut self, who: ObjectId) {
        self.teleport(who, self.sanctuary(who)).unwrap_or_default();
        self.hold_pose(who, Motion::READY, 1.0);
        for gauge in Gauge::ALL {
            let lacking = |sheet: &Sheet| {
                (self.rules.maximum(sheet, gauge) * 3)
                    .div_ceil(4)
                    .saturating_sub(sheet.vitals[gauge as usize].current)
            };
            self.adjust(who, gauge, signed(self.sheet(who).map_or(0, lacking)));
        }
        let until = self.now + SHELTER;
        self.player_mut(who).into_iter().for_each(|player| player.sheltered_until = until);
    }
}
