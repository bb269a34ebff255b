//! A stroke and a pick must cost the same on any map, and loading and saving the same for each point.

use arwic_terrain::{Brush, Document, Falloff, Map, Point, Terrain, Tool, iso};
use divan::Bencher;
use divan::counter::ItemsCount;
use glam::Vec2;

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

const SIZES: [(i32, i32); 3] = [(256, 256), (2304, 1728), (7168, 4096)];

fn main() {
    divan::main();
}

/// Hills that repeat every 32 points, so that the middle of every size is alike and no chunk is shared.
fn hills((width, height): (i32, i32)) -> (Map, Point) {
    let mut map = Map::new(width, height).expect("a size in range");
    for point in map.bounds().points() {
        let (x, y) = (point.x % 32 - 16, point.y % 32 - 16);
        map.set_z(point, (x * x + y * y) / 6 - 30);
        map.set_terrain(point, Terrain::ALL[(x.abs() + y.abs()) as usize / 6]);
    }
    (map, Point::new(width / 2, height / 2))
}

/// Forty dabs of radius 8, and their undo.
#[divan::bench(args = SIZES, sample_count = 500)]
fn stroke(bencher: Bencher<'_, '_>, size: (i32, i32)) {
    let (map, middle) = hills(size);
    let (mut document, brush) =
        (Document::new(map), Brush { falloff: Falloff::Soft, ..Brush::new(Tool::Raise(12), 8) });
    bencher.bench_local(|| {
        for point in middle.line_to(middle.offset(39, 20)) {
            brush.dab(&mut document.stroke("Raise"), point);
        }
        document.undo()
    });
}

/// A hundred pixels across a window.
#[divan::bench(args = SIZES, sample_count = 2000)]
fn pick(bencher: Bencher<'_, '_>, size: (i32, i32)) {
    let (map, middle) = hills(size);
    let centre = iso::project(middle.as_vec2().extend(0.0));
    let pixels = (-50..50i16).map(|n| centre + Vec2::new(12.7, 7.1) * f32::from(n));
    bencher
        .counter(ItemsCount::new(100u8))
        .bench_local(|| pixels.clone().filter_map(|pixel| map.pick(pixel)).count());
}

#[divan::bench(args = SIZES, sample_count = 5, min_time = 2)]
fn load(bencher: Bencher<'_, '_>, size: (i32, i32)) {
    let text = hills(size).0.to_text();
    bencher.counter(points(size)).bench_local(|| Map::parse(&text).expect("what was written"));
}

#[divan::bench(args = SIZES, sample_count = 5, min_time = 2)]
fn save(bencher: Bencher<'_, '_>, size: (i32, i32)) {
    let (map, _) = hills(size);
    bencher.counter(points(size)).bench_local(|| map.write(&mut std::io::sink()));
}

fn points((width, height): (i32, i32)) -> ItemsCount {
    ItemsCount::new((width * height) as usize)
}
