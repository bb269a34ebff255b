//! The tiles of a whole map that objects block.

use super::kinds::Kinds;
use arwic_terrain::{CHUNK, ChunkId, Map, Object, Point};
use rustc_hash::FxHashMap;

/// Every tile of a map that some object's footprint blocks, stored as one bit for each tile.
#[derive(Debug, Clone, Default)]
pub struct Footprints(FxHashMap<ChunkId, [u32; CHUNK as usize]>);

impl Footprints {
    /// The footprints of all a map's objects. An unknown kind blocks nothing.
    pub fn of(map: &Map, kinds: &Kinds) -> Self {
        let mut footprints = Self::default();
        for object in map.objects().iter() {
            footprints.add(object, kinds);
        }
        footprints
    }

    pub(super) fn add(&mut self, object: &Object, kinds: &Kinds) {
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
