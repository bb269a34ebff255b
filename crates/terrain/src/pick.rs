//! Picking and culling: where a ray hits the ground, and which chunks a window shows.

use crate::{CHUNK, ChunkId, Corners, Diagonal, Map, Point, Z, iso};
use glam::{DVec2, DVec3, Vec2, Vec3};

/// A line of sight, with x and y in tiles and z in Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// The eye.
    pub origin: DVec3,
    /// Where it looks. Its length does not matter.
    pub direction: DVec3,
}

/// Where a line of sight meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The spot on the drawn triangle, with z in Z.
    pub position: Vec3,
    /// The tile that holds it.
    pub point: Point,
}

/// A ray that passes this close to a triangle hits it, so that rounding cannot let it slip between two.
const TOLERANCE: f64 = 1e-6;

impl Map {
    /// The ground drawn at a pixel of the isometric projection.
    pub fn pick(&self, screen: Vec2) -> Option<Hit> {
        self.cast(iso::ray(screen))
    }

    /// The nearest drawn triangle that faces a ray. Chunks that it passes over or under are not read.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        let ray = Ray { direction: ray.direction.try_normalize().filter(|_| ray.origin.is_finite())?, ..ray };
        let last = self.bounds().max;
        let low = DVec3::new(0.0, 0.0, Z::MIN.get().into());
        let high = DVec3::new(last.x.into(), last.y.into(), Z::MAX.get().into());
        let span =
            (0..3).try_fold((0.0, f64::MAX), |span, axis| ray.clip(span, axis, low[axis], high[axis]))?;
        ray.grid_cells(span, CHUNK).find_map(|(chunk, span)| {
            let (low, high) = self.z_range(ChunkId::of(self.nearest_cell(chunk)))?;
            let span = ray.clip(span, 2, low.get().into(), high.get().into())?;
            ray.grid_cells(span, 1).find_map(|(cell, _)| self.cast_at_cell(ray, self.nearest_cell(cell)))
        })
    }

    /// The chunks whose triangles may show in a window of the isometric projection.
    pub fn visible_chunks(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = ChunkId> {
        self.chunks_in(iso::window(min, max, (Z::MIN, Z::MAX))).filter(move |&id| {
            self.z_range(id).is_some_and(|(low, high)| {
                let area = self.chunk_rect(id);
                let (near, far) = (area.min.as_vec2(), area.max.offset(1, 1).as_vec2());
                let top = iso::project(near.extend(high.get() as f32)).y;
                let bottom = iso::project(far.extend(low.get() as f32)).y;
                let left = iso::project(Vec3::new(near.x, far.y, 0.0)).x;
                let right = iso::project(Vec3::new(far.x, near.y, 0.0)).x;
                left <= max.x && right >= min.x && top <= max.y && bottom >= min.y
            })
        })
    }

    /// The north-west point of the map's cell that is nearest to `point`.
    fn nearest_cell(&self, point: Point) -> Point {
        Point::new(point.x.min(self.width() - 2).max(0), point.y.min(self.height() - 2).max(0))
    }

    fn cast_at_cell(&self, ray: Ray, cell: Point) -> Option<Hit> {
        let corners = Corners::from_fn(|dx, dy| {
            let point = cell.offset(dx, dy);
            Some(DVec3::new(point.x.into(), point.y.into(), self.z(self.bounds().clamp(point))?.get().into()))
        });
        let triangles = Diagonal::MAP.triangles(corners).into_iter();
        let distance =
            triangles.filter_map(|[a, b, c]| ray.intersect_triangle([a?, b?, c?])).min_by(f64::total_cmp)?;
        let position = ray.at(distance).as_vec3();
        Some(Hit { position, point: self.bounds().clamp(Point::nearest(position.truncate())) })
    }
}

/// A part of a ray, as the distances from its origin at which the part starts and ends.
type Span = (f64, f64);

impl Ray {
    fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The part of `span` in which one coordinate is between `low` and `high`.
    fn clip(self, span: Span, axis: usize, low: f64, high: f64) -> Option<Span> {
        let (low, high) = (low - TOLERANCE - self.origin[axis], high + TOLERANCE - self.origin[axis]);
        if self.direction[axis] == 0.0 {
            return (low <= 0.0 && high >= 0.0).then_some(span);
        }
        let (a, b) = (low / self.direction[axis], high / self.direction[axis]);
        Some((span.0.max(a.min(b)), span.1.min(a.max(b)))).filter(|(from, to)| from <= to)
    }

    /// The squares of a grid that the ray crosses, in order, each by its north-west point.
    fn grid_cells(self, (from, to): Span, side: i32) -> impl Iterator<Item = (Point, Span)> {
        let (origin, direction, side) = (self.origin.truncate(), self.direction.truncate(), f64::from(side));
        let mut square = (self.at(from).truncate() / side).floor();
        let mut next = Some(from);
        let grid_cells = std::iter::from_fn(move || {
            let enter = next?;
            let walls = (square + direction.signum().max(DVec2::ZERO)) * side;
            let leave = DVec2::select(direction.cmpeq(DVec2::ZERO), DVec2::MAX, (walls - origin) / direction);
            let axis = usize::from(leave.y < leave.x);
            let corner = Point::new((square.x * side) as i32, (square.y * side) as i32);
            square[axis] += direction[axis].signum();
            next = (leave[axis] < to).then_some(leave[axis]);
            Some((corner, (enter, leave[axis].min(to))))
        });
        // The cap ends the walk when the eye is so far away that rounding keeps it from advancing.
        grid_cells.take(2 * crate::MAX_SIDE as usize)
    }

    /// The distance at which the ray hits a triangle's upper side, by the Möller-Trumbore algorithm.
    fn intersect_triangle(self, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let (ab, ac, eye) = (b - a, c - a, self.origin - a);
        let (p, q) = (self.direction.cross(ac), eye.cross(ab));
        let facing = ab.dot(p);
        let (u, v, distance) = (eye.dot(p) / facing, self.direction.dot(q) / facing, ac.dot(q) / facing);
        let inside = u >= -TOLERANCE && v >= -TOLERANCE && u + v <= 1.0 + TOLERANCE;
        (facing > 1e-12 && inside && distance >= 0.0).then_some(distance)
    }
}
