//! The demo's island. The village lies south of the mountain, so that one who starts out facing north sees both.

mod ground;
mod vegetation;
mod village;

use arwic_terrain::{Map, Object, Point};

const SIDE: i32 = 256;
const SQUARE: Point = Point::new(132, 168);
const START: Point = Point::new(135, 176);
const SUMMIT: Point = Point::new(126, 60);
const MILL: Point = Point::new(92, 150);
const FIELD: Point = Point::new(107, 151);
const STONES: Point = Point::new(62, 176);

pub(crate) fn island() -> Map {
    let mut builder = MapBuilder { map: ground::shape(), taken: vec![false; (SIDE * SIDE) as usize] };
    builder.map.set_start(START);
    builder.reserve(START.offset(0, 3), 5);
    village::build(&mut builder);
    vegetation::populate(&mut builder);
    builder.map
}

/// The map, and where nothing more may be put on it.
struct MapBuilder {
    map: Map,
    taken: Vec<bool>,
}

fn index(point: Point) -> usize {
    (point.y.clamp(0, SIDE - 1) * SIDE + point.x.clamp(0, SIDE - 1)) as usize
}

impl MapBuilder {
    fn reserve(&mut self, middle: Point, reach: i32) {
        for point in arwic_terrain::Rect::around(middle, reach).points() {
            self.taken[index(point)] = true;
        }
    }

    /// Adds an object, and keeps wild growth `reach` tiles away from it.
    fn add(&mut self, object: Object, reach: i32) {
        self.reserve(object.at, reach);
        self.map.add_object(object);
    }
}

fn object(kind: &str, at: Point, heading: i32) -> Object {
    let object = Object::new(kind, at);
    if heading == 0 { object } else { object.with("heading", heading) }
}
