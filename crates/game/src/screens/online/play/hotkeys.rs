//! The keys that give a command, open a window or start a line of chat.

use super::combat_keys::CombatKeys;
use crate::hud::Hud;
use crate::input::Action;
use crate::overlays::OptionsWindow;
use arwic_client::{Command, Kind};
use egui::{Event, InputState, Key};

/// How far the keys that select the next object look.
const SELECTION_METRES: f32 = 45.0;

/// Which object to select, of a list from near to far that goes round.
#[derive(Clone, Copy)]
enum Which {
    Closest,
    Next,
    Previous,
}

/// Handles the keys that were pressed in this frame. If the frame began with a menu open, Escape closes only that.
pub(super) fn handle(
    input: &InputState,
    has_menu: bool,
    combat: &mut CombatKeys,
    options: &mut OptionsWindow,
    hud: &mut Hud<'_>,
) {
    let bindings = hud.keys();
    let pressed = |action| bindings.pressed(input, action);
    let creature: fn(Kind) -> bool = |kind| kind == Kind::Creature;
    let thing: fn(Kind) -> bool = |kind| !matches!(kind, Kind::Creature | Kind::Fixture);
    let player: fn(Kind) -> bool = |kind| kind == Kind::Player;
    for (action, which, is_wanted) in [
        (Action::NextCreature, Which::Next, creature),
        (Action::PreviousCreature, Which::Previous, creature),
        (Action::ClosestCreature, Which::Closest, creature),
        (Action::NextThing, Which::Next, thing),
        (Action::PreviousThing, Which::Previous, thing),
        (Action::NextPlayer, Which::Next, player),
    ] {
        if pressed(action) {
            select(hud, which, is_wanted);
        }
    }
    if let Some(object) = hud.selected() {
        if pressed(Action::Use) {
            hud.send(Command::Use { object });
        }
        if pressed(Action::PickUp) {
            hud.send(Command::Take { item: object, amount: hud.chosen_amount(object) });
        }
        if pressed(Action::Examine) {
            hud.examine(object);
        }
        if pressed(Action::Attack) {
            hud.attack(object);
        }
    }
    if pressed(Action::Use) && hud.selected().is_none() {
        loot_nearest(hud);
    }
    if let Some(ware) = hud.session().selected_ware().filter(|_| pressed(Action::Examine)) {
        hud.examine(ware.id);
    }
    if pressed(Action::WandSpell) && hud.session().wand_spell().is_some() {
        hud.send(Command::CastWandSpell { target: None });
    }
    combat.handle(pressed, hud);
    if pressed(Action::TakeAll) && hud.session().external().is_some() {
        hud.send(Command::TakeAll);
    }
    if pressed(Action::CombatMode) {
        hud.send(Command::SetCombatMode { mode: None });
    }
    for (slot, action) in (0..).zip(Action::SHORTCUTS) {
        if pressed(action) {
            use_shortcut(hud, slot, bindings.pressed_with_ctrl(input, action));
        }
    }
    hud.windows().toggle_by_key(pressed);

    if pressed(Action::Chat) {
        hud.open_chat("");
    } else if input.events.iter().any(|event| matches!(event, Event::Text(text) if text == "/")) {
        hud.open_chat("/");
    } else if input.key_pressed(Key::Escape) && !has_menu {
        escape(options, hud);
    }
}

/// What has just been killed lies where the player's own body hides it from the mouse.
fn loot_nearest(hud: &mut Hud<'_>) {
    let session = hud.session();
    let corpses =
        session.objects().iter().filter(|object| object.kind() == Kind::Corpse && !object.is_ui_hidden());
    let distances = corpses.filter_map(|corpse| Some((session.distance_to(corpse.id)?, corpse.id)));
    let nearest = distances.min_by(|one, other| one.0.total_cmp(&other.0));
    if let Some((_, object)) = nearest.filter(|&(metres, _)| metres < SELECTION_METRES) {
        hud.send(Command::Use { object });
    }
}

/// With Ctrl held, the key uses the slot's item even where it would cast a spell. The key of an empty slot does
/// nothing, where the command would fail.
fn use_shortcut(hud: &mut Hud<'_>, slot: u32, wants_item: bool) {
    if let Some(object) = hud.session().player().shortcut(slot).filter(|_| wants_item) {
        hud.send(Command::Use { object });
    } else if hud.session().shortcut(slot).is_some() {
        hud.send(Command::UseShortcut { slot });
    }
}

/// With none of the wanted kind selected, each choice gives the closest.
fn select(hud: &mut Hud<'_>, which: Which, is_wanted: fn(Kind) -> bool) {
    let session = hud.session();
    let player = hud.player_position();
    let others = session.objects().iter().filter(|object| {
        object.id != session.player().id && !object.is_ui_hidden() && is_wanted(object.kind())
    });
    let mut near: Vec<_> =
        others.filter_map(|object| Some((object.position()?.distance(&player), object.id))).collect();
    near.retain(|&(distance, _)| distance < SELECTION_METRES);
    near.sort_by(|one, other| one.0.total_cmp(&other.0));
    let index = match (which, near.iter().position(|&(_, id)| Some(id) == hud.selected())) {
        (Which::Closest, _) | (_, None) => 0,
        (Which::Next, Some(index)) => (index + 1) % near.len(),
        (Which::Previous, Some(index)) => (index + near.len() - 1) % near.len(),
    };
    if let Some(&(_, id)) = near.get(index) {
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
