//! A sector: a square of a map's chunks with the objects on them, which is sent as one blob.

use super::blob::BlobKind;
use crate::error::Error;
use crate::limits::MAX_OBJECTS;
use crate::map::Authored;
use arwic_terrain::{CHUNK, Map, Object, Point, Rect};
use arwic_wire::Wire;

/// Points along a sector's side.
const SIDE: i32 = 4 * CHUNK;

/// How a map is cut into sectors, which are numbered row by row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sectors {
    bounds: Rect,
}

impl Sectors {
    pub(super) fn of(map: &Map) -> Self {
        Self { bounds: map.bounds() }
    }

    fn columns(self) -> i32 {
        self.bounds.max.x / SIDE + 1
    }

    pub(super) fn count(self) -> usize {
        self.index_of(self.bounds.max) + 1
    }

    pub(super) fn index_of(self, point: Point) -> usize {
        let point = self.bounds.clamp(point);
        (point.y / SIDE * self.columns() + point.x / SIDE) as usize
    }

    pub(super) fn area(self, index: usize) -> Rect {
        let min = Point::new(index as i32 % self.columns() * SIDE, index as i32 / self.columns() * SIDE);
        Rect { min, max: self.bounds.clamp(min.offset(SIDE - 1, SIDE - 1)) }
    }

    pub(super) fn overlapping(self, area: Rect) -> impl Iterator<Item = usize> {
        let [min, max] = [area.min, area.max].map(|point| self.bounds.clamp(point));
        let [min, max] = [min, max].map(|point| Point::new(point.x / SIDE, point.y / SIDE));
        Rect { min, max }.points().map(move |Point { x, y }| (y * self.columns() + x) as usize)
    }
}

#[derive(Debug, Default, Wire)]
struct ChunkBytes {
    #[wire(len = u32)]
    bytes: Vec<u8>,
}

/// An object without what only the server may know, such as where a portal leads.
#[derive(Debug, Clone, Copy, Default, Wire)]
pub(super) struct SectorObject {
    /// The index of its kind, in alphabetical order.
    kind: u16,
    /// Tiles from the sector's north-west corner.
    east: u8,
    south: u8,
    heading: f32,
}

impl SectorObject {
    pub(super) fn new(kind: u16, object: &Object) -> Self {
        Self {
            kind,
            east: (object.at.x % SIDE) as u8,
            south: (object.at.y % SIDE) as u8,
            heading: object.heading(),
        }
    }
}

#[derive(Debug, Default, Wire)]
struct Sector {
    #[wire(len = u32)]
    chunks: Vec<ChunkBytes>,
    #[wire(len = u32)]
    objects: Vec<SectorObject>,
}

pub(super) fn encode(map: &Map, area: Rect, objects: Vec<SectorObject>) -> Vec<u8> {
    let chunks = map.chunks_in(area).map(|id| ChunkBytes { bytes: map.chunk_bytes(id).unwrap_or_default() });
    Sector { chunks: chunks.collect(), objects }.to_bytes()
}

pub(super) fn install(world: &mut Authored, area: Rect, plain: &[u8]) -> Result<(), Error> {
    let unreadable =
        |error: &dyn std::fmt::Display| BlobKind::Sector.damaged(format_args!("is unreadable ({error})"));
    let sector = Sector::from_bytes(plain).map_err(|error| unreadable(&error))?;
    if sector.chunks.len() != world.map().chunks_in(area).count() {
        return Err(unreadable(&"it has the wrong number of chunks"));
    }
    if world.map().objects().len() + sector.objects.len() > MAX_OBJECTS {
        return Err(Error::Transfer(format!("the map has over {MAX_OBJECTS} objects")));
    }
    let pack = world.pack().clone();
    let names: Vec<_> = pack.kinds().iter().map(|(name, _)| name).collect();
    let object = |stored: &SectorObject| {
        let at = area.min.offset(stored.east.into(), stored.south.into());
        let object = Object::new(names.get(usize::from(stored.kind)).filter(|_| area.contains(at))?, at);
        Some(if stored.heading == 0.0 { object } else { object.with("heading", stored.heading) })
    };
    let objects: Option<Vec<_>> = sector.objects.iter().map(object).collect();
    let objects = objects.ok_or_else(|| unreadable(&"an object is outside it or of no kind"))?;
    let chunks = sector.chunks.iter().map(|chunk| &chunk.bytes[..]);
    world.add_area(area, chunks, objects).map_err(|error| unreadable(&error))
}
