//! The keys that give a command, open a window or start a line of chat.

use crate::hud::Hud;
use crate::input::Action;
use crate::overlays::OptionsWindow;
use arwic_client::{Command, Kind, Object, SPELL_BARS};
use egui::{Event, InputState, Key};

/// How far the keys that select the next object look.
const SELECTION_METRES: f32 = 45.0;

/// Handles the keys that were pressed in this frame.
pub(super) fn handle(input: &InputState, options: &mut OptionsWindow, hud: &mut Hud<'_>) {
    let bindings = hud.keys();
    let pressed = |action| bindings.pressed(input, action);
    if pressed(Action::NextCreature) {
        select_next(hud, |object| object.kind() == Kind::Creature);
    }
    if pressed(Action::NextThing) {
        select_next(hud, |object| !matches!(object.kind(), Kind::Creature | Kind::Fixture));
    }
    if let Some(object) = hud.selected() {
        if pressed(Action::Use) {
            hud.send(Command::Use { object });
        }
        if pressed(Action::Examine) {
            hud.examine(object);
        }
        if pressed(Action::Attack) {
            hud.attack(object);
        }
    }
    if let Some(ware) = hud.session().selected_ware().filter(|_| pressed(Action::Examine)) {
        hud.examine(ware.id);
    }
    if pressed(Action::WandSpell) && hud.session().wand_spell().is_some() {
        hud.send(Command::CastWandSpell { target: None });
    }
    for (action, step) in [(Action::NextSpellBar, 1), (Action::PreviousSpellBar, SPELL_BARS - 1)] {
        if pressed(action) {
            hud.send(Command::ShowSpellBar {
                bar: (hud.session().player().shown_spell_bar() + step) % SPELL_BARS,
            });
        }
    }
    if pressed(Action::TakeAll) && hud.session().external().is_some() {
        hud.send(Command::TakeAll);
    }
    if pressed(Action::CombatMode) {
        hud.send(Command::SetCombatMode { mode: None });
    }
    for (slot, action) in (0..).zip(Action::SHORTCUTS) {
        // The key of an empty slot does nothing, where the command would fail.
        if pressed(action) && hud.session().shortcut(slot).is_some() {
            hud.send(Command::UseShortcut { slot });
        }
    }
    hud.windows().toggle_by_key(pressed);

    if pressed(Action::Chat) {
        hud.open_chat("");
    } else if input.events.iter().any(|event| matches!(event, Event::Text(text) if text == "/")) {
        hud.open_chat("/");
    } else if input.key_pressed(Key::Escape) {
        escape(options, hud);
    }
}

/// Selects the nearest matching object, or the next further one if one of them is already selected.
fn select_next(hud: &mut Hud<'_>, matches: impl Fn(&Object) -> bool) {
    let session = hud.session();
    let player = hud.player_position();
    let others = session
        .objects()
        .iter()
        .filter(|object| object.id != session.player().id && !object.is_ui_hidden() && matches(object));
    let mut near: Vec<_> =
        others.filter_map(|object| Some((object.position()?.distance(&player), object.id))).collect();
    near.retain(|&(distance, _)| distance < SELECTION_METRES);
    near.sort_by(|one, other| one.0.total_cmp(&other.0));
    let next = near.iter().position(|&(_, id)| Some(id) == hud.selected()).map_or(0, |index| index + 1);
    if let Some(&(_, id)) = near.get(next).or(near.first()) {
        hud.send(Command::Select { object: Some(id) });
    }
}

/// Cancels or closes one thing at a time. When nothing is left, it opens the menu.
fn escape(options: &mut OptionsWindow, hud: &mut Hud<'_>) {
    let session = hud.session();
    if session.targeting().is_some() {
        hud.send(Command::Select { object: None });
    } else if session.external().is_some() || session.vendor().is_some() {
        hud.send(Command::Close);
    } else if options.is_open() {
        options.toggle();
    } else if hud.windows().any_open() {
        hud.windows().close_all();
    } else if session.player().attacking().is_some() {
        hud.send(Command::CancelAttack);
    } else if session.selection().is_some() {
        hud.send(Command::Select { object: None });
    } else {
        hud.windows().open_by_escape();
    }
}
