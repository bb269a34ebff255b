//! The step rule, and what is built from it.

use crate::*;
use arwic_terrain::Direction::{self, East, North, SouthEast, West};
use arwic_terrain::{Refusal, StepLimit, StepRule};
use glam::{Vec2, vec2};

fn rule(map: &Map) -> StepRule<'_, impl Fn(Point) -> bool> {
    StepRule::new(map, StepLimit::default(), |_| false)
}

#[test]
fn steps_of_0_and_2_pass_and_3_is_refused_up_and_down() {
    let map = drawn(&["0025"]);
    for (x, allowed) in [(0, true), (1, true), (2, false)] {
        let verdict = |to| if allowed { Ok(to) } else { Err(Refusal::TooSteep) };
        assert_eq!(rule(&map).step(at(x, 0), East), verdict(at(x + 1, 0)));
        assert_eq!(rule(&map).step(at(x + 1, 0), West), verdict(at(x, 0)));
    }
    assert!(StepRule::new(&map, StepLimit::new(3), |_| false).step(at(2, 0), East).is_ok());
    assert!(StepRule::new(&map, StepLimit::new(0), |_| false).step(at(1, 0), East).is_err());
}

#[test]
fn refusals_come_in_order() {
    let mut map = drawn(&["0~"]);
    map.set_z(at(1, 0), 9);
    let step =
        |map: &Map, way, occupied| StepRule::new(map, StepLimit::default(), |_| occupied).step(at(0, 0), way);
    assert_eq!(step(&map, North, true), Err(Refusal::OutOfBounds));
    assert_eq!(step(&map, East, true), Err(Refusal::Unwalkable));
    map.set_terrain(at(1, 0), Terrain::Sand);
    assert_eq!(step(&map, East, true), Err(Refusal::Occupied));
    assert_eq!(step(&map, East, false), Err(Refusal::TooSteep));
    assert_eq!(serde_json::to_string(&Refusal::OutOfBounds).unwrap(), "\"out_of_bounds\"");
    assert_eq!(serde_json::from_str::<Direction>("\"southeast\"").unwrap(), SouthEast);
}

#[test]
fn a_diagonal_cuts_no_blocked_corner() {
    let step = |rows| rule(&drawn(rows)).step(at(0, 0), SouthEast);
    assert_eq!(step(&["01", "22"]), Ok(at(1, 1)));
    assert_eq!(step(&["0~", "00"]), Err(Refusal::Unwalkable));
    assert_eq!(step(&["00", "30"]), Err(Refusal::TooSteep));
    let flat = drawn(&["00", "00"]);
    let crowded = StepRule::new(&flat, StepLimit::default(), |point| point == at(0, 1));
    assert_eq!(crowded.step(at(0, 0), SouthEast), Err(Refusal::Occupied));
}

#[test]
fn a_path_takes_the_mountains_ramp_and_never_reaches_its_summit() {
    let map = Map::parse(MOUNTAIN).unwrap();
    let start = map.start().unwrap();
    let path = rule(&map).path(start, at(42, 38), 10_000);
    assert!(path.complete && path.steps.iter().any(|point| point.x == 58), "{path:?}");
    path.steps.iter().fold(start, |from, &to| {
        assert!(Direction::ALL.into_iter().any(|way| rule(&map).step(from, way) == Ok(to)));
        to
    });
    let climb = rule(&map).path(start, at(20, 18), 10_000);
    assert!(!climb.complete && climb.steps.last().unwrap().steps_to(at(20, 18)) < 17);
    assert!(!rule(&map).path(start, at(42, 38), 5).complete);
    assert!(!rule(&map).path(start, at(i32::MIN, i32::MAX), 50).complete);
}

#[test]
fn the_nearest_free_place_ignores_the_step_limit() {
    let map =
        drawn(&["0~~~~~~", "~~~~~~~", "~~~~~~~", "~~~~~~~", "~~~~~~~", "~~~~~~~", "~~~~~~~", "~~~^~~~"]);
    assert_eq!(rule(&map).nearest_free(at(3, 3)), Some(at(3, 7)), "4 straight is nearer than 3 diagonally");
    assert_eq!(rule(&map).nearest_free(at(-900, i32::MIN)), Some(at(0, 0)));
    assert_eq!(StepRule::new(&map, StepLimit::default(), |_| true).nearest_free(at(0, 0)), None);
}

#[test]
fn a_report_needs_a_legal_way_and_the_time_for_it() {
    let map = drawn(&["0^0", "0^0", "0^0", "0^0", "0^0", "0^0", "000"]);
    let reach = |to, allowed| rule(&map).reach(vec2(0.0, 0.0), to, allowed);
    assert_eq!(reach(vec2(0.0, 5.0), 5.0), Some(5.0));
    assert_eq!(reach(vec2(0.0, 5.0), 4.9), None);
    assert_eq!(reach(vec2(2.0, 0.0), 6.0), None, "the straight line is short, but crosses the wall");
    assert!(reach(vec2(2.0, 0.0), 13.0).unwrap() > 8.0);
    for forged in [vec2(1.0, 0.0), vec2(-1.0, 0.0), Vec2::NAN, Vec2::MAX, Vec2::INFINITY] {
        assert_eq!(reach(forged, f32::INFINITY), None);
    }
}

#[test]
fn an_honest_curved_run_along_a_cliffs_edge_is_never_refused() {
    let map = Map::parse(MOUNTAIN).unwrap();
    let centre = vec2(42.0, 38.0);
    // Round the mesa's top, pressing outwards against its edge all the way.
    let (mut position, mut reported, mut turned) = (vec2(42.0, 43.0), vec2(42.0, 43.0), 0.0);
    for frame in 1..=240 {
        let out = (position - centre).normalize();
        let next = rule(&map).slide(position, (out.perp() + out * 0.2).normalize() * 0.15);
        turned += out.angle_to(next - centre);
        position = next;
        assert!((map.ground(position).unwrap() - 24.0).abs() <= 2.1, "off the top at {position}");
        if frame % 60 == 0 {
            assert!(rule(&map).reach(std::mem::replace(&mut reported, position), position, 9.0).is_some());
        }
    }
    assert!(turned > 1.0, "it ran only {turned} radians");
}

#[test]
fn walking_into_a_cliff_stops_at_its_foot_and_slides_along_it() {
    let map = drawn(&["00^", "00^", "00^", "00^"]);
    let stopped = rule(&map).slide(vec2(0.0, 0.0), vec2(5.0, 2.0));
    assert!(stopped.distance(vec2(1.0, 2.0)) < 0.1 && map.ground(stopped).unwrap() <= 2.1, "{stopped}");
    assert_eq!(rule(&map).slide(stopped, vec2(1.0, 0.0)), stopped);
}

#[test]
fn a_slow_or_off_centre_walker_gets_through_a_gap() {
    let map = drawn(&["00^^^00", "0000000", "00^^^00"]);
    for pace in [0.004, 0.1, 2.0] {
        let walk = |position, _| rule(&map).slide(position, vec2(pace, 0.0));
        let end = (0..(8.0 / pace) as u32).fold(vec2(0.0, 1.4), walk);
        assert_eq!(Point::nearest(end), at(6, 1), "at {pace}");
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn whatever_a_client_predicts_the_server_accepts(
        map in any_map(prop_oneof![6 => 0..=3, 1 => Just(90)]),
        turns in prop::collection::vec(-0.7..0.7f32, 200),
        pace in 0.01..0.4f32,
    ) {
        let Some(start) = rule(&map).nearest_free(at(9, 9)) else { return Ok(()) };
        let (mut position, mut heading) = (start.as_vec2(), 0.0);
        for second in turns.chunks(25) {
            let reported = position;
            for turn in second {
                heading += turn;
                position = rule(&map).slide(position, Vec2::from_angle(heading) * pace);
                prop_assert!(rule(&map).stand(Point::nearest(position)).is_ok());
            }
            prop_assert!(rule(&map).reach(reported, position, 25.0 * pace + 0.1).is_some(), "{reported} to {position}");
        }
    }
}
