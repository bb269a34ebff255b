//! The land on the map, as square pictures that are made a few in each frame, at the detail that the zoom needs.

use super::ground::{Ground, GroundColours};
use super::viewport::Viewport;
use arwic_world::{Authored, Place};
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use glam::{DVec2, IVec2, dvec2, ivec2};
use std::collections::HashMap;

/// Pixels along a picture's side.
const SIDE: i32 = 48;
const PICTURES_PER_FRAME: usize = 2;
/// With more than this, those that are not in view are dropped.
const MAX_PICTURES: usize = 1024;
/// The coarsest level has 256 m to a pixel, and shows the whole world of landblocks in 16 pictures.
const LEVELS: u32 = 9;

/// A square of the world. At level N a pixel is 2^N metres.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    level: u32,
    index: IVec2,
}

impl Square {
    fn metres_per_pixel(level: u32) -> f64 {
        f64::from(1 << level)
    }

    /// The squares of a level that are in view, those in the middle first.
    fn in_view(view: Viewport, level: u32) -> Vec<Self> {
        let index =
            |global: DVec2| (global / Self::metres_per_pixel(level) / f64::from(SIDE)).floor().as_ivec2();
        let [low, high] = [view.rect.left_bottom(), view.rect.right_top()].map(|at| index(view.to_world(at)));
        let indices = (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| ivec2(x, y)));
        let mut squares = Vec::from_iter(indices.map(|index| Self { level, index }));
        squares.sort_by_key(|square| square.index.distance_squared(index(view.centre)));
        squares
    }

    /// A point of the world, by pixels east and south of the north-west corner.
    fn point(self, east: f64, south: f64) -> DVec2 {
        let corner = (self.index + IVec2::Y).as_dvec2() * f64::from(SIDE);
        (corner + dvec2(east, -south)) * Self::metres_per_pixel(self.level)
    }

    /// Its picture, lit from the north-west. A border of one pixel lets it blend into its neighbours.
    fn draw(self, ground: &mut Ground<'_>) -> ColorImage {
        let width = SIDE as usize + 3;
        let spots =
            Vec::from_iter((0..width * width).map(|index| {
                ground.at(self.point((index % width) as f64 - 1.5, (index / width) as f64 - 1.5))
            }));
        let inner = (1..width).flat_map(|row| (1..width).map(move |column| row * width + column));
        let pixels = inner.map(|index| {
            let Some(spot) = spots[index] else { return Color32::TRANSPARENT };
            let rise = spots[index - width - 1].map_or(0.0, |behind| spot.height - behind.height);
            // Slopes even out over a long pixel, so they are made steeper there.
            let slope = rise / (Self::metres_per_pixel(self.level) as f32).powf(0.8);
            let [r, g, b] = (spot.colour * (1.0 + (slope * 0.45).clamp(-0.4, 0.35))).to_array();
            Color32::from_rgb(r as u8, g as u8, b as u8)
        });
        ColorImage::new([width - 1; 2], pixels.collect())
    }
}

struct Picture {
    texture: TextureHandle,
    /// The [`Authored::revision`] that it shows.
    revision: Option<u64>,
}

#[derive(Default)]
pub(super) struct Land {
    pictures: HashMap<Square, Picture>,
    colours: GroundColours,
}

impl Land {
    /// While a level's pictures are being made, those of other levels stand in.
    pub(super) fn paint(&mut self, painter: &Painter, place: &Place, view: Viewport) {
        let level = (view.metres_per_point.log2().ceil() as u32).min(LEVELS - 1);
        let wanted = Square::in_view(view, level);
        let is_complete = self.make(painter.ctx(), place, &wanted);
        let stand_ins = [level + 2, level + 1, level.saturating_sub(1)].into_iter().filter(|_| !is_complete);
        let border = 1.0 / (SIDE + 2) as f32;
        let inside = Rect::from_min_max(pos2(border, border), pos2(1.0 - border, 1.0 - border));
        for square in stand_ins.flat_map(|level| Square::in_view(view, level)).chain(wanted) {
            if let Some(picture) = self.pictures.get(&square) {
                let [min, max] =
                    [0.0, SIDE.into()].map(|pixels| view.to_screen(square.point(pixels, pixels)));
                painter.image(picture.texture.id(), Rect { min, max }, inside, Color32::WHITE);
            }
        }
    }

    /// Makes some of the pictures that are missing or out of date. Returns whether none was.
    fn make(&mut self, context: &egui::Context, place: &Place, wanted: &[Square]) -> bool {
        let revision = place.authored().map(Authored::revision);
        let is_due = |square: &&Square| self.pictures.get(square).is_none_or(|it| it.revision != revision);
        let due = Vec::from_iter(wanted.iter().filter(is_due).take(PICTURES_PER_FRAME).copied());
        if self.pictures.len() > MAX_PICTURES {
            self.pictures.retain(|square, _| wanted.contains(square));
        }
        for &square in &due {
            let image = square.draw(&mut Ground::new(place, &mut self.colours));
            let texture = context.load_texture("map", image, TextureOptions::LINEAR);
            self.pictures.insert(square, Picture { texture, revision });
        }
        due.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_terrain::{Map, Point, StepLimit, Terrain};

    #[test]
    fn north_is_up_and_there_is_no_ground_off_the_map() {
        let mut map = Map::new(20, 20).unwrap();
        map.set_terrain(Point::new(3, 1), Terrain::Water);
        let place = Place::from_map(map, arwic_demo::pack(), StepLimit::default());
        let corner = place.authored().unwrap().space().global(glam::Vec2::ZERO, 0.0).truncate();
        let square = Square { level: 0, index: (corner / f64::from(SIDE)).floor().as_ivec2() };
        let image = square.draw(&mut Ground::new(&place, &mut GroundColours::default()));

        let first = ((corner - square.point(-1.0, -1.0)) * dvec2(1.0, -1.0)).as_ivec2();
        let tile = |x: i32, y: i32| image[((first.x + x) as usize, (first.y + y) as usize)];
        let [r, g, b] = Terrain::Water.color();
        assert_eq!(tile(3, 1), Color32::from_rgb(r, g, b));
        assert!(tile(1, 3) != tile(3, 1) && tile(19, 0) == tile(1, 3));
        assert_eq!([tile(20, 0), tile(0, -1)], [Color32::TRANSPARENT; 2]);
    }
}
