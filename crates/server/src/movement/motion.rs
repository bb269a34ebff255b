//! Turning the movement keys that a client holds into the animation that others see.

use crate::character::stats;
use crate::prelude::*;
use crate::replication::animation::{self, Control};
use crate::state::players::PlayerState;
use arwic_protocol::{HoldKey, MotionItem, MotionState, MoveToState, Movement, MovementKind, RawMotion};
use arwic_world::pace;

/// The most one-off motions, such as emotes, that are passed on from one message.
const MAX_COMMANDS: usize = 8;

/// Shows a player's new motion to everyone who sees it. The message's position is checked separately.
pub(crate) fn change(cx: &mut Context, who: ObjectId, report: &MoveToState) -> ActionResult {
    if cx.players.get(who)?.state() == PlayerState::Dead {
        return Ok(());
    }
    let stance = animation::stance(cx, who).number();
    let mut state = interpret(&report.motion, stats::run_rate(cx, who), report.standing_jump);
    state.stance = Some(stance);
    let movement = |state| Movement {
        stance,
        standing_jump: report.standing_jump,
        stick_to: None,
        kind: MovementKind::State(state),
    };
    if let Some(object) = cx.world.get_mut(who) {
        object.movement = movement(MotionState { commands: Vec::new(), ..state.clone() });
    }
    animation::broadcast_movement(cx, who, movement(state), Control::Autonomous);
    Ok(())
}

/// Converts keys to motions and speeds as ACE does. A player who is charging a standing jump can only turn.
fn interpret(keys: &RawMotion, run_rate: f32, is_charging_jump: bool) -> MotionState {
    let is_running = keys.hold_key == Some(HoldKey::RUN);
    let speed = if is_running { run_rate } else { 1.0 };
    let sign = |key: Motion, negative: Motion| if key == negative { -1.0 } else { 1.0 };
    let forward = keys.forward.filter(|_| !is_charging_jump).map(|key| match key {
        Motion::WALK_FORWARD if is_running => (Motion::RUN_FORWARD, speed),
        Motion::WALK_BACKWARDS => (Motion::WALK_FORWARD, -0.65 * speed),
        other => (other, 1.0),
    });
    let sidestep_speed = (speed * pace::WALK_SPEED / pace::SIDESTEP_SPEED / 2.0).min(3.0);
    let sidestep = keys
        .sidestep
        .filter(|_| !is_charging_jump)
        .map(|key| sidestep_speed * sign(key, Motion::SIDE_STEP_LEFT));
    let turn_speed = keys.turn_speed.filter(|speed| *speed != 0.0 && speed.abs() <= 1.5);
    let turn = keys
        .turn
        .map(|key| turn_speed.unwrap_or(if is_running { 1.5 } else { 1.0 }) * sign(key, Motion::TURN_LEFT));
    let is_not_default = |speed: &f32| *speed != 1.0;
    MotionState {
        stance: None,
        forward: forward.map(|(motion, _)| motion.number()),
        forward_speed: forward.map(|(_, speed)| speed).filter(is_not_default),
        sidestep: sidestep.map(|_| Motion::SIDE_STEP_RIGHT.number()),
        sidestep_speed: sidestep.filter(is_not_default),
        turn: turn.map(|_| Motion::TURN_RIGHT.number()),
        turn_speed: turn.filter(is_not_default),
        commands: keys
            .commands
            .iter()
            .take(MAX_COMMANDS)
            .map(|item| MotionItem { speed: 1.0, ..*item })
            .collect(),
    }
}
