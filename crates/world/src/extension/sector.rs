//! A sector: a square of a map's chunks with the objects on them, which travels as one blob.

use super::MAX_OBJECTS;
use super::blob::Sort;
use crate::{Authored, Error};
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
        self.holding(self.bounds.max) + 1
    }

    pub(super) fn holding(self, point: Point) -> usize {
        let point = self.bounds.clamp(point);
        (point.y / SIDE * self.columns() + point.x / SIDE) as usize
    }

    pub(super) fn area(self, number: usize) -> Rect {
        let min = Point::new(number as i32 % self.columns() * SIDE, number as i32 / self.columns() * SIDE);
        Rect { min, max: self.bounds.clamp(min.offset(SIDE - 1, SIDE - 1)) }
    }

    pub(super) fn meeting(self, area: Rect) -> impl Iterator<Item = usize> {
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
pub(super) struct Fixture {
    /// Its kind's place in alphabetical order.
    kind: u16,
    /// Tiles from the sector's north-west corner.
    east: u8,
    south: u8,
    heading: f32,
}

impl Fixture {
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
    fixtures: Vec<Fixture>,
}

pub(super) fn encode(map: &Map, area: Rect, fixtures: Vec<Fixture>) -> Vec<u8> {
    let chunks = map.chunks_in(area).map(|id| ChunkBytes { bytes: map.chunk_bytes(id).unwrap_or_default() });
    Sector { chunks: chunks.collect(), fixtures }.to_bytes()
}

pub(super) fn install(world: &mut Authored, area: Rect, plain: &[u8]) -> Result<(), Error> {
    let unreadable =
        |error: &dyn std::fmt::Display| Sort::Sector.damaged(format_args!("is unreadable ({error})"));
    let sector = Sector::from_bytes(plain).map_err(|error| unreadable(&error))?;
    if sector.chunks.len() != world.map.chunks_in(area).count() {
        return Err(unreadable(&"it has the wrong number of chunks"));
    }
    if world.map.objects().len() + sector.fixtures.len() > MAX_OBJECTS {
        return Err(Error::Transfer(format!("the map has over {MAX_OBJECTS} objects")));
    }
    let pack = world.pack().clone();
    let names: Vec<_> = pack.kinds().iter().map(|(name, _)| name).collect();
    let object = |fixture: &Fixture| {
        let at = area.min.offset(fixture.east.into(), fixture.south.into());
        let object = Object::new(names.get(usize::from(fixture.kind)).filter(|_| area.contains(at))?, at);
        Some(if fixture.heading == 0.0 { object } else { object.with("heading", fixture.heading) })
    };
    let objects: Option<Vec<_>> = sector.fixtures.iter().map(object).collect();
    let objects = objects.ok_or_else(|| unreadable(&"an object is outside it or of no kind"))?;
    for (id, chunk) in world.map.chunks_in(area).zip(&sector.chunks) {
        world.map.set_chunk_bytes(id, &chunk.bytes).map_err(|error| unreadable(&error))?;
    }
    objects.into_iter().for_each(|object| world.add(object));
    world.revision += 1;
    Ok(())
}
