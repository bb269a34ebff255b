//! From what the session knows of an object to what its animator is told.

use super::actor::Pose;
use crate::objects::Object;
use arwic_motion::MotionInput;
use arwic_protocol::MovementKind;
use arwic_wire::Motion;

const WALKS_AND_RUNS: [Motion; 3] = [Motion::WALK_FORWARD, Motion::WALK_BACKWARDS, Motion::RUN_FORWARD];

impl Pose {
    /// What to tell the [`Animator`](arwic_motion::Animator) of `object`, whose pose this is.
    #[inline]
    pub fn motion_input(&self, object: &Object) -> MotionInput {
        let mut input = MotionInput::new(self.stance);
        input.forward = self.forward;
        if self.forward.0 == Motion::READY
            && let Some(motion) = stationary_motion(object)
        {
            input.forward = motion;
        }
        input.sidestep = self.sidestep;
        input.turn = self.turn;
        input.airborne = self.airborne;
        input.movement_count = object.movements;
        input.action = object.action.map(|action| (Motion(action.motion.into()), action.speed));
        input.action_count = object.actions;
        input
    }
}

/// The server's forward motion, if it is one that a [`Pose`] leaves out because it does not move the object:
/// dying, opening, sitting or attacking.
fn stationary_motion(object: &Object) -> Option<(Motion, f32)> {
    let MovementKind::State(state) = &object.movement()?.kind else { return None };
    let number = state.forward?;
    let moves = WALKS_AND_RUNS.iter().any(|motion| motion.number() == number);
    (!moves).then(|| (Motion(number.into()), state.forward_speed.unwrap_or(1.0)))
}
