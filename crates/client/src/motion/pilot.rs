//! The player's own movement: keys, jumps, journeys and the server's orders.

use super::actor::{Actor, Ground, bearing, slices};
use super::gait::{Gait, Keys, stance};
use super::journey::Journey;
use super::order::Turn;
use super::reports::{Reports, State};
use crate::outbox::Outbox;
use crate::{CommandId, Failure};
use arwic_protocol::{GameAction, MotionState, MoveSequences};
use arwic_wire::{Motion, Position};
use arwic_world::{Body, Figure, pace};
use glam::{DVec3, Vec2};
use std::time::Duration;

/// The time to charge a jump in full.
const FULL_CHARGE: Duration = Duration::from_secs(1);
/// The longest stall that is made up for.
const LONGEST_STALL: Duration = Duration::from_secs(5);

/// What the player's skills and burden allow.
#[derive(Debug, Clone, Copy)]
pub(super) struct Abilities {
    pub(super) run_rate: f32,
    pub(super) jump_skill: u32,
    pub(super) load: f32,
}

/// Who is moving the player.
#[derive(Debug, Default)]
pub(super) enum Control {
    #[default]
    Keys,
    Journey(Box<Journey>),
    Turn(Turn),
}

#[derive(Debug, Clone, Copy)]
enum Leap {
    /// A standing jump holds the player in place, and the keys then aim it.
    Charging {
        since: Duration,
        is_standing: bool,
        release: Option<(CommandId, f32)>,
    },
    Flying(CommandId),
}

#[derive(Debug)]
pub(super) struct Pilot {
    pub(super) actor: Actor,
    pub(super) control: Control,
    pub(super) reports: Reports,
    pub(super) is_dead: bool,
    keys: Keys,
    leap: Option<Leap>,
    /// The time that the actor has reached.
    at: Duration,
    /// Whether it has been stood on the ground of the place.
    is_settled: bool,
}

impl Pilot {
    pub(super) fn new(position: Position, sequences: MoveSequences, now: Duration) -> Self {
        let mut reports = Reports::default();
        reports.sequences = sequences;
        let (actor, control, keys) =
            (Actor::new(position, Figure::default()), Control::Keys, Keys::default());
        Self { actor, control, reports, is_dead: false, keys, leap: None, at: now, is_settled: false }
    }

    /// Obeys a teleport, or a forced position.
    pub(super) fn relocate(&mut self, position: Position, is_teleport: bool, out: &mut Outbox) {
        (self.actor.body, self.at) = (Body::new(position, self.actor.body.figure), out.now);
        self.end_leap(Err(Failure::Cancelled), out);
        if is_teleport {
            self.hand_over(Control::Keys, out);
            self.reports.start_afresh();
            (self.is_settled, self.is_dead) = (false, false);
        } else {
            self.reports.accept(position, out.now);
            if let Control::Journey(journey) = &mut self.control
                && let Some(outcome) = journey.set_back(&self.actor)
            {
                self.finish(Control::Keys, outcome, out);
            }
        }
    }

    /// Ends what was steering, and the command behind it.
    pub(super) fn hand_over(&mut self, control: Control, out: &mut Outbox) {
        self.finish(control, Err(Failure::Cancelled), out);
    }

    pub(super) fn finish(&mut self, next: Control, outcome: Result<(), Failure>, out: &mut Outbox) {
        if let Control::Journey(journey) = std::mem::replace(&mut self.control, next)
            && let Some(command) = journey.command
        {
            out.finish(command, outcome);
        }
    }

    pub(super) fn stop(&mut self, out: &mut Outbox) {
        self.keys = Keys::default();
        self.hand_over(Control::Keys, out);
        self.end_leap(Err(Failure::Cancelled), out);
    }

    /// Letting go of keys does not stop what the server has ordered. Any key that moves does.
    pub(super) fn hold(&mut self, keys: Keys, out: &mut Outbox) {
        self.keys = keys;
        if !(keys.is_idle() && self.is_ordered()) {
            self.hand_over(Control::Keys, out);
        }
    }

    pub(super) fn set_out(&mut self, journey: Journey, out: &mut Outbox) {
        self.keys = Keys::default();
        let is_order = journey.command.is_none();
        self.hand_over(Control::Journey(Box::new(journey)), out);
        if is_order {
            self.reports.assume(self.state());
        }
    }

    /// A player who is on the move is not turned aside.
    pub(super) fn turn(&mut self, turn: Turn, out: &mut Outbox) {
        if self.reported_keys().is_idle() && (self.is_ordered() || matches!(self.control, Control::Keys)) {
            self.hand_over(Control::Turn(turn), out);
        }
        self.reports.assume(State::new(Keys::default(), self.actor.stance, false));
    }

    /// Takes a motion that the server has given the player, and shown to everybody in place of the player's own.
    pub(super) fn take_motion(&mut self, number: u16, motion: &MotionState, out: &mut Outbox) {
        let before = self.actor.stance;
        self.actor.stance = stance(number).unwrap_or(before);
        self.is_dead = motion.forward == Some(Motion::DEAD.number());
        if self.is_dead {
            self.stop(out);
        } else if matches!(&self.control, Control::Journey(journey) if journey.command.is_none()) {
            self.control = Control::Keys;
        }
        // An answer would cut short the server's own animation, or cancel what it is waiting to do.
        let is_busy =
            self.is_ordered() || motion.forward.is_some_and(|forward| forward != Motion::READY.number());
        let idle = Keys { walk: self.keys.walk, ..Keys::default() };
        self.reports.assume(State::new(idle, if is_busy { self.actor.stance } else { before }, false));
    }

    fn is_ordered(&self) -> bool {
        match &self.control {
            Control::Keys => false,
            Control::Journey(journey) => journey.command.is_none(),
            Control::Turn(_) => true,
        }
    }

    fn reported_keys(&self) -> Keys {
        match &self.control {
            Control::Journey(journey) if journey.command.is_some() && journey.is_advancing() => {
                Keys::advancing(false)
            }
            _ => self.keys,
        }
    }

    fn is_winding_up(&self) -> bool {
        matches!(self.leap, Some(Leap::Charging { is_standing: true, .. }))
    }

    fn state(&self) -> State {
        State::new(self.reported_keys(), self.actor.stance, self.is_winding_up())
    }

    /// Sends what is due. Any MoveToState makes ACE give up the errand behind its order, so none goes out meanwhile.
    pub(super) fn report(&mut self, gesture: Option<Motion>, is_urgent: bool, out: &mut Outbox) {
        if !self.is_settled || self.is_dead {
            return;
        }
        if !self.is_ordered() || gesture.is_some() {
            self.reports.state(self.state(), gesture, &self.actor.body, out);
        }
        self.reports.position(&self.actor.body, self.at, is_urgent, out);
    }

    /// Stands the player on the place's own ground, once that has arrived.
    pub(super) fn settle(&mut self, ground: Ground<'_>, figure: impl FnOnce() -> Figure) {
        if !std::mem::replace(&mut self.is_settled, true) {
            self.actor.body.figure = figure();
            self.actor.body.advance(ground.place, Vec2::ZERO, 0.0, &[]);
        }
    }

    /// Lets time go by without moving, as in portal space.
    pub(super) fn wait(&mut self, now: Duration) {
        self.at = now;
    }

    pub(super) fn is_still(&self) -> bool {
        matches!(self.control, Control::Keys)
            && self.keys.is_idle()
            && self.leap.is_none()
            && self.actor.body.is_steady()
    }

    /// Moves on to the present. `target` is where the object is that it walks or turns to.
    pub(super) fn advance(
        &mut self,
        ground: Ground<'_>,
        abilities: Abilities,
        target: Option<DVec3>,
        out: &mut Outbox,
    ) {
        let from = self.at.max(out.now.saturating_sub(LONGEST_STALL));
        for (end, seconds) in slices(from, out.now) {
            self.at = end;
            let was_airborne = self.actor.body.is_airborne();
            let was_ordered = self.is_ordered();
            let outcome = match &mut self.control {
                Control::Keys => {
                    self.choose_gait(abilities);
                    self.actor.drive(ground, seconds);
                    None
                }
                Control::Journey(journey) => journey.follow(&mut self.actor, ground, end, seconds),
                Control::Turn(turn) => {
                    let heading = target.map_or(turn.heading, |point| bearing(self.actor.way_to(point)));
                    self.actor.travel(ground, Vec2::ZERO, seconds);
                    self.actor.turn_to(heading, turn.rate, seconds).then_some(Ok(()))
                }
            };
            let has_landed = was_airborne && !self.actor.body.is_airborne();
            let has_arrived = outcome.is_some();
            if let Some(outcome) = outcome {
                self.finish(Control::Keys, outcome, out);
                self.choose_gait(abilities);
            }
            if has_landed && matches!(self.leap, Some(Leap::Flying(_))) {
                self.end_leap(Ok(()), out);
            }
            if let Some(Leap::Charging { since, release: Some((command, extent)), .. }) = self.leap
                && end >= since + FULL_CHARGE.mul_f32(extent)
            {
                self.spring(command, extent, abilities, out);
            }
            // The server waits for the end of its order, and others for the end of a jump.
            self.report(None, has_landed || (has_arrived && was_ordered), out);
        }
    }

    pub(super) fn choose_gait(&mut self, abilities: Abilities) {
        if matches!(self.control, Control::Keys) {
            let gait = self.keys.gait(abilities.run_rate);
            self.actor.gait =
                if self.is_winding_up() { Gait { turn: gait.turn, ..Gait::default() } } else { gait };
        }
    }

    /// Does one turn of finding the way.
    pub(super) fn plan(&mut self, ground: Ground<'_>, out: &mut Outbox) {
        if let Control::Journey(journey) = &mut self.control
            && let Some(outcome) = journey.plan(&self.actor, ground, out.now)
        {
            self.finish(Control::Keys, outcome, out);
        }
    }

    pub(super) fn charge(&self, now: Duration) -> Option<f32> {
        let Some(Leap::Charging { since, .. }) = self.leap else { return None };
        Some(now.saturating_sub(since).div_duration_f32(FULL_CHARGE).min(1.0))
    }

    pub(super) fn start_charging(&mut self, out: &mut Outbox) -> Result<(), Failure> {
        if self.charge(out.now).is_some() {
            return Ok(());
        }
        if self.leap.is_some() || !self.actor.body.is_steady() {
            return Err(Failure::invalid("You cannot jump without firm ground under your feet."));
        }
        self.hand_over(Control::Keys, out);
        out.send(GameAction::CancelAttack);
        self.leap = Some(Leap::Charging { since: out.now, is_standing: self.keys.is_idle(), release: None });
        Ok(())
    }

    /// Releases a charging jump, or else charges one first. The command ends with the landing.
    pub(super) fn jump(
        &mut self,
        command: CommandId,
        extent: Option<f32>,
        abilities: Abilities,
        out: &mut Outbox,
    ) -> Result<(), Failure> {
        let charged = self.charge(out.now);
        self.start_charging(out)?;
        match (&mut self.leap, charged) {
            (Some(Leap::Charging { release: Some(_), .. }), _) => {
                return Err(Failure::invalid("You are about to jump."));
            }
            (_, Some(charged)) => self.spring(command, extent.unwrap_or(charged), abilities, out),
            (Some(Leap::Charging { release, .. }), None) => *release = Some((command, extent.unwrap_or(0.5))),
            _ => {}
        }
        Ok(())
    }

    fn spring(&mut self, command: CommandId, extent: f32, abilities: Abilities, out: &mut Outbox) {
        let was_aiming = self.is_winding_up() && !self.keys.is_idle();
        self.leap = None;
        if !self.actor.body.is_steady() {
            return out.finish(command, Err(Failure::invalid("You lost your footing.")));
        }
        self.choose_gait(abilities);
        if was_aiming {
            // The server has hidden these keys from others, and will not show them unless it is told again.
            self.report(None, false, out);
        }
        let (along, up) =
            (self.actor.gait.velocity(), pace::jump_speed(abilities.jump_skill, abilities.load, extent));
        self.reports.jump(extent, along.extend(up), &self.actor.body, out);
        self.actor.launch(self.actor.to_world(along).extend(up));
        self.leap = Some(Leap::Flying(command));
    }

    fn end_leap(&mut self, outcome: Result<(), Failure>, out: &mut Outbox) {
        if let Some(Leap::Flying(command) | Leap::Charging { release: Some((command, _)), .. }) =
            self.leap.take()
        {
            out.finish(command, outcome);
        }
    }
}
