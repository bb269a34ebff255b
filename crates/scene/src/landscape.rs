//! A world of landblocks, streamed in around the camera and let go of behind it.

use crate::library::Library;
use crate::painter::{Painter, Things};
use crate::rooms::{Rooms, Seen};
use crate::surface::Surface;
use crate::tasks::{Priority, Task, Workers};
use crate::{Stats, land};
use arwic_render::{LandPatch, Role};
use arwic_wire::{CellId, LandblockId, ObjDesc, Position};
use arwic_world::{Landblock, Place};
use glam::DVec3;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Rooms are loaded for landblocks this many away from the middle one.
const ROOM_RADIUS: u8 = 1;

/// What stands outdoors on a landblock.
struct Outdoors {
    block: Arc<Landblock>,
    things: Things,
}

/// A landblock's three levels of detail. Each is asked for when the camera comes near enough.
#[derive(Default)]
struct Block {
    land: Option<Task<Option<LandPatch>>>,
    outdoors: Option<Task<Option<Outdoors>>>,
    rooms: Option<Task<Option<Rooms>>>,
    /// How many landblocks it is from the middle one.
    ring: u8,
}

#[derive(Default)]
pub(crate) struct Landscape {
    blocks: FxHashMap<LandblockId, Block>,
    /// The middle landblock and the radii that were last streamed for.
    request: Option<(LandblockId, (u8, u8))>,
    seen: FxHashMap<LandblockId, Seen>,
    /// Whether the last frame showed the outdoors.
    outdoors: bool,
}

fn load_outdoors(library: &Library, place: &Place, id: LandblockId) -> Option<Outdoors> {
    let block = place.landblock(id)?;
    let mut things = Things::new(id.origin());
    for (placements, are_buildings) in
        [(&block.scenery, false), (&block.statics, false), (&block.buildings, true)]
    {
        for placement in placements {
            things.add(library.model(placement.model, ObjDesc::default()), placement, are_buildings);
        }
    }
    Some(Outdoors { block, things })
}

/// How many landblocks apart two are, along the farther axis.
pub(crate) fn ring(id: LandblockId, middle: LandblockId) -> u8 {
    id.x().abs_diff(middle.x()).max(id.y().abs_diff(middle.y()))
}

fn ready<T>(task: &Option<Task<Option<T>>>) -> Option<&T> {
    task.as_ref()?.done()?.as_ref()
}

/// Starts a task within `radius`, and drops it two rings further out, so that pacing a border loads nothing twice.
fn keep<T>(task: &mut Option<Task<T>>, ring: u8, radius: u8, start: impl FnOnce() -> Task<T>) {
    if ring <= radius {
        task.get_or_insert_with(start);
    } else if ring > radius.saturating_add(1) {
        *task = None;
    }
}

impl Landscape {
    /// Asks for what is near `middle` and lets go of what is far. Says whether anything was to be done.
    pub(crate) fn stream(
        &mut self,
        place: &Place,
        library: &Arc<Library>,
        workers: &Workers,
        middle: LandblockId,
        (detail, terrain): (u8, u8),
    ) -> bool {
        let last = self.request.replace((middle, (detail, terrain)));
        if last == self.request {
            return false;
        }
        let ring = |id| ring(id, middle);
        self.blocks.retain(|&id, _| ring(id) <= terrain + 1);
        let reach = i32::from(terrain);
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            middle.offset(dx, dy).map(|id| self.blocks.entry(id).or_default());
        }
        let mut nearest_first: Vec<_> = self.blocks.iter_mut().collect();
        nearest_first.sort_by_key(|(id, _)| ring(**id));
        for (&id, block) in nearest_first {
            block.ring = ring(id);
            let priority = if block.ring == 0 { Priority::Urgent } else { Priority::Bulk };
            keep(&mut block.land, block.ring, terrain, || {
                let library = library.clone();
                workers.spawn(priority, move || land::load(&library, id))
            });
            keep(&mut block.outdoors, block.ring, detail, || {
                let (library, place) = (library.clone(), place.clone());
                workers.spawn(priority, move || load_outdoors(&library, &place, id))
            });
            // A neighbour's dungeon is never seen, so its many rooms wait until it is the middle.
            if block.ring == 0 && last.is_none_or(|last| last.0 != middle) && ready(&block.rooms).is_none() {
                block.rooms = None;
            }
            let is_middle = block.ring == 0;
            keep(&mut block.rooms, block.ring, ROOM_RADIUS.min(detail), || {
                let (library, place) = (library.clone(), place.clone());
                let wanted = move |block: &Arc<Landblock>| is_middle || !block.is_dungeon();
                workers.spawn(priority, move || {
                    place.landblock(id).filter(wanted).map(|block| Rooms::load(&library, &block))
                })
            });
        }
        true
    }

    /// Changes when more arrives of what can cast a shadow near the camera.
    pub(crate) fn revision(&self) -> u64 {
        self.blocks.values().filter(|block| block.ring <= 2 && ready(&block.outdoors).is_some()).count()
            as u64
    }

    /// Counts what has arrived, after waiting for the rest if the workers are set to.
    pub(crate) fn count(&self, workers: &mut Workers, stats: &mut Stats) {
        for block in self.blocks.values() {
            stats.landblocks += block.land.iter().filter_map(|task| workers.result(task)).flatten().count();
            if let Some(Some(Outdoors { block, .. })) =
                block.outdoors.as_ref().and_then(|task| workers.result(task))
            {
                stats.scenery += block.scenery.len();
                stats.statics += block.statics.len();
                stats.buildings += block.buildings.len();
            }
            if let Some(Some(rooms)) = block.rooms.as_ref().and_then(|task| workers.result(task)) {
                stats.interiors += rooms.len();
                stats.furniture += rooms.furniture();
            }
        }
    }

    fn rooms(&self, id: LandblockId) -> Option<&Rooms> {
        ready(&self.blocks.get(&id)?.rooms)
    }

    /// The height of the terrain, where it is loaded.
    pub(crate) fn height(&self, point: DVec3) -> Option<f64> {
        let block = &ready(&self.blocks.get(&LandblockId::containing(point))?.outdoors)?.block;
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
            block.land.as_ref().and_then(Task::done).is_some_and(Option::is_none)
        }
    }

    /// Whether the last frame showed the outdoors.
    pub(crate) fn shows_outdoors(&self) -> bool {
        self.outdoors
    }

    /// Whether what stands in a cell may show in the last frame. What stands in an unknown room does.
    pub(crate) fn shows(&self, cell: CellId) -> bool {
        match (self.rooms(cell.landblock()), self.seen.get(&cell.landblock())) {
            _ if !cell.is_indoors() => self.outdoors,
            (Some(rooms), Some(seen)) => rooms.shows_contents(cell.index(), seen),
            (Some(rooms), None) => !rooms.has(cell.index()),
            (None, _) => self.blocks.get(&cell.landblock()).is_none_or(|block| block.ring <= ROOM_RADIUS),
        }
    }

    /// Draws what the camera sees, and gives the number of rooms among it.
    pub(crate) fn draw(&mut self, painter: &mut Painter<'_>, player: Option<&Position>) -> usize {
        let mut seen = std::mem::take(&mut self.seen);
        seen.clear();
        let players_room = player.map(|player| player.cell).filter(|cell| cell.is_indoors());
        // A dungeon's rooms can lie outside its landblock's square.
        let middle = self
            .request
            .map(|(middle, _)| middle)
            .filter(|&middle| player.is_none() && self.rooms(middle).is_some());
        let middle = middle.unwrap_or(LandblockId::containing(painter.camera.eye()));
        let home = players_room.map_or(middle, CellId::landblock);
        let inside = self.rooms(home).and_then(|rooms| {
            let near = players_room.map(CellId::index).filter(|&number| rooms.has(number));
            let cameras_room =
                rooms.holding(painter.camera.eye(), near).filter(|_| !painter.camera.is_isometric());
            let over = || Some(rooms.seen_over(near?, player?.global()));
            cameras_room
                .map(|number| (rooms.seen_from(number, painter), true))
                .or_else(|| Some((over()?, false)))
        });
        self.outdoors = inside.as_ref().map_or(players_room.is_none(), |(seen, _)| seen.outdoors);
        let is_over_roof = painter.camera.is_isometric() && inside.is_some();
        painter.list.indoors =
            is_over_roof || inside.as_ref().is_some_and(|(_, camera_inside)| *camera_inside);
        painter.list.sky &= self.outdoors;
        seen.extend(inside.map(|(inside, _)| (home, inside)));

        if self.outdoors {
            self.draw_outdoors(painter, &mut seen);
        }
        let drawn = seen.iter().filter_map(|(&id, seen)| Some(self.rooms(id)?.draw(seen, painter))).sum();
        self.seen = seen;
        drawn
    }

    fn draw_outdoors(&self, painter: &mut Painter<'_>, seen: &mut FxHashMap<LandblockId, Seen>) {
        for (&id, block) in &self.blocks {
            let offset = painter.list.relative(id.origin());
            if let Some(land) = ready(&block.land).filter(|land| painter.sees(&land.bounds().moved(offset))) {
                painter.list.land(land, offset);
            }
            if let Some(rooms) = ready(&block.rooms) {
                let seen = seen.entry(id).or_default();
                rooms.look_in(painter, seen, Surface::Land(self));
                seen.outdoors = true;
            }
        }
        self.draw_things(painter);
    }

    /// Draws what stands outdoors.
    pub(crate) fn draw_things(&self, painter: &mut Painter<'_>) {
        for outdoors in self.blocks.values().filter_map(|block| ready(&block.outdoors)) {
            painter.things(&outdoors.things, Role::Outdoors);
        }
    }
}
