//! When the server is told of the player's movement, and in what form.

use super::gait::Keys;
use crate::outbox::Outbox;
use arwic_protocol::{GameAction, Jump, MotionItem, MoveSequences, MoveToState, RawMotion};
use arwic_wire::{CellId, Motion, Position};
use arwic_world::Body;
use arwic_world::pace::PHYSICS_STEP;
use glam::Vec3;
use std::time::Duration;

/// The time from any report of a position to the next AutonomousPosition: a second.
const INTERVAL: Duration = PHYSICS_STEP.saturating_mul(30);
/// The bit of a motion that is held until the next, such as a bow. It takes the place of the forward key.
const HELD: u32 = 0x4000_0000;
/// The bit of a one-off motion's sequence that says a client began it.
const AUTONOMOUS: u16 = 0x8000;

/// What a MoveToState says, apart from where.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct State {
    motion: RawMotion,
    standing_jump: bool,
}

impl State {
    pub(super) fn new(keys: Keys, stance: Motion, standing_jump: bool) -> Self {
        Self { motion: keys.raw(stance), standing_jump }
    }
}

/// What the server has been told.
#[derive(Debug, Default)]
pub(super) struct Reports {
    /// The server's numbers, which each report echoes.
    pub(super) sequences: MoveSequences,
    /// The motion that the server believes in.
    state: Option<State>,
    /// The last AutonomousPosition.
    position: Option<Position>,
    /// Whether a MoveToState has put the player somewhere else since then.
    has_moved: bool,
    /// The cell and time of the last report of either kind.
    cell: CellId,
    at: Duration,
    gestures: u16,
}

impl Reports {
    /// Makes both a MoveToState and an AutonomousPosition due, as after a teleport.
    pub(super) fn reset(&mut self) {
        self.state = None;
        self.position = None;
    }

    /// Notes a motion state that the server has set by itself, so that it is not reported back.
    pub(super) fn assume(&mut self, state: State) {
        self.state = self.state.take().map(|_| state);
    }

    /// Notes that the server has forced this position, so it knows of it.
    pub(super) fn accept(&mut self, position: Position, now: Duration) {
        self.position = self.position.map(|_| position);
        self.cell = position.cell;
        self.at = now;
    }

    /// Sends a MoveToState if the state has changed, or there is a gesture.
    pub(super) fn state(&mut self, state: State, gesture: Option<Motion>, body: &Body, out: &mut Outbox) {
        if self.state.as_ref() == Some(&state) && gesture.is_none() {
            return;
        }
        let mut motion = state.motion.clone();
        if let Some(pose) = gesture.filter(|gesture| gesture.0 & HELD != 0) {
            motion.forward.get_or_insert(pose);
        } else if let Some(gesture) = gesture {
            self.gestures = self.gestures.wrapping_add(1);
            motion.commands.push(MotionItem {
                motion: gesture.number(),
                sequence: self.gestures | AUTONOMOUS,
                speed: 1.0,
            });
        }
        out.send(GameAction::MoveToState(MoveToState {
            motion,
            position: body.position,
            sequences: self.sequences,
            on_ground: !body.is_airborne(),
            standing_jump: state.standing_jump,
        }));
        self.state = Some(state);
        self.has_moved |= self.position != Some(body.position);
        self.at = out.now();
    }

    /// Sends an AutonomousPosition if the player has moved and one is due. None goes out from the air.
    ///
    /// `at` is the time that the body has reached, which is in the past while a stall is made up for.
    pub(super) fn position(&mut self, body: &Body, at: Duration, is_urgent: bool, out: &mut Outbox) {
        let position = body.position;
        let is_due =
            is_urgent || self.position.is_none() || position.cell != self.cell || at >= self.at + INTERVAL;
        if is_due && !body.is_airborne() && (self.has_moved || self.position != Some(position)) {
            out.send(GameAction::AutonomousPosition { position, sequences: self.sequences, on_ground: true });
            self.position = Some(position);
            self.has_moved = false;
            self.cell = position.cell;
            self.at = at;
        }
    }

    /// `velocity` is to the right, ahead and up.
    pub(super) fn jump(&mut self, extent: f32, velocity: Vec3, body: &Body, out: &mut Outbox) {
        out.send(GameAction::Jump(Jump {
            extent,
            velocity,
            position: body.position,
            sequences: self.sequences,
        }));
        if let Some(state) = &mut self.state {
            state.standing_jump = false;
        }
    }
}
