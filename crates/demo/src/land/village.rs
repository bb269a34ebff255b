//! Places the village, its people, the creatures and the landmarks.

use arwic_terrain::{Direction, Point, Terrain};
use glam::Vec2;

use super::{FIELD, MILL, MapBuilder, SQUARE, START, STONES, SUMMIT, object};

/// Kind, x, y, the way that the doorway faces, and whether it has a door.
const HOMES: [(&str, i32, i32, Direction, bool); 8] = [
    ("inn", 122, 154, Direction::South, true),
    ("house", 145, 155, Direction::South, true),
    ("house", 117, 170, Direction::East, true),
    ("cottage", 147, 171, Direction::West, false),
    ("cottage", 127, 142, Direction::East, true),
    ("house", 144, 143, Direction::West, true),
    ("cottage", 122, 185, Direction::East, true),
    ("house", 147, 184, Direction::West, true),
];

/// Kind, x, y and heading.
const FURNISHINGS: &[(&str, i32, i32, i32)] = &[
    ("statue", 131, 167, 160),
    ("stall", 140, 163, 180),
    ("well", 154, 160, 20),
    ("lamp", 132, 160, 0),
    ("lamp", 138, 159, 0),
    ("lamp", 124, 167, 0),
    ("lamp", 141, 168, 0),
    ("lamp", 128, 176, 0),
    ("lamp", 141, 174, 0),
    ("lamp", 132, 148, 0),
    ("lamp", 138, 136, 0),
    ("lamp", 112, 158, 0),
    ("lamp", 160, 163, 0),
    ("bench", 124, 173, 60),
    ("bench", 126, 158, 180),
    ("bench", 163, 171, 110),
    ("barrel", 143, 162, 0),
    ("barrel", 128, 157, 0),
    ("barrel", 128, 156, 40),
    ("barrel", 143, 174, 0),
    ("barrel", 121, 166, 0),
    ("crates", 143, 161, 15),
    ("crates", 116, 158, 0),
    ("crates", 151, 168, 30),
    ("signpost", 137, 130, 0),
    ("signpost", 108, 163, 30),
    ("cherry", 130, 154, 0),
    ("maple", 152, 150, 70),
    ("cherry", 120, 178, 140),
    ("tree", 115, 143, 30),
    ("birch", 139, 151, 0),
    ("tree", 155, 176, 200),
    ("birch", 110, 176, 90),
    ("maple", 120, 134, 10),
    ("tree", 152, 135, 300),
    ("bush", 118, 158, 0),
    ("bush", 148, 159, 50),
    ("bush", 150, 159, 130),
    ("bush", 121, 174, 0),
    ("bush", 143, 168, 80),
    ("bush", 131, 145, 0),
    ("bush", 140, 147, 20),
    ("poppies", 143, 173, 0),
    ("daisies", 141, 177, 0),
    ("bluebells", 131, 158, 0),
    ("poppies", 138, 157, 40),
    ("daisies", 125, 176, 0),
    ("poppies", 129, 178, 70),
    ("bluebells", 142, 166, 0),
    ("bunting", 135, 157, 0),
    ("bunting", 135, 146, 0),
    ("planter", 131, 177, 0),
    ("planter", 137, 161, 40),
    ("planter", 124, 169, 20),
    ("planter", 129, 160, 0),
    ("cart", 113, 164, 90),
    ("cart", 141, 181, 0),
    ("daisies", 132, 178, 30),
    ("long_grass", 138, 178, 0),
    ("bluebells", 137, 179, 50),
    ("poppies", 139, 178, 10),
    ("long_grass", 131, 179, 0),
    ("haystack", 101, 168, 0),
    ("haystack", 105, 172, 40),
    ("haystack", 98, 173, 90),
    ("campfire", 166, 178, 0),
    ("crates", 165, 175, 0),
];

pub(super) fn build(builder: &mut MapBuilder) {
    builder.add(object("paving", SQUARE, 0), 8);
    for (kind, x, y, facing, has_door) in HOMES {
        let (at, heading, (dx, dy)) = (Point::new(x, y), facing.heading() as i32, facing.offset());
        builder.add(object(kind, at, heading), 5);
        builder.reserve(at.offset(6 * dx, 6 * dy), 2);
        if has_door {
            builder.add(object("door", at.offset(3 * dx, 3 * dy), heading), 0);
        }
    }
    for &(kind, x, y, heading) in FURNISHINGS {
        builder.add(object(kind, Point::new(x, y), heading), 1);
    }
    for step in 0..5 {
        builder.add(object("fence", Point::new(96 + 3 * step, 177), 0), 1);
        builder.add(
            object(
                "fence",
                Point::new(94, 166 + 3 * step.min(3)).offset(if step == 4 { 16 } else { 0 }, 0),
                90,
            ),
            1,
        );
    }
    for (column, row) in (-1..=1).flat_map(|column| (-1..=1).map(move |row| (column, row))) {
        builder.add(object("wheat", FIELD.offset(3 * column, 3 * row), 0), 2);
    }
    builder.add(object("signpost", Point::new(163, 176), 0).with("town", crate::characters::SHORE), 2);
    builder.add(object("windmill", MILL, 135), 7);
    square(builder);
    landmarks(builder);
}

fn portal(at: Point, heading: i32, name: &str, to: Point) -> arwic_terrain::Object {
    object("portal", at, heading).with("name", name).with("to", format!("{},{}", to.x, to.y))
}

/// What a newcomer needs, within a few steps of the start.
fn square(builder: &mut MapBuilder) {
    for (kind, x, y, heading) in [
        ("chest", 138, 173, 215),
        ("pack_chest", 139, 176, 270),
        ("locked_chest", 126, 172, 110),
        ("lifestone", 129, 173, 0),
        ("tinker_chest", 140, 172, 260),
        ("notice_board", 140, 170, 250),
        ("vendor", 139, 165, 195),
        ("barber", 136, 162, 190),
        ("villager", 133, 163, 170),
        ("npc", 133, 170, 160),
    ] {
        builder.add(object(kind, Point::new(x, y), heading), 1);
    }
    builder.add(portal(Point::new(126, 163), 145, "Portal to the Summit", SUMMIT.offset(3, 4)), 1);
    for (x, y) in
        [(130, 186), (140, 191), (127, 193), (156, 167), (104, 166), (114, 194), (150, 196), (100, 184)]
    {
        builder.add(object("rabbit", Point::new(x, y), 37 * x % 360), 1);
    }
}

fn landmarks(builder: &mut MapBuilder) {
    builder.reserve(SUMMIT, 8);
    builder.add(object("tower", SUMMIT.offset(0, -3), 180), 3);
    builder.add(portal(SUMMIT.offset(6, 1), 240, "Portal to the Village", START), 1);
    builder.add(object("locked_chest", SUMMIT.offset(-5, -2), 150), 1);
    builder.add(object("golem", Point::new(131, 88), 100), 2);

    builder.reserve(STONES, 8);
    for step in 1..9 {
        let out = Vec2::from_angle((40.0 * step as f32).to_radians()) * 6.0;
        builder.add(object("standing_stone", Point::nearest(STONES.as_vec2() + out), 40 * step + 90), 1);
    }
    builder.add(object("pack_chest", STONES, 90), 1);
    for (x, y) in [(60, 173), (56, 190), (70, 140), (176, 122), (190, 108), (84, 206)] {
        builder.add(object("wolf", Point::new(x, y), 53 * y % 360), 2);
    }

    for (kind, y, out, heading) in [("boat", 172, 5, 70), ("jetty", 176, -2, 90), ("boat", 188, 9, 140)] {
        let mut row = (SQUARE.x..super::SIDE).map(|x| Point::new(x, y));
        let shore =
            row.find(|&point| builder.map.tile(point).is_some_and(|tile| tile.terrain == Terrain::Water));
        if let Some(shore) = shore {
            builder.add(object(kind, shore.offset(out, 0), heading), 2);
        }
    }
}
