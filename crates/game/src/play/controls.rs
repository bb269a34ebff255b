//! Turns keys and the mouse into movement and commands.

use crate::camera::Rig;
use crate::keys::Action;
use crate::panels::Hud;
use arwic_client::{Command, Keys, Kind, MoveCommand, Object};
use arwic_wire::Position;
use egui::InputState;

/// How far the keys that select the next object look.
const SELECTION_METRES: f32 = 45.0;

#[derive(Default)]
pub(super) struct Controls {
    held: Keys,
    auto_run: bool,
    charging: bool,
}

impl Controls {
    pub(super) fn is_moving(&self) -> bool {
        self.held != Keys { walk: self.held.walk, ..Keys::default() }
    }

    /// Tells the session of each change in the movement keys. `input` is `None` while something else has the keyboard.
    /// While the mouse steers, the turning keys step sideways, and both buttons together run.
    pub(super) fn movement(&mut self, input: Option<&InputState>, steering: bool, hud: &mut Hud<'_>) {
        let held = |action| input.is_some_and(|input| hud.keys.held(input, action));
        self.auto_run ^= input.is_some_and(|input| hud.keys.pressed(input, Action::AutoRun));
        self.auto_run &= !held(Action::Forward) && !held(Action::Backward);
        let both_buttons = steering && input.is_some_and(|input| input.pointer.primary_down());
        let mut keys = Keys {
            forward: held(Action::Forward) || self.auto_run || both_buttons,
            backward: held(Action::Backward),
            left: held(Action::StepLeft) || steering && held(Action::TurnLeft),
            right: held(Action::StepRight) || steering && held(Action::TurnRight),
            turn_left: !steering && held(Action::TurnLeft),
            turn_right: !steering && held(Action::TurnRight),
            walk: false,
        };
        // The walk key alone must not interrupt a walk that the client is steering.
        keys.walk = keys != Keys::default() && held(Action::Walk);
        let jump = held(Action::Jump);
        if std::mem::replace(&mut self.held, keys) != keys {
            hud.send(Command::Move(MoveCommand::Hold(keys)));
        }
        if std::mem::replace(&mut self.charging, jump) != jump {
            hud.send(Command::Move(if jump {
                MoveCommand::ChargeJump
            } else {
                MoveCommand::Jump { extent: None }
            }));
        }
    }
}

/// Turns the figure to where the camera looks.
pub(super) fn steer(rig: &mut Rig, player: &mut Position, hud: &mut Hud<'_>) {
    let swing = rig.take_swing();
    if swing != 0.0 {
        let heading = (player.frame.heading() + swing).rem_euclid(360.0);
        player.frame = arwic_wire::Frame::facing(player.frame.origin, heading);
        hud.send(Command::Move(MoveCommand::Face { heading }));
    }
}

/// The keys that act on the world.
pub(super) fn actions(input: &InputState, player: &Position, hud: &mut Hud<'_>) {
    let (keys, selection) = (hud.keys, hud.selected());
    let pressed = |action| keys.pressed(input, action);
    if pressed(Action::NextCreature) {
        select_next(hud, player, |object| object.kind() == Kind::Creature);
    }
    if pressed(Action::NextThing) {
        select_next(hud, player, |object| !matches!(object.kind(), Kind::Creature | Kind::Fixture));
    }
    if let Some(object) = selection {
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
    if pressed(Action::TakeAll) {
        hud.take_all();
    }
    if pressed(Action::CombatMode) {
        hud.send(Command::SetCombatMode { mode: None });
    }
    for (slot, _) in (0..).zip(Action::SHORTCUTS).filter(|&(_, action)| pressed(action)) {
        hud.use_shortcut(slot);
    }
}

/// Selects the nearest such object, or the next further one if one of them is selected.
fn select_next(hud: &mut Hud<'_>, player: &Position, wanted: impl Fn(&Object) -> bool) {
    let others =
        hud.session.objects().iter().filter(|object| object.id != hud.session.player().id && wanted(object));
    let mut near: Vec<_> =
        others.filter_map(|object| Some((object.position()?.distance(player), object.id))).collect();
    near.retain(|&(distance, _)| distance < SELECTION_METRES);
    near.sort_by(|one, other| one.0.total_cmp(&other.0));
    let after = near.iter().position(|&(_, id)| Some(id) == hud.selected()).map_or(0, |index| index + 1);
    if let Some(&(_, id)) = near.get(after).or(near.first()) {
        hud.send(Command::Select { object: Some(id) });
    }
}
