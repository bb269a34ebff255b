//! The shortcut bar, and above it the spell bar or the attack's height and power.

use super::slot::{self, Slot};
use super::{Hud, anchored, bar, outlined, spells};
use crate::keys::Action;
use arwic_client::{Command, DropTarget};
use arwic_protocol::{AttackHeight, CombatMode};
use arwic_ui::theme;
use egui::{Align2, Rect, Slider, Ui, vec2};

/// Shows the bars in the bottom right corner, `inset` above the edge.
pub(crate) fn show(ui: &Ui, hud: &mut Hud<'_>, inset: f32, menu: impl FnOnce(&mut Ui, &mut Hud<'_>)) {
    let mode = hud.session.player().combat_mode();
    anchored(ui, "bars", Align2::RIGHT_BOTTOM, inset, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        ui.set_width(Action::SHORTCUTS.len() as f32 * (slot::SIZE.x + 3.0) - 3.0);
        if let Some(charge) = hud.session.jump_charge() {
            bar(ui, "Jump", charge, theme::BRASS);
        }
        if matches!(mode, CombatMode::MELEE | CombatMode::MISSILE) {
            aim(ui, hud, mode);
        }
        if !hud.session.player().spell_bar().is_empty() {
            ui.horizontal_wrapped(|ui| spell_bar(ui, hud, mode == CombatMode::MAGIC));
        }
        ui.horizontal(|ui| shortcuts(ui, hud));
        ui.horizontal(|ui| menu(ui, hud));
    });
}

fn key_hint(ui: &Ui, hud: &Hud<'_>, rect: Rect, action: Action) {
    outlined(
        ui.painter(),
        rect.left_top() + vec2(3.0, 1.0),
        Align2::LEFT_TOP,
        hud.keys.name(action),
        10.0,
        theme::FAINT,
    );
}

fn aim(ui: &mut Ui, hud: &mut Hud<'_>, mode: CombatMode) {
    ui.horizontal(|ui| {
        for (height, name) in
            [(AttackHeight::LOW, "Low"), (AttackHeight::MEDIUM, "Middle"), (AttackHeight::HIGH, "High")]
        {
            ui.selectable_value(&mut hud.aim.height, height, name);
        }
        ui.weak(" Speed");
        ui.spacing_mut().slider_width = 76.0;
        ui.add(Slider::new(&mut hud.aim.power, 0.0..=1.0).show_value(false)).accessible_name("Attack power");
        ui.weak(if mode == CombatMode::MELEE { "Power" } else { "Aim" });
    });
}

fn spell_bar(ui: &mut Ui, hud: &mut Hud<'_>, has_the_keys: bool) {
    let session = hud.session;
    for (index, &id) in session.player().spell_bar().iter().enumerate().take(2 * Action::SHORTCUTS.len()) {
        let Some(spell) = session.spells().iter().find(|spell| spell.id == id) else { continue };
        let response = spells::icon(ui, hud, spell);
        if let Some(&action) = Action::SHORTCUTS.get(index).filter(|_| has_the_keys) {
            key_hint(ui, hud, response.rect, action);
        }
        response.context_menu(|ui| {
            hud.button(ui, "Take off the bar", Command::SetFavoriteSpell { spell: id, on: false })
        });
    }
}

fn shortcuts(ui: &mut Ui, hud: &mut Hud<'_>) {
    for (index, action) in (0..).zip(Action::SHORTCUTS) {
        let (response, item) = (slot::allocate(ui), hud.session.player().shortcut(index));
        let place = format!("Shortcut {}", index + 1);
        hud.slot(ui, &response, Slot { place: &place, item, target: DropTarget::Shortcut(index) });
        key_hint(ui, hud, response.rect, action);
        if item.is_some() {
            if response.clicked() {
                hud.send(Command::UseShortcut { slot: index });
            }
            response
                .context_menu(|ui| hud.button(ui, "Clear", Command::SetShortcut { slot: index, item: None }));
        }
    }
}
