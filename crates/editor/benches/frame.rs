//! The processor's work for one frame of the editor's view, at rest and while a brush works, by map size.

use arwic_scene::{Camera, Gpu, GpuError, Scene, Shot, Subject};
use arwic_terrain::{Brush, Map, Point, Tool};
use arwic_world::MapSpace;
use glam::UVec2;
use std::time::Duration;

const FRAMES: i32 = 60;

fn main() -> Result<(), GpuError> {
    let (gpu, pack) = (Gpu::headless()?, arwic_demo::pack());
    let mut runs = [(256, 256), (2304, 1728), (7168, 4096)].map(|(width, height)| {
        let mut map = Map::new(width, height).expect("a size in range");
        for point in map.bounds().points() {
            map.set_z(point, (point.x % 32 - 16).abs() + (point.y % 16 - 8).abs());
        }
        let mut scene = Scene::new(&gpu);
        scene.settings.wait = true;
        (map, scene, [Vec::new(), Vec::new()])
    });
    // The sizes take turns, so that a busy machine slows them alike.
    for frame in 0..2 * FRAMES {
        for (map, scene, times) in &mut runs {
            let (middle, brushing) = (Point::new(map.width() / 2, map.height() / 2), frame >= FRAMES);
            if brushing {
                Brush::new(Tool::Raise(1), 4).dab(map, middle.offset(frame % 8, 0));
            }
            let camera = Camera::isometric(MapSpace::of(map).global(middle.as_vec2(), 0.0), 1.0);
            scene.draw(
                Subject::Map { map, pack: &pack, marks: &[] },
                &Shot::new(camera, UVec2::new(1280, 720)),
            );
            times[usize::from(brushing)].push(scene.stats().preparing);
            scene.image()?;
        }
    }
    println!("{:<14}{:>12}{:>12}   (medians of {FRAMES} frames)", "map", "at rest", "brushing");
    for (map, _, times) in runs {
        let [rest, brushing] = times.map(median);
        println!("{:<14}{rest:>12.1?}{brushing:>12.1?}", format!("{} x {}", map.width(), map.height()));
    }
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
