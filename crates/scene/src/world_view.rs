//! The static part of a world, of either kind: streaming it in and drawing it.

use crate::assets::Assets;
use crate::draw::{Painter, placeholder_floor};
use crate::ground::Ground;
use crate::lamp_walls::LampWalls;
use crate::landblocks::Landscape;
use crate::map::{MapView, Sea};
use crate::settings::Radii;
use crate::shot::Shot;
use crate::stats::Stats;
use crate::subject::Subject;
use crate::workers::{Priority, Task, Workers};
use arwic_dat::EnvCell;
use arwic_render::DrawList;
use arwic_wire::{CellId, LandblockId, Position};
use arwic_world::Place;
use std::sync::Arc;

/// Frames between two evictions of unused models and textures.
const EVICTION_INTERVAL: u32 = 2000;

/// The part of a world that stands still: its terrain, buildings, rooms and scenery.
pub(crate) struct WorldView {
    assets: Arc<Assets>,
    landscape: Landscape,
    map: MapView,
    lamp_walls: LampWalls,
    frames_since_eviction: u32,
    /// The last eviction. Dropping it would cancel it.
    _eviction: Option<Task<()>>,
    /// The last cell that was logged as missing.
    missing_cell: Option<CellId>,
}

impl WorldView {
    pub(crate) fn new(assets: Arc<Assets>) -> Self {
        Self {
            landscape: Landscape::default(),
            map: MapView::new(&assets),
            lamp_walls: LampWalls::default(),
            assets,
            frames_since_eviction: 0,
            _eviction: None,
            missing_cell: None,
        }
    }

    pub(crate) fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    pub(crate) fn ground<'a>(&'a self, subject: Subject<'a>) -> Ground<'a> {
        subject.ground(&self.landscape)
    }

    /// Loads what is near and drops what is far: the chunks of the subject's map, or else `landblocks`.
    pub(crate) fn stream(
        &mut self,
        subject: Subject<'_>,
        shot: &Shot,
        landblocks: LandblockArea<'_>,
        workers: &mut Workers,
        stats: &mut Stats,
    ) {
        let mut has_moved = false;
        if let Some(source) = subject.map() {
            self.map.update(source, &shot.camera, shot.size, workers, stats);
        } else {
            let LandblockArea { place, centre, radii } = landblocks;
            has_moved = self.landscape.stream(place, &self.assets, workers, centre, radii);
            self.landscape.count(workers, stats);
        }
        self.frames_since_eviction += 1;
        if has_moved || self.frames_since_eviction > EVICTION_INTERVAL {
            let assets = self.assets.clone();
            self._eviction = Some(workers.spawn(Priority::Background, move || assets.evict_unused()));
            self.frames_since_eviction = 0;
        }
    }

    /// Draws the subject's map, with the sea around it or the editor's marks on it.
    pub(crate) fn draw_map(
        &mut self,
        subject: Subject<'_>,
        shot: &Shot,
        sea: &Sea,
        workers: &mut Workers,
        painter: &mut Painter<'_>,
    ) {
        self.map.draw_ground(painter);
        if shot.objects {
            self.map.draw_statics(painter);
        }
        // The editor shows no sea, because an author needs to see where the map ends.
        if let Subject::Map { map, pack, marks } = subject {
            for mark in marks {
                mark.draw(map, pack.kinds(), self.map.models(), workers, painter);
            }
        } else if let Some(source) = subject.map() {
            sea.draw(source.map, painter);
        }
    }

    /// Draws the landblocks, and returns the number of rooms that show.
    pub(crate) fn draw_landblocks(&mut self, player: Option<Position>, painter: &mut Painter<'_>) -> usize {
        let rooms = self.landscape.draw(painter, player.as_ref());
        if let Some(player) = player.filter(|player| self.landscape.lacks(player.cell)) {
            placeholder_floor(painter.list, player.global());
            if player.cell.is_indoors() && self.missing_cell != Some(player.cell) {
                self.missing_cell = Some(player.cell);
                // Trying to load the cell logs which file lacks it.
                self.assets.records().load::<EnvCell>(EnvCell::id(player.cell));
            }
        }
        rooms
    }

    /// Keeps each of a list's lamps within the walls that are round it.
    pub(crate) fn enclose_lamps(&mut self, subject: Subject<'_>, list: &mut DrawList) {
        if list.lamps.is_empty() {
            return;
        }
        let Self { landscape, map, lamp_walls, .. } = self;
        let ground = subject.ground(landscape);
        let height = |point| ground.height(point);
        if subject.map().is_some() {
            lamp_walls.enclose(list, map.revision(), |origin, area| map.walls_in(origin, area), height);
        } else {
            let revision = landscape.walls_revision();
            lamp_walls.enclose(list, revision, |origin, area| landscape.walls_in(origin, area), height);
        }
    }

    /// A number that changes with the objects that cast the sun's shadows, or `None` if the picture shows none of them.
    pub(crate) fn shadow_revision(&self, subject: Subject<'_>, shot: &Shot) -> Option<u64> {
        if subject.map().is_some() {
            shot.objects.then(|| self.map.revision())
        } else {
            self.landscape.shows_outdoors().then(|| self.landscape.revision())
        }
    }

    pub(crate) fn draw_shadow_casters(&self, subject: Subject<'_>, painter: &mut Painter<'_>) {
        if subject.map().is_some() {
            self.map.draw_statics(painter);
        } else {
            self.landscape.draw_statics(painter);
        }
    }
}

/// Which landblocks to load.
#[derive(Clone, Copy)]
pub(crate) struct LandblockArea<'a> {
    pub(crate) place: &'a Place,
    pub(crate) centre: LandblockId,
    pub(crate) radii: Radii,
}
