//! The kinds file and footprints.

use crate::support::{KINDS, map_with};
use arwic_terrain::{Direction, Map, Object, Point, Rect, StepLimit, StepRule};
use arwic_wire::DataId;
use arwic_world::{Footprints, Kinds};

#[test]
fn the_file_of_version_1_opens() {
    let kinds = Kinds::parse(include_str!("../fixtures/kinds-1.toml")).unwrap();
    let tunic = kinds.get("TUNIC").unwrap();
    assert_eq!(
        (tunic.name.as_str(), tunic.icon, tunic.worn[0].part),
        ("Tunic", Some(DataId(0x0600_0001)), 1)
    );
    let wolf = kinds.get("wolf").unwrap();
    assert_eq!((wolf.scale, wolf.behaviour.as_deref()), (1.5, Some("wolf")));
    assert_eq!(kinds.get("well").unwrap().footprint.tiles(Point::new(0, 0), 0.0).count(), 5);
}

#[test]
fn a_file_as_windows_saves_it_reads_like_the_clean_one() {
    let saved =
        format!("\u{FEFF}\r\n{}\r\n\r\n", KINDS.replace('\n', "\r\n").replace("kinds.house", "kinds.House"));
    assert_eq!(Kinds::parse(&saved).unwrap(), Kinds::parse(KINDS).unwrap());
}

#[test]
fn each_mistake_is_named() {
    for (from, to, says) in [
        ("version = 1", "version = 2", "version 2"),
        ("version = 1", "", "version"),
        ("[\"#\"]", "[\"##\"]", "odd number"),
        ("[\"#\"]", "[\"x\"]", "# for a blocked tile"),
        ("name = \"House\"", "scale = nan", "scale"),
        ("name = \"House\"", "nmae = \"House\"", "line 4"),
        ("kinds.tree", "kinds.HOUSE", "twice"),
    ] {
        let error = Kinds::parse(&KINDS.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
    let error =
        Kinds::parse(KINDS).unwrap().check(&map_with(9, 9, &[("castle", 3, 4)])).unwrap_err().to_string();
    assert!(
        error.contains("3 4") && error.contains("castle") && error.contains("house, portal, tree"),
        "{error}"
    );
}

fn house(heading: u32, kinds: &Kinds) -> (Map, Footprints) {
    let mut map = Map::new(64, 64).unwrap();
    map.add_object(Object::new("house", Point::new(32, 32)).with("heading", heading));
    let footprints = Footprints::of(&map, kinds);
    (map, footprints)
}

#[test]
fn a_doorway_turns_clockwise_with_its_house() {
    let kinds = Kinds::parse(KINDS).unwrap();
    for (heading, door) in [(0, (32, 30)), (90, (34, 32)), (180, (32, 34)), (270, (30, 32))] {
        let (_, footprints) = house(heading, &kinds);
        let centre = Point::new(32, 32);
        let free: Vec<_> =
            Rect::around(centre, 3).points().filter(|tile| !footprints.blocks(*tile)).collect();
        let gaps: Vec<_> = free.iter().filter(|tile| tile.steps_to(centre) == 2).collect();
        assert_eq!((gaps, free.len()), (vec![&Point::new(door.0, door.1)], 49 - 15));
    }
}

#[test]
fn a_closed_wall_has_no_gap_at_any_heading() {
    let kinds = Kinds::parse(&KINDS.replace("##.##", "#####")).unwrap();
    for heading in 0..90 {
        let (map, footprints) = house(heading, &kinds);
        let rule = StepRule::new(&map, StepLimit::default(), |tile| footprints.blocks(tile));
        let mut reached = vec![Point::new(32, 32)];
        for index in 0..20 {
            let Some(&from) = reached.get(index) else { break };
            let next: Vec<_> =
                Direction::ALL.into_iter().filter_map(|way| rule.step(from, way).ok()).collect();
            reached
                .extend(next.into_iter().filter(|tile| !reached.clone().contains(tile)).collect::<Vec<_>>());
        }
        assert!(reached.len() <= 13, "the wall leaks at {heading} degrees");
    }
}
