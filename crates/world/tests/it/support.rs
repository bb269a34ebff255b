//! Small worlds, and ways to walk about in them.

use arwic_dat::{Archive, ArchiveWriter, Dats, MeshBuilder, Role};
use arwic_terrain::{Map, Object, Point};
use arwic_wire::{CellId, DataId, Frame, Position};
use arwic_world::pace::PHYSICS_STEP;
use arwic_world::{Body, Figure, Pack, Place, Placement, Progress, Search};
use glam::{DVec3, Vec2, Vec3};

pub(crate) const SURFACE: DataId = DataId(0x0800_0001);

pub(crate) const KINDS: &str = r######"version = 1

[kinds.house]
name = "House"
model = 0x01000001
footprint = ["##.##", "#...#", "#...#", "#...#", "#####"]

[kinds.tree]
model = 0x01000002
footprint = ["#"]

[kinds.portal]
model = 0x01000002
behaviour = "portal"
"######;

/// The six sides of a box, facing out.
pub(crate) fn add_box(mesh: &mut MeshBuilder, min: Vec3, max: Vec3) {
    for side in sides(min, max).iter() {
        mesh.wall(SURFACE, side);
    }
}

/// West, east, south, north, bottom and top, facing out.
pub(crate) fn sides(min: Vec3, max: Vec3) -> [[Vec3; 4]; 6] {
    let corner = |bits: u8| Vec3::select([bits & 1 != 0, bits & 2 != 0, bits & 4 != 0].into(), max, min);
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
        .map(|side| side.map(corner))
}

/// A pack of test models, padded with `noise` bytes that do not compress.
pub(crate) fn pack(noise: usize) -> Pack {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut house = MeshBuilder::default();
    add_box(&mut house, Vec3::new(-2.0, -2.0, 0.0), Vec3::new(2.0, 2.0, 3.0));
    portal.insert(DataId(0x0100_0001), &house.into_model());
    let mut random = fastrand::Rng::with_seed(1);
    portal.insert_bytes(DataId(0x0A00_0001), std::iter::repeat_with(|| random.u8(..)).take(noise).collect());
    Pack::new(KINDS, vec![portal.finish()]).unwrap()
}

pub(crate) fn map_with(width: i32, height: i32, objects: &[(&str, i32, i32)]) -> Map {
    let mut map = Map::new(width, height).unwrap();
    for &(kind, x, y) in objects {
        map.add_object(Object::new(kind, Point::new(x, y)));
    }
    map
}

pub(crate) fn place_of(writers: [ArchiveWriter; 2]) -> Place {
    let archives = writers.map(|writer| Archive::from_bytes("test", writer.finish()).unwrap());
    Place::from_dats(Dats::from_archives(archives).into())
}

pub(crate) fn at(cell: u32, x: f32, y: f32, z: f32) -> Position {
    Position { cell: CellId(cell), frame: Frame::facing(Vec3::new(x, y, z), 0.0) }
}

/// A body with a record of where it has been.
pub(crate) struct Walker<'a> {
    pub(crate) place: &'a Place,
    pub(crate) body: Body,
    pub(crate) obstacles: Vec<Placement>,
    pub(crate) trail: Vec<Body>,
    /// Metres a second along a path.
    pub(crate) speed: f32,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(place: &'a Place, position: Position) -> Self {
        let mut walker = Self {
            place,
            body: Body::new(position, Figure::default()),
            obstacles: vec![],
            trail: vec![],
            speed: 5.0,
        };
        walker.go(Vec2::ZERO, 0.04);
        walker
    }

    /// Moves at a constant velocity, at 25 frames a second.
    pub(crate) fn go(&mut self, velocity: impl Into<Vec2>, seconds: f32) -> Vec3 {
        let velocity = velocity.into();
        for _ in 0..(seconds * 25.0).round() as u32 {
            self.body.advance(Some(self.place), velocity / 25.0, 0.04, &self.obstacles);
            self.trail.push(self.body);
        }
        self.body.position.frame.origin
    }

    /// Finds a path and walks it. Returns whether there was one.
    pub(crate) fn travel(&mut self, goal: DVec3) -> bool {
        let mut search = Search::new(self.body, goal, 0.0);
        let points = loop {
            match search.advance(self.place, &self.obstacles) {
                Progress::Searching => {}
                Progress::Found(points) => break points,
                Progress::Unreachable => return false,
            }
        };
        // It goes as the client does: by steps of the game's physics, and with shorter ones when it is blocked.
        let seconds = PHYSICS_STEP.as_secs_f32();
        for point in points {
            let mut stalls = 0;
            for _ in 0..50 {
                let before = self.body.position;
                let way = (point - before.global()).truncate().as_vec2();
                if way.length() > 0.02 {
                    let walk = (way / seconds).clamp_length_max(self.speed) * 0.5_f32.powi(stalls);
                    self.body.step(Some(self.place), walk, walk, seconds, &self.obstacles);
                    self.trail.push(self.body);
                    stalls = if self.body.position == before { (stalls + 1) % 3 } else { 0 };
                }
            }
        }
        assert!(
            (self.body.position.global() - goal).truncate().length() < 0.05,
            "stopped at {:?}",
            self.body.position
        );
        true
    }

    /// The cells passed through, by their numbers.
    pub(crate) fn cells(&self) -> Vec<u16> {
        let mut cells: Vec<_> = self.trail.iter().map(|body| body.position.cell.index()).collect();
        cells.dedup();
        cells
    }
}

#[track_caller]
pub(crate) fn assert_near(found: impl Into<Vec3>, expected: impl Into<Vec3>, tolerance: f32) {
    let found = found.into();
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, tolerance), "{found} is not within {tolerance} of {expected}");
}
