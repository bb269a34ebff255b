//! Points, rectangles and the eight directions.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A grid point, and the tile centred on it. It may lie outside any map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    /// Tiles east of the west edge.
    pub x: i32,
    /// Tiles south of the north edge.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tile that holds a position.
    pub fn nearest(position: Vec2) -> Self {
        let tile = |value: f32| (f64::from(value) + 0.5).floor() as i32;
        Self::new(tile(position.x), tile(position.y))
    }

    /// The middle of the tile.
    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    /// The point so far east and south of this one.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The neighbour in a direction.
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// How many steps away `other` is on open ground.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The points of the straight line to `other`, both ends included, each a step from the last.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        let steps = self.steps_to(other);
        let span = |from: i32, to: i32| (f64::from(to) - f64::from(from)) / f64::from(steps.max(1));
        let (dx, dy) = (span(self.x, other.x), span(self.y, other.y));
        (0..=steps).map(f64::from).map(move |n| self.offset((dx * n).round() as i32, (dy * n).round() as i32))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = String;

    /// Reads `X,Y`.
    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(x, y): (&str, &str)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        text.split_once(',').and_then(read).ok_or_else(|| format!("{text:?} is not a point: write X,Y"))
    }
}

/// The points from `min` to `max`, both included. It is empty where `max` is below `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The north-west corner.
    pub min: Point,
    /// The south-east corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle with these two opposite corners, in any order.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The square that reaches `radius` from `centre` each way.
    pub fn around(centre: Point, radius: i32) -> Self {
        Self { min: centre, max: centre }.grown(radius)
    }

    /// This with `by` more points on each side.
    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min.offset(-by, -by), max: self.max.offset(by, by) }
    }

    /// The points in both.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// Points from west to east.
    pub fn width(self) -> i32 {
        self.max.x.saturating_sub(self.min.x).saturating_add(1).max(0)
    }

    /// Points from north to south.
    pub fn height(self) -> i32 {
        self.max.y.saturating_sub(self.min.y).saturating_add(1).max(0)
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    /// Whether it holds `point`.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The point of the rectangle that is nearest to `point`.
    pub fn clamp(self, point: Point) -> Point {
        Point::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }

    /// Its points, row by row from the north.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y)))
    }
}

/// The way that a step goes, in Ultima Online's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards lower y.
    North,
    /// North and east.
    NorthEast,
    /// Towards higher x.
    East,
    /// South and east.
    SouthEast,
    /// Towards higher y.
    South,
    /// South and west.
    SouthWest,
    /// Towards lower x.
    West,
    /// North and west.
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// What a step adds to x and y.
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Degrees clockwise from north.
    pub fn heading(self) -> f32 {
        f32::from(self as u8) * 45.0
    }

    /// The direction nearest to a movement in x and y. Height has no part in facing.
    pub fn facing(movement: Vec2) -> Option<Self> {
        let eighths = (movement.x.atan2(-movement.y).to_degrees() / 45.0).round() as i32;
        (movement != Vec2::ZERO && movement.is_finite()).then(|| Self::ALL[eighths.rem_euclid(8) as usize])
    }

    /// For a diagonal, the two straight directions either side of it.
    pub fn flanks(self) -> Option<[Self; 2]> {
        let index = self as usize;
        (index % 2 == 1).then(|| [Self::ALL[index - 1], Self::ALL[(index + 1) % 8]])
    }
}
