//! Players who report their own positions: what is believed, what others see, jumps and teleports.

use crate::allowance::Allowance;
use crate::outbox::next;
use crate::player::Presence;
use crate::prelude::*;
use arwic_protocol::{
    HoldKey, Jump, MotionItem, MotionState, MoveSequences, MoveToState, Movement, MovementKind, RawMotion,
    Skill,
};
use arwic_wire::Position;
use arwic_world::pace::{self, GRAVITY};
use glam::{Vec2, Vec3};

/// What multiplies a player's top speed, for clocks that differ.
const TOLERANCE: f32 = 1.2;
/// Metres that a player may move at once after entering or a teleport.
const HEAD_START: f32 = 3.0;
/// The most seconds of running that can be saved up, for reports that an outage held back.
const SAVED_UP: f32 = 10.0;
/// How long after a forced position or a teleport the reports that predate it force no other.
const FORCE_AGAIN: Duration = Duration::from_secs(2);
/// Metres from a portal's middle within which a player is taken through it.
const PORTAL_RADIUS: f32 = 1.0;
/// How long a player may stay in portal space, as on ACE.
const PORTAL_SPACE: Duration = Duration::from_secs(300);
/// The most one-off motions passed on from one report.
const MOTIONS: usize = 8;

#[derive(Debug)]
pub(crate) struct Travel {
    metres: Allowance,
    /// When the last position was accepted, or the player was last put somewhere.
    reported: Duration,
    forced: Duration,
    /// The fastest run rate since then: burden that was just picked up does not slow the way there.
    rate: f32,
    leap: Option<Leap>,
    /// It came out on top of a portal, and must leave it before it is taken in again.
    in_portal: bool,
}

#[derive(Debug, Clone, Copy)]
struct Leap {
    began: Duration,
    height: f32,
    speed: f32,
}

impl Travel {
    pub(crate) fn new(now: Duration) -> Self {
        Self {
            metres: Allowance::new(HEAD_START, now),
            reported: now,
            forced: now,
            rate: 1.0,
            leap: None,
            in_portal: true,
        }
    }
}

/// Keys as ACE turns them into motions and speeds.
fn interpret(keys: &RawMotion, run_rate: f32, charging: bool) -> MotionState {
    let running = keys.hold_key == Some(HoldKey::RUN);
    let speed = if running { run_rate } else { 1.0 };
    let sign = |key: Motion, negative: Motion| if key == negative { -1.0 } else { 1.0 };
    let forward = keys.forward.filter(|_| !charging).map(|key| match key {
        Motion::WALK_FORWARD if running => (Motion::RUN_FORWARD, speed),
        Motion::WALK_BACKWARDS => (Motion::WALK_FORWARD, -0.65 * speed),
        other => (other, 1.0),
    });
    let sidestep_speed = (speed * pace::WALK_SPEED / pace::SIDESTEP_SPEED / 2.0).min(3.0);
    let sidestep =
        keys.sidestep.filter(|_| !charging).map(|key| sidestep_speed * sign(key, Motion::SIDE_STEP_LEFT));
    let turn_speed = keys.turn_speed.filter(|speed| *speed != 0.0 && speed.abs() <= 1.5);
    let turn = keys
        .turn
        .map(|key| turn_speed.unwrap_or(if running { 1.5 } else { 1.0 }) * sign(key, Motion::TURN_LEFT));
    let unusual = |speed: &f32| *speed != 1.0;
    MotionState {
        stance: None,
        forward: forward.map(|(motion, _)| motion.number()),
        forward_speed: forward.map(|(_, speed)| speed).filter(unusual),
        sidestep: sidestep.map(|_| Motion::SIDE_STEP_RIGHT.number()),
        sidestep_speed: sidestep.filter(unusual),
        turn: turn.map(|_| Motion::TURN_RIGHT.number()),
        turn_speed: turn.filter(unusual),
        commands: keys.commands.iter().take(MOTIONS).map(|item| MotionItem { speed: 1.0, ..*item }).collect(),
    }
}

impl Server {
    fn skill_and_load(&self, who: ObjectId, skill: Skill) -> (u32, f32) {
        let of = |sheet| {
            (
                self.rules.skill(sheet, skill),
                pace::load(self.holding(who).burden(), self.rules.strength(sheet)),
            )
        };
        self.sheet(who).map_or((0, 1.0), of)
    }

    pub(crate) fn run_rate(&self, who: ObjectId) -> f32 {
        let (skill, load) = self.skill_and_load(who, Skill::RUN);
        pace::run_rate(skill, load)
    }

    pub(crate) fn is_lost_in_portal_space(&self, who: ObjectId) -> bool {
        self.player(who).is_ok_and(|player| {
            player.presence == Presence::Arriving && self.now > player.travel.reported + PORTAL_SPACE
        })
    }

    /// The client has left portal space.
    pub(crate) fn arrive(&mut self, who: ObjectId) -> Outcome {
        let now = self.now;
        let player = self.player_mut(who)?;
        if player.presence == Presence::Arriving {
            player.presence = Presence::Present;
            player.sheltered_until = player.sheltered_until.max(now + Duration::from_secs(3));
        }
        self.announce_state(who);
        Ok(())
    }

    pub(crate) fn change_motion(&mut self, who: ObjectId, report: &MoveToState) -> Outcome {
        if self.player(who)?.presence == Presence::Dead {
            return Ok(());
        }
        self.report_position(who, &report.position, report.sequences)?;
        let stance = self.stance(who).number();
        let state = MotionState {
            stance: Some(stance),
            ..interpret(&report.motion, self.run_rate(who), report.standing_jump)
        };
        let movement = |state| Movement {
            stance,
            standing_jump: report.standing_jump,
            stick_to: None,
            kind: MovementKind::State(state),
        };
        if let Some(body) = self.bodies.get_mut(&who) {
            body.movement = movement(MotionState { commands: Vec::new(), ..state.clone() });
        }
        self.play(who, movement(state), true);
        Ok(())
    }

    /// Takes a reported position as a request: legal steps must lead there in the time that has passed.
    pub(crate) fn report_position(
        &mut self,
        who: ObjectId,
        position: &Position,
        echoed: MoveSequences,
    ) -> Outcome {
        let (now, own, from, rate) =
            (self.now, self.sequences(who), self.body(who)?.spot, self.run_rate(who));
        let Some(player) = self.players.get_mut(&who).filter(|player| player.presence == Presence::Present)
        else {
            return Ok(());
        };
        let travel = &mut player.travel;
        let is_settling = now < travel.forced + FORCE_AGAIN;
        if is_settling && echoed.teleport != own.teleport {
            return Ok(());
        }
        let speed = pace::top_speed(rate.max(travel.rate)) * TOLERANCE;
        let allowed = travel.metres.refill(now, speed, speed * SAVED_UP);
        let way = |to: Spot| Some((to, self.ground.reach(from.point, to.point, allowed, travel.reported)?));
        let Some((to, metres)) = self.ground.spot(position).and_then(way) else {
            if is_settling && echoed.force_position != own.force_position {
                return self.announce_position(who);
            }
            travel.forced = now;
            self.counts.refused_positions += 1;
            tracing::debug!("{who} cannot get from {} to {position:?} within {allowed} m", from.point);
            next(&mut self.sequences_mut(who).force_position);
            return self.announce_position(who);
        };
        travel.metres.spend(metres);
        (travel.reported, travel.rate) = (now, rate);
        self.move_body(who, to);
        self.announce_position(who)?;
        self.after_moving(who, from)
    }

    /// What follows any player's move.
    pub(crate) fn after_moving(&mut self, who: ObjectId, from: Spot) -> Outcome {
        let body = self.body(who)?;
        let (to, sector) = (body.spot, body.sector);
        if to.tile() != from.tile() {
            self.announce_tile(who, to.tile());
        }
        self.close_stale(who);
        let touched = self.sight.portals_near(sector).find(|portal| touches(from.point, to.point, portal.0));
        let inside = touched.is_some_and(|(at, _)| at.distance(to.point) <= PORTAL_RADIUS);
        let was_inside = std::mem::replace(&mut self.player_mut(who)?.travel.in_portal, inside);
        match touched {
            Some((at, exit)) if !(was_inside && at.distance(from.point) <= PORTAL_RADIUS) => {
                self.teleport(who, Spot::on(exit, to.heading))
            }
            _ => Ok(()),
        }
    }

    /// Its Z is the ground's, or in a jump that of the server's own arc.
    fn announce_position(&mut self, who: ObjectId) -> Outcome {
        let mut position = self.ground.position(self.body(who)?.spot);
        let height = self.airborne(who);
        position.frame.origin.z = height.unwrap_or(position.frame.origin.z);
        let message = self.position_message(who, position, height.is_none());
        self.broadcast(who, &message);
        Ok(())
    }

    /// A jumper's height, until the arc has met the ground.
    fn airborne(&mut self, who: ObjectId) -> Option<f32> {
        let ground = self.ground.height(self.bodies.get(&who)?.spot.point);
        let travel = &mut self.players.get_mut(&who)?.travel;
        let Leap { began, height, speed } = travel.leap?;
        let time = (self.now - began).as_secs_f32();
        let height =
            Some(height + speed * time - GRAVITY / 2.0 * time * time).filter(|height| *height > ground);
        travel.leap.take_if(|_| height.is_none() && time > speed / GRAVITY);
        height
    }

    pub(crate) fn jump(&mut self, who: ObjectId, jump: &Jump) -> Outcome {
        if jump.position != Position::default() {
            self.report_position(who, &jump.position, jump.sequences)?;
        }
        if !self.is_present(who) || !jump.velocity.is_finite() || jump.extent.is_nan() {
            return Ok(());
        }
        let (skill, load) = self.skill_and_load(who, Skill::JUMP);
        let speed = jump.velocity.z.clamp(0.0, pace::jump_speed(skill, load, jump.extent));
        let along = jump.velocity.truncate().clamp_length_max(pace::top_speed(self.run_rate(who)));
        let body = self.body(who)?;
        let (start, movement) = (self.ground.position(body.spot), body.movement.clone());
        // A jump starts from the ground, whatever came before it.
        self.player_mut(who)?.travel.leap =
            Some(Leap { began: self.now, height: start.frame.origin.z, speed });
        self.adjust(who, Gauge::Stamina, -(2 + (4.0 * jump.extent.clamp(0.0, 1.0)) as i32));
        self.play(who, Movement { standing_jump: false, ..movement }, true);
        let all = self.sequences_mut(who);
        let message = ServerMessage::VectorUpdate {
            id: who,
            velocity: start.frame.rotation * along.extend(speed),
            omega: Vec3::ZERO,
            instance_sequence: all.instance,
            vector_sequence: next(&mut all.vector),
        };
        self.broadcast(who, &message);
        Ok(())
    }

    /// Sends a player to the free place nearest to `to`, at any height.
    pub(crate) fn teleport(&mut self, who: ObjectId, to: Spot) -> Outcome {
        let (to, now) = (self.ground.settle(to), self.now);
        self.abandon_errands(who);
        self.close_all(who);
        let player = self.player_mut(who)?;
        player.travel = Travel::new(now);
        player.presence = if player.gateway == Gateway::Ac { Presence::Arriving } else { Presence::Present };
        let teleport_sequence = next(&mut self.sequences_mut(who).teleport);
        let (x, y, z) = self.ground.coordinates(to.tile());
        self.send_step(who, StepEvent::Placed { x, y, z });
        self.send(who, &ServerMessage::PlayerTeleport { teleport_sequence });
        let destination = self.position_message(who, self.ground.position(to), true);
        self.send(who, &destination);
        self.move_body(who, to);
        self.announce_state(who);
        self.announce_tile(who, to.tile());
        self.announce_position(who)
    }
}

/// Whether the straight way between two reports passes through a portal.
fn touches(from: Vec2, to: Vec2, portal: Vec2) -> bool {
    let way = to - from;
    let share = if way == Vec2::ZERO {
        0.0
    } else {
        ((portal - from).dot(way) / way.length_squared()).clamp(0.0, 1.0)
    };
    from.lerp(to, share).distance(portal) <= PORTAL_RADIUS
}
