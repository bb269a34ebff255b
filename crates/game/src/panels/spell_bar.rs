//! The spell bars' numbers, the wand's own spell, and the spells of the bar that is shown.

use crate::hud::slot::key_hint;
use crate::hud::spell_slot::{self, DraggedSpell};
use crate::hud::{Hud, slot};
use crate::input::Action;
use arwic_client::{Command, SPELL_BARS, Shortcut};
use arwic_protocol::CombatMode;
use arwic_ui::theme;
use egui::{Button, Color32, DragAndDrop, Response, RichText, ScrollArea, Ui};

/// A longer bar scrolls.
const ROWS: f32 = 2.0;

/// It stays out of sight of a player who has no use for it.
pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    let player = hud.session().player();
    let is_wanted = player.combat_mode() == CombatMode::MAGIC
        || player.spell_bars().iter().any(|bar| !bar.is_empty())
        || hud.session().wand_spell().is_some()
        || DragAndDrop::has_payload_of_type::<DraggedSpell>(ui.ctx());
    if is_wanted {
        ui.horizontal(|ui| numbers(ui, hud));
        let height = ROWS * (slot::SIZE.y + ui.spacing().item_spacing.y);
        let area = ScrollArea::vertical().id_salt("spell bar").max_height(height).min_scrolled_height(height);
        area.show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                wand(ui, hud);
                spells(ui, hud);
            })
        });
    }
}

fn numbers(ui: &mut Ui, hud: &mut Hud<'_>) {
    let player = hud.session().player();
    let bars = SPELL_BARS as f32;
    let width = (ui.available_width() - (bars - 1.0) * ui.spacing().item_spacing.x) / bars;
    ui.spacing_mut().button_padding.y = 0.0;
    for (bar, spells) in (0..).zip(player.spell_bars()) {
        let number = RichText::new((bar + 1).to_string()).size(12.0);
        let button = Button::new(if spells.is_empty() { number.weak() } else { number }).small();
        let response = ui
            .add_sized([width, 16.0], button.selected(bar == player.shown_spell_bar()))
            .accessible_name(format!("Spell bar {}", bar + 1));
        if response.clicked() {
            hud.send(Command::ShowSpellBar { bar });
        }
        accept_spell(ui, hud, &response, bar, None);
    }
}

/// Puts a spell that is dropped on `response` at that place on a bar.
fn accept_spell(ui: &Ui, hud: &mut Hud<'_>, response: &Response, bar: u32, index: Option<u32>) {
    if response.dnd_hover_payload::<DraggedSpell>().is_none() {
        return;
    }
    slot::highlight(ui.painter(), response.rect, theme::GOOD);
    if let Some(dragged) = response.dnd_release_payload::<DraggedSpell>() {
        hud.send(Command::AddToSpellBar { spell: dragged.0, bar, index });
    }
}

/// The wand's own spell, with what is left of the wand's mana along its foot.
fn wand(ui: &mut Ui, hud: &mut Hud<'_>) {
    let Some((wand, spell)) = hud.session().wand_spell() else { return };
    let response = spell_slot::square(ui, hud, &spell, format!("Cast the wand's {}", spell.name));
    let rect = response.rect;
    slot::highlight(ui.painter(), rect, theme::BRASS);
    if let Some(mana) = wand.mana {
        let foot = rect.shrink(2.0).with_min_y(rect.bottom() - 6.0);
        ui.painter().rect_filled(foot, 0, theme::WELL);
        ui.painter().rect_filled(foot.with_max_x(foot.left() + foot.width() * mana), 0, crate::widgets::MANA);
    }
    key_hint(ui, hud.keys(), rect, Action::WandSpell);
    if response.on_hover_text(format!("From your {}", wand.full_name())).clicked() {
        hud.send(Command::CastWandSpell { target: None });
    }
}

fn spells(ui: &mut Ui, hud: &mut Hud<'_>) {
    let session = hud.session();
    let bar = session.player().shown_spell_bar();
    for (index, &id) in (0..).zip(session.player().spell_bar()) {
        let response = spell_slot::show(ui, hud, &session.spell(id));
        if !session.spells().iter().any(|known| known.id == id) {
            ui.painter().rect_filled(response.rect, 3, Color32::from_black_alpha(170));
        }
        if let Some(&action) = Action::SHORTCUTS.get(index as usize)
            && session.shortcut(index) == Some(Shortcut::Spell(id))
        {
            key_hint(ui, hud.keys(), response.rect, action);
        }
        let has_casting_key = !hud.keys().keys(Action::CastSpell).is_empty();
        if has_casting_key && index as usize == hud.chosen_spell() {
            slot::highlight(ui.painter(), response.rect, theme::GOLD);
        }
        accept_spell(ui, hud, &response, bar, Some(index));
        response.context_menu(|ui| {
            hud.button(ui, "Take off the bar", Command::RemoveFromSpellBar { spell: id, bar })
        });
    }
    if session.player().spell_bar().is_empty() {
        let hint = egui::Label::new(RichText::new("Drag spells here from the book").weak());
        let response = ui.add_sized([200.0, slot::SIZE.y], hint);
        accept_spell(ui, hud, &response, bar, None);
    } else if DragAndDrop::has_payload_of_type::<DraggedSpell>(ui.ctx()) {
        let response = slot::allocate(ui);
        slot::background(ui.painter(), response.rect);
        accept_spell(ui, hud, &response, bar, Some(u32::MAX));
    }
}
