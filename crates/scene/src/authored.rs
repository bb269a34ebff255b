//! An authored map: the chunks near the camera, each meshed again only when it or a neighbour changes.

use crate::Stats;
use crate::library::{Library, Model};
use crate::painter::{Painter, Things};
use crate::tasks::{Priority, Task, Workers};
use arwic_render::{Camera, GroundDetail, GroundPatch, GroundVertex, Role};
use arwic_terrain::{ChunkId, Map, Point, Rect, Tile, iso};
use arwic_wire::{DataId, ObjDesc};
use arwic_world::{Kind, Kinds, MapSpace};
use glam::{DVec3, UVec2, Vec2};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The most chunks that are drawn, nearest first: a square of about 1,200 tiles.
const MAX_CHUNKS: usize = 1500;
/// The most chunks that come into view in one frame. Those that were edited never wait.
const NEW_CHUNKS_A_FRAME: usize = 10;
/// Chunks out of view are kept until there are this many of them.
const SPARE_CHUNKS: usize = 128;
/// How far outside the isometric window a tree can stand and still reach into it, or shade it: pixels at zoom 1.
const WINDOW_MARGIN: Vec2 = Vec2::new(320.0, 520.0);
/// A kind that blocks at least this many tiles has walls to walk between.
const BUILDING_TILES: usize = 10;

/// What to show of a map.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) map: &'a Map,
    pub(crate) kinds: &'a Kinds,
    /// Whether a server creates the objects that have a behaviour, so that only scenery comes from the map.
    pub(crate) served: bool,
}

struct Chunk {
    origin: DVec3,
    surface_stamp: u64,
    /// What the patch was made from. Most changes to a neighbour leave it as it is.
    sources: Vec<Option<Tile>>,
    patch: GroundPatch,
    /// None until its models have arrived, and again when its objects or its ground change.
    things: Option<Things>,
    frame: u64,
}

#[derive(Default)]
pub(crate) struct MapView {
    chunks: FxHashMap<ChunkId, Chunk>,
    /// The chunks of this frame, nearest first.
    near: Vec<ChunkId>,
    /// The objects' stamp and `served`, for which `objects` was made.
    indexed: Option<(u64, bool)>,
    /// Places in the map's list of objects.
    objects: FxHashMap<ChunkId, Vec<usize>>,
    models: FxHashMap<DataId, Task<Arc<Model>>>,
    frame: u64,
    /// Rises whenever something that casts a shadow changes.
    pub(crate) revision: u64,
}

/// How far a perspective camera sees over a map, in metres: further from higher up.
pub(crate) fn visibility(map: &Map, camera: &Camera) -> f32 {
    let ground = map.ground(MapSpace::of(map).point(camera.eye())).unwrap_or(0.0) * arwic_terrain::Z_METRES;
    (200.0 + 3.0 * (camera.eye().z as f32 - ground.min(0.0)).max(0.0)).min(600.0)
}

impl MapView {
    /// Brings the chunks that the camera may see up to date.
    pub(crate) fn update(
        &mut self,
        source: Source<'_>,
        (camera, size): (&Camera, UVec2),
        library: &Arc<Library>,
        workers: &mut Workers,
        stats: &mut Stats,
    ) {
        let (map, space) = (source.map, MapSpace::of(source.map));
        self.frame += 1;
        self.index(source);
        self.choose(map, camera, size);
        let mut allowance = if workers.wait { usize::MAX } else { NEW_CHUNKS_A_FRAME };
        let near = std::mem::take(&mut self.near);
        for &id in &near {
            let (surface_stamp, origin) = (map.surface_stamp(id), space.global(id.origin().as_vec2(), 0.0));
            let known = self.chunks.get(&id).map(|chunk| (chunk.surface_stamp, chunk.origin));
            if known != Some((surface_stamp, origin)) {
                if known.is_none() && allowance == 0 {
                    workers.late += 1;
                    continue;
                }
                allowance -= usize::from(known.is_none());
                let sources: Vec<_> =
                    GroundVertex::sources(id).points().map(|point| map.tile(point)).collect();
                match self.chunks.get_mut(&id) {
                    Some(chunk) if chunk.origin == origin && chunk.sources == sources => {
                        chunk.surface_stamp = surface_stamp
                    }
                    _ => {
                        let Some(vertices) = GroundVertex::of_chunk(map, id) else { continue };
                        stats.meshed += 1;
                        let patch = GroundPatch::new(&library.gpu, &vertices);
                        self.chunks.insert(
                            id,
                            Chunk { origin, surface_stamp, sources, patch, things: None, frame: 0 },
                        );
                    }
                }
            }
            let things =
                self.chunks[&id].things.is_none().then(|| self.things(source, id, origin, library, workers));
            let Some(chunk) = self.chunks.get_mut(&id) else { continue };
            if let Some(things) = things.flatten() {
                self.revision += u64::from(things.len() > 0);
                chunk.things = Some(things);
            }
            chunk.frame = self.frame;
            stats.statics += chunk.things.as_ref().map_or(0, Things::len);
        }
        if self.chunks.len() > near.len() + SPARE_CHUNKS {
            self.chunks.retain(|_, chunk| chunk.frame == self.frame);
        }
        self.near = near;
    }

    fn choose(&mut self, map: &Map, camera: &Camera, size: UVec2) {
        let centre = MapSpace::of(map).point(camera.eye());
        self.near.clear();
        if camera.is_isometric() {
            let zoom = camera.pixels_per_metre(0.0, size)
                / Camera::isometric(DVec3::ZERO, 1.0).pixels_per_metre(0.0, size);
            let middle = iso::project(centre.extend(camera.eye().z as f32 / arwic_terrain::Z_METRES));
            let half = size.as_vec2() * 0.5 / zoom + WINDOW_MARGIN;
            self.near.extend(map.visible_chunks(middle - half, middle + half));
        } else {
            let area = Rect::around(Point::nearest(centre), visibility(map, camera) as i32);
            self.near.extend(map.chunks_in(area).filter(|&id| map.chunk(id).is_some()));
        }
        let own = ChunkId::of(Point::nearest(centre));
        self.near.sort_by_key(|id| i64::from(id.x - own.x).pow(2) + i64::from(id.y - own.y).pow(2));
        self.near.truncate(MAX_CHUNKS);
    }

    fn index(&mut self, Source { map, kinds, served }: Source<'_>) {
        if self.indexed.replace((map.objects_stamp(), served)) == self.indexed {
            return;
        }
        self.objects.clear();
        for (number, object) in map.objects().iter().enumerate() {
            if !served || kinds.get(&object.kind).is_some_and(|kind| kind.behaviour.is_none()) {
                self.objects.entry(ChunkId::of(object.at)).or_default().push(number);
            }
        }
        self.chunks.values_mut().for_each(|chunk| chunk.things = None);
        self.revision += 1;
    }

    /// A kind's model, once it has arrived. An unknown kind has the placeholder.
    pub(crate) fn model(
        &mut self,
        kind: Option<&Kind>,
        library: &Arc<Library>,
        workers: &mut Workers,
    ) -> Option<Arc<Model>> {
        let id = kind.map_or(DataId(0), |kind| kind.model);
        let task = self.models.entry(id).or_insert_with(|| {
            let library = library.clone();
            workers.spawn(Priority::Bulk, move || library.model(id, ObjDesc::default()))
        });
        workers.result(task).cloned()
    }

    fn things(
        &mut self,
        source: Source<'_>,
        id: ChunkId,
        origin: DVec3,
        library: &Arc<Library>,
        workers: &mut Workers,
    ) -> Option<Things> {
        let Source { map, kinds, .. } = source;
        let (mut things, mut whole) = (Things::new(origin), true);
        for number in self.objects.get(&id).cloned().unwrap_or_default() {
            let object = &map.objects()[number];
            let kind = kinds.get(&object.kind);
            let Some(model) = self.model(kind, library, workers) else {
                whole = false;
                continue;
            };
            let is_building =
                kind.is_some_and(|kind| kind.footprint.tiles(object.at, 0.0).count() >= BUILDING_TILES);
            things.add(model, &standing(map, kind, object.at, object.heading()), is_building);
        }
        whole.then_some(things)
    }

    fn current(&self) -> impl Iterator<Item = &Chunk> {
        self.near.iter().filter_map(|id| self.chunks.get(id))
    }

    pub(crate) fn draw_ground(&self, painter: &mut Painter<'_>) {
        for chunk in self.current() {
            let offset = painter.list.relative(chunk.origin);
            let bounds = chunk.patch.bounds().moved(offset);
            if painter.sees(&bounds) {
                let distance = bounds.distance(painter.eye);
                // In perspective the ground is seen at a slant, which makes slivers of its triangles.
                let slant = if painter.camera.is_isometric() { 1.0 } else { 0.6 };
                let detail = match painter.camera.pixels_per_metre(distance, painter.size) * slant {
                    _ if distance < 24.0 => GroundDetail::Full,
                    14.0.. => GroundDetail::Full,
                    5.0.. => GroundDetail::Half,
                    _ => GroundDetail::Quarter,
                };
                painter.list.ground(&chunk.patch, detail, offset);
            }
        }
    }

    pub(crate) fn draw_things(&self, painter: &mut Painter<'_>) {
        self.current()
            .flat_map(|chunk| &chunk.things)
            .for_each(|things| painter.things(things, Role::Outdoors));
    }
}

/// Where a model of a kind stands on a tile.
pub(crate) fn standing(map: &Map, kind: Option<&Kind>, at: Point, heading: f32) -> arwic_world::Placement {
    let position = MapSpace::of(map).position(map, at.as_vec2(), heading);
    arwic_world::Placement { position, scale: kind.map_or(1.0, |kind| kind.scale), ..Default::default() }
}
