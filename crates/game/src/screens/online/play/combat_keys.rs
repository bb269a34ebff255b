//! The keys whose meaning depends on the combat mode.

use crate::hud::Hud;
use crate::input::Action;
use arwic_client::{Command, SPELL_BARS};
use arwic_protocol::{AttackHeight, CombatMode};

/// The retail client's keys cross the power bar in this many presses.
const POWER_STEPS: f32 = 6.0;

#[derive(Default)]
pub(super) struct CombatKeys {
    /// The place on the spell bar that the casting key casts.
    chosen_spell: usize,
}

impl CombatKeys {
    /// The chosen place, within the bar that is shown.
    pub(super) fn chosen_spell(&self, hud: &Hud<'_>) -> usize {
        self.chosen_spell.min(hud.session().player().spell_bar().len().saturating_sub(1))
    }

    pub(super) fn handle(&mut self, pressed: impl Fn(Action) -> bool, hud: &mut Hud<'_>) {
        match hud.session().player().combat_mode() {
            CombatMode::MELEE | CombatMode::MISSILE if weapon_keys(&pressed, hud) => return,
            CombatMode::MAGIC => self.magic_keys(&pressed, hud),
            _ => {}
        }
        for (action, step) in [(Action::NextSpellBar, 1), (Action::PreviousSpellBar, SPELL_BARS - 1)] {
            if pressed(action) {
                let bar = (hud.session().player().shown_spell_bar() + step) % SPELL_BARS;
                hud.send(Command::ShowSpellBar { bar });
            }
        }
    }

    fn magic_keys(&mut self, pressed: impl Fn(Action) -> bool, hud: &mut Hud<'_>) {
        let spells = hud.session().player().spell_bar();
        let count = spells.len().max(1);
        for (action, step) in [(Action::NextSpell, 1), (Action::PreviousSpell, count - 1)] {
            if pressed(action) {
                self.chosen_spell = (self.chosen_spell(hud) + step) % count;
            }
        }
        if let Some(&spell) = spells.get(self.chosen_spell(hud)).filter(|_| pressed(Action::CastSpell)) {
            hud.send(Command::Cast { spell, target: None });
        }
    }
}

/// Returns whether any of them was pressed.
fn weapon_keys(pressed: impl Fn(Action) -> bool, hud: &mut Hud<'_>) -> bool {
    let player = hud.session().player();
    let heights = [
        (Action::AttackLow, AttackHeight::LOW),
        (Action::AttackMiddle, AttackHeight::MEDIUM),
        (Action::AttackHigh, AttackHeight::HIGH),
    ];
    let attack = heights.into_iter().find(|&(action, _)| pressed(action)).map(|(_, height)| height);
    let step = f32::from(pressed(Action::MorePower)) - f32::from(pressed(Action::LessPower));
    if attack.is_none() && step == 0.0 {
        return false;
    }
    let height = attack.unwrap_or(player.attack_height());
    let mut power = player.attack_power();
    if step != 0.0 {
        power = (((power * POWER_STEPS).round() + step) / POWER_STEPS).clamp(0.0, 1.0);
    }
    hud.send(Command::SetAttack { height, power });
    if let Some(target) = attack.and(hud.selected()) {
        hud.send(Command::Attack { target, height, power });
    }
    true
}
