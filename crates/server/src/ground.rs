//! The map, and what is in the way on it. Every mover's steps are judged here, by the terrain's own rule.

use crate::Error;
use crate::prelude::*;
use arwic_terrain::{Map, StepLimit, StepRule, Z_METRES};
use arwic_wire::Position;
use arwic_world::{Footprints, Kinds, MapSpace};
use glam::Vec2;

/// A creature is thinner than its tile, so a player's feet may come this near to the middle of it.
const CREATURE_RADIUS: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blocker {
    Creature,
    Door,
}

#[derive(Debug)]
pub(crate) struct Ground {
    pub map: Map,
    limit: StepLimit,
    footprints: Footprints,
    /// What comes and goes, and since when it has been there.
    blockers: FxHashMap<Point, (Blocker, Duration)>,
    start: Point,
}

impl Ground {
    pub(crate) fn new(map: Map, kinds: &Kinds, limit: StepLimit) -> Result<Self, Error> {
        let start = map.start().unwrap_or(Point::new(map.width() / 2, map.height() / 2));
        let mut ground = Self {
            footprints: Footprints::of(&map, kinds),
            map,
            limit,
            blockers: FxHashMap::default(),
            start,
        };
        let free = ground.rule().nearest_free(start);
        ground.start = free.ok_or_else(|| Error::Content("the map has no tile to stand on".into()))?;
        Ok(ground)
    }

    pub(crate) fn rule(&self) -> StepRule<'_, impl Fn(Point) -> bool> {
        StepRule::new(&self.map, self.limit, |tile| {
            self.footprints.blocks(tile) || self.blockers.contains_key(&tile)
        })
    }

    /// The metres of a legal way between two reported points, if there is one within `allowed`. Only what has
    /// stood still `since` the first report is in the way.
    pub(crate) fn reach(&self, from: Vec2, to: Vec2, allowed: f32, since: Duration) -> Option<f32> {
        let beside =
            |tile: Point| tile == Point::nearest(to) && tile.as_vec2().distance(to) > CREATURE_RADIUS;
        let in_the_way = |tile| {
            let stood = self.blockers.get(&tile).filter(|(_, came)| *came <= since);
            self.footprints.blocks(tile)
                || stood.is_some_and(|(what, _)| *what == Blocker::Door || !beside(tile))
        };
        StepRule::new(&self.map, self.limit, in_the_way).reach(from, to, allowed)
    }

    pub(crate) fn block(&mut self, tile: Point, blocker: Blocker, now: Duration) {
        self.blockers.insert(tile, (blocker, now));
    }

    pub(crate) fn is_blocked(&self, tile: Point) -> bool {
        self.blockers.contains_key(&tile)
    }

    pub(crate) fn clear(&mut self, tile: Point) {
        self.blockers.remove(&tile);
    }

    /// `spot` itself if one can stand there, or else the nearest place where one can.
    pub(crate) fn settle(&self, spot: Spot) -> Spot {
        if spot.point.is_finite() && self.rule().stand(spot.tile()).is_ok() {
            return spot;
        }
        Spot::on(self.rule().nearest_free(spot.tile()).unwrap_or(self.start), spot.heading)
    }

    pub(crate) fn start(&self) -> Spot {
        Spot::on(self.start, 0.0)
    }

    pub(crate) fn anywhere(&self, dice: &mut fastrand::Rng) -> Spot {
        let tiles = std::iter::repeat_with(|| {
            Point::new(dice.i32(0..self.map.width()), dice.i32(0..self.map.height()))
        });
        tiles
            .take(100)
            .find(|tile| self.rule().stand(*tile).is_ok())
            .map_or(self.start(), |tile| Spot::on(tile, 0.0))
    }

    /// The ground's height in metres.
    pub(crate) fn height(&self, point: Vec2) -> f32 {
        self.map.ground(point).unwrap_or(0.0) * Z_METRES
    }

    pub(crate) fn distance(&self, a: Vec2, b: Vec2) -> f32 {
        a.extend(self.height(a)).distance(b.extend(self.height(b)))
    }

    /// A tile's x, y and Z.
    pub(crate) fn coordinates(&self, tile: Point) -> (i32, i32, i32) {
        (tile.x, tile.y, self.map.z(tile).map_or(0, |z| z.get()))
    }

    pub(crate) fn position(&self, spot: Spot) -> Position {
        MapSpace::of(&self.map).position(&self.map, spot.point, spot.heading)
    }

    /// Where on the map a client's position is. Its Z is dropped here.
    pub(crate) fn spot(&self, position: &Position) -> Option<Spot> {
        let point = MapSpace::of(&self.map).point(position.global());
        (point.is_finite() && self.map.contains(Point::nearest(point)))
            .then(|| Spot { point, heading: position.frame.heading() })
    }
}
