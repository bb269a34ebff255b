//! From held keys to what is sent, and from motions to speed.

use super::motion_tables::Speeds;
use arwic_protocol::{HoldKey, MotionState, RawMotion};
use arwic_wire::Motion;
use arwic_world::pace::{self, SIDESTEP_SPEED, WALK_SPEED};
use glam::Vec2;

/// What multiplies the speed of going backwards.
const BACKWARDS: f32 = 0.65;
/// The turn speed of a runner. A walker's is 1.
const RUNNING_TURN: f32 = 1.5;
const MAX_SIDESTEP: f32 = 3.0;
/// No server's speed counts for more than this.
const MAX_SPEED: f32 = 20.0;

/// The movement keys that are down. Opposite keys cancel, and the default holds none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Keys {
    /// Go forward.
    pub forward: bool,
    /// Go backward.
    pub backward: bool,
    /// Step to the left.
    pub left: bool,
    /// Step to the right.
    pub right: bool,
    /// Turn to the left.
    pub turn_left: bool,
    /// Turn to the right.
    pub turn_right: bool,
    /// Walk. Otherwise the player runs.
    pub walk: bool,
}

fn axis(positive: bool, negative: bool) -> f32 {
    f32::from(i8::from(positive) - i8::from(negative))
}

impl Keys {
    pub(super) fn advancing(walk: bool) -> Self {
        Self { forward: true, walk, ..Self::default() }
    }

    pub(super) fn is_idle(self) -> bool {
        self.forward == self.backward && self.left == self.right && self.turn_left == self.turn_right
    }

    fn turn_speed(self) -> f32 {
        if self.walk { 1.0 } else { RUNNING_TURN }
    }

    /// The motion state to report. Speeds of travel are left out, since the server applies the run rate.
    pub(super) fn raw(self, stance: Motion) -> RawMotion {
        let hold_key = if self.walk { HoldKey::NONE } else { HoldKey::RUN };
        let either = |positive: bool, negative: bool, motions: [Motion; 2]| {
            (positive != negative).then_some(motions[usize::from(negative)])
        };
        let forward = either(self.forward, self.backward, [Motion::WALK_FORWARD, Motion::WALK_BACKWARDS]);
        let sidestep = either(self.right, self.left, [Motion::SIDE_STEP_RIGHT, Motion::SIDE_STEP_LEFT]);
        let turn = either(self.turn_right, self.turn_left, [Motion::TURN_RIGHT, Motion::TURN_LEFT]);
        RawMotion {
            hold_key: Some(hold_key),
            stance: Some(stance).filter(|stance| *stance != Motion::NON_COMBAT),
            forward,
            forward_hold_key: forward.map(|_| hold_key),
            sidestep,
            sidestep_hold_key: sidestep.map(|_| hold_key),
            turn,
            turn_speed: turn.map(|_| self.turn_speed()),
            ..RawMotion::default()
        }
    }

    /// What ACE makes of these keys.
    pub(super) fn gait(self, run_rate: f32) -> Gait {
        let rate = if self.walk { 1.0 } else { run_rate };
        let ahead = axis(self.forward, self.backward) * rate;
        let aside = axis(self.right, self.left) * rate * WALK_SPEED / SIDESTEP_SPEED / 2.0;
        Gait {
            runs: !self.walk && ahead > 0.0,
            forward: if ahead < 0.0 { ahead * BACKWARDS } else { ahead },
            sidestep: aside.clamp(-MAX_SIDESTEP, MAX_SIDESTEP),
            turn: axis(self.turn_right, self.turn_left) * self.turn_speed(),
        }
    }
}

/// The speeds of the three motions that move a character. Backwards and left are negative.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Gait {
    pub(super) runs: bool,
    pub(super) forward: f32,
    pub(super) sidestep: f32,
    pub(super) turn: f32,
}

/// A server's speed, made safe to move by.
pub(super) fn clamp_speed(speed: f32) -> f32 {
    if speed.is_finite() { speed.clamp(-MAX_SPEED, MAX_SPEED) } else { 0.0 }
}

impl Gait {
    pub(super) fn of(state: &MotionState) -> Self {
        let is = |given: Option<u16>, motion: Motion| given == Some(motion.number());
        let speed = |given: Option<u16>, speed: Option<f32>, [positive, negative]: [Motion; 2]| {
            axis(is(given, positive), is(given, negative)) * clamp_speed(speed.unwrap_or(1.0))
        };
        let runs = is(state.forward, Motion::RUN_FORWARD);
        let ahead = if runs { Motion::RUN_FORWARD } else { Motion::WALK_FORWARD };
        Self {
            runs,
            forward: speed(state.forward, state.forward_speed, [ahead, Motion::WALK_BACKWARDS]),
            sidestep: speed(
                state.sidestep,
                state.sidestep_speed,
                [Motion::SIDE_STEP_RIGHT, Motion::SIDE_STEP_LEFT],
            ),
            turn: speed(state.turn, state.turn_speed, [Motion::TURN_RIGHT, Motion::TURN_LEFT]),
        }
    }

    pub(super) fn is_idle(self) -> bool {
        self.forward == 0.0 && self.sidestep == 0.0 && self.turn == 0.0
    }

    /// Metres a second to the right and ahead.
    pub(super) fn velocity(self, speeds: Speeds) -> Vec2 {
        Vec2::new(
            self.sidestep * speeds.sidestep,
            self.forward * if self.runs { speeds.run } else { speeds.walk },
        )
    }

    /// The velocity with which anybody leaves the ground. Adding a sidestep to a run makes it no faster.
    pub(super) fn nominal_velocity(self) -> Vec2 {
        self.velocity(Speeds::NOMINAL).clamp_length_max(pace::top_speed(
            if self.runs { self.forward } else { self.forward / BACKWARDS }.abs().max(1.0),
        ))
    }

    /// The forward, sidestep and turn motions, each with its speed. One that is not made is `READY` at 0.
    pub(super) fn motions(self) -> [(Motion, f32); 3] {
        let forward = if self.runs { Motion::RUN_FORWARD } else { Motion::WALK_FORWARD };
        [(forward, self.forward), (Motion::SIDE_STEP_RIGHT, self.sidestep), (Motion::TURN_RIGHT, self.turn)]
            .map(|motion| if motion.1 == 0.0 { (Motion::READY, 0.0) } else { motion })
    }
}

/// The stance that a server names by its low half. 0 names none.
pub(super) fn stance(number: u16) -> Option<Motion> {
    (number != 0).then_some(Motion(0x8000_0000 | u32::from(number)))
}
