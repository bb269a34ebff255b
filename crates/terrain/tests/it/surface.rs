//! The projection, the triangles, the foot point and picking.

use crate::*;
use arwic_terrain::{ChunkId, Corners, Diagonal, Direction, Ray, Rect, Z, iso};
use glam::{DVec3, Vec2, Vec3, vec2, vec3};

fn vertex(map: &Map, point: Point) -> Vec3 {
    point.as_vec2().extend(map.z(point).unwrap().get() as f32)
}

fn triangles(map: &Map, cell: Point) -> [[Vec3; 3]; 2] {
    Diagonal::MAP.triangles(Corners::from_fn(|dx, dy| vertex(map, cell.offset(dx, dy))))
}

#[test]
fn one_z_is_four_pixels_up_and_a_tile_is_44_wide() {
    assert_eq!(iso::project(vec3(3.0, 1.0, 0.0)), vec2(44.0, 88.0));
    assert_eq!(iso::project(vec3(3.0, 1.0, 1.0)), vec2(44.0, 84.0));
    assert_eq!(iso::project(vec3(40.0, 40.0, 255.0)), vec2(0.0, 740.0));
    assert_eq!(iso::unproject(vec2(0.0, 740.0), 255.0), vec2(40.0, 40.0));
}

#[test]
fn the_diagonal_and_winding_are_classicuos() {
    let (top, right, left, bottom) = (0, 1, 2, 3);
    let corners = Corners { nw: top, ne: right, sw: left, se: bottom };
    assert_eq!(Diagonal::MAP.triangles(corners), [[0, 1, 2], [1, 3, 2]]);
    for diagonal in [Diagonal::SwNe, Diagonal::SeNw] {
        let on_screen = Corners::from_fn(|dx, dy| iso::project(vec3(dx as f32, dy as f32, 0.0)));
        for [a, b, c] in diagonal.triangles(on_screen) {
            assert!((b - a).perp_dot(c - a) > 0.0, "clockwise, with y down");
        }
    }
}

#[test]
fn heights_are_those_of_flat_triangles() {
    let heights = Corners { nw: 1.0, ne: 10.0, sw: 100.0, se: 1000.0 };
    let Corners { nw, ne, sw, se } = heights;
    for (east, north) in [(0.25, 0.5), (0.75, 0.5), (0.5, 0.25), (0.5, 0.75), (0.0, 1.0), (1.0, 1.0)] {
        let rising = if east >= north {
            sw + east * (se - sw) + north * (ne - se)
        } else {
            sw + east * (ne - nw) + north * (nw - sw)
        };
        let falling = if east + north <= 1.0 {
            sw + east * (se - sw) + north * (nw - sw)
        } else {
            ne + (1.0 - east) * (nw - ne) + (1.0 - north) * (se - ne)
        };
        assert_eq!(Diagonal::SwNe.height(heights, east, 1.0 - north), rising);
        assert_eq!(Diagonal::SeNw.height(heights, east, 1.0 - north), falling);
    }
}

#[test]
fn feet_stand_on_the_drawn_surface_where_uo_would_sink_them() {
    let map = drawn(&["08", "00"]);
    assert_eq!(map.ground(vec2(0.5, 0.5)), Some(4.0));
    assert_eq!(map.ground(vec2(1.0, 0.0)), Some(8.0));
    assert_eq!(map.ground(vec2(1.4, -0.4)), Some(8.0));
    assert_eq!(map.ground(vec2(1.6, 0.0)), None);
    assert_eq!(map.ground(Vec2::NAN), None);
}

#[test]
fn neighbouring_cells_share_bit_identical_vertices_across_chunks() {
    let map = Map::parse(MOUNTAIN).unwrap();
    let bits = |vertex: Vec3| iso::project(vertex).to_array().map(f32::to_bits);
    for cell in Rect::spanning(at(28, 28), at(36, 36)).points() {
        let [_, [ne, se, sw]] = triangles(&map, cell);
        let ([[east_nw, _, east_sw], _], [[south_nw, south_ne, _], _]) =
            (triangles(&map, cell.offset(1, 0)), triangles(&map, cell.offset(0, 1)));
        assert_eq!([ne, se, sw, se].map(bits), [east_nw, east_sw, south_nw, south_ne].map(bits));
    }
}

#[test]
fn facing_ignores_z() {
    let map = shaped(3, 3, |x, y| 100 * x - 60 * y);
    for direction in Direction::ALL {
        let (from, to) = (vertex(&map, at(1, 1)), vertex(&map, at(1, 1).step(direction)));
        assert_eq!(Direction::facing((to - from).truncate()), Some(direction));
    }
    let step = iso::project(vertex(&map, at(2, 1))) - iso::project(vertex(&map, at(1, 1)));
    assert!(step.y < 0.0, "this step east goes up the screen, and still faces east");
    assert_eq!((Direction::East.heading(), Direction::facing(Vec2::ZERO)), (90.0, None));
}

#[test]
fn picks_hit_both_triangles_and_a_ramp() {
    for map in [drawn(&["03", "21"]), shaped(9, 9, |x, _| 2 * x), shaped(9, 9, |_, y| -7 * y)] {
        for spot in [vec2(0.2, 0.3), vec2(0.7, 0.1), vec2(0.8, 0.7), vec2(0.4, 0.9)] {
            let spot = spot * (map.width() - 1) as f32;
            let position = spot.extend(map.ground(spot).unwrap());
            let hit = map.pick(iso::project(position)).unwrap();
            assert!(hit.position.distance(position) < 1e-3, "{hit:?} for {position}");
            assert_eq!(hit.point, Point::nearest(spot));
        }
    }
}

#[test]
fn a_spike_is_picked_in_front_of_the_ground_behind_it_and_is_not_culled() {
    let (mut map, spot) = (Map::new(64, 64).unwrap(), vec2(0.0, 740.0));
    let visible =
        |map: &Map| map.visible_chunks(spot - 20.0, spot + 20.0).any(|id| id == ChunkId::of(at(40, 40)));
    assert_eq!((map.pick(spot).unwrap().point, visible(&map)), (at(17, 17), false));
    map.set_z(at(40, 40), 255);
    assert_eq!((map.pick(spot).unwrap().point, visible(&map)), (at(40, 40), true));
    assert_eq!(map.pick(spot - vec2(0.0, 1.0)).unwrap().point, at(17, 17));
    map.set_z(at(40, 40), 0);
    assert!(!visible(&map), "a chunk's range shrinks again");
}

#[test]
fn corners_are_picked_and_nothing_beyond_them() {
    for map in [Map::new(1, 1).unwrap(), Map::new(33, 1).unwrap(), shaped(64, 33, |_, _| -225)] {
        for corner in [at(0, 0), map.bounds().max, at(0, map.height() - 1), at(map.width() - 1, 0)] {
            assert_eq!(map.pick(iso::project(vertex(&map, corner))).map(|hit| hit.point), Some(corner));
        }
        for beyond in [vec2(0.0, -1.0), vec2(9000.0, 0.0), Vec2::NAN, Vec2::MAX, Vec2::INFINITY] {
            assert_eq!(map.pick(beyond), None);
        }
    }
}

#[test]
fn a_perspective_ray_meets_the_nearest_slope() {
    let map = shaped(100, 3, |x, _| if x % 40 == 0 && x > 0 { 100 } else { 0 });
    let cast = |origin: [f64; 3], direction: [f64; 3]| {
        map.cast(Ray { origin: DVec3::from(origin), direction: direction.into() }).map(|hit| hit.position)
    };
    assert_eq!(cast([-5.0, 1.0, 50.0], [1.0, 0.0, 0.0]), Some(vec3(39.5, 1.0, 50.0)));
    assert_eq!(cast([99.0, 1.0, 50.0], [-1.0, 0.0, 0.0]), Some(vec3(80.5, 1.0, 50.0)));
    assert_eq!(cast([7.0, 1.0, 900.0], [0.0, 0.0, -3.0]), Some(vec3(7.0, 1.0, 0.0)));
    assert_eq!(cast([7.0, 1.0, 101.0], [1.0, 0.0, 0.0]), None);
}

#[test]
fn a_chunk_travels_as_bytes_and_bad_bytes_are_refused() {
    let map = Map::parse(MOUNTAIN).unwrap();
    let mut copy = Map::unloaded(map.width(), map.height()).unwrap();
    assert_eq!(copy.tile(at(0, 0)), None);
    assert!(copy.write(&mut Vec::new()).is_err());
    for id in map.chunks_in(map.bounds()) {
        copy.set_chunk_bytes(id, &map.chunk_bytes(id).unwrap()).unwrap();
    }
    assert!(map.bounds().points().all(|point| copy.tile(point) == map.tile(point)));
    let first = ChunkId { x: 0, y: 0 };
    for bytes in [vec![0; 3071], vec![1; 3072], [vec![0; 2048], vec![6; 1024]].concat()] {
        assert!(copy.set_chunk_bytes(first, &bytes).is_err());
    }
    assert!(copy.set_chunk_bytes(ChunkId { x: i32::MAX, y: -1 }, &[0; 3072]).is_err());
    assert_eq!(copy.extremes(), (Z::MIN, Z::MAX));
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The expected tile comes from testing every triangle of the map in screen space.
    #[test]
    fn the_nearest_drawn_triangle_wins_where_slopes_overlap(
        map in any_map(-225..=255),
        x in 0.0..1.0f32,
        y in 0.0..1.0f32,
    ) {
        prop_assume!(map.width() > 1 && map.height() > 1);
        let spot = vec2(x, y) * map.bounds().max.as_vec2();
        let pixel = iso::project(spot.extend(map.ground(spot).unwrap())) + 0.37;
        let cells = Rect { min: at(0, 0), max: map.bounds().max.offset(-1, -1) }.points();
        let hits = cells.flat_map(|cell| triangles(&map, cell).map(|triangle| (cell, triangle))).filter_map(|(cell, triangle)| {
            let [a, b, c] = triangle.map(|vertex| iso::project(vertex) - pixel);
            let weights = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let depth = weights.dot(triangle.map(iso::depth).into()) / weights.element_sum();
            (weights.min_element() > 0.0).then_some((depth, cell))
        });
        let nearest = hits.max_by(|a, b| a.0.total_cmp(&b.0));
        let picked = map.pick(pixel).map(|hit| iso::depth(hit.position));
        prop_assert_eq!(picked.is_some(), nearest.is_some());
        if let Some((picked, (depth, cell))) = picked.zip(nearest) {
            prop_assert!((picked - depth).abs() < 0.01, "{picked} and {depth}");
            prop_assert!(map.visible_chunks(pixel, pixel).any(|id| id == ChunkId::of(cell)));
        }
    }
}
