//! Where a `goto` or a server's MoveTo leads, and how near is near enough.

use super::commands::Goal;
use super::gait::Keys;
use super::move_to::{Target, Walk};
use super::path_follower::PathFollower;
use crate::failure::{CommandId, Failure, require};
use crate::view::View;
use arwic_terrain::Point;
use arwic_wire::{Frame, ObjectId, Position};
use glam::{DVec3, Vec2, Vec3};

/// The farthest that one `goto` leads, in metres.
const MAX_DISTANCE: f64 = 1000.0;
/// Metres between the sides of the player and an object that it has gone to.
const BESIDE: f32 = 0.5;
/// Metres from an object's middle that are always near enough. On a map that is the tile next to it.
const NEXT_TO: f32 = 1.2;
/// Metres by which the player goes nearer than it is ordered, so that the server agrees that it has arrived.
const ARRIVAL_MARGIN: f32 = 0.25;

/// The goal that two numbers name: a tile on an authored map, and otherwise metres within the player's landblock.
pub(crate) fn goal_at(view: View<'_>, here: Option<Position>, x: f32, y: f32) -> Option<Goal> {
    if view.world.place().is_some_and(|place| place.authored().is_some()) {
        let Point { x, y } = Point::nearest(Vec2::new(x, y));
        return Some(Goal::Tile { x, y });
    }
    let here = here?;
    Some(Goal::Point(Position { frame: Frame::facing(Vec3::new(x, y, here.frame.origin.z), 0.0), ..here }))
}

pub(super) fn not_in_world() -> Failure {
    Failure::invalid("You are not in the world.")
}

/// Finds objects where the server last put them, and the player where the client has it.
#[derive(Clone, Copy)]
pub(super) struct Locator<'a> {
    pub(super) view: View<'a>,
    pub(super) player: Option<Position>,
}

impl Locator<'_> {
    /// Where an object is, and its radius.
    pub(super) fn locate(self, id: ObjectId) -> Option<(DVec3, f32)> {
        let object = self.view.objects.get(id)?;
        let position = self.player.filter(|_| id == self.view.player.id).or(object.position())?;
        let model = self.view.world.place().zip(object.setup());
        let radius = model.map_or(0.0, |(place, setup)| place.radius(setup, object.physics.valid_scale()));
        Some((position.global(), radius))
    }

    /// The path for a `goto`.
    pub(super) fn path_to(self, id: CommandId, goal: Goal, run_rate: f32) -> Result<PathFollower, Failure> {
        let here = self.player.ok_or_else(not_in_world)?.global();
        let (object, point) = match goal {
            Goal::Object(object) => {
                let (point, _) =
                    self.locate(object).ok_or_else(|| Failure::invalid("That is not out in the world."))?;
                (Some(object), point)
            }
            Goal::Point(position) => {
                let point = position.global();
                let outdoors = self.view.world.place().filter(|_| !position.cell.is_indoors());
                (None, point.with_z(outdoors.and_then(|place| place.ground(point)).unwrap_or(point.z)))
            }
            Goal::Tile { x, y } => (None, self.middle_of(Point::new(x, y))?),
        };
        require(here.distance(point) <= MAX_DISTANCE, || format!("That is over {MAX_DISTANCE} m away."))?;
        let walk = Walk {
            target: Target { object, point },
            distance: if object.is_some() { BESIDE } else { 0.0 },
            between_sides: object.is_some(),
            gait: Keys::advancing(false).gait(run_rate),
            heading: None,
            leash: None,
            is_charge: false,
        };
        let within = if object.is_some() { self.reach_of(&walk).max(NEXT_TO) } else { 0.0 };
        Ok(PathFollower::new(Some(id), walk, within, self.view.now))
    }

    /// The path for a server's order. The server measures the slant distance, and a path the level one.
    pub(super) fn ordered_path(self, walk: Walk, here: DVec3) -> PathFollower {
        let reach = (self.reach_of(&walk) - ARRIVAL_MARGIN).max(0.0);
        let rise = ((walk.target.point - here).z.abs() as f32).min(reach / 2.0);
        PathFollower::new(None, walk, (reach.powi(2) - rise.powi(2)).sqrt(), self.view.now)
    }

    fn middle_of(self, tile: Point) -> Result<DVec3, Failure> {
        let world = self.view.world.place().and_then(|place| place.authored());
        let world = world.ok_or_else(|| Failure::invalid("This world has no tiles."))?;
        require(world.map().contains(tile), || format!("{tile} is off the map."))?;
        Ok(world.space().position(world.map(), tile.as_vec2(), 0.0).global())
    }

    /// Metres between the middles of the player and its target at which a walk has arrived.
    fn reach_of(self, walk: &Walk) -> f32 {
        let radius = |id| self.locate(id).map_or(0.0, |(_, radius)| radius);
        let sides = walk
            .target
            .object
            .filter(|_| walk.between_sides)
            .map(|id| radius(id) + radius(self.view.player.id));
        walk.distance + sides.unwrap_or(0.0)
    }
}
