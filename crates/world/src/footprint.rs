//! The tiles that houses and other solid objects block.

use crate::Kinds;
use arwic_terrain::{CHUNK, ChunkId, Map, Object, Point, Rect};
use glam::Vec2;
use rustc_hash::FxHashMap;

/// The most tiles along a footprint's side.
const MAX_SIDE: usize = 31;
/// No footprint, however it is turned, has a tile farther than this from its object.
pub(crate) const MAX_REACH: i32 = 22;

/// The blocked tiles round an object that faces north.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Footprint {
    width: i32,
    /// North first. Bit 0 is the west end.
    rows: Vec<u32>,
}

impl Footprint {
    pub(crate) fn parse(rows: &[String]) -> Result<Self, String> {
        let Some(width) = rows.first().map(String::len) else { return Ok(Self::default()) };
        if rows.iter().any(|row| row.len() != width || row.chars().any(|tile| !"#.".contains(tile))) {
            return Err(
                "its footprint needs rows of one length, with # for a blocked tile and . for a free one"
                    .into(),
            );
        }
        if [width, rows.len()].iter().any(|side| side % 2 == 0 || *side > MAX_SIDE) {
            return Err(format!(
                "each side of its footprint must be an odd number of tiles, up to {MAX_SIDE}"
            ));
        }
        let bits = |row: &String| row.bytes().rev().fold(0, |bits, tile| bits << 1 | u32::from(tile == b'#'));
        Ok(Self { width: width as i32, rows: rows.iter().map(bits).collect() })
    }

    /// Whether it blocks nothing.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| *row == 0)
    }

    /// The tiles that it blocks for an object on `at` that faces `heading` degrees clockwise from north.
    ///
    /// Each tile of the map is turned back onto the footprint, so a turned wall has no gap.
    pub fn tiles(&self, at: Point, heading: f32) -> impl Iterator<Item = Point> {
        let middle = Point::new(self.width / 2, self.rows.len() as i32 / 2);
        let back = Vec2::from_angle(-heading.to_radians());
        let blocked = move |offset: &Point| {
            let Point { x, y } = Point::nearest(back.rotate(offset.as_vec2())).offset(middle.x, middle.y);
            (0..self.width).contains(&x) && self.rows.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
        };
        let reach = (middle.as_vec2() + 0.5).length() as i32;
        Rect::around(Point::default(), reach)
            .points()
            .filter(blocked)
            .map(move |offset| at.offset(offset.x, offset.y))
    }

    /// Whether it is more than a single tile: a house, not a tree.
    pub(crate) fn is_wide(&self) -> bool {
        self.width > 1 && self.rows.len() > 1
    }
}

/// Every tile of a map that some object's footprint blocks, at a bit a tile.
#[derive(Debug, Clone, Default)]
pub struct Footprints(FxHashMap<ChunkId, [u32; CHUNK as usize]>);

impl Footprints {
    /// The footprints of all a map's objects. An unknown kind blocks nothing.
    pub fn of(map: &Map, kinds: &Kinds) -> Self {
        let mut footprints = Self::default();
        map.objects().iter().for_each(|object| footprints.add(object, kinds));
        footprints
    }

    pub(crate) fn add(&mut self, object: &Object, kinds: &Kinds) {
        let Some(kind) = kinds.get(&object.kind) else { return };
        for tile in kind.footprint.tiles(object.at, object.heading()) {
            let (row, bit) = row_and_bit(tile);
            self.0.entry(ChunkId::of(tile)).or_default()[row] |= bit;
        }
    }

    /// Whether a footprint covers a tile.
    pub fn blocks(&self, tile: Point) -> bool {
        let (row, bit) = row_and_bit(tile);
        self.0.get(&ChunkId::of(tile)).is_some_and(|rows| rows[row] & bit != 0)
    }
}

fn row_and_bit(tile: Point) -> (usize, u32) {
    (tile.y.rem_euclid(CHUNK) as usize, 1 << tile.x.rem_euclid(CHUNK))
}
