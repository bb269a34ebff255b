//! What a player can ask of its own movement.

use super::gait::Keys;
use super::journey::Journey;
use super::order::{Target, Walk};
use crate::command::require;
use crate::{CommandId, Failure, Session};
use arwic_terrain::Point;
use arwic_wire::{Frame, Motion, ObjectId, Position};
use glam::{DVec3, Vec2, Vec3};

/// The farthest that one `goto` leads, in metres.
const FARTHEST: f64 = 1000.0;
/// Metres between the sides of the player and an object that it has gone to.
const BESIDE: f32 = 0.5;
/// Metres from an object's middle that are always near enough. On a map that is the tile next to it.
const NEXT_TO: f32 = 1.2;

/// A way to move the player.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum MoveCommand {
    /// Replaces the held keys, and ends a `Goto`.
    Hold(Keys),
    /// Starts to charge a jump.
    ChargeJump,
    /// Jumps, and ends on landing. If no jump is charging, it charges one first.
    Jump {
        /// From 0 to 1. None is as far as it has been charged, or half if it has not.
        extent: Option<f32>,
    },
    /// Turns at once, as mouse-look does.
    Face {
        /// Degrees clockwise from north.
        heading: f32,
    },
    /// Finds a way and runs there.
    Goto(Goal),
    /// Makes a one-off motion, such as a wave.
    Perform(Motion),
}

/// Where to go.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A point. Outdoors it means the ground there.
    Point(Position),
    /// The middle of a tile of an authored map.
    Tile {
        /// Tiles east.
        x: i32,
        /// Tiles south.
        y: i32,
    },
    /// Beside an object, wherever it moves meanwhile.
    Object(ObjectId),
}

/// Whether a command is over, or will end by itself later.
enum Taken {
    Done,
    Running,
}

impl Session {
    /// The goal that two numbers name: a tile on an authored map, and otherwise metres within the player's landblock.
    pub fn goal_at(&self, x: f32, y: f32) -> Option<Goal> {
        if self.place().is_some_and(|place| place.authored().is_some()) {
            let Point { x, y } = Point::nearest(Vec2::new(x, y));
            return Some(Goal::Tile { x, y });
        }
        let here = self.position()?;
        Some(Goal::Point(Position {
            frame: Frame::facing(Vec3::new(x, y, here.frame.origin.z), 0.0),
            ..here
        }))
    }

    pub(crate) fn motion_command(&mut self, id: CommandId, command: MoveCommand) {
        self.move_player();
        match self.take_move(id, command) {
            Ok(Taken::Running) => {}
            Ok(Taken::Done) => self.out.finish(id, Ok(())),
            Err(failure) => self.out.finish(id, Err(failure)),
        }
    }

    fn take_move(&mut self, id: CommandId, command: MoveCommand) -> Result<Taken, Failure> {
        let abilities = self.abilities();
        let journey =
            if let MoveCommand::Goto(goal) = command { Some(self.journey_to(id, goal)?) } else { None };
        let pilot = self.mover.pilot.as_mut().ok_or_else(|| Failure::invalid("You are not in the world."))?;
        require(!pilot.is_dead || command == MoveCommand::Hold(Keys::default()), || "You are dead.".into())?;
        let (out, mut taken, mut gesture) = (&mut self.out, Taken::Done, None);
        match command {
            MoveCommand::Hold(keys) => pilot.hold(keys, out),
            MoveCommand::ChargeJump => pilot.start_charging(out)?,
            MoveCommand::Jump { extent } => {
                let is_valid = extent.is_none_or(|extent| (0.0..=1.0).contains(&extent));
                require(is_valid, || "A jump's extent is from 0 to 1.".into())?;
                pilot.jump(id, extent, abilities, out)?;
                taken = Taken::Running;
            }
            MoveCommand::Face { heading } => {
                require(heading.is_finite(), || "A heading is a number of degrees.".into())?;
                pilot.actor.face(heading);
            }
            MoveCommand::Goto(_) => {
                journey.into_iter().for_each(|journey| pilot.set_out(journey, out));
                taken = Taken::Running;
            }
            MoveCommand::Perform(motion) => gesture = Some(motion),
        }
        pilot.choose_gait(abilities);
        pilot.report(gesture, false, out);
        Ok(taken)
    }

    fn journey_to(&self, id: CommandId, goal: Goal) -> Result<Journey, Failure> {
        let here = self.position().ok_or_else(|| Failure::invalid("You are not in the world."))?.global();
        let (object, point) = match goal {
            Goal::Object(object) => {
                let found =
                    self.locate(object).ok_or_else(|| Failure::invalid("That is not out in the world."))?;
                (Some(object), found.0)
            }
            Goal::Point(position) => {
                let point = position.global();
                let ground = self
                    .place()
                    .filter(|_| !position.cell.is_indoors())
                    .and_then(|place| place.ground(point));
                (None, point.with_z(ground.unwrap_or(point.z)))
            }
            Goal::Tile { x, y } => (None, self.middle_of(Point::new(x, y))?),
        };
        require(here.distance(point) <= FARTHEST, || format!("That is over {FARTHEST} m away."))?;
        let gait = Keys::advancing(false).gait(self.run_rate());
        let (distance, between_sides) = (if object.is_some() { BESIDE } else { 0.0 }, object.is_some());
        let walk = Walk { target: Target { object, point }, distance, between_sides, gait, heading: None };
        let within = if object.is_some() { self.reach_of(&walk).max(NEXT_TO) } else { 0.0 };
        Ok(Journey::new(Some(id), walk, within, self.out.now))
    }

    fn middle_of(&self, tile: Point) -> Result<DVec3, Failure> {
        let world = self.place().and_then(|place| place.authored());
        let world = world.ok_or_else(|| Failure::invalid("This world has no tiles."))?;
        require(world.map().contains(tile), || format!("{tile} is off the map."))?;
        Ok(world.space().position(world.map(), tile.as_vec2(), 0.0).global())
    }

    /// Metres between the middles of the player and its target at which a walk has arrived.
    pub(super) fn reach_of(&self, walk: &Walk) -> f32 {
        let radius = |id| self.locate(id).map_or(0.0, |(_, radius)| radius);
        let sides =
            walk.target.object.filter(|_| walk.between_sides).map(|id| radius(id) + radius(self.player.id));
        walk.distance + sides.unwrap_or(0.0)
    }
}
