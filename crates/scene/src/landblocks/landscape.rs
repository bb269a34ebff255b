//! The landblocks around the camera, which load as it comes near and are dropped behind it.

use super::rooms::{Rooms, VisibleRooms};
use super::terrain;
use crate::assets::Assets;
use crate::draw::{Painter, StaticGroup};
use crate::settings::Radii;
use crate::stats::Stats;
use crate::workers::{Priority, Task, Workers};
use arwic_render::{LandPatch, Role};
use arwic_wire::{CellId, LandblockId, ObjDesc, Position};
use arwic_world::{Landblock, Place};
use glam::DVec3;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Rooms are loaded for landblocks up to this many away from the centre.
const ROOM_RADIUS: u8 = 1;
/// Landblocks up to this many away from the centre can cast a shadow near the camera.
const SHADOW_RADIUS: u8 = 2;

/// How many landblocks apart two are, along the farther axis.
pub(crate) fn landblock_distance(a: LandblockId, b: LandblockId) -> u8 {
    a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y()))
}

/// What stands outdoors on a landblock.
struct Outdoors {
    block: Arc<Landblock>,
    statics: StaticGroup,
}

impl Outdoors {
    fn load(assets: &Assets, place: &Place, id: LandblockId) -> Option<Self> {
        let block = place.landblock(id)?;
        let mut statics = StaticGroup::new(id.origin());
        for (placements, are_buildings) in
            [(&block.scenery, false), (&block.statics, false), (&block.buildings, true)]
        {
            for placement in placements {
                statics.add(assets.model(placement.model, ObjDesc::default()), placement, are_buildings);
            }
        }
        Some(Self { block, statics })
    }
}

/// One layer of a landblock. It is `None` until it is asked for, and its task gives `None` if the DATs lack it.
type Layer<T> = Option<Task<Option<T>>>;

fn loaded<T>(layer: &Layer<T>) -> Option<&T> {
    layer.as_ref()?.done()?.as_ref()
}

/// Starts loading a layer within `radius`. It is dropped only two landblocks farther out, so that walking to and
/// fro over a border loads nothing twice.
fn stream_layer<T>(layer: &mut Layer<T>, distance: u8, radius: u8, load: impl FnOnce() -> Task<Option<T>>) {
    if distance <= radius {
        layer.get_or_insert_with(load);
    } else if distance > radius.saturating_add(1) {
        *layer = None;
    }
}

/// A landblock's three layers, each with its own radius.
#[derive(Default)]
struct Block {
    terrain: Layer<LandPatch>,
    outdoors: Layer<Outdoors>,
    rooms: Layer<Rooms>,
    /// How many landblocks it is from the centre.
    distance: u8,
}

/// What is loaded of a world of landblocks, and which of it the last frame showed.
#[derive(Default)]
pub(crate) struct Landscape {
    blocks: FxHashMap<LandblockId, Block>,
    /// The centre and the radii that were last streamed for.
    request: Option<(LandblockId, Radii)>,
    visible_rooms: FxHashMap<LandblockId, VisibleRooms>,
    shows_outdoors: bool,
}

impl Landscape {
    /// Starts loading what is near `centre`, and drops what is far. Returns whether the centre or the radii changed.
    pub(crate) fn stream(
        &mut self,
        place: &Place,
        assets: &Arc<Assets>,
        workers: &Workers,
        centre: LandblockId,
        radii: Radii,
    ) -> bool {
        if self.request == Some((centre, radii)) {
            return false;
        }
        let has_moved = self.centre() != Some(centre);
        self.request = Some((centre, radii));
        self.blocks.retain(|&id, _| landblock_distance(id, centre) <= radii.terrain + 1);
        let reach = i32::from(radii.terrain);
        for dx in -reach..=reach {
            for id in (-reach..=reach).filter_map(|dy| centre.offset(dx, dy)) {
                self.blocks.entry(id).or_default();
            }
        }
        let mut nearest_first: Vec<_> = self.blocks.iter_mut().collect();
        nearest_first.sort_by_key(|(id, _)| landblock_distance(**id, centre));
        for (&id, block) in nearest_first {
            block.distance = landblock_distance(id, centre);
            let is_centre = block.distance == 0;
            let priority = if is_centre { Priority::Urgent } else { Priority::Background };
            stream_layer(&mut block.terrain, block.distance, radii.terrain, || {
                let assets = assets.clone();
                workers.spawn(priority, move || terrain::load(&assets, id))
            });
            stream_layer(&mut block.outdoors, block.distance, radii.detail, || {
                let assets = assets.clone();
                let place = place.clone();
                workers.spawn(priority, move || Outdoors::load(&assets, &place, id))
            });
            // A dungeon cannot be seen from a neighbouring landblock, so its many rooms are skipped until it is the
            // centre, and then asked for again.
            if is_centre && has_moved && loaded(&block.rooms).is_none() {
                block.rooms = None;
            }
            stream_layer(&mut block.rooms, block.distance, ROOM_RADIUS.min(radii.detail), || {
                let assets = assets.clone();
                let place = place.clone();
                workers.spawn(priority, move || {
                    let block = place.landblock(id).filter(|block| is_centre || !block.is_dungeon())?;
                    Some(Rooms::load(&assets, &block))
                })
            });
        }
        true
    }

    fn centre(&self) -> Option<LandblockId> {
        self.request.map(|(centre, _)| centre)
    }

    /// A number that changes when more is loaded of what can cast a shadow near the camera.
    pub(crate) fn revision(&self) -> u64 {
        let casts_shadows =
            |block: &&Block| block.distance <= SHADOW_RADIUS && loaded(&block.outdoors).is_some();
        self.blocks.values().filter(casts_shadows).count() as u64
    }

    /// Counts what is loaded, after waiting for the rest if the workers are set to wait.
    pub(crate) fn count(&self, workers: &mut Workers, stats: &mut Stats) {
        for block in self.blocks.values() {
            if let Some(Some(_)) = block.terrain.as_ref().and_then(|task| workers.result(task)) {
                stats.landblocks += 1;
            }
            if let Some(Some(Outdoors { block, .. })) =
                block.outdoors.as_ref().and_then(|task| workers.result(task))
            {
                stats.scenery += block.scenery.len();
                stats.statics += block.statics.len();
                stats.buildings += block.buildings.len();
            }
            if let Some(Some(rooms)) = block.rooms.as_ref().and_then(|task| workers.result(task)) {
                stats.interiors += rooms.len();
                stats.furniture += rooms.furniture_count();
            }
        }
    }

    fn rooms(&self, id: LandblockId) -> Option<&Rooms> {
        loaded(&self.blocks.get(&id)?.rooms)
    }

    /// The height of the terrain, where it is loaded.
    pub(crate) fn height(&self, point: DVec3) -> Option<f64> {
        let block = &loaded(&self.blocks.get(&LandblockId::containing(point))?.outdoors)?.block;
        let local = (point - block.id.origin()).as_vec3();
        Some(block.terrain.height(local.x, local.y).into())
    }

    /// Whether the DATs are known to lack a cell.
    pub(crate) fn lacks(&self, cell: CellId) -> bool {
        let Some(block) = self.blocks.get(&cell.landblock()) else { return true };
        if cell.is_indoors() {
            let rooms = block.rooms.as_ref().and_then(Task::done);
            rooms.is_some_and(|rooms| rooms.as_ref().is_none_or(|rooms| !rooms.has(cell.index())))
        } else {
            block.terrain.as_ref().and_then(Task::done).is_some_and(Option::is_none)
        }
    }

    /// Whether the last frame showed the outdoors.
    pub(crate) fn shows_outdoors(&self) -> bool {
        self.shows_outdoors
    }

    /// Whether the objects in a cell may show in the last frame. Those in a room that the DATs lack always may.
    pub(crate) fn shows(&self, cell: CellId) -> bool {
        if !cell.is_indoors() {
            return self.shows_outdoors;
        }
        match (self.rooms(cell.landblock()), self.visible_rooms.get(&cell.landblock())) {
            (Some(rooms), Some(visible)) => rooms.shows_contents(cell.index(), visible),
            (Some(rooms), None) => !rooms.has(cell.index()),
            (None, _) => self.blocks.get(&cell.landblock()).is_none_or(|block| block.distance <= ROOM_RADIUS),
        }
    }

    /// Draws what the camera sees, and returns the number of rooms among it.
    pub(crate) fn draw(&mut self, painter: &mut Painter<'_>, player: Option<&Position>) -> usize {
        let mut visible_rooms = std::mem::take(&mut self.visible_rooms);
        visible_rooms.clear();
        if let Some((id, visible)) = self.look_around_indoors(painter, player) {
            self.shows_outdoors = visible.outdoors;
            visible_rooms.insert(id, visible);
        } else {
            self.shows_outdoors = player.is_none_or(|player| !player.cell.is_indoors());
        }
        painter.list.sky &= self.shows_outdoors;
        if self.shows_outdoors {
            self.draw_outdoors(painter, &mut visible_rooms);
        }
        let drawn = visible_rooms
            .iter()
            .filter_map(|(&id, visible)| Some(self.rooms(id)?.draw(visible, painter)))
            .sum();
        self.visible_rooms = visible_rooms;
        drawn
    }

    /// If the camera or the player is in a room, finds the rooms that are visible from there, and their landblock.
    /// It also tells the draw list whether the camera counts as indoors.
    fn look_around_indoors(
        &self,
        painter: &mut Painter<'_>,
        player: Option<&Position>,
    ) -> Option<(LandblockId, VisibleRooms)> {
        let camera = *painter.camera();
        let players_cell = player.map(|player| player.cell).filter(|cell| cell.is_indoors());
        // A dungeon's rooms can lie outside its landblock's square, so with no player the centre is tried first.
        let centre = self.centre().filter(|&centre| player.is_none() && self.rooms(centre).is_some());
        let id =
            players_cell.map(CellId::landblock).or(centre).unwrap_or(LandblockId::containing(camera.eye()));
        let rooms = self.rooms(id)?;
        let players_room = players_cell.map(CellId::index).filter(|&index| rooms.has(index));
        let cameras_room =
            if camera.is_isometric() { None } else { rooms.room_at(camera.eye(), players_room) };
        let visible = match cameras_room {
            Some(room) => rooms.visible_from_inside(room, painter),
            None => rooms.visible_from_above(players_room?, player?.global()),
        };
        painter.list.indoors = cameras_room.is_some() || camera.is_isometric();
        Some((id, visible))
    }

    fn draw_outdoors(
        &self,
        painter: &mut Painter<'_>,
        visible_rooms: &mut FxHashMap<LandblockId, VisibleRooms>,
    ) {
        for (&id, block) in &self.blocks {
            let offset = painter.list.relative(id.origin());
            if let Some(patch) =
                loaded(&block.terrain).filter(|patch| painter.sees(&patch.bounds().moved(offset)))
            {
                painter.list.land(patch, offset);
            }
            if let Some(rooms) = loaded(&block.rooms) {
                rooms.look_in_from_outside(painter, visible_rooms.entry(id).or_default(), |point| {
                    self.height(point)
                });
            }
        }
        self.draw_statics(painter);
    }

    /// Draws the scenery, buildings and other static objects that stand outdoors.
    pub(crate) fn draw_statics(&self, painter: &mut Painter<'_>) {
        for outdoors in self.blocks.values().filter_map(|block| loaded(&block.outdoors)) {
            outdoors.statics.draw(painter, Role::Outdoors);
        }
    }
}
