//! Turns the movement keys into commands.

use crate::hud::Hud;
use crate::input::Action;
use arwic_client::{Command, Keys, MoveCommand, PlayerOption};
use egui::InputState;

/// The movement keys as the session was last told of them.
#[derive(Default)]
pub(super) struct MovementKeys {
    held: Keys,
    auto_run: bool,
    is_charging_jump: bool,
}

impl MovementKeys {
    pub(super) fn is_moving(&self) -> bool {
        self.held != Keys { walk: self.held.walk, ..Keys::default() }
    }

    /// Sends a command for each change in the keys. `input` is `None` while a text field has the keyboard.
    ///
    /// While the mouse is `steering`, the turning keys step sideways, and both mouse buttons together run.
    pub(super) fn update(&mut self, input: Option<&InputState>, steering: bool, hud: &mut Hud<'_>) {
        let bindings = hud.keys();
        let held = |action| input.is_some_and(|input| bindings.held(input, action));
        if input.is_some_and(|input| bindings.pressed(input, Action::AutoRun)) {
            self.auto_run = !self.auto_run;
        }
        if held(Action::Forward) || held(Action::Backward) || held(Action::Stop) {
            self.auto_run = false;
        }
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
        // Any change of keys cancels a `goto`, so the walk key counts only together with a key that moves.
        let runs = hud.session().player().option(PlayerOption::RunByDefault);
        keys.walk = keys != Keys::default() && held(Action::Walk) == runs;
        if self.held != keys || input.is_some_and(|input| bindings.pressed(input, Action::Stop)) {
            self.held = keys;
            hud.send(Command::Move(MoveCommand::Hold(keys)));
        }
        let jump = held(Action::Jump);
        if self.is_charging_jump != jump {
            self.is_charging_jump = jump;
            let command = if jump { MoveCommand::ChargeJump } else { MoveCommand::Jump { extent: None } };
            hud.send(Command::Move(command));
        }
    }
}
