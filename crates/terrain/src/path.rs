//! Searches over legal steps: paths for movers, and whether a reported position could be reached.

use crate::{Direction, Point, StepRule};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A run of legal steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// The tiles in order, without the one it starts on.
    pub steps: Vec<Point>,
    /// Whether it ends at the goal. If not, it ends as near to it as the search came.
    pub complete: bool,
}

const STRAIGHT_COST: u32 = 1000;
const DIAGONAL_COST: u32 = 1414;
/// A path in eight directions is at most this many times as long as the straight line.
const MAX_GRID_DETOUR: f32 = 1.083;
/// Paths are measured between tile centres, but a player may start, turn and stop at tile borders. That can save
/// this many tiles.
const SLACK: f32 = 3.0;
/// The most tiles that one reported position may make the server look at.
const MAX_TILES_PER_REPORT: usize = 8192;

impl<F: Fn(Point) -> bool> StepRule<'_, F> {
    /// The shortest path, found by looking at no more than `max_tiles` tiles.
    pub fn path(&self, from: Point, to: Point, max_tiles: usize) -> Path {
        let legal = |point, direction| self.step(point, direction).is_ok();
        // If the goal cannot be stood on, the search stops beside it.
        let near_enough = if self.stand(to).is_ok() { 0 } else { STRAIGHT_COST.into() };
        let (end, visited) =
            search(from, to, SearchLimits { max_tiles, max_cost: u64::MAX, near_enough }, legal);
        let back = std::iter::successors(Some(end), |point| visited.get(point).map(|visit| visit.previous));
        let mut steps: Vec<_> = back.take_while(|&point| point != from).collect();
        steps.reverse();
        Path { steps, complete: end == to }
    }

    /// If legal steps lead from `from` to `to` within `allowed` metres, the least distance that they took.
    ///
    /// The way need not be straight: a runner who reports once a second may have gone round a cliff.
    pub fn reach(&self, from: Vec2, to: Vec2, allowed: f32) -> Option<f32> {
        let straight = Some(from.distance(to)).filter(|&straight| straight <= allowed)?;
        let (from, to) = (Point::nearest(from), Point::nearest(to));
        if from == to {
            return Some(straight);
        }
        self.stand(to).ok()?;
        // A runner can shave a corner that a diagonal step may not cut, so two legal straight steps round
        // it are measured as one diagonal.
        let legal = |point, direction: Direction| {
            let round = |a, b| self.step(point, a).and_then(|corner| self.step(corner, b)).is_ok();
            self.step(point, direction).is_ok()
                || direction.flanks().is_some_and(|[a, b]| round(a, b) || round(b, a))
        };
        let max_cost = ((allowed * MAX_GRID_DETOUR + SLACK) * STRAIGHT_COST as f32) as u64;
        let cost = if is_straight_line_legal(from, to, legal) {
            estimate(from, to)
        } else {
            search(
                from,
                to,
                SearchLimits { max_tiles: MAX_TILES_PER_REPORT, max_cost, near_enough: 0 },
                legal,
            )
            .1
            .get(&to)?
            .cost
        };
        Some(straight.max((cost as f32 / STRAIGHT_COST as f32 - SLACK) / MAX_GRID_DETOUR).min(allowed))
    }
}

/// The common case, which needs no search: every step of the straight line is legal.
fn is_straight_line_legal(from: Point, to: Point, legal: impl Fn(Point, Direction) -> bool) -> bool {
    let mut steps = from.line_to(to).zip(from.line_to(to).skip(1));
    steps.all(|(a, b)| Direction::ALL.into_iter().any(|way| a.step(way) == b && legal(a, way)))
}

struct SearchLimits {
    max_tiles: usize,
    max_cost: u64,
    near_enough: u64,
}

struct Visit {
    cost: u64,
    previous: Point,
}

/// The A* heuristic: the cost of the path if nothing were in the way.
fn estimate(from: Point, to: Point) -> u64 {
    let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    dx.min(dy) * u64::from(DIAGONAL_COST) + dx.abs_diff(dy) * u64::from(STRAIGHT_COST)
}

/// A* search. Returns the visited tile that is nearest to `to`, and each visited tile's cost and predecessor.
fn search(
    from: Point,
    to: Point,
    limits: SearchLimits,
    legal: impl Fn(Point, Direction) -> bool,
) -> (Point, FxHashMap<Point, Visit>) {
    let mut visited = FxHashMap::from_iter([(from, Visit { cost: 0, previous: from })]);
    let mut open = BinaryHeap::from([Reverse((estimate(from, to), estimate(from, to), from))]);
    let (mut nearest, mut looked_at) = ((u64::MAX, 0, from), 0);
    while let Some(Reverse((total, left, point))) = open.pop() {
        let cost = total - left;
        if visited[&point].cost < cost {
            continue;
        }
        nearest = nearest.min((left, cost, point));
        looked_at += 1;
        if left <= limits.near_enough || looked_at > limits.max_tiles {
            break;
        }
        for direction in Direction::ALL {
            let next = point.step(direction);
            let (cost, left) = (cost + estimate(point, next), estimate(next, to));
            let better = visited.get(&next).is_none_or(|known| cost < known.cost);
            if better && cost + left <= limits.max_cost && legal(point, direction) {
                visited.insert(next, Visit { cost, previous: point });
                open.push(Reverse((cost + left, left, next)));
            }
        }
    }
    (nearest.2, visited)
}
