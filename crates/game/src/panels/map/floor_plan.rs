//! The rooms of a landblock, seen from above.

use super::viewport::Viewport;
use arwic_dat::{Dats, Environment};
use arwic_wire::LandblockId;
use arwic_world::Landblock;
use egui::{Color32, Mesh, Painter, Rect, Stroke};
use glam::{Vec2, Vec3};
use std::collections::HashMap;

/// Metres above and below the player within which a floor counts as the player's own.
const SAME_FLOOR: f32 = 3.0;
/// A face that starts higher over its room's floor than this is over a doorway, and is no wall.
const LINTEL: f32 = 1.0;

const FLOOR: Color32 = Color32::from_rgb(150, 130, 96);
const FLOOR_BELOW: Color32 = Color32::from_rgb(52, 58, 74);
const FLOOR_ABOVE: Color32 = Color32::from_rgba_premultiplied(38, 31, 20, 44);
const WALL: Color32 = Color32::from_rgb(240, 228, 200);

/// Its measures are metres from the landblock's south-west corner.
#[derive(Debug, Default)]
struct Room {
    floors: Vec<[Vec2; 3]>,
    walls: Vec<[Vec2; 2]>,
    /// The lowest and the highest point of its floor.
    heights: [f32; 2],
}

impl Room {
    /// `None` if it has no floor, as the upper part of a tall hall has not.
    fn of(faces: &[[Vec3; 3]]) -> Option<Self> {
        let tilt = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).normalize_or_zero().z;
        let floors = Vec::from_iter(faces.iter().filter(|face| tilt(face) > 0.5));
        let heights = floors.iter().copied().flatten().map(|corner| corner.z);
        let heights = [heights.clone().reduce(f32::min)?, heights.reduce(f32::max)?];
        let is_wall =
            |face: &&[Vec3; 3]| tilt(face).abs() < 0.2 && face.iter().any(|it| it.z < heights[1] + LINTEL);
        let longest_side = |face: &[Vec3; 3]| {
            let [a, b, c] = face.map(Vec3::truncate);
            [[a, b], [b, c], [c, a]]
                .into_iter()
                .max_by(|[a, b], [c, d]| a.distance(*b).total_cmp(&c.distance(*d)))
        };
        let walls = faces.iter().filter(is_wall).filter_map(longest_side).collect();
        Some(Self { floors: floors.iter().map(|face| face.map(Vec3::truncate)).collect(), walls, heights })
    }

    fn colour(&self, height: f32) -> Color32 {
        match self.heights {
            [_, highest] if highest < height - SAME_FLOOR => FLOOR_BELOW,
            [lowest, _] if lowest > height + SAME_FLOOR => FLOOR_ABOVE,
            _ => FLOOR,
        }
    }
}

pub(super) struct FloorPlan {
    pub(super) landblock: LandblockId,
    /// The lowest first.
    rooms: Vec<Room>,
}

impl FloorPlan {
    /// The plan of the rooms whose records pass a test.
    pub(super) fn new(
        dats: &Dats,
        block: &Landblock,
        is_wanted: impl Fn(&arwic_dat::EnvCell) -> bool,
    ) -> Self {
        let mut environments = HashMap::<_, Option<Environment>>::new();
        let records = block.interiors.iter().map(|room| &room.record).filter(|record| is_wanted(record));
        let mut rooms = Vec::from_iter(records.filter_map(|record| {
            let environment = environments.entry(record.environment).or_insert_with_key(|id| dats.load(*id));
            let structure = environment.as_ref()?.structures.get(record.structure.into())?;
            let place = |corner| record.frame.origin + record.frame.unit_rotation() * corner;
            Room::of(&Vec::from_iter(structure.physics_triangles().map(|face| face.map(place))))
        }));
        rooms.sort_by(|one, other| one.heights[0].total_cmp(&other.heights[0]));
        Self { landblock: block.id, rooms }
    }

    /// The floor at `height` is bright and has its walls. Those below it are blue, and those above a faint veil.
    pub(super) fn paint(&self, painter: &Painter, view: Viewport, height: f32) {
        let on_screen = |corner: Vec2| view.to_screen(self.landblock.origin().truncate() + corner.as_dvec2());
        let mut mesh = Mesh::default();
        for room in &self.rooms {
            for corners in room.floors.iter().map(|floor| floor.map(on_screen)) {
                if view.rect.intersects(Rect::from_points(&corners)) {
                    let first = mesh.vertices.len() as u32;
                    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, room.colour(height)));
                    mesh.add_triangle(first, first + 1, first + 2);
                }
            }
        }
        painter.add(mesh);
        let walls =
            self.rooms.iter().filter(|room| room.colour(height) == FLOOR).flat_map(|room| &room.walls);
        for ends in walls.map(|wall| wall.map(on_screen)) {
            if view.rect.intersects(Rect::from_points(&ends)) {
                painter.line_segment(ends, Stroke::new(1.2, WALL));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{vec2, vec3};

    #[test]
    fn a_room_has_its_floor_and_walls_but_not_its_ceiling_or_lintels() {
        let floor = [vec3(0.0, 0.0, 6.0), vec3(4.0, 0.0, 6.0), vec3(0.0, 4.0, 6.0)];
        let ceiling = [vec3(0.0, 0.0, 9.0), vec3(0.0, 4.0, 9.0), vec3(4.0, 0.0, 9.0)];
        let wall = [vec3(0.0, 0.0, 6.0), vec3(0.0, 0.0, 9.0), vec3(4.0, 0.0, 9.0)];
        let lintel = [vec3(0.0, 0.0, 8.0), vec3(0.0, 4.0, 8.0), vec3(0.0, 4.0, 9.0)];
        let room = Room::of(&[floor, ceiling, wall, lintel]).unwrap();
        assert_eq!((room.floors.len(), &room.walls[..]), (1, &[[vec2(4.0, 0.0), Vec2::ZERO]][..]));
        assert_eq!([0.0, 6.0, 12.0].map(|height| room.colour(height)), [FLOOR_ABOVE, FLOOR, FLOOR_BELOW]);
        assert!(Room::of(&[ceiling, wall]).is_none());
    }

    mod conformance {
        use super::*;

        #[test]
        #[ignore = "needs the shared DAT files"]
        fn each_room_of_the_dungeon_that_ace_ran_on_has_a_floor_and_walls() {
            let dats = Dats::open(arwic_testkit::shared("ace/dats")).unwrap();
            let block = Landblock::load(&dats, LandblockId(0x8602)).unwrap().unwrap();
            let plan = FloorPlan::new(&dats, &block, |_| true);
            assert_eq!(plan.rooms.len(), 3);
            assert!(plan.rooms.iter().all(|room| room.floors.len() >= 2 && room.walls.len() >= 2));
        }
    }
}
