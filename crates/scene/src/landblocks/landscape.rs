//! The landblocks around the camera, which load as it comes near and are dropped behind it.

use super::portals::ClipRect;
use super::rooms::{Rooms, VisibleRooms};
use super::terrain;
use crate::assets::Assets;
use crate::draw::{Painter, StaticGroup};
use crate::settings::Radii;
use crate::stats::Stats;
use crate::workers::{Priority, Task, Workers};
use arwic_render::{Bounds, Camera, LandPatch, Role, Side};
use arwic_wire::{CellId, LandblockId, ObjDesc, Position};
use arwic_world::{Landblock, Place};
use glam::{DVec3, Vec3};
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
    /// The rooms around the camera, if it is in one, and their landblock.
    inside: Option<(LandblockId, VisibleRooms)>,
    /// The rooms that are seen from outdoors or from above.
    outside: FxHashMap<LandblockId, VisibleRooms>,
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

    /// A number that changes with the buildings and the rooms that are loaded near the camera.
    pub(crate) fn walls_revision(&self) -> u64 {
        let near = self.blocks.iter().filter(|(_, block)| block.distance <= SHADOW_RADIUS);
        let layers = |block: &Block| {
            u64::from(loaded(&block.outdoors).is_some()) + 2 * u64::from(loaded(&block.rooms).is_some())
        };
        near.map(|(id, block)| (u64::from(id.0) + 1) * layers(block)).sum()
    }

    /// The triangles of the buildings and the rooms that reach into a box. All is measured from `origin`.
    pub(crate) fn walls_in(&self, origin: DVec3, area: &Bounds) -> Vec<[Vec3; 3]> {
        let mut triangles = Vec::new();
        for block in self.blocks.values().filter(|block| block.distance <= SHADOW_RADIUS) {
            triangles
                .extend(loaded(&block.outdoors).into_iter().flat_map(|it| it.statics.walls_in(origin, area)));
            triangles.extend(loaded(&block.rooms).into_iter().flat_map(|rooms| rooms.walls_in(origin, area)));
        }
        triangles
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

    fn inside(&self, id: LandblockId) -> Option<&VisibleRooms> {
        self.inside.as_ref().filter(|(own, _)| *own == id).map(|(_, visible)| visible)
    }

    /// On which side of the camera's doors the objects in a cell showed in the last frame, or `None` if they cannot
    /// show. Those in a room that the DATs lack always may.
    pub(crate) fn side_of(&self, cell: CellId) -> Option<Side> {
        if !cell.is_indoors() {
            return self.shows_outdoors.then_some(Side::Outside);
        }
        let (id, index) = (cell.landblock(), cell.index());
        let Some(rooms) = self.rooms_with(cell) else {
            return self
                .blocks
                .get(&id)
                .is_none_or(|block| block.distance <= ROOM_RADIUS)
                .then_some(Side::Both);
        };
        let outside = self.outside.get(&id);
        if self.inside(id).is_some_and(|inside| rooms.shows_contents(index, inside)) {
            Some(if outside.is_some_and(|outside| outside.contains(index)) {
                Side::Both
            } else {
                Side::Inside
            })
        } else {
            outside.is_some_and(|outside| rooms.shows_contents(index, outside)).then_some(Side::Outside)
        }
    }

    /// Draws what the camera sees, and returns the number of rooms among it.
    pub(crate) fn draw(&mut self, painter: &mut Painter<'_>, player: Option<&Position>) -> usize {
        let mut outside = std::mem::take(&mut self.outside);
        outside.clear();
        let mut inside = None;
        let players_room = player.filter(|player| player.cell.is_indoors());
        let outdoors = if let Some((id, rooms, index)) = self.cameras_room(painter.camera(), player) {
            let visible = rooms.visible_from_inside(index, painter);
            let outdoors = rooms.look_out(&visible, painter);
            painter.list.indoors = true;
            rooms.draw_walls(&visible, painter);
            inside = Some((id, visible));
            outdoors
        } else if let Some((player, rooms)) =
            players_room.and_then(|player| Some((player, self.rooms_with(player.cell)?)))
        {
            let visible = rooms.visible_from_above(player.cell.index(), player.global());
            let outdoors = visible.outdoors.then_some(ClipRect::FULL);
            painter.list.indoors = painter.camera().is_isometric();
            outside.insert(player.cell.landblock(), visible);
            outdoors
        } else {
            players_room.is_none().then_some(ClipRect::FULL)
        };
        self.shows_outdoors = outdoors.is_some();
        painter.list.sky &= self.shows_outdoors;
        painter.set_side(Side::Outside);
        if let Some(within) = outdoors {
            self.draw_outdoors(painter, within, &mut outside);
        }
        self.inside = inside;
        self.outside = outside;
        self.draw_rooms(painter)
    }

    /// The rooms of a cell's landblock, if they are loaded and it is one of them.
    fn rooms_with(&self, cell: CellId) -> Option<&Rooms> {
        self.rooms(cell.landblock()).filter(|rooms| rooms.has(cell.index()))
    }

    /// The room that the camera is in, with its landblock and all the rooms of that.
    fn cameras_room(&self, camera: &Camera, player: Option<&Position>) -> Option<(LandblockId, &Rooms, u16)> {
        if camera.is_isometric() {
            return None;
        }
        let eye = camera.eye();
        let search = |id, find: &dyn Fn(&Rooms) -> Option<u16>| {
            let rooms = self.rooms(id)?;
            Some((id, rooms, find(rooms)?))
        };
        let under_camera = LandblockId::containing(eye);
        let Some(cell) = player.map(|player| player.cell).filter(|cell| cell.is_indoors()) else {
            // A dungeon's rooms can lie outside its landblock's square, so with no player the centre is tried first.
            let mut ids = self.centre().filter(|_| player.is_none()).into_iter().chain([under_camera]);
            return ids.find_map(|id| search(id, &|rooms| rooms.room_at(eye, None)));
        };
        search(cell.landblock(), &|rooms| rooms.room_at(eye, Some(cell.index()))).or_else(|| {
            // A large building is made of pieces that meet at exits, and whose rooms do not list each other.
            self.rooms(cell.landblock()).filter(|rooms| rooms.sees_outdoors(cell.index()))?;
            search(under_camera, &|rooms| rooms.building_room_at(eye))
        })
    }

    /// Draws the terrain and what stands on it in a part of the picture, and finds the rooms that show there.
    fn draw_outdoors(
        &self,
        painter: &mut Painter<'_>,
        within: ClipRect,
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
                rooms.look_in_from_outside(painter, within, visible_rooms.entry(id).or_default(), |point| {
                    self.height(point)
                });
            }
        }
        self.draw_statics(painter);
    }

    /// Draws the walls of the rooms that are seen from outside, and all furniture. Returns how many rooms show.
    fn draw_rooms(&self, painter: &mut Painter<'_>) -> usize {
        let mut count = 0;
        for (&id, block) in &self.blocks {
            let Some(rooms) = loaded(&block.rooms) else { continue };
            let outside = self.outside.get(&id);
            if let Some(visible) = outside {
                painter.set_side(Side::Outside);
                rooms.draw_walls(visible, painter);
            }
            count += rooms.draw_furniture(self.inside(id), outside, painter);
        }
        count
    }

    /// Draws the scenery, buildings and other static objects that stand outdoors.
    pub(crate) fn draw_statics(&self, painter: &mut Painter<'_>) {
        for outdoors in self.blocks.values().filter_map(|block| loaded(&block.outdoors)) {
            outdoors.statics.draw(painter, Role::Outdoors);
        }
    }
}
