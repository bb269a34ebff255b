//! Short walks and jumps, one for each rule of the physics. Each ends where ACE's `PhysicsObj` ended it, given the
//! same geometry and the same steps.

use crate::support::{assert_near, at, place_of, sides};
use arwic_dat::{
    ArchiveWriter, Cylinder, LandBlock, LandBlockInfo, MeshBuilder, Region, Role, Setup, Sphere, StaticObject,
};
use arwic_wire::{DataId, Frame, LandblockId};
use arwic_world::Body;
use arwic_world::pace::PHYSICS_STEP;
use glam::{Vec2, Vec3, vec3};

const HUMAN: DataId = DataId(0x0200_0001);
const RABBIT: DataId = DataId(0x0200_0002);
/// The point of the landblock from which a course is measured. The land is level, at a height of 0.
const ORIGIN: Vec3 = Vec3::new(100.0, 100.0, 0.0);

enum Thing {
    Mesh(Vec<[Vec3; 4]>),
    Post { radius: f32, height: f32 },
    Boulder { radius: f32 },
}

/// A box from the ground up, across the way from 2 m north of the origin on.
fn block(half_width: f32, height: f32) -> Thing {
    Thing::Mesh(sides(vec3(-half_width, 2.0, 0.0), vec3(half_width, 30.0, height)).into())
}

/// A slope that rises northwards to 6 m.
fn ramp(degrees: f32) -> Thing {
    let far = 2.0 + 6.0 / degrees.to_radians().tan();
    Thing::Mesh(vec![[vec3(-9.0, 2.0, 0.0), vec3(9.0, 2.0, 0.0), vec3(9.0, far, 6.0), vec3(-9.0, far, 6.0)]])
}

/// One polygon across the way, which faces south.
fn wall(low: f32) -> Thing {
    Thing::Mesh(vec![sides(vec3(-9.0, 2.0, low), vec3(9.0, 3.0, 5.0))[2]])
}

/// A run of a second, and two seconds of standing after it.
struct Course {
    thing: Thing,
    model: DataId,
    scale: f32,
    /// Metres a second, at a scale of 1.
    speed: f32,
    start: Vec3,
    heading: f32,
    /// The upward speed of a jump after the third step, or 0.
    jump: f32,
}

fn run(thing: Thing, heading: f32) -> Course {
    Course { thing, model: HUMAN, scale: 1.0, speed: 6.0, start: Vec3::ZERO, heading, jump: 0.0 }
}

impl Course {
    fn from(self, x: f32, y: f32, z: f32) -> Self {
        Self { start: vec3(x, y, z), ..self }
    }

    fn at_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    fn jumping(self, jump: f32) -> Self {
        Self { jump, ..self }
    }

    fn by(self, model: DataId, scale: f32) -> Self {
        Self { model, scale, ..self }
    }

    fn records(&self) -> [ArchiveWriter; 2] {
        let mut portal = ArchiveWriter::new(Role::Portal);
        let mut cells = ArchiveWriter::new(Role::Cell);
        let sphere = |z: f32, radius| Sphere { origin: Vec3::Z * z, radius };
        let spheres = vec![sphere(0.475, 0.48), sphere(1.35, 0.48)];
        portal.insert(HUMAN, &Setup { spheres, step_up: 0.6, step_down: 1.5, ..Setup::default() });
        let spheres = vec![sphere(0.3, 0.3)];
        portal.insert(RABBIT, &Setup { spheres, step_up: 0.3, step_down: 0.5, ..Setup::default() });
        let mut object = StaticObject { model: DataId(0x0200_0003), frame: Frame::facing(ORIGIN, 0.0) };
        let ahead = Vec3::Y * 3.0;
        match self.thing {
            Thing::Mesh(ref polygons) => {
                let mut mesh = MeshBuilder::default();
                for polygon in polygons {
                    mesh.solid(polygon);
                }
                object.model = DataId(0x0100_0001);
                portal.insert(object.model, &mesh.into_model());
            }
            Thing::Post { radius, height } => {
                let cylinders = vec![Cylinder { origin: ahead, radius, height }];
                portal.insert(object.model, &Setup { cylinders, ..Setup::default() });
            }
            Thing::Boulder { radius } => {
                let spheres = vec![Sphere { origin: ahead, radius }];
                portal.insert(object.model, &Setup { spheres, ..Setup::default() });
            }
        }
        portal.insert(Region::ID, &Region::default());
        let block = LandblockId(0x2020);
        cells.insert(LandBlock::id(block), &LandBlock { has_info: true, ..LandBlock::default() });
        cells.insert(
            LandBlockInfo::id(block),
            &LandBlockInfo { objects: vec![object], ..LandBlockInfo::default() },
        );
        [portal, cells]
    }

    #[track_caller]
    fn ends_at(self, end: [f32; 3]) {
        let place = place_of(self.records());
        let Vec3 { x, y, z } = ORIGIN + self.start;
        let mut body = Body::new(at(0x2020_0025, x, y, z + 0.05), place.figure(self.model, self.scale));
        let way = Vec2::from_angle(-self.heading.to_radians()).perp();
        for step in 0..90 {
            if step == 3 && self.jump > 0.0 {
                body.jump((way * self.speed).extend(self.jump));
            }
            let way = if step < 30 { way } else { Vec2::ZERO };
            body.step(
                Some(&place),
                way * self.speed * self.scale,
                way * 4.0,
                PHYSICS_STEP.as_secs_f32(),
                &[],
            );
        }
        assert!(body.is_steady(), "{body:?}");
        assert_near(body.position.frame.origin - ORIGIN, end, 0.005);
    }
}

#[test]
fn a_step_is_climbed_if_it_is_low_enough_for_the_figure_at_its_scale() {
    run(block(9.0, 0.6), 0.0).ends_at([0.0, 6.0, 0.605]);
    run(block(9.0, 1.0), 0.0).ends_at([0.0, 1.4, 0.005]);
    run(block(9.0, 1.0), 0.0).by(HUMAN, 1.7).ends_at([0.0, 10.2, 1.008]);
    run(block(9.0, 0.25), 0.0).by(RABBIT, 1.0).ends_at([0.0, 6.0, 0.25]);
    run(block(9.0, 0.6), 0.0).by(RABBIT, 1.0).ends_at([0.0, 1.6, 0.0]);
}

#[test]
fn a_drop_is_walked_down_within_the_step_down_height_and_a_deeper_one_stops_the_run() {
    run(block(9.0, 0.7), 180.0).from(0.0, 4.05, 0.7).ends_at([0.0, -1.95, 0.005]);
    // A drop deeper than half the step-down height takes a stride that clears its edge.
    run(block(9.0, 1.4), 180.0).from(0.0, 4.05, 1.4).ends_at([0.0, 1.85, 1.405]);
    run(block(9.0, 1.4), 180.0).from(0.0, 4.25, 1.4).at_speed(12.0).ends_at([0.0, -7.75, 0.005]);
    run(block(9.0, 1.6), 180.0).from(0.0, 4.25, 1.6).at_speed(12.0).ends_at([0.0, 1.85, 1.605]);
    run(block(9.0, 1.4), 180.0).from(0.0, 4.05, 1.4).by(RABBIT, 1.0).ends_at([0.0, 1.85, 1.4]);
}

#[test]
fn a_run_slides_along_the_edge_of_a_bridge_and_only_a_jump_leaves_it() {
    run(block(1.0, 6.0), 30.0).from(0.0, 4.0, 6.0).ends_at([1.2, 7.637, 6.005]);
    run(block(1.0, 6.0), 30.0).from(0.0, 4.0, 6.0).jumping(3.0).ends_at([6.213, 14.761, 0.005]);
}

#[test]
fn a_ramp_slows_a_run_and_one_that_is_too_steep_is_neither_climbed_nor_stood_on() {
    run(ramp(45.0), 0.0).ends_at([0.0, 4.0, 2.204]);
    run(ramp(52.0), 20.0).ends_at([2.052, 1.691, 0.005]);
    run(ramp(52.0), 0.0).jumping(6.0).ends_at([0.0, 1.721, 0.005]);
}

#[test]
fn a_wall_turns_a_run_aside_and_one_at_the_height_of_the_head_stops_only_the_tall() {
    run(wall(0.0), 40.0).ends_at([3.857, 1.379, 0.005]);
    run(wall(1.5), 40.0).ends_at([3.857, 1.532, 0.005]);
    run(wall(1.5), 40.0).by(RABBIT, 1.0).ends_at([3.857, 4.596, 0.0]);
}

#[test]
fn the_back_of_a_polygon_stops_a_figure_of_two_spheres_and_not_one_of_one() {
    run(wall(0.0), 160.0).from(0.0, 4.0, 0.0).ends_at([2.052, 2.496, 0.005]);
    run(wall(0.0), 160.0).from(0.0, 4.0, 0.0).by(RABBIT, 1.0).ends_at([2.052, -1.638, 0.0]);
}

#[test]
fn a_jump_ends_in_a_skid_and_bounces_off_a_wall() {
    run(wall(0.0), 180.0).jumping(4.0).ends_at([0.0, -7.826, 0.005]);
    run(wall(0.0), 25.0).jumping(6.0).ends_at([4.366, 1.054, 0.005]);
    run(block(9.0, 1.2), 0.0).from(0.0, -2.0, 0.0).jumping(6.0).ends_at([0.0, 6.261, 1.205]);
}

#[test]
fn posts_and_boulders_are_gone_round_if_they_are_tall_and_over_if_they_are_low() {
    run(Thing::Post { radius: 0.5, height: 3.0 }, 5.0).ends_at([1.182, 4.484, 0.005]);
    run(Thing::Post { radius: 2.0, height: 0.5 }, 5.0).from(0.0, -2.0, 0.0).ends_at([0.523, 3.977, 0.505]);
    run(Thing::Boulder { radius: 1.0 }, 5.0).ends_at([1.475, 3.522, 0.005]);
    run(Thing::Boulder { radius: 0.3 }, 2.0).from(0.0, -3.0, 0.0).ends_at([0.254, 2.923, 0.259]);
}

/// This result is not taken from ACE.
#[test]
fn a_body_that_slides_into_the_crease_between_a_slope_and_a_wall_can_stand_there() {
    for degrees in [50.0, 55.0, 60.0] {
        let Thing::Mesh(mut polygons) = ramp(degrees) else { unreachable!() };
        polygons.push(sides(vec3(-9.0, 2.0, 0.0), vec3(9.0, 3.0, 9.0))[3]);
        let place = place_of(run(Thing::Mesh(polygons), 0.0).records());
        for north in (0..40).map(|step| 3.5 + step as f32 * 0.04) {
            let surface = (north - 2.0) * degrees.to_radians().tan();
            let start = at(0x2020_0025, ORIGIN.x, ORIGIN.y + north, surface + 0.6);
            let mut body = Body::new(start, place.figure(HUMAN, 1.0));
            body.launch(0.5);
            for _ in 0..150 {
                body.step(Some(&place), Vec2::ZERO, Vec2::ZERO, PHYSICS_STEP.as_secs_f32(), &[]);
            }
            assert!(body.position.frame.origin.z > 1.0 && body.is_steady(), "{degrees} {north} {body:?}");
        }
    }
}
