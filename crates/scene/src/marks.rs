//! What is drawn on the ground: the editor's marks, rings, and the shadows under figures.

use crate::painter::Painter;
use crate::surface::Surface;
use arwic_render::{Colour, DrawList};
use arwic_terrain::{Corners, Diagonal, Map};
use arwic_world::MapSpace;
use glam::{DVec3, IVec2, Vec2, Vec3};
use std::f32::consts::TAU;

const HEXAGON: [(f32, f32); 6] =
    [(1.0, 0.0), (0.5, 0.87), (-0.5, 0.87), (-1.0, 0.0), (-0.5, -0.87), (0.5, -0.87)];

/// Something that the editor shows on a map, in the map's coordinates. Colours are RGBA.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    /// A tile, tinted.
    Tile {
        /// Which.
        at: IVec2,
        /// The tint.
        colour: Colour,
    },
    /// A circle that follows the ground.
    Ring {
        /// Its middle.
        centre: Vec2,
        /// In tiles.
        radius: f32,
        /// Its colour.
        colour: Colour,
    },
    /// A straight line.
    Line {
        /// One end: x, y and Z.
        from: Vec3,
        /// The other.
        to: Vec3,
        /// Its colour.
        colour: Colour,
        /// In pixels.
        width: f32,
    },
    /// A see-through model, where one would be placed.
    Ghost {
        /// A kind of the pack.
        kind: String,
        /// Its tile.
        at: IVec2,
        /// Degrees clockwise from north.
        heading: f32,
    },
}

impl Mark {
    /// Draws any mark but a ghost, which needs its model.
    pub(crate) fn draw(&self, map: &Map, list: &mut DrawList) {
        let (space, origin) = (MapSpace::of(map), list.origin());
        let at = |point: Vec2, z: f32| (space.global(point, z) - origin).as_vec3();
        let on_ground = |point: Vec2| map.ground(point).map(|z| at(point, z));
        match *self {
            // A tile is a quarter of each of four cells, and each quarter is split as its cell is.
            Self::Tile { at, colour } => {
                for quarter in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                    let corner = |east: i32, south: i32| {
                        at.as_vec2() + (quarter + IVec2::new(east, south).as_vec2() - 1.0) * 0.5
                    };
                    for triangle in Diagonal::MAP
                        .triangles(Corners::from_fn(|east, south| on_ground(corner(east, south))))
                    {
                        if let [Some(a), Some(b), Some(c)] = triangle {
                            list.triangle([a, b, c].map(|corner| (corner, colour)));
                        }
                    }
                }
            }
            Self::Ring { centre, radius, colour } => {
                let steps = (radius * 16.0).clamp(32.0, 1024.0) as u16;
                let point = |step: u16| {
                    on_ground(centre + Vec2::from_angle(TAU * f32::from(step) / f32::from(steps)) * radius)
                };
                for (from, to) in (0..steps).filter_map(|step| point(step).zip(point(step + 1))) {
                    list.line(from, to, colour, 2.0);
                }
            }
            Self::Line { from, to, colour, width } => {
                list.line(at(from.truncate(), from.z), at(to.truncate(), to.z), colour, width)
            }
            Self::Ghost { .. } => {}
        }
    }
}

/// A place to draw flat things at: on the terrain, or level where there is a floor.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub(crate) centre: DVec3,
    pub(crate) terrain: Option<Surface<'a>>,
}

impl<'a> Spot<'a> {
    /// The spot under a point that rests on something, which is the terrain if that is at the same height.
    pub(crate) fn under(centre: DVec3, surface: Surface<'a>) -> Self {
        let on_terrain = surface.height(centre).is_some_and(|height| (centre.z - height).abs() < 0.15);
        Self { centre, terrain: on_terrain.then_some(surface) }
    }

    /// Draws bands between circles, each a radius and a colour. One side of them is drawn out by `stretch`.
    fn bands<const N: usize>(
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
                let share = (direction.dot(stretch.normalize_or_zero()) * 2.0).clamp(0.0, 1.0)
                    * (radius / circles[N - 1].0).sqrt();
                let point = self.centre + (direction * radius + stretch * share).extend(0.0).as_dvec3();
                let height = self.terrain.and_then(|terrain| terrain.height(point)).unwrap_or(point.z);
                ((point.with_z(height) - origin).as_vec3(), colour)
            })
        };
        let mut last = spoke(0);
        for next in (1..=sides).map(spoke) {
            (1..N).for_each(|n| list.quad([last[n - 1], last[n], next[n], next[n - 1]]));
            last = next;
        }
    }

    /// Draws a soft shadow that reaches `cast` metres away from the sun. With none it is a level hexagon, since a crowd has hundreds.
    pub(crate) fn shadow(self, list: &mut DrawList, radius: f32, cast: Option<Vec2>, strength: f32) {
        let shade = |share: f32| [6, 10, 22, (120.0 * strength * share) as u8];
        let Some(cast) = cast else {
            let centre = list.relative(self.centre);
            let rim = HEXAGON.map(|(x, y)| (centre + Vec3::new(x, y, 0.0) * radius * 1.3, shade(0.0)));
            return (0..6)
                .for_each(|side| list.triangle([(centre, shade(1.5)), rim[side], rim[(side + 1) % 6]]));
        };
        self.bands(
            list,
            14,
            cast,
            [(0.0, shade(1.0)), (radius * 0.65, shade(0.7)), (radius * 1.1, shade(0.0))],
        );
    }

    pub(crate) fn ring(self, list: &mut DrawList, radius: f32, [red, green, blue]: [u8; 3]) {
        let colour = |alpha| [red, green, blue, alpha];
        let circles = [
            (radius * 0.6, colour(0)),
            (radius - 0.07, colour(70)),
            (radius - 0.03, colour(240)),
            (radius + 0.03, colour(0)),
        ];
        self.bands(list, 28, Vec2::ZERO, circles);
    }
}

/// Draws a floor of lines under a player whose surroundings the DATs lack.
pub(crate) fn stand_in_floor(painter: &mut Painter<'_>, feet: DVec3) {
    const SPACING: f32 = 2.0;
    const LINES: i8 = 16;
    let spacing = f64::from(SPACING);
    let centre = painter.list.relative(((feet / spacing).round() * spacing).with_z(feet.z - 0.13));
    for (line, step) in (-LINES..=LINES).flat_map(|line| (-LINES..LINES).map(move |step| (line, step))) {
        let cell = Vec2::new(line.into(), step.into());
        let alpha = (110.0 * (1.0 - cell.length() / f32::from(LINES))) as u8;
        for (from, along) in
            [(cell, Vec3::Y), (Vec2::new(cell.y, cell.x), Vec3::X)].into_iter().filter(|_| alpha > 0)
        {
            let from = centre + from.extend(0.0) * SPACING;
            painter.list.line(from, from + along * SPACING, [130, 146, 176, alpha], 1.5);
        }
    }
}
