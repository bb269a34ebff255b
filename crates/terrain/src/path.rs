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

const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;
/// Eight directions make a straight line up to this much longer.
const STRETCH: f32 = 1.083;
/// Tiles that a path from middle to middle may be longer than a run that starts, turns and ends at borders.
const SLACK: f32 = 3.0;
/// The most tiles that one reported position may make the server look at.
const REPORT_TILES: usize = 8192;

impl<F: Fn(Point) -> bool> StepRule<'_, F> {
    /// The shortest path, found by looking at no more than `max_tiles` tiles.
    pub fn path(&self, from: Point, to: Point, max_tiles: usize) -> Path {
        let legal = |point, direction| self.step(point, direction).is_ok();
        // Beside a goal that cannot be stood on, there is no nearer tile to look for.
        let near_enough = if self.stand(to).is_ok() { 0 } else { STRAIGHT.into() };
        let (end, visited) = search(from, to, Bounds { max_tiles, max_cost: u64::MAX, near_enough }, legal);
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
        let max_cost = ((allowed * STRETCH + SLACK) * STRAIGHT as f32) as u64;
        let cost = if heads_straight_for(from, to, legal) {
            estimate(from, to)
        } else {
            search(from, to, Bounds { max_tiles: REPORT_TILES, max_cost, near_enough: 0 }, legal)
                .1
                .get(&to)?
                .cost
        };
        Some(straight.max((cost as f32 / STRAIGHT as f32 - SLACK) / STRETCH).min(allowed))
    }
}

/// The common case, which needs no search: every step of the straight line is legal.
fn heads_straight_for(from: Point, to: Point, legal: impl Fn(Point, Direction) -> bool) -> bool {
    let steps = from.line_to(to).zip(from.line_to(to).skip(1));
    { steps }.all(|(a, b)| Direction::ALL.into_iter().any(|way| a.step(way) == b && legal(a, way)))
}

struct Bounds {
    max_tiles: usize,
    max_cost: u64,
    near_enough: u64,
}

struct Visit {
    cost: u64,
    previous: Point,
}

/// The cost on open ground.
fn estimate(from: Point, to: Point) -> u64 {
    let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    dx.min(dy) * u64::from(DIAGONAL) + dx.abs_diff(dy) * u64::from(STRAIGHT)
}

/// A*. Gives the visited tile that is nearest to `to`, and how each tile was come to.
fn search(
    from: Point,
    to: Point,
    bounds: Bounds,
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
        if left <= bounds.near_enough || looked_at > bounds.max_tiles {
            break;
        }
        for direction in Direction::ALL {
            let next = point.step(direction);
            let (cost, left) = (cost + estimate(point, next), estimate(next, to));
            let better = visited.get(&next).is_none_or(|known| cost < known.cost);
            if better && cost + left <= bounds.max_cost && legal(point, direction) {
                visited.insert(next, Visit { cost, previous: point });
                open.push(Reverse((cost + left, left, next)));
            }
        }
    }
    (nearest.2, visited)
}
