//! The bottom right corner: the windows' buttons, the shortcut bar, the spell bar, and the attack's height and power.

use crate::hud::slot::{self, Slot, key_hint};
use crate::hud::{Hud, OpenedBy, Panel};
use crate::input::Action;
use crate::widgets::{anchored, bar};
use arwic_client::{Command, DropTarget, Shortcut};
use arwic_protocol::{AttackHeight, CombatMode};
use arwic_ui::theme;
use egui::{Align2, Button, RichText, Slider, Ui, vec2};

const POWER: egui::Color32 = egui::Color32::from_rgb(186, 96, 32);
const MAX_BUTTONS_IN_A_ROW: usize = 7;

pub(super) struct ToolbarPanel;

impl Panel for ToolbarPanel {
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let session = hud.session();
        let mode = session.player().combat_mode();
        anchored(ui, "toolbar", Align2::RIGHT_BOTTOM, hud.bottom_inset(), |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
            ui.set_width(Action::SHORTCUTS.len() as f32 * (slot::SIZE.x + 3.0) - 3.0);
            if let Some(charge) = session.jump_charge() {
                bar(ui, "Jump", charge, theme::BRASS);
            }
            if matches!(mode, CombatMode::MELEE | CombatMode::MISSILE) {
                power_bar(ui, hud, mode);
                ui.horizontal(|ui| attack_bar(ui, hud, mode));
            }
            super::spell_bar::show(ui, hud);
            ui.horizontal(|ui| shortcut_bar(ui, hud));
            ui.horizontal_wrapped(|ui| buttons(ui, hud, mode));
        });
    }
}

/// It keeps its room between attacks, so that nothing moves when one begins.
fn power_bar(ui: &mut Ui, hud: &Hud<'_>, mode: CombatMode) {
    let name = if mode == CombatMode::MELEE { "Power" } else { "Accuracy" };
    match hud.session().power_bar() {
        Some(level) => bar(ui, &format!("{name} {:.0}%", level * 100.0), level, POWER),
        None => bar(ui, &format!("{} attacks the selection", hud.keys().attack_name()), 0.0, POWER),
    }
}

fn attack_bar(ui: &mut Ui, hud: &mut Hud<'_>, mode: CombatMode) {
    let player = hud.session().player();
    let mut height = player.attack_height();
    let mut power = player.attack_power();
    let heights =
        [(AttackHeight::LOW, "Low"), (AttackHeight::MEDIUM, "Middle"), (AttackHeight::HIGH, "High")];
    for (choice, name) in heights {
        ui.selectable_value(&mut height, choice, name);
    }
    ui.weak(" Speed");
    ui.spacing_mut().slider_width = 76.0;
    ui.add(Slider::new(&mut power, 0.0..=1.0).show_value(false)).accessible_name("Attack power");
    ui.weak(if mode == CombatMode::MELEE { "Power" } else { "Aim" });
    if height != player.attack_height() || power != player.attack_power() {
        hud.send(Command::SetAttack { height, power });
    }
}

fn shortcut_bar(ui: &mut Ui, hud: &mut Hud<'_>) {
    let session = hud.session();
    for (index, action) in (0..).zip(Action::SHORTCUTS) {
        let response = slot::allocate(ui);
        let item = session.player().shortcut(index);
        let place = format!("Shortcut {}", index + 1);
        Slot { place: &place, item, target: DropTarget::Shortcut(index) }.show(ui, hud, &response);
        // While the key casts a spell, its name is on the spell bar instead. Ctrl or a click still uses the item.
        if !matches!(session.shortcut(index), Some(Shortcut::Spell(_))) {
            key_hint(ui, hud.keys(), response.rect, action);
        } else if item.is_some() {
            slot::corner_hint(ui, response.rect, &format!("Ctrl {}", hud.keys().name(action)));
        }
        if let Some(object) = item {
            if response.clicked() {
                hud.send(Command::Use { object });
            }
            response
                .context_menu(|ui| hud.button(ui, "Clear", Command::SetShortcut { slot: index, item: None }));
        }
    }
}

/// The combat mode's button, and one for each window that asks for it. They share the width equally, in as few rows as
/// leave room for their labels.
fn buttons(ui: &mut Ui, hud: &mut Hud<'_>, mode: CombatMode) {
    let keys = hud.keys();
    let key_tooltip = |action: Action| format!("{} ({})", action.description(), keys.name(action));
    let with_button =
        hud.windows().iter_mut().filter(|(window, _)| !matches!(window.opened_by, OpenedBy::Event(_)));
    let count = 1 + with_button.count();
    let columns = count.div_ceil(count.div_ceil(MAX_BUTTONS_IN_A_ROW)) as f32;
    let width = ((ui.available_width() - (columns - 1.0) * ui.spacing().item_spacing.x) / columns).floor();
    ui.spacing_mut().button_padding.x = 2.0;
    let mut toggle = |label: &str, tooltip: &str, is_on: bool| {
        let button = Button::new(RichText::new(label).size(13.0)).selected(is_on);
        ui.add_sized([width, 22.0], button).on_hover_text(tooltip).clicked()
    };

    if toggle("Fight", &key_tooltip(Action::CombatMode), mode != CombatMode::NON_COMBAT) {
        hud.send(Command::SetCombatMode { mode: None });
    }
    for (window, is_open) in hud.windows().iter_mut() {
        let clicked = match window.opened_by {
            OpenedBy::Key { action, button } => toggle(button, &key_tooltip(action), *is_open),
            OpenedBy::Escape { button, tooltip } => toggle(button, tooltip, *is_open),
            OpenedBy::Event(_) => false,
        };
        if clicked {
            *is_open = !*is_open;
        }
    }
}
