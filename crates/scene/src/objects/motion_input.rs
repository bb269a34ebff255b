//! From what the session knows of an object to what its animator is told.

use arwic_client::{Object, Pose};
use arwic_motion::MotionInput;
use arwic_protocol::MovementKind;
use arwic_wire::Motion;

const WALKS_AND_RUNS: [Motion; 3] = [Motion::WALK_FORWARD, Motion::WALK_BACKWARDS, Motion::RUN_FORWARD];

pub(super) fn motion_input(object: &Object, pose: &Pose) -> MotionInput {
    let mut input = MotionInput::new(pose.stance);
    input.forward = pose.forward;
    if pose.forward.0 == Motion::READY
        && let Some(motion) = stationary_motion(object)
    {
        input.forward = motion;
    }
    input.sidestep = pose.sidestep;
    input.turn = pose.turn;
    input.airborne = pose.airborne;
    input.movement_count = object.movements;
    input.action = object.action.map(|action| (Motion(action.motion.into()), action.speed));
    input.action_count = object.actions;
    input
}

/// The server's forward motion, if it is one that a [`Pose`] leaves out because it does not move the object:
/// dying, opening, sitting or attacking.
fn stationary_motion(object: &Object) -> Option<(Motion, f32)> {
    let MovementKind::State(state) = &object.movement()?.kind else { return None };
    let number = state.forward?;
    let moves = WALKS_AND_RUNS.iter().any(|motion| motion.number() == number);
    (!moves).then(|| (Motion(number.into()), state.forward_speed.unwrap_or(1.0)))
}
