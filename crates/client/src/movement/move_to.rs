//! A server's order to turn or to walk, for the player or for anybody else.

use super::gait::{Gait, clamp_speed};
use arwic_protocol::{MoveFlags, MoveTo as MoveToParams, MovementKind, TurnTo};
use arwic_wire::ObjectId;
use arwic_world::pace::TURN_SPEED;
use glam::DVec3;

/// An object to follow, or a fixed point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Target {
    pub(super) object: Option<ObjectId>,
    /// Where it is, or was last known to be.
    pub(super) point: DVec3,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Walk {
    pub(super) target: Target,
    /// How near is near enough, in metres.
    pub(super) distance: f32,
    /// Whether that is between the sides of the two, not their middles.
    pub(super) between_sides: bool,
    pub(super) gait: Gait,
    /// The way to face at a fixed point.
    pub(super) heading: Option<f32>,
    /// Where it began, and how many metres from there it is given up. ACE ends a charge so, and sends no new motion.
    pub(super) leash: Option<(DVec3, f32)>,
    /// Whether it leads to an attack.
    pub(super) is_charge: bool,
}

impl Walk {
    pub(super) fn has_gone_too_far(&self, here: DVec3) -> bool {
        self.leash.is_some_and(|(start, metres)| start.distance(here) > metres.into())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Turn {
    /// What to face. If that is unknown, `heading` stands.
    pub(super) object: Option<ObjectId>,
    pub(super) heading: f32,
    /// Degrees a second.
    pub(super) rate: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum MoveTo {
    Walk(Walk),
    Turn(Turn),
}

impl MoveTo {
    /// The order in a movement, for somebody at `from`. `run_rate` stands in for the 0 that ACE gives a player.
    pub(super) fn of(kind: &MovementKind, from: DVec3, run_rate: f32) -> Option<Self> {
        let turn = |object, heading: f32, turn: &TurnTo| {
            let rate = TURN_SPEED * 1.5 * clamp_speed(turn.speed).max(0.5);
            heading.is_finite().then_some(Self::Turn(Turn { object, heading, rate }))
        };
        match kind {
            MovementKind::State(_) => None,
            MovementKind::MoveToObject { target, goal } => Self::walk(Some(*target), goal, from, run_rate),
            MovementKind::MoveToPosition(goal) => Self::walk(None, goal, from, run_rate),
            MovementKind::TurnToObject { target, heading, turn: how } => turn(Some(*target), *heading, how),
            MovementKind::TurnToHeading(how) => turn(None, how.heading, how),
        }
    }

    fn walk(object: Option<ObjectId>, goal: &MoveToParams, from: DVec3, run_rate: f32) -> Option<Self> {
        let point = Some(goal.cell.landblock().origin() + goal.origin.as_dvec3())
            .filter(|point| point.is_finite())?;
        let has = |flag| goal.flags.contains(flag);
        let distance = if goal.distance > 0.0 { goal.distance.min(200.0) } else { 0.0 };
        let is_far = from.distance(point) as f32 - distance > goal.run_threshold;
        let runs =
            has(MoveFlags::CAN_CHARGE) || (has(MoveFlags::CAN_RUN) && (is_far || !has(MoveFlags::CAN_WALK)));
        let run_rate = if goal.run_rate > 0.0 { goal.run_rate } else { run_rate };
        let speed = clamp_speed(goal.speed * if runs { run_rate } else { 1.0 }).max(0.1);
        Some(Self::Walk(Walk {
            target: Target { object, point },
            distance,
            between_sides: object.is_some() && has(MoveFlags::USE_SPHERES),
            gait: Gait { runs, forward: speed, ..Gait::default() },
            heading: Some(goal.heading).filter(|heading| {
                object.is_none() && has(MoveFlags::USE_FINAL_HEADING) && heading.is_finite()
            }),
            leash: (goal.fail_distance > 0.0).then_some((from, goal.fail_distance)),
            is_charge: has(MoveFlags::STICKY),
        }))
    }
}
