//! What a frame costs: `cargo bench -p arwic-scene [start|journey|crowd|maps|demo]`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/sessions.rs"]
mod sessions;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/worlds.rs"]
mod worlds;

use arwic_dat::{
    Animation, ArchiveWriter, Clip, Dats, MotionData, MotionTable, Pose, Role, Setup, StaticObject,
};
use arwic_scene::{Camera, Gpu, Scene, Shot, Stats, Subject};
use arwic_terrain::{Map, Object, Point, StepLimit, Terrain};
use arwic_wire::{DataId, Frame, LandblockId, Motion, Position};
use arwic_world::{MapSpace, Place};
use glam::{DVec3, Quat, UVec2, Vec2, dvec3, vec3};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};
use worlds::{CUBES, at};

const SIZE: UVec2 = UVec2::new(1280, 720);
const MIDDLE: LandblockId = LandblockId(0x1080);
const WALKER: DataId = DataId(0x0200_1000);
/// As many as a retail human has.
const WALKER_PARTS: u32 = 17;

/// The median, the 99th percentile and the longest, in milliseconds.
fn spread(mut times: Vec<Duration>) -> [f64; 3] {
    times.sort();
    [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3)
}

/// Draws a frame and waits for it. On a busy machine the scene's own times include waits for a core, so each is held
/// to the processor time that this thread used for the whole frame.
fn timed(gpu: &Gpu, scene: &mut Scene, subject: Subject<'_>, shot: &Shot) -> Stats {
    let start = cpu_time::ThreadTime::now();
    scene.draw(subject, shot);
    let used = start.elapsed();
    let mut stats = scene.stats();
    gpu.finish().unwrap();
    stats.preparing = stats.preparing.min(used);
    stats.streaming = stats.streaming.min(used);
    stats
}

/// Landblocks 17 deep in these columns, with `count` objects of three parts among them. There are `kinds` of
/// object in every 17 columns.
fn generated(columns: RangeInclusive<i32>, count: usize, kinds: u32) -> Arc<Dats> {
    let mut portal = worlds::portal();
    let mut cells = ArchiveWriter::new(Role::Cell);
    for kind in 0..kinds * (columns.clone().count() as u32).div_ceil(17) {
        let part = DataId(0x0100_2000 + kind);
        portal.insert(
            part,
            &worlds::block(worlds::surface(kind % 5), vec3(-1.0, -1.0, 0.0), vec3(1.0, 1.0, 2.0)),
        );
        portal.insert(
            DataId(0x0200_2000 + kind),
            &worlds::setup(&[0.0, 2.0, 4.0].map(|z| (part, at(0.0, 0.0, z)))),
        );
    }
    let stance = Motion::NON_COMBAT;
    let animation = DataId(0x0300_1000);
    let limb =
        |frame: u32, part: u32| Frame::facing(vec3(0.0, 0.0, part as f32 * 0.1), (frame * part) as f32);
    let frames = (0..30).map(|frame| Pose {
        parts: (0..WALKER_PARTS).map(|part| limb(frame, part)).collect(),
        hooks: Vec::new(),
    });
    portal.insert(
        animation,
        &Animation { part_count: WALKER_PARTS, frames: frames.collect(), ..Animation::default() },
    );
    let cycle = MotionData {
        clips: vec![Clip { animation, low_frame: 0, high_frame: -1, frame_rate: 30.0 }],
        ..Default::default()
    };
    let cycles = vec![(MotionTable::key(stance, Motion::READY), cycle)].into();
    let motion_table = DataId(0x0900_1000);
    portal.insert(motion_table, &MotionTable { default_stance: stance, cycles, ..MotionTable::default() });
    let parts: Vec<_> = (0..WALKER_PARTS).map(|part| (CUBES[part as usize % 5], limb(0, part))).collect();
    portal.insert(WALKER, &Setup { motion_table, ..worlds::setup(&parts) });

    let blocks: Vec<_> = columns.clone().flat_map(|dx| (-8..=8).map(move |dy| (dx, dy))).collect();
    for (first, &(dx, dy)) in blocks.iter().enumerate() {
        let object = |n: usize| StaticObject {
            model: DataId(
                0x0200_2000
                    + (dx - columns.start()) as u32 / 17 * kinds
                    + (n / blocks.len() + first) as u32 % kinds,
            ),
            frame: at((n * 37 % 191) as f32, (n * 101 % 189) as f32, 20.0),
        };
        let objects = (first..count).step_by(blocks.len()).map(object).collect();
        worlds::landblock(&mut cells, MIDDLE.offset(dx, dy).unwrap(), 10, objects, 0);
    }
    worlds::dats([portal, cells])
}

/// The camera turns once round among 500 animated figures, with all 17 x 17 landblocks in full.
fn crowd(gpu: &Gpu) {
    for count in [2_000, 20_000] {
        let centre = MIDDLE.origin() + dvec3(96.0, 96.0, 20.0);
        let mut session = sessions::replay_session(Some(generated(-8..=8, count, 40)));
        for n in 0..500 {
            let offset = Vec2::from_angle(n as f32 * 2.4) * (n as f32).sqrt();
            sessions::create(
                &mut session,
                sessions::object(
                    n + 1,
                    WALKER,
                    Position::outdoors(centre + offset.extend(0.0).as_dvec3(), Quat::IDENTITY),
                ),
            );
        }
        let mut scene = Scene::new(gpu);
        scene.settings.detail_radius = 8;
        scene.settings.wait = true;
        let frames: Vec<_> = (0..37_u8)
            .map(|frame| {
                let camera = Camera::orbit(centre, f32::from(frame) * 10.0, -20.0, 45.0);
                session.tick(Duration::from_secs(frame.into()) / 60);
                let shot = Shot { seconds: f64::from(frame) / 60.0, ..Shot::new(camera, SIZE) };
                timed(gpu, &mut scene, Subject::Session(&session), &shot)
            })
            .skip(1)
            .collect();
        let [median, slow, _] = spread(frames.iter().map(|stats| stats.preparing).collect());
        let most = frames.iter().max_by_key(|stats| stats.draw_calls).unwrap();
        println!(
            "crowd: {} placed and {} animated objects: {median:.2} ms before the driver (slowest but one: {slow:.2}), \
             at most {} draw calls, for {} instances",
            most.statics, most.objects, most.draw_calls, most.instances
        );
    }
}

/// The process's resident memory in megabytes, where the system tells it this way.
fn resident() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split("RssAnon:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? / 1000)
}

/// The camera flies east over 200 landblocks with the default radii, through ever new models.
fn journey(gpu: &Gpu) {
    let place = Place::from_dats(generated(-8..=208, 217 * 17 * 70, 40));
    let mut scene = Scene::new(gpu);
    let mut streaming = Vec::new();
    let mut crossings = Vec::new();
    let mut memory = Vec::new();
    for column in 0..=200 {
        let eye = MIDDLE.offset(column, 0).unwrap().origin() + dvec3(96.0, 96.0, 24.0);
        for frame in 0.. {
            let shot = Shot::new(Camera::looking(eye, 90.0, -5.0), SIZE / 8);
            let stats = timed(gpu, &mut scene, Subject::Place(&place), &shot);
            streaming.push(stats.streaming);
            crossings.extend((frame == 0 && column > 0).then_some(stats.streaming));
            if frame >= 3 && stats.loading == 0 {
                break;
            }
        }
        memory.extend(resident().filter(|_| column % 40 == 0));
    }
    let [median, slow, _] = spread(streaming);
    let [crossing, _, worst] = spread(crossings);
    println!(
        "journey: streaming takes {median:.3} ms a frame (99%: {slow:.2}), {crossing:.2} ms on entering a landblock (worst: {worst:.2})"
    );
    println!("journey: MB resident after 0, 40, ... 200 landblocks: {memory:?}");
}

/// The isometric camera pans over the same hills and trees on maps of three sizes, in turns.
fn maps(gpu: &Gpu) {
    let pack = arwic_demo::pack();
    let mut runs = [(256, 256), (2304, 1728), (7168, 4096)].map(|(width, height)| {
        let mut map = Map::new(width, height).unwrap();
        for point in map.bounds().points() {
            map.set_z(point, (point.x % 64 - 32).abs() + (point.y % 32 - 16).abs());
            map.set_terrain(point, Terrain::ALL[(point.x / 8 % 4 + point.y / 16 % 2) as usize]);
            if point.x % 16 == 0 && point.y % 16 == 0 {
                map.add_object(Object::new("tree", point));
            }
        }
        (map, Scene::new(gpu), [Vec::new(), Vec::new()])
    });
    for frame in 0..80 {
        for (map, scene, times) in &mut runs {
            let at = Point::new(map.width() / 128 * 64 + frame % 32, map.height() / 128 * 64 + 16);
            let edits = frame % 2 == 1;
            if edits {
                map.set_z(at, frame % 9);
            }
            let camera = Camera::isometric(MapSpace::of(map).global(at.as_vec2(), 20.0), 1.0);
            scene.draw(Subject::Map { map, pack: &pack, marks: &[] }, &Shot::new(camera, SIZE));
            gpu.finish().unwrap();
            times[usize::from(edits)].push(scene.stats().preparing);
        }
    }
    let medians =
        runs.map(|(map, _, times)| (map.width(), map.height(), times.map(|times| spread(times)[0])));
    for (width, height, [panning, editing]) in medians {
        let panning_ratio = panning / medians[0].2[0];
        let editing_ratio = editing / medians[0].2[1];
        println!(
            "maps: {width} x {height}: {panning:.3} ms a frame ({panning_ratio:.2} x), {editing:.3} ms after an edit ({editing_ratio:.2} x)"
        );
    }
}

/// The camera circles the demo's start. The times include the driver's, so on lavapipe all the drawing.
fn demo(gpu: &Gpu) {
    const FRAMES: u16 = 36;
    let map = arwic_demo::map();
    let start = head_at_start(&map);
    let place = Place::from_map(map, arwic_demo::pack(), StepLimit::default());
    for (name, isometric, shadows, hour) in [
        ("3D", false, true, 15.0),
        ("3D, no shadows", false, false, 15.0),
        ("3D, by night", false, true, 0.0),
        ("isometric", true, true, 15.0),
    ] {
        let mut scene = Scene::new(gpu);
        scene.settings.wait = true;
        scene.settings.shadows = shadows;
        scene.settings.hour = hour;
        let mut circle = |frames: u16| {
            let triangles = (0..frames).map(|frame| {
                let orbit = Camera::orbit(start, f32::from(frame) * 360.0 / f32::from(frames), -11.0, 6.0);
                scene.draw(
                    Subject::Place(&place),
                    &Shot::new(if isometric { Camera::isometric(start, 1.0) } else { orbit }, SIZE),
                );
                gpu.finish().unwrap();
                scene.stats().triangles
            });
            triangles.sum::<usize>() / usize::from(frames)
        };
        circle(4);
        let wall = Instant::now();
        let cpu = cpu_time::ProcessTime::now();
        let triangles = circle(FRAMES);
        let rate = f64::from(FRAMES) / wall.elapsed().as_secs_f64();
        let cpu = cpu.elapsed() / FRAMES.into();
        println!(
            "demo: {name}: {rate:.1} frames a second, {cpu:.1?} of processor time a frame, {triangles} triangles"
        );
    }
}

/// From nothing to the demo's first whole picture, but for the server and the window.
fn start(_: &Gpu) {
    let mut wall = Instant::now();
    let mut cpu = cpu_time::ProcessTime::now();
    let mut lap = |step: &str| {
        println!("start: {step}: {:.0?} ({:.0?} of processor time)", wall.elapsed(), cpu.elapsed());
        wall = Instant::now();
        cpu = cpu_time::ProcessTime::now();
    };
    let map = arwic_demo::map();
    let pack = arwic_demo::pack();
    lap("making the art and the island");
    let gpu = Gpu::headless().unwrap();
    let mut scene = Scene::new(&gpu);
    lap("opening the device");
    let camera = Camera::orbit(head_at_start(&map), 0.0, -11.0, 6.0);
    scene.settings.wait = true;
    scene.draw(Subject::Place(&Place::from_map(map, pack, StepLimit::default())), &Shot::new(camera, SIZE));
    gpu.finish().unwrap();
    lap("loading and drawing");
}

fn head_at_start(map: &Map) -> DVec3 {
    MapSpace::of(map).position(map, map.start().unwrap().as_vec2(), 0.0).global() + DVec3::Z * 1.6
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let gpu = Gpu::headless().unwrap();
    for (name, run) in
        [("start", start as fn(&Gpu)), ("journey", journey), ("crowd", crowd), ("maps", maps), ("demo", demo)]
    {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run(&gpu);
        }
    }
}
