//! Flat shapes on the ground: blob shadows, selection rings, and a floor for a room that the DATs lack.

use arwic_render::{Colour, DrawList};
use glam::{DVec3, Vec2, Vec3};
use std::f32::consts::TAU;

const HEXAGON: [(f32, f32); 6] =
    [(1.0, 0.0), (0.5, 0.87), (-0.5, 0.87), (-1.0, 0.0), (-0.5, -0.87), (0.5, -0.87)];

/// Where a flat shape is drawn. It either follows the terrain, whose heights `H` gives, or lies level.
#[derive(Clone, Copy)]
pub(crate) struct Decal<H> {
    centre: DVec3,
    terrain: Option<H>,
}

impl<H: Fn(DVec3) -> Option<f64> + Copy> Decal<H> {
    /// A decal that follows the terrain if `centre` is on it. Otherwise it is on a floor, and lies level.
    pub(crate) fn at(centre: DVec3, terrain: H) -> Self {
        let is_on_terrain = terrain(centre).is_some_and(|height| (centre.z - height).abs() < 0.15);
        Self { centre, terrain: is_on_terrain.then_some(terrain) }
    }

    /// A decal that lies level, which is cheaper.
    pub(crate) fn level(centre: DVec3) -> Self {
        Self { centre, terrain: None }
    }

    /// Fills the space between concentric circles, each given as a radius and a colour.
    /// The side of them that `stretch` points to is pulled out by that much.
    fn concentric<const N: usize>(
        self,
        list: &mut DrawList,
        sides: u8,
        stretch: Vec2,
        circles: [(f32, Colour); N],
    ) {
        let origin = list.origin();
        let spoke = |side: u8| {
            let direction = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
            circles.map(|(radius, colour)| {
                let pull = (direction.dot(stretch.normalize_or_zero()) * 2.0).clamp(0.0, 1.0)
                    * (radius / circles[N - 1].0).sqrt();
                let point = self.centre + (direction * radius + stretch * pull).extend(0.0).as_dvec3();
                let height = self.terrain.and_then(|height| height(point)).unwrap_or(point.z);
                ((point.with_z(height) - origin).as_vec3(), colour)
            })
        };
        let mut last = spoke(0);
        for next in (1..=sides).map(spoke) {
            for circle in 1..N {
                list.quad([last[circle - 1], last[circle], next[circle], next[circle - 1]]);
            }
            last = next;
        }
    }

    /// Draws a soft shadow that reaches `cast` metres away from the sun.
    /// Without `cast` it is a level hexagon, which is cheap enough for a crowd of hundreds.
    pub(crate) fn shadow(self, list: &mut DrawList, radius: f32, cast: Option<Vec2>, strength: f32) {
        let shade = |fraction: f32| [6, 10, 22, (120.0 * strength * fraction) as u8];
        if let Some(cast) = cast {
            let circles = [(0.0, shade(1.0)), (radius * 0.65, shade(0.7)), (radius * 1.1, shade(0.0))];
            return self.concentric(list, 14, cast, circles);
        }
        let centre = list.relative(self.centre);
        let rim = HEXAGON.map(|(x, y)| (centre + Vec3::new(x, y, 0.0) * radius * 1.3, shade(0.0)));
        for side in 0..6 {
            list.triangle([(centre, shade(1.5)), rim[side], rim[(side + 1) % 6]]);
        }
    }

    pub(crate) fn ring(self, list: &mut DrawList, radius: f32, [red, green, blue]: [u8; 3]) {
        let colour = |alpha| [red, green, blue, alpha];
        let circles = [
            (radius * 0.6, colour(0)),
            (radius - 0.07, colour(70)),
            (radius - 0.03, colour(240)),
            (radius + 0.03, colour(0)),
        ];
        self.concentric(list, 28, Vec2::ZERO, circles);
    }
}

/// Draws a grid of lines under a player who is in a cell that the DATs lack.
pub(crate) fn placeholder_floor(list: &mut DrawList, feet: DVec3) {
    const SPACING: f32 = 2.0;
    const LINES: i8 = 16;
    let spacing = f64::from(SPACING);
    let centre = list.relative(((feet / spacing).round() * spacing).with_z(feet.z - 0.13));
    for line in -LINES..=LINES {
        for step in -LINES..LINES {
            let cell = Vec2::new(line.into(), step.into());
            let alpha = (110.0 * (1.0 - cell.length() / f32::from(LINES))) as u8;
            if alpha == 0 {
                continue;
            }
            for (from, along) in [(cell, Vec3::Y), (Vec2::new(cell.y, cell.x), Vec3::X)] {
                let from = centre + from.extend(0.0) * SPACING;
                list.line(from, from + along * SPACING, [130, 146, 176, alpha], 1.5);
            }
        }
    }
}
