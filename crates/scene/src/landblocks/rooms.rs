//! The rooms of a landblock, and portal culling: which of them show through the openings between them.

use super::portals::ClipRect;
use super::room::Room;
use crate::assets::Assets;
use crate::draw::Painter;
use arwic_dat::Environment;
use arwic_render::Role;
use arwic_wire::DataId;
use arwic_world::{Interior, Landblock};
use glam::DVec3;
use rustc_hash::FxHashMap;

/// After this many visits a room is taken to fill the picture, which ends the search through it.
const MAX_VISITS: u8 = 8;

struct Visit {
    /// The part of the picture in which the room shows.
    rect: ClipRect,
    /// A room is visited again whenever another portal shows more of it.
    count: u8,
}

/// The rooms of one landblock that a frame shows.
#[derive(Default)]
pub(super) struct VisibleRooms {
    rooms: FxHashMap<u16, Visit>,
    /// Whether the outdoors shows too.
    pub(super) outdoors: bool,
}

/// All the rooms of a landblock, by the low half of their cell ids.
pub(super) struct Rooms {
    origin: DVec3,
    rooms: FxHashMap<u16, Room>,
    /// The rooms that open to the outdoors.
    entrances: Vec<u16>,
}

impl Rooms {
    pub(super) fn load(assets: &Assets, block: &Landblock) -> Self {
        let mut environments = FxHashMap::<DataId, Option<Environment>>::default();
        let room = |interior: &Interior| {
            let environment = environments
                .entry(interior.record.environment)
                .or_insert_with_key(|&id| assets.records().dats().load(id));
            (interior.id.index(), Room::load(assets, interior, environment.as_ref()))
        };
        let rooms: FxHashMap<_, _> = block.interiors.iter().map(room).collect();
        let entrances =
            rooms.iter().filter(|(_, room)| room.exits().next().is_some()).map(|(&index, _)| index).collect();
        Self { origin: block.id.origin(), rooms, entrances }
    }

    pub(super) fn len(&self) -> usize {
        self.rooms.len()
    }

    /// How many static objects stand in them.
    pub(super) fn furniture_count(&self) -> usize {
        self.rooms.values().map(|room| room.furniture.len()).sum()
    }

    pub(super) fn has(&self, index: u16) -> bool {
        self.rooms.contains_key(&index)
    }

    /// The room that contains a point. A dungeon's rooms can overlap, so if `near` is given, only that room and those
    /// visible from it are tried.
    pub(super) fn room_at(&self, point: DVec3, near: Option<u16>) -> Option<u16> {
        let point = (point - self.origin).as_vec3();
        let contains = |index: &u16| self.rooms.get(index).is_some_and(|room| room.contains(point));
        match near.and_then(|index| self.rooms.get(&index)) {
            Some(room) => near.into_iter().chain(room.visible_cells.iter().copied()).find(contains),
            None => self.rooms.keys().copied().find(contains),
        }
    }

    fn visible_cells(&self, index: u16) -> &[u16] {
        self.rooms.get(&index).map_or(&[], |room| &room.visible_cells)
    }

    /// What a camera in a room sees: the rooms on that room's list that show through the portals between.
    pub(super) fn visible_from_inside(&self, start: u16, painter: &Painter<'_>) -> VisibleRooms {
        let mut visible = VisibleRooms::default();
        let listed = self.visible_cells(start);
        let is_listed = |index| listed.is_empty() || listed.contains(&index);
        self.flood(vec![(start, ClipRect::FULL)], painter, &mut visible, is_listed);
        visible
    }

    /// What a camera above the player's room sees through the backs of ceilings and walls: the rooms on that room's
    /// list, except those on higher floors.
    pub(super) fn visible_from_above(&self, start: u16, feet: DVec3) -> VisibleRooms {
        let mut visible = VisibleRooms::default();
        for index in self.visible_cells(start).iter().copied().chain([start]) {
            let Some(room) = self.rooms.get(&index) else { continue };
            visible.outdoors |= room.exits().next().is_some();
            if index == start || f64::from(room.bounds.min.z) < feet.z + 1.5 {
                visible.rooms.insert(index, Visit { rect: ClipRect::FULL, count: 0 });
            }
        }
        visible
    }

    /// Adds what a camera outdoors sees through doors and windows, and draws those openings.
    pub(super) fn look_in_from_outside(
        &self,
        painter: &mut Painter<'_>,
        visible: &mut VisibleRooms,
        terrain: impl Fn(DVec3) -> Option<f64>,
    ) {
        let mut starts = Vec::new();
        for &index in &self.entrances {
            for portal in self.rooms[&index].exits() {
                if let Some(rect) = portal.view_from_outside(self.origin, painter) {
                    starts.push((index, rect));
                    portal.draw_doorway(self.origin, painter, &terrain);
                }
            }
        }
        self.flood(starts, painter, visible, |_| true);
        visible.outdoors = true;
    }

    /// Spreads from the `open` rooms through each portal that shows within the part of the picture reached so far.
    fn flood(
        &self,
        mut open: Vec<(u16, ClipRect)>,
        painter: &Painter<'_>,
        visible: &mut VisibleRooms,
        may_enter: impl Fn(u16) -> bool,
    ) {
        while let Some((index, rect)) = open.pop() {
            let Some(room) = self.rooms.get(&index) else { continue };
            let visit = visible.rooms.entry(index).or_insert(Visit { rect, count: 0 });
            let grown = visit.rect.union(rect);
            if visit.count > 0 && grown == visit.rect {
                continue;
            }
            visit.count += 1;
            visit.rect = if visit.count < MAX_VISITS { grown } else { ClipRect::FULL };
            for portal in &room.portals {
                match (portal.to, portal.narrow(visit.rect, self.origin, painter)) {
                    (Some(next), Some(rect)) if may_enter(next) => open.push((next, rect)),
                    (None, Some(_)) => visible.outdoors = true,
                    _ => {}
                }
            }
        }
    }

    /// Whether the objects in a room may show. They may if it or a neighbour is visible, because an object can stick
    /// out through a portal.
    pub(super) fn shows_contents(&self, index: u16, visible: &VisibleRooms) -> bool {
        let has_visible_neighbour = |room: &Room| {
            room.portals
                .iter()
                .any(|portal| portal.to.map_or(visible.outdoors, |next| visible.rooms.contains_key(&next)))
        };
        visible.rooms.contains_key(&index) || self.rooms.get(&index).is_none_or(has_visible_neighbour)
    }

    /// Draws the visible rooms, with the furniture of those and of their neighbours. Returns how many are visible.
    pub(super) fn draw(&self, visible: &VisibleRooms, painter: &mut Painter<'_>) -> usize {
        let offset = painter.list.relative(self.origin);
        let mut furnished: Vec<u16> = Vec::new();
        for (&index, room) in visible.rooms.keys().filter_map(|index| self.rooms.get_key_value(index)) {
            furnished.extend(room.portals.iter().filter_map(|portal| portal.to).chain([index]));
            room.draw_walls(painter, offset);
        }
        furnished.sort_unstable();
        furnished.dedup();
        for room in furnished.iter().filter_map(|index| self.rooms.get(index)) {
            room.furniture.draw(painter, Role::Indoors);
        }
        visible.rooms.len()
    }
}
