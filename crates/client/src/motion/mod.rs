//! Movement: the player's, which is predicted and reported, and everybody else's, which is guessed between reports.

mod actor;
mod commands;
mod fetch;
mod gait;
mod journey;
mod news;
mod order;
mod others;
mod pilot;
mod reports;

pub use commands::{Goal, MoveCommand};
pub use gait::Keys;

use crate::{Cause, Failure, Kind, Object, Session, Stat};
use actor::Ground;
use arwic_dat::Dats;
use arwic_protocol::{Attribute, PhysicsState, Skill};
use arwic_wire::{Motion, ObjectId, Position};
use arwic_world::{Cache, Figure, Place, Placement, pace};
use fetch::Source;
use glam::DVec3;
use others::{Others, View};
use pilot::{Abilities, Control, Pilot};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// How often a moving player looks through the objects for solid ones.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Metres within which solid objects are minded.
const LOOK_RANGE: f32 = 48.0;

/// Where something is to be shown, and how it is moving.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Its feet and its heading.
    pub position: Position,
    /// Its stance.
    pub stance: Motion,
    /// `WALK_FORWARD` or `RUN_FORWARD` with its speed, which is negative going backwards. At rest, `READY` and 0.
    pub forward: (Motion, f32),
    /// `SIDE_STEP_RIGHT` with its speed, which is negative going left. At rest, `READY` and 0.
    pub sidestep: (Motion, f32),
    /// `TURN_RIGHT` with its speed, which is negative turning left. At rest, `READY` and 0.
    pub turn: (Motion, f32),
    /// Whether it is jumping or falling.
    pub airborne: bool,
}

/// All that a session knows about moving.
#[derive(Debug)]
pub(crate) struct Mover {
    source: Source,
    /// There once the server has placed the player. A replay has none: its player is watched like anybody else.
    pilot: Option<Box<Pilot>>,
    /// Poses are worked out when they are asked for, which takes only `&Session`.
    others: Mutex<Others>,
    obstacles: Vec<Placement>,
    next_look: Duration,
    has_said_blind: bool,
}

impl Mover {
    pub(crate) fn new(dats: Option<Arc<Dats>>, cache: Cache) -> Self {
        Self {
            source: Source::new(dats.map(Place::from_dats), cache),
            pilot: None,
            others: Mutex::default(),
            obstacles: Vec::new(),
            next_look: Duration::ZERO,
            has_said_blind: false,
        }
    }
}

fn figure_of(object: &Object, place: Option<&Place>) -> Figure {
    let figure = place.zip(object.setup()).map(|(place, setup)| place.figure(setup, scale_of(object)));
    figure.unwrap_or_default()
}

fn scale_of(object: &Object) -> f32 {
    object.physics.scale.filter(|scale| (0.01..=100.0).contains(scale)).unwrap_or(1.0)
}

impl Session {
    /// The ground and what stands on it: the server's own world if it has sent one, or else that of the DAT files.
    pub fn place(&self) -> Option<&Place> {
        self.mover.source.place()
    }

    /// Where the player is. This is the client's own reckoning, which the server has yet to hear of.
    pub fn position(&self) -> Option<Position> {
        self.pose(self.player.id).map(|pose| pose.position)
    }

    /// Where an object is now, moving smoothly between the server's reports. None if it is not out in the world.
    pub fn pose(&self, id: ObjectId) -> Option<Pose> {
        if let Some(pilot) = self.mover.pilot.as_ref().filter(|_| id == self.player.id) {
            return Some(pilot.actor.pose());
        }
        let object = self.objects.get(id)?;
        self.watch(|others, view| others.pose(object, view))
    }

    /// What multiplies the player's running speed. It is 1 until the server has described the character.
    pub fn run_rate(&self) -> f32 {
        self.abilities().run_rate
    }

    /// How far a jump is charged, from 0 to 1, while it is charging.
    pub fn jump_charge(&self) -> Option<f32> {
        self.mover.pilot.as_ref()?.charge(self.out.now)
    }

    fn abilities(&self) -> Abilities {
        let current = |stat| self.stat(stat).map_or(0, |value| value.current);
        // ACE treats a player with no stamina left as carrying too much.
        let load = match self.vitals().stamina.current {
            0 => 0.0,
            _ => pace::load(self.player.burden(), current(Stat::Attribute(Attribute::STRENGTH))),
        };
        let run_rate = pace::run_rate(current(Stat::Skill(Skill::RUN)), load);
        Abilities { run_rate, jump_skill: current(Stat::Skill(Skill::JUMP)), load }
    }

    fn watch<R>(&self, then: impl FnOnce(&mut Others, View<'_>) -> R) -> R {
        let view = View { now: self.out.now, place: self.place(), locate: &|id| self.locate(id) };
        then(&mut self.mover.others.lock().unwrap_or_else(PoisonError::into_inner), view)
    }

    /// Where an object was last known to be, and its radius.
    fn locate(&self, id: ObjectId) -> Option<(DVec3, f32)> {
        let object = self.objects.get(id)?;
        let own =
            self.mover.pilot.as_ref().filter(|_| id == self.player.id).map(|pilot| pilot.actor.body.position);
        let radius =
            self.place().zip(object.setup()).map(|(place, setup)| place.radius(setup, scale_of(object)));
        Some((own.or(object.position())?.global(), radius.unwrap_or(0.0)))
    }

    /// Where the player is and where it is bound, as far as the fetching of a map cares.
    fn whereabouts(&self) -> (Option<DVec3>, Option<DVec3>) {
        let goal = self.mover.pilot.as_ref().and_then(|pilot| match &pilot.control {
            Control::Journey(journey) if journey.command.is_some() => Some(journey.walk.target.point),
            _ => None,
        });
        let own = self.mover.pilot.as_ref().map(|pilot| pilot.actor.body.position);
        (own.or_else(|| self.objects.get(self.player.id)?.position()).map(|here| here.global()), goal)
    }

    /// Whether an offered world's models have come, and its map round the player.
    pub(crate) fn world_ready(&self) -> bool {
        self.options.replay || self.mover.source.has(self.whereabouts().0, None)
    }

    fn fetch_world(&mut self) {
        let (here, goal) = self.whereabouts();
        if let Err(error) = self.mover.source.fetch(here, goal, &mut self.out) {
            self.fail(Cause::Other, error.to_string());
        }
    }

    pub(crate) fn motion_tick(&mut self) {
        self.fetch_world();
        self.move_player();
        let (here, goal) = self.whereabouts();
        let Mover { source, pilot, obstacles, others, .. } = &mut self.mover;
        if let Some(pilot) = pilot.as_mut().filter(|_| goal.is_none() || source.has(here, goal)) {
            pilot.plan(Ground { place: source.place(), obstacles }, &mut self.out);
        }
        others.get_mut().unwrap_or_else(PoisonError::into_inner).forget_unwatched(self.out.now);
    }

    pub(crate) fn motion_reset(&mut self) {
        if let Some(mut pilot) = self.mover.pilot.take() {
            pilot.stop(&mut self.out);
        }
        (self.mover.others, self.mover.obstacles) = Default::default();
    }

    /// Lets go of the keys and of any errand, and says where the player stands.
    pub(crate) fn halt(&mut self) {
        self.move_player();
        if let Some(pilot) = &mut self.mover.pilot {
            pilot.stop(&mut self.out);
            pilot.actor.gait = Default::default();
            pilot.report(None, false, &mut self.out);
        }
    }

    /// Brings the player up to the present, and sends what is due.
    fn move_player(&mut self) {
        let Some(is_still) = self.mover.pilot.as_ref().map(|pilot| pilot.is_still()) else { return };
        if self.in_portal_space() || self.is_logging_off() || is_still {
            let is_ready = !self.is_logging_off() && (!self.in_portal_space() || self.world_ready());
            let Some(pilot) = &mut self.mover.pilot else { return };
            pilot.wait(self.out.now);
            if is_ready {
                let (place, player) = (self.mover.source.place(), self.objects.get(self.player.id));
                let figure = || player.map(|player| figure_of(player, place)).unwrap_or_default();
                pilot.settle(Ground { place, obstacles: &[] }, figure);
                pilot.report(None, false, &mut self.out);
            }
            return;
        }
        self.look_around();
        let (abilities, target) = (self.abilities(), self.follow_target());
        let Mover { source, pilot: Some(pilot), obstacles, has_said_blind, .. } = &mut self.mover else {
            return;
        };
        let place = source.place();
        pilot.settle(Ground { place, obstacles }, Figure::default);
        pilot.advance(Ground { place, obstacles }, abilities, target, &mut self.out);
        let position = pilot.actor.body.position;
        if !*has_said_blind && !place.is_some_and(|place| place.covers(&position)) {
            *has_said_blind = true;
            tracing::warn!(
                "there is no terrain data for cell {}, so the character keeps its last height and nothing blocks it; \
                 give the server's DAT files with --dats",
                position.cell
            );
        }
    }

    /// Where the object is that the player walks or turns to.
    fn follow_target(&mut self) -> Option<DVec3> {
        let object = match &self.mover.pilot.as_ref()?.control {
            Control::Keys => None,
            Control::Journey(journey) => journey.walk.target.object,
            Control::Turn(turn) => turn.object,
        };
        let point = self.pose(object?).map(|pose| pose.position.global());
        let pilot = self.mover.pilot.as_mut()?;
        match (&mut pilot.control, point) {
            (Control::Journey(journey), Some(point)) => journey.walk.target.point = point,
            // A server's order also gives the place, so it holds for an object that is unknown here.
            (Control::Journey(journey), None) if journey.command.is_some() => {
                pilot.finish(Control::Keys, Err(Failure::invalid("It is no longer there.")), &mut self.out);
            }
            _ => {}
        }
        point
    }

    /// Lists the solid objects nearby. Players never block each other, and on a map only doors and creatures do.
    fn look_around(&mut self) {
        let Some(here) = self.position().filter(|_| self.out.now >= self.mover.next_look) else { return };
        let Some(is_map) = self.place().map(|place| place.authored().is_some()) else { return };
        let is_solid = |object: &&Object| {
            let has_bulk = !is_map || object.is_creature() || object.kind() == Kind::Door;
            let is_passable = object.physics.state.intersects(PhysicsState::ETHEREAL | PhysicsState::MISSILE);
            has_bulk && !is_passable && object.kind() != Kind::Player && object.id != self.player.id
        };
        let placed = |object: &Object| {
            let position = object.position().filter(|there| there.distance(&here) < LOOK_RANGE)?;
            Some(Placement { model: object.setup().unwrap_or_default(), position, scale: scale_of(object) })
        };
        self.mover.obstacles = self.objects.iter().filter(is_solid).filter_map(placed).collect();
        self.mover.next_look = self.out.now + LOOK_EVERY;
    }
}
