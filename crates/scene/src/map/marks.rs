//! What the editor draws on a map: tinted tiles, rings, lines and previews of objects.

use super::models::{KindModels, placement};
use crate::draw::{Painter, placement_transform};
use crate::workers::Workers;
use arwic_render::{Colour, DrawList, Look, Role};
use arwic_terrain::{Corners, Diagonal, Map, Point};
use arwic_world::{Kinds, MapSpace};
use glam::{IVec2, Vec2, Vec3};
use std::f32::consts::TAU;

/// Something that the editor shows on a map, in the map's coordinates. Colours are RGBA.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    /// A tile, tinted.
    Tile {
        /// The tile.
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
    pub(crate) fn draw(
        &self,
        map: &Map,
        kinds: &Kinds,
        models: &mut KindModels,
        workers: &mut Workers,
        painter: &mut Painter<'_>,
    ) {
        match *self {
            Self::Tile { at, colour } => draw_tile(map, at, colour, painter.list),
            Self::Ring { centre, radius, colour } => draw_ring(map, centre, radius, colour, painter.list),
            Self::Line { from, to, colour, width } => {
                let [from, to] = [from, to].map(|end| list_point(map, end, painter.list));
                painter.list.line(from, to, colour, width);
            }
            Self::Ghost { ref kind, at, heading } => {
                let kind = kinds.get(kind);
                let Some(model) = models.get(kind, workers) else { return };
                let placement = placement(map, kind, Point::new(at.x, at.y), heading);
                let transform = placement_transform(&placement, painter.list.origin());
                let look = Look { role: Role::Outdoors, opacity: 0.6, highlight: true };
                for (part, rest) in model.parts.iter().zip(&model.rest_pose) {
                    painter.part(part, &(transform * *rest), 0.0, look);
                }
            }
        }
    }
}

/// A map's x, y and Z in the draw list's space.
fn list_point(map: &Map, point: Vec3, list: &DrawList) -> Vec3 {
    list.relative(MapSpace::of(map).global(point.truncate(), point.z))
}

/// The ground at a point of a map, in the draw list's space.
fn ground_point(map: &Map, point: Vec2, list: &DrawList) -> Option<Vec3> {
    Some(list_point(map, point.extend(map.ground(point)?), list))
}

/// A tile is centred on a grid point, so it covers a quarter of each of four cells. Each quarter is split along
/// the same diagonal as its cell, to lie flat on the ground.
fn draw_tile(map: &Map, tile: IVec2, colour: Colour, list: &mut DrawList) {
    for quarter in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        let corners = Corners::from_fn(|east, south| {
            ground_point(
                map,
                tile.as_vec2() + (quarter + IVec2::new(east, south).as_vec2() - 1.0) * 0.5,
                list,
            )
        });
        for triangle in Diagonal::MAP.triangles(corners) {
            if let [Some(a), Some(b), Some(c)] = triangle {
                list.triangle([a, b, c].map(|corner| (corner, colour)));
            }
        }
    }
}

fn draw_ring(map: &Map, centre: Vec2, radius: f32, colour: Colour, list: &mut DrawList) {
    let steps = (radius * 16.0).clamp(32.0, 1024.0) as u16;
    for step in 0..steps {
        let ends = [step, step + 1].map(|step| {
            ground_point(
                map,
                centre + Vec2::from_angle(TAU * f32::from(step) / f32::from(steps)) * radius,
                list,
            )
        });
        if let [Some(from), Some(to)] = ends {
            list.line(from, to, colour, 2.0);
        }
    }
}
