//! The rooms of a landblock, and which of them can be seen through their portals.

use crate::library::Library;
use crate::painter::{Painter, Solid, Things};
use crate::surface::Surface;
use arwic_dat::{CellPortal, Environment, Plane};
use arwic_render::{Bounds, Material, Mesh, MeshBuilder, Role, Vertex};
use arwic_wire::{DataId, ObjDesc};
use arwic_world::{Interior, Landblock};
use glam::{Affine3A, DVec3, Mat4, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// From outdoors, rooms are drawn through doors and windows this near, in metres.
const DOOR_RANGE: f32 = 150.0;
/// Within this many metres of a door, terrain that runs through the house is kept from covering its rooms.
const DOORWAY_RANGE: f32 = 50.0;
/// A camera this near a portal may be in it, and then sees past it in every direction.
const IN_PORTAL: f32 = 0.6;
/// How often one room is looked through again because more of it has come into view.
const MAX_VISITS: u8 = 8;

struct Portal {
    /// The room beyond, or none for outdoors.
    to: Option<u16>,
    outline: Vec<Vec3>,
    bounds: Bounds,
    /// Points out of the room.
    normal: Vec3,
    /// The opening, for one that leads outdoors.
    doorway: Option<Mesh>,
}

/// One cell. All is measured from its landblock.
struct Room {
    transform: Affine3A,
    mesh: Option<Arc<Mesh>>,
    bounds: Bounds,
    /// In the room's own space, facing inwards.
    walls: Vec<Plane>,
    portals: Vec<Portal>,
    visible_cells: Vec<u16>,
    things: Things,
}

/// A part of the picture, in clip coordinates.
#[derive(Clone, Copy, PartialEq)]
struct Window(Vec2, Vec2);

impl Window {
    const WHOLE: Self = Self(Vec2::NEG_ONE, Vec2::ONE);

    /// What is left of it through an outline.
    fn through(self, outline: &[Vec3], clip: &Mat4) -> Option<Self> {
        const NEAR: f32 = 0.01;
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        let mut add = |point: Vec4| {
            let at = Vec2::new(point.x, point.y) / point.w;
            (min, max) = (min.min(at), max.max(at));
        };
        let mut last = *clip * outline.last()?.extend(1.0);
        for point in outline.iter().map(|point| *clip * point.extend(1.0)) {
            if (point.w > NEAR) != (last.w > NEAR) {
                add(last.lerp(point, (NEAR - last.w) / (point.w - last.w)));
            }
            if point.w > NEAR {
                add(point);
            }
            last = point;
        }
        let left = Self(self.0.max(min), self.1.min(max));
        left.0.cmplt(left.1).all().then_some(left)
    }
}

/// The rooms of one landblock that a frame shows.
#[derive(Default)]
pub(crate) struct Seen {
    windows: FxHashMap<u16, (Window, u8)>,
    /// Whether the outdoors shows through them.
    pub(crate) outdoors: bool,
}

/// All the rooms of a landblock, by their numbers.
pub(crate) struct Rooms {
    origin: DVec3,
    rooms: FxHashMap<u16, Room>,
    /// The rooms that open outdoors.
    entrances: Vec<u16>,
}

impl Room {
    fn load(library: &Library, interior: &Interior, environment: Option<&Environment>) -> Self {
        let (cell, origin) = (&interior.record, interior.id.landblock().origin());
        let transform = Affine3A::from_rotation_translation(cell.frame.unit_rotation(), cell.frame.origin);
        let mut things = Things::new(origin);
        for placement in interior.statics() {
            things.add(library.model(placement.model, ObjDesc::default()), &placement, false);
        }
        let shape = environment.and_then(|environment| environment.structures.get(cell.structure.into()));
        let corners = shape.iter().flat_map(|shape| shape.vertices.by_key.values());
        let bounds = Bounds::around(corners.map(|vertex| transform.transform_point3(vertex.position)));
        let portal = |portal: &CellPortal| {
            let outline = shape?.vertices.outline(shape?.polygons.get(portal.polygon)?);
            let outline: Vec<_> = outline.map(|point| transform.transform_point3(point)).collect();
            let normal: Vec3 =
                outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0])).sum();
            let own = Bounds::around(outline.iter().copied());
            let to = Some(portal.other_cell).filter(|&cell| cell != CellPortal::OUTDOORS);
            let normal = normal.try_normalize()? * normal.dot(own.centre() - bounds.centre()).signum();
            let doorway = to.is_none().then(|| two_sided(library, &outline)).flatten();
            Some(Portal { to, normal, bounds: own, doorway, outline })
        };
        Self {
            mesh: shape.and_then(|shape| library.room(cell, shape)),
            walls: shape.iter().flat_map(|shape| shape.cell_tree.bounding_planes()).collect(),
            portals: cell.portals.iter().filter_map(portal).collect(),
            visible_cells: cell.visible_cells.clone(),
            transform,
            bounds,
            things,
        }
    }

    fn holds(&self, point: Vec3) -> bool {
        self.bounds.distance(point) < 0.01 && {
            let own = self.transform.inverse().transform_point3(point);
            self.walls.iter().all(|wall| wall.signed_distance(own) > -0.01)
        }
    }
}

fn two_sided(library: &Library, outline: &[Vec3]) -> Option<Mesh> {
    let mut corners: Vec<_> =
        outline.iter().map(|&point| Vertex::new(point, Vec3::Z, Vec2::ZERO, [0; 4], 0.0)).collect();
    let mut builder = MeshBuilder::default();
    builder.polygon(&Material::default(), &corners);
    corners.reverse();
    builder.polygon(&Material::default(), &corners);
    builder.build(&library.gpu)
}

impl Rooms {
    pub(crate) fn load(library: &Library, block: &Landblock) -> Self {
        let mut environments = FxHashMap::<DataId, Option<Environment>>::default();
        let room = |interior: &Interior| {
            let environment = environments
                .entry(interior.record.environment)
                .or_insert_with_key(|&id| library.dats.load(id));
            (interior.id.index(), Room::load(library, interior, environment.as_ref()))
        };
        let rooms: FxHashMap<_, _> = block.interiors.iter().map(room).collect();
        let opens = |room: &Room| room.portals.iter().any(|portal| portal.to.is_none());
        let entrances = rooms.iter().filter(|(_, room)| opens(room)).map(|(&number, _)| number).collect();
        Self { origin: block.id.origin(), rooms, entrances }
    }

    pub(crate) fn len(&self) -> usize {
        self.rooms.len()
    }

    /// How many objects furnish them.
    pub(crate) fn furniture(&self) -> usize {
        self.rooms.values().map(|room| room.things.len()).sum()
    }

    pub(crate) fn has(&self, number: u16) -> bool {
        self.rooms.contains_key(&number)
    }

    /// The room that holds a point. Rooms of a dungeon can overlap, so `near` and what it sees are asked first.
    pub(crate) fn holding(&self, point: DVec3, near: Option<u16>) -> Option<u16> {
        let point = (point - self.origin).as_vec3();
        let holds = |number: &u16| self.rooms.get(number).is_some_and(|room| room.holds(point));
        match near.and_then(|number| self.rooms.get(&number)) {
            Some(room) => near.into_iter().chain(room.visible_cells.iter().copied()).find(holds),
            None => self.rooms.keys().copied().find(holds),
        }
    }

    /// What a camera in a room sees: the rooms of its visibility list that show through the portals between.
    pub(crate) fn seen_from(&self, start: u16, painter: &Painter<'_>) -> Seen {
        let mut seen = Seen::default();
        let listed = self.rooms.get(&start).map_or(&[][..], |room| &room.visible_cells);
        self.look(vec![(start, Window::WHOLE)], painter, &mut seen, |number| {
            listed.is_empty() || listed.contains(&number)
        });
        seen
    }

    /// What a camera above the player's room sees, looking in through the backs of ceilings and walls.
    pub(crate) fn seen_over(&self, start: u16, feet: DVec3) -> Seen {
        let mut seen = Seen::default();
        let listed = self.rooms.get(&start).map_or(&[][..], |room| &room.visible_cells);
        for number in listed.iter().copied().chain([start]) {
            let Some(room) = self.rooms.get(&number) else { continue };
            seen.outdoors |= room.portals.iter().any(|portal| portal.to.is_none());
            if number == start || f64::from(room.bounds.min.z) < feet.z + 1.5 {
                seen.windows.insert(number, (Window::WHOLE, 0));
            }
        }
        seen
    }

    /// Adds what a camera outdoors sees through doors and windows.
    pub(crate) fn look_in(&self, painter: &mut Painter<'_>, seen: &mut Seen, terrain: Surface<'_>) {
        let offset = painter.list.relative(self.origin);
        let mut starts = Vec::new();
        for &number in &self.entrances {
            for portal in self.rooms[&number].portals.iter().filter(|portal| portal.to.is_none()) {
                let (centre, distance) =
                    (portal.bounds.centre() + offset, portal.bounds.distance(painter.eye - offset));
                let faces_camera = painter.to_camera(centre).dot(portal.normal) > -0.05;
                let window = (faces_camera && distance < DOOR_RANGE)
                    .then(|| self.through(portal, Window::WHOLE, painter));
                let Some(window) = window.flatten() else { continue };
                starts.push((number, window));
                // A door can be sunk into the ground, which then is its sill.
                let ground =
                    terrain.height(self.origin + portal.bounds.centre().as_dvec3()).unwrap_or_default();
                let sill = centre.with_z(
                    (ground as f32).min(portal.bounds.max.z).max(portal.bounds.min.z) + offset.z + 0.3,
                );
                if let Some(doorway) = portal
                    .doorway
                    .as_ref()
                    .filter(|_| distance < DOORWAY_RANGE && terrain.leaves_in_sight(painter, sill))
                {
                    painter.list.mesh(doorway, &Affine3A::from_translation(offset), Role::Doorway.into());
                }
            }
        }
        self.look(starts, painter, seen, |_| true);
    }

    fn through(&self, portal: &Portal, window: Window, painter: &Painter<'_>) -> Option<Window> {
        let offset = painter.list.relative(self.origin);
        if portal.bounds.distance(painter.eye - offset) < IN_PORTAL {
            return Some(window);
        }
        window.through(&portal.outline, &(*painter.list.clip() * Mat4::from_translation(offset)))
    }

    fn look(
        &self,
        mut open: Vec<(u16, Window)>,
        painter: &Painter<'_>,
        seen: &mut Seen,
        listed: impl Fn(u16) -> bool,
    ) {
        while let Some((number, window)) = open.pop() {
            let Some(room) = self.rooms.get(&number) else { continue };
            let (known, visits) = seen.windows.entry(number).or_insert((window, 0));
            let both = Window(known.0.min(window.0), known.1.max(window.1));
            if *visits > 0 && both == *known {
                continue;
            }
            *visits += 1;
            *known = if *visits < MAX_VISITS { both } else { Window::WHOLE };
            let window = *known;
            for portal in &room.portals {
                match (portal.to, self.through(portal, window, painter)) {
                    (Some(next), Some(window)) if listed(next) => open.push((next, window)),
                    (None, Some(_)) => seen.outdoors = true,
                    _ => {}
                }
            }
        }
    }

    /// Whether what stands in a room may show: it can reach through a portal into a room that does.
    pub(crate) fn shows_contents(&self, number: u16, seen: &Seen) -> bool {
        let next_door = |room: &Room| {
            room.portals
                .iter()
                .any(|portal| portal.to.map_or(seen.outdoors, |next| seen.windows.contains_key(&next)))
        };
        seen.windows.contains_key(&number) || self.rooms.get(&number).is_none_or(next_door)
    }

    /// Draws the rooms that are seen, and gives their number.
    pub(crate) fn draw(&self, seen: &Seen, painter: &mut Painter<'_>) -> usize {
        let offset = Affine3A::from_translation(painter.list.relative(self.origin));
        let mut furnished: Vec<u16> = Vec::new();
        for (&number, room) in seen.windows.keys().filter_map(|number| self.rooms.get_key_value(number)) {
            furnished.extend(room.portals.iter().filter_map(|portal| portal.to).chain([number]));
            if let Some(mesh) = &room.mesh {
                painter.list.mesh(mesh, &(offset * room.transform), Role::Room.into());
                painter.solids.push(Solid::new(mesh, &(offset * room.transform)));
            }
        }
        furnished.sort_unstable();
        furnished.dedup();
        for room in furnished.iter().filter_map(|number| self.rooms.get(number)) {
            painter.things(&room.things, Role::Indoors);
        }
        seen.windows.len()
    }
}
