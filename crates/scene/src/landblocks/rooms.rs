//! The rooms of a landblock, and portal culling: which of them show through the openings between them.

use super::furniture::FurnitureReach;
use super::portals::{ClipRect, Portal};
use super::room::Room;
use crate::assets::Assets;
use crate::draw::Painter;
use arwic_dat::Environment;
use arwic_render::{Bounds, Side};
use arwic_wire::DataId;
use arwic_world::{Interior, Landblock};
use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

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
    /// Whether they are seen from outdoors or from above, with the outdoors around them.
    pub(super) outdoors: bool,
}

impl VisibleRooms {
    pub(super) fn contains(&self, index: u16) -> bool {
        self.rooms.contains_key(&index)
    }
}

/// All the rooms of a landblock, by the low half of their cell ids.
pub(super) struct Rooms {
    origin: DVec3,
    rooms: FxHashMap<u16, Room>,
    /// The rooms that open to the outdoors.
    entrances: Vec<u16>,
    furniture_reach: FurnitureReach,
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
        Self { origin: block.id.origin(), furniture_reach: FurnitureReach::of(&rooms), rooms, entrances }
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

    /// Whether the outdoors can be seen from a room: it has an exit, or a room on its list has.
    pub(super) fn sees_outdoors(&self, index: u16) -> bool {
        let mut rooms =
            self.visible_cells(index).iter().chain([&index]).filter_map(|index| self.rooms.get(index));
        rooms.any(|room| room.exits().next().is_some())
    }

    /// The room that contains a point, among those from which the outdoors can be seen.
    pub(super) fn building_room_at(&self, point: DVec3) -> Option<u16> {
        let point = (point - self.origin).as_vec3();
        let found =
            self.rooms.iter().find(|&(&index, room)| room.contains(point) && self.sees_outdoors(index));
        found.map(|(&index, _)| index)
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

    /// Keeps the outdoors to the exits that a camera in these rooms looks out of. Returns the part of the picture
    /// around them, or `None` if it looks out of none.
    pub(super) fn look_out(&self, visible: &VisibleRooms, painter: &mut Painter<'_>) -> Option<ClipRect> {
        let mut exits: Vec<(&Portal, ClipRect)> = Vec::new();
        for (index, visit) in &visible.rooms {
            let facing =
                self.rooms[index].exits().filter(|exit| exit.faces_camera_inside(self.origin, painter));
            exits.extend(
                facing.filter_map(|exit| Some((exit, exit.narrow(visit.rect, self.origin, painter)?))),
            );
        }
        let rect = exits.iter().map(|(_, rect)| *rect).reduce(ClipRect::union)?;
        let offset = painter.list.relative(self.origin);
        painter.look_out(
            rect.min,
            rect.max,
            exits.iter().map(|(exit, _)| exit.bounds.moved(offset)).collect(),
        );
        painter.set_side(Side::Inside);
        for (exit, _) in exits {
            exit.draw_seal(self.origin, painter);
        }
        Some(rect)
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

    /// Adds what shows from outdoors through the doors and windows in a part of the picture, and draws those openings.
    pub(super) fn look_in_from_outside(
        &self,
        painter: &mut Painter<'_>,
        within: ClipRect,
        visible: &mut VisibleRooms,
        terrain: impl Fn(DVec3) -> Option<f64>,
    ) {
        let mut starts = Vec::new();
        for &index in &self.entrances {
            for portal in self.rooms[&index].exits() {
                if let Some(rect) = portal.view_from_outside(within, self.origin, painter) {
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
                if let Some(next) = portal.to.filter(|&next| may_enter(next))
                    && let Some(rect) = portal.narrow(visit.rect, self.origin, painter)
                {
                    open.push((next, rect));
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

    /// The triangles of the rooms that reach into a box. All is measured from `origin`.
    pub(super) fn walls_in(&self, origin: DVec3, area: &Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        let offset = (self.origin - origin).as_vec3();
        let area = area.moved(-offset);
        self.rooms
            .values()
            .filter(move |room| room.bounds.overlaps(&area))
            .flat_map(move |room| room.walls(offset))
    }

    /// Draws the walls of the visible rooms.
    pub(super) fn draw_walls(&self, visible: &VisibleRooms, painter: &mut Painter<'_>) {
        let offset = painter.list.relative(self.origin);
        for index in visible.rooms.keys() {
            self.rooms[index].draw_walls(painter, offset);
        }
    }

    /// Draws the furniture that may show in the rooms around the camera, and in those that are seen from outside.
    /// Returns how many rooms those are.
    pub(super) fn draw_furniture(
        &self,
        inside: Option<&VisibleRooms>,
        outside: Option<&VisibleRooms>,
        painter: &mut Painter<'_>,
    ) -> usize {
        let mut sides = BTreeMap::new();
        for (visible, side) in [(inside, Side::Inside), (outside, Side::Outside)] {
            let Some(visible) = visible else { continue };
            let places = visible.rooms.keys().copied().map(Some).chain(visible.outdoors.then_some(None));
            for &owner in places.flat_map(|place| self.furniture_reach.owners(place)) {
                let known = sides.entry(owner).or_insert(side);
                if *known != side {
                    *known = Side::Both;
                }
            }
        }
        for (owner, side) in sides {
            self.rooms[&owner].furniture.draw_furniture(painter, side);
        }
        let is_only_outside = |index: &&u16| inside.is_none_or(|inside| !inside.contains(**index));
        inside.map_or(0, |inside| inside.rooms.len())
            + outside.map_or(0, |outside| outside.rooms.keys().filter(is_only_outside).count())
    }
}
