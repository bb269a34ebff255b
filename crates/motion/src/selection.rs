//! Which entries of a motion table play for what an object is doing.

use crate::input::MotionInput;
use arwic_dat::{MotionData, MotionTable};
use arwic_wire::Motion;
use glam::Vec3;

/// What plays in place of a motion that a table lacks, and the factor for its speed.
/// Tables hold only one of each opposite pair; the other is the same animation in reverse.
const SUBSTITUTES: [(Motion, Motion, f32); 4] = [
    (Motion::RUN_FORWARD, Motion::WALK_FORWARD, 2.0),
    (Motion::WALK_BACKWARDS, Motion::WALK_FORWARD, -1.0),
    (Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT, -1.0),
    (Motion::TURN_LEFT, Motion::TURN_RIGHT, -1.0),
];

/// Motions that last even if the table has no cycle for them: the last frame of their link is held.
const HELD_MOTIONS: [Motion; 3] = [Motion::DEAD, Motion::ON, Motion::OFF];

/// The bit of a cycle that allows no side step or turn while it plays.
const NO_MODIFIERS: u8 = 1;

/// Compares the low halves, which are all that a server sends.
pub(crate) fn same_motion(a: Motion, b: Motion) -> bool {
    a.number() == b.number()
}

/// A speed from the network, or 1 in place of one that is zero or not a number.
pub(crate) fn valid_speed(speed: f32) -> f32 {
    if speed.is_normal() { speed } else { 1.0 }
}

/// A motion and then its substitute, if it has one. Being at rest gives neither.
fn with_substitute((motion, speed): (Motion, f32)) -> impl Iterator<Item = (Motion, f32)> {
    let substitute = SUBSTITUTES.into_iter().find(|(missing, ..)| same_motion(*missing, motion));
    let own = (motion.0 != 0 && !same_motion(motion, Motion::READY)).then_some((motion, speed));
    own.into_iter().chain(substitute.map(|(_, other, factor)| (other, speed * factor)))
}

fn rest_motion(table: &MotionTable, stance: Motion) -> Motion {
    table.default_motion(stance).unwrap_or(Motion::READY)
}

/// How fast an object moves and turns, apart from the root motion of its frames. Both are in object space.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Velocity {
    /// Metres a second.
    pub(crate) linear: Vec3,
    /// Radians a second about each axis.
    pub(crate) angular: Vec3,
}

impl Velocity {
    fn add(&mut self, data: &MotionData, speed: f32) {
        self.linear += data.velocity.unwrap_or_default() * speed;
        self.angular += data.omega.unwrap_or_default() * speed;
    }
}

/// A stance and the one motion that loops in it: ACE's style and substate.
#[derive(Clone, Copy)]
pub(crate) struct State {
    stance: Motion,
    motion: Motion,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        same_motion(self.stance, other.stance) && same_motion(self.motion, other.motion)
    }
}

impl State {
    /// The state before an object has been given any motion.
    pub(crate) fn initial(table: &MotionTable) -> Self {
        Self { stance: table.default_stance, motion: Motion(0) }
    }

    /// The state for an input, and the speed of its cycle. The first of these that the table can play wins:
    /// falling, the forward motion, the side step, the turn, and the stance's rest.
    pub(crate) fn choose(table: &MotionTable, input: &MotionInput) -> (Self, f32) {
        let stance =
            if table.default_motion(input.stance).is_some() { input.stance } else { table.default_stance };
        let can_play = |motion| {
            HELD_MOTIONS.iter().any(|&held| same_motion(held, motion))
                || table.cycle(stance, motion).is_some()
        };
        let falling = input.airborne.then_some((Motion::FALLING, 1.0));
        let (motion, speed) = falling
            .into_iter()
            .chain([input.forward, input.sidestep, input.turn])
            .flat_map(with_substitute)
            .find(|(motion, _)| can_play(*motion))
            .unwrap_or((rest_motion(table, stance), 1.0));
        (Self { stance, motion }, valid_speed(speed))
    }

    pub(crate) fn is_at_rest(self, table: &MotionTable) -> bool {
        same_motion(self.motion, rest_motion(table, self.stance))
    }

    pub(crate) fn cycle(self, table: &MotionTable) -> Option<&MotionData> {
        table.cycle(self.stance, self.motion)
    }

    /// Whether a forward motion plays once, as an attack does, because it is no cycle and not this state's own.
    pub(crate) fn plays_once(self, table: &MotionTable, motion: Motion) -> bool {
        table.cycle(self.stance, motion).is_none() && !same_motion(motion, self.motion)
    }

    /// The links that lead to another state: a direct one, or else those through each stance's rest. Two stances
    /// with no link between them are joined by way of the default stance.
    pub(crate) fn links_to(self, table: &MotionTable, next: Self) -> Vec<&MotionData> {
        let link = |stance, from, to| if same_motion(from, to) { None } else { table.link(stance, from, to) };
        let keeps_stance = same_motion(self.stance, next.stance);
        if keeps_stance && let Some(direct) = link(next.stance, self.motion, next.motion) {
            return vec![direct];
        }
        let old_rest = rest_motion(table, self.stance);
        let stop = link(self.stance, self.motion, old_rest);
        let stance_link = |from, to| {
            if same_motion(from, to) { None } else { table.link(from, rest_motion(table, from), to) }
        };
        let [leave, enter] = match stance_link(self.stance, next.stance) {
            None if !keeps_stance => [
                stance_link(self.stance, table.default_stance),
                stance_link(table.default_stance, next.stance),
            ],
            direct => [direct, None],
        };
        let start = link(next.stance, rest_motion(table, next.stance), next.motion);
        [stop, leave, enter, start].into_iter().flatten().collect()
    }

    /// What plays for an action: from this state, else from its stance's rest, else from the default stance's.
    pub(crate) fn action(self, table: &MotionTable, action: Motion) -> Option<&MotionData> {
        if same_motion(action, Motion::READY) {
            return None;
        }
        let from_rest = |stance| table.link(stance, rest_motion(table, stance), action);
        table
            .link(self.stance, self.motion, action)
            .or_else(|| from_rest(self.stance))
            .or_else(|| from_rest(table.default_stance))
    }

    /// The cycle's velocity at `speed`, plus that of a side step or a turn that modifies it.
    pub(crate) fn velocity(self, table: &MotionTable, speed: f32, input: &MotionInput) -> Velocity {
        let mut velocity = Velocity::default();
        let Some(cycle) = self.cycle(table) else { return velocity };
        velocity.add(cycle, speed);
        for modifier in [input.sidestep, input.turn] {
            let is_the_cycle = with_substitute(modifier).any(|(motion, _)| same_motion(motion, self.motion));
            if is_the_cycle || cycle.bits & NO_MODIFIERS != 0 {
                continue;
            }
            let entry = |(motion, speed)| Some((table.modifier(self.stance, motion)?, speed));
            if let Some((data, speed)) = with_substitute(modifier).find_map(entry) {
                velocity.add(data, valid_speed(speed));
            }
        }
        velocity
    }
}
