//! The step rule, for players of both gateways and for creatures.

use crate::world::*;
use arwic_terrain::{Refusal as Why, StepLimit};

/// From x = 14 on, the ground is `z` high.
fn cliff(z: i32, objects: &str) -> Map {
    let mut map = meadow(objects);
    for point in map.bounds().points().filter(|point| point.x >= 14) {
        map.set_z(point, z);
    }
    map
}

fn with_ann(map: Map) -> (World, ClientId) {
    let mut world = World::on(map);
    let ann = world.enter("ann");
    (world, ann)
}

fn flood(map: &mut Map, wet: impl Fn(&Point) -> bool) {
    for point in map.bounds().points().filter(wet) {
        map.set_terrain(point, Terrain::Water);
    }
}

fn step(world: &mut World, client: ClientId, direction: Direction) -> StepEvent {
    let before = world[client].steps.len();
    world.server.step(world.now, client, direction);
    world.wait(0.4);
    let is_answer = |event: &&StepEvent| matches!(event, StepEvent::Moved { .. } | StepEvent::Blocked { .. });
    world[client].steps[before..].iter().find(is_answer).unwrap().clone()
}

fn seen_z(world: &World, by: ClientId, of: ClientId) -> f32 {
    world[by].objects[&world[of].id].physics.position.unwrap().frame.origin.z
}

#[test]
fn steps_of_0_and_2_pass_and_3_do_not_up_or_down_for_both_gateways() {
    for (z, limit, passes) in [
        (0, 2, true),
        (2, 2, true),
        (-2, 2, true),
        (3, 2, false),
        (-3, 2, false),
        (3, 3, true),
        (1, 0, false),
    ] {
        let mut map = cliff(z, "");
        map.set_start(Point::new(13, 10));
        let mut world =
            World::start(map, options(|options| options.step_limit = StepLimit::new(limit)), Storage::Memory);
        // A game master is bound like any other.
        let (ann, bob) = (world.enter("ann"), world.step_client("bob"));
        let blocked = StepEvent::Blocked { reason: Why::TooSteep, x: 13, y: 10, z: 0 };
        let expected = if passes { StepEvent::Moved { x: 14, y: 10, z } } else { blocked };
        assert_eq!(step(&mut world, bob, Direction::East), expected);
        assert_eq!(world.run(ann, 15.0, 10.0), passes, "{z}");
        assert_eq!(world.tile(ann).x, if passes { 15 } else { 13 });
    }
}

#[test]
fn a_refused_step_gives_the_first_reason_and_cuts_no_corner() {
    let mut map = meadow("tree 1 0\ntree 0 2");
    map.set_start(Point::new(0, 1));
    map.set_terrain(Point::new(0, 2), Terrain::Water);
    for (x, y) in [(0, 2), (1, 0)] {
        map.set_z(Point::new(x, y), 9);
    }
    let mut world = World::on(map);
    let bob = world.step_client("bob");
    let cases = [
        (Direction::West, Why::OutOfBounds),
        (Direction::South, Why::Unwalkable),
        (Direction::NorthEast, Why::Occupied),
        (Direction::SouthEast, Why::Unwalkable),
    ];
    for (direction, reason) in cases {
        assert_eq!(step(&mut world, bob, direction), StepEvent::Blocked { reason, x: 0, y: 1, z: 0 });
    }
}

#[test]
fn steps_are_answered_in_order_at_five_a_second_and_seen_by_others() {
    let (mut world, ann) = World::with("");
    let bob = world.step_client("bob");
    for _ in 0..20 {
        world.server.step(world.now, bob, Direction::East);
    }
    let moved = |world: &World| {
        Vec::from_iter(
            world[bob]
                .steps
                .iter()
                .filter_map(|it| first!([it].into_iter(), StepEvent::Moved { x, .. } => *x)),
        )
    };
    world.wait(1.9);
    assert!((9..=10).contains(&moved(&world).len()));
    world.wait(3.0);
    assert_eq!(moved(&world), Vec::from_iter(11..=30));
    assert_eq!(world.tile_of(ann, world.find(ann, "bob")), Point::new(30, 10));
    assert!(world.run(ann, 12.0, 10.0));
    assert_eq!(world[bob].steps.last(), Some(&StepEvent::Walked { id: world[ann].id, x: 12, y: 10, z: 0 }));
}

#[test]
fn a_forged_z_is_dropped_and_does_not_climb() {
    let (mut world, ann) = with_ann(cliff(40, ""));
    let bob = world.enter("bob");
    for z in [500.0, -500.0, f32::NAN] {
        let mut forged = world.position(11.0, 10.0);
        forged.frame.origin.z = z;
        world.report_position(ann, forged);
        assert_eq!([seen_z(&world, bob, ann), seen_z(&world, ann, ann)], [0.0; 2]);
    }
    assert!(!world.run(ann, 15.0, 10.0));
    assert_eq!(
        (world.tile_of(bob, world[ann].id), world.server.stats().refused_positions),
        (Point::new(11, 10), 1)
    );
}

#[test]
fn a_run_round_the_end_of_a_wall_is_believed_if_there_was_the_time() {
    let mut map = meadow("");
    for y in 0..=13 {
        map.set_z(Point::new(11, y), 30);
    }
    let (mut world, ann) = with_ann(map);
    assert!(!world.report_position(ann, world.position(12.0, 10.0)));
    assert!(world.run(ann, 12.0, 10.0));
}

#[test]
fn an_honest_curved_run_along_the_edge_of_a_cliff_is_never_put_back() {
    let (mut map, centre) = (meadow(""), Vec2::splat(20.0));
    for point in map.bounds().points().filter(|point| point.as_vec2().distance(centre) < 6.0) {
        map.set_z(point, 60);
    }
    map.set_start(Point::new(27, 20));
    let (mut world, ann) = with_ann(map);
    let radians_a_second = arwic_world::pace::top_speed(arwic_world::pace::run_rate(55, 1.0)) / 6.75;
    for second in 1..60 {
        let at = centre + 6.75 * Vec2::from_angle(second as f32 * radians_a_second);
        assert!(world.run(ann, at.x, at.y), "second {second}");
    }
}

#[test]
fn speed_is_bounded_however_a_run_is_cut_into_reports() {
    let mut world = crate::visibility::plain();
    let ann = world.enter("ann");
    assert!(!world.run(ann, 30.0, 10.0));
    for _ in 0..500 {
        world.wait(0.02);
        world.report_position(ann, world.position(world.tile(ann).x as f32 + 1.0, 10.0));
    }
    // Eleven seconds at 6.4 m/s, a fifth more for clocks that differ, and 3 m.
    assert!((90..=98).contains(&world.tile(ann).x), "{}", world.tile(ann));
    world.wait(600.0);
    assert!(!world.run(ann, 200.0, 10.0));
}

#[test]
fn reports_that_were_on_their_way_during_a_teleport_are_dropped() {
    let (mut world, ann) = World::with("");
    let stale = |world: &mut World, x| {
        let position = world.position(x, 10.0);
        world
            .send_action(
                ann,
                A::AutonomousPosition { position, sequences: MoveSequences::default(), on_ground: true },
            )
            .names()
    };
    world.say(ann, "@tp 30 10").assert_order("PlayerTeleport UpdatePosition SetState UpdatePosition");
    world.run(ann, 31.0, 10.0);
    world.send_action(ann, A::LoginComplete);
    assert_eq!((stale(&mut world, 29.0).len(), world.tile(ann).x), (0, 30));
    assert!(world.run(ann, 31.0, 10.0) && world.tile(ann).x == 31);
}

#[test]
fn a_jump_follows_the_arc_of_the_server_and_climbs_no_cliff() {
    let (mut world, ann) = with_ann(cliff(3, ""));
    let bob = world.enter("bob");
    assert!(world.run(ann, 13.0, 10.0));
    let (position, sequences) = (world.position(13.0, 10.0), world[ann].sequences);
    let received = world.send_action(
        ann,
        A::Jump(Jump { extent: 9.0, velocity: glam::Vec3::new(0.0, 900.0, 900.0), position, sequences }),
    );
    received.assert_order("PrivateUpdateVitalLevel UpdateMotion VectorUpdate");
    let velocity =
        first!(world.received(bob).messages(), S::VectorUpdate { velocity, .. } => *velocity).unwrap();
    assert!((3.0..5.0).contains(&velocity.z) && velocity.length() < 8.0, "{velocity}");
    world.wait(0.4);
    assert!(!world.report_position(ann, world.position(14.0, 10.0)));
    assert!((seen_z(&world, bob, ann) - (velocity.z * 0.4 - 4.9 * 0.16)).abs() < 0.01);
    assert!(world.run(ann, 13.0, 10.0));
    assert_eq!(seen_z(&world, bob, ann), 0.0);
}

#[test]
fn players_pass_each_other_and_not_one_who_stands_in_a_passage() {
    let mut map = meadow("villager 15 10");
    flood(&mut map, |point| point.y != 10);
    let (mut world, ann) = with_ann(map);
    let (_bob, cyd) = (world.enter("bob"), world.step_client("cyd"));
    assert!(world.run(ann, 9.0, 10.0) && world.run(ann, 14.0, 10.0));
    assert!(!world.run(ann, 16.0, 10.0));
    for _ in 0..4 {
        step(&mut world, cyd, Direction::East);
    }
    assert_eq!(
        step(&mut world, cyd, Direction::East),
        StepEvent::Blocked { reason: Why::Occupied, x: 14, y: 10, z: 0 }
    );
}

fn passage(door: &str) -> (World, ClientId) {
    let mut map = meadow(&format!("door 12 10 {door}\npack_chest 9 10"));
    flood(&mut map, |point| point.x == 12 && point.y != 10);
    with_ann(map)
}

#[test]
fn a_door_blocks_while_it_is_shut_and_shuts_by_itself() {
    let (mut world, ann) = passage("");
    assert!(!world.run(ann, 14.0, 10.0));
    world.use_named(ann, "Door").assert_order("UpdateMotion SetState UseDone");
    assert!(world.run(ann, 12.0, 10.0));
    world.use_named(ann, "Door").assert_says("in the doorway");
    assert!(world.run(ann, 17.0, 10.0));
    world.wait(35.0);
    assert!(world.run(ann, 14.0, 10.0) && !world.run(ann, 11.0, 10.0));
}

#[test]
fn a_locked_door_takes_a_key_from_the_front_and_none_from_behind() {
    let (mut world, ann) = passage("heading=270 locked=YES");
    world.use_named(ann, "Door").assert_says("locked");
    world.teleport(ann, 14, 10);
    assert!(world.use_named(ann, "Door").has("SetState") && world.use_named(ann, "Door").has("SetState"));
    world.teleport(ann, 10, 10);
    world.open(ann, "Traveller's Chest");
    let source = world.take(ann, world.find(ann, "Pack"), "Key");
    world.act(ann, A::UseWithTarget { source, target: world.find(ann, "Door") }).assert_says("unlocked");
    world.use_named(ann, "Door");
    assert!(world.run(ann, 14.0, 10.0));
}

#[test]
fn a_teleport_ignores_height_and_ends_on_free_ground() {
    let mut map = cliff(255, "tree 30 30");
    flood(&mut map, |point| point.y < 5);
    let (mut world, ann) = with_ann(map);
    world.teleport(ann, 20, 0);
    assert_eq!((world.tile(ann), seen_z(&world, ann, ann)), (Point::new(20, 5), 255.0 / 8.0));
    world.teleport(ann, 30, 30);
    assert_eq!(world.tile(ann).steps_to(Point::new(30, 30)), 1);
}

#[test]
fn a_portal_takes_those_who_use_it_run_through_it_or_step_into_it_and_does_not_bounce() {
    let (mut world, ann) = with_ann(cliff(50, "portal 12 10 to=30,30\nportal 30 30 to=12,10 name=Back"));
    let (bob, cyd) = (world.enter("bob"), world.step_client("cyd"));
    world.use_named(ann, "Portal").assert_order("PlayerTeleport UseDone");
    world.run(bob, 13.4, 10.0);
    step(&mut world, cyd, Direction::East);
    assert!(world[cyd].steps.contains(&StepEvent::Placed { x: 30, y: 30, z: 50 }));
    for client in [ann, bob] {
        world.send_action(client, A::LoginComplete);
        assert!(world.run(client, 30.0, 30.0) && world.run(client, 33.0, 30.0));
        assert_eq!(world.tile(client), Point::new(33, 30));
    }
    world.run(ann, 30.5, 30.0);
    assert_eq!(world.tile(ann), Point::new(12, 10));
}

#[test]
fn a_map_that_cannot_be_served_is_refused_with_the_cause() {
    let mut sea = meadow("");
    flood(&mut sea, |_| true);
    let maps = [
        (sea, "no tile to stand on"),
        (meadow("portal 1 1 to=99,99"), "1,1"),
        (meadow("door 2 2 locked=maybe"), "yes or no"),
        (meadow("dragon 1 1"), "dragon"),
    ];
    for (map, cause) in maps {
        let error =
            Server::new(options(|_| {}), map, arwic_demo::pack(), Storage::Memory).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_start_and_spawns_move_to_free_ground() {
    let mut map = meadow("rabbit 20 5\nrabbit 20 5\ntree 20 12");
    flood(&mut map, |point| point.y < 12);
    let (world, ann) = with_ann(map);
    assert_eq!(world.tile(ann), Point::new(10, 12));
    let rabbits = world[ann].objects.values().filter(|object| object.weenie.name == "Rabbit");
    let mut tiles = Vec::from_iter(rabbits.map(|rabbit| world.tile_of(ann, rabbit.id)));
    tiles.sort();
    assert_eq!(tiles, [Point::new(19, 12), Point::new(21, 12)]);
}

/// The tiles that a client that moves by steps saw each creature on, one after another.
fn assert_creatures_kept_the_rule(world: &World, step_client: ClientId, least_steps: usize) {
    let rule = arwic_terrain::StepRule::new(&world.map, StepLimit::default(), |_| false);
    let (mut last, mut steps) = (std::collections::BTreeMap::new(), 0);
    for event in &world[step_client].steps {
        let (StepEvent::Appeared { id, x, y, .. } | StepEvent::Walked { id, x, y, .. }) = *event else {
            continue;
        };
        let to = Point::new(x, y);
        if let Some(from) = last.insert(id, to).filter(|_| id.0 >= 0x8000_0000) {
            assert!(Direction::ALL.into_iter().any(|way| rule.step(from, way) == Ok(to)), "{from} to {to}");
            steps += 1;
        }
    }
    assert!(steps >= least_steps, "{steps}");
}

#[test]
fn wandering_creatures_keep_the_rule_on_rough_ground() {
    let (mut map, mut rng) = (meadow(&"rabbit 25 25\n".repeat(8)), fastrand::Rng::with_seed(1));
    for point in map.bounds().points() {
        map.set_z(point, rng.i32(0..=4));
    }
    flood(&mut map, |point| (point.x * 7 + point.y * 3) % 11 == 0);
    let mut world = World::on(map);
    let bob = world.step_client("bob");
    world.wait(200.0);
    assert_creatures_kept_the_rule(&world, bob, 100);
}

#[test]
fn a_chasing_creature_takes_the_ramp_and_without_one_never_comes() {
    for ramp in [true, false] {
        let mut map = cliff(4, "wolf 15 10");
        map.set_z(Point::new(13, 16), if ramp { 2 } else { 0 });
        let (mut world, ann) = with_ann(map);
        let bob = world.step_client("bob");
        world.wait(10.0);
        assert_eq!(world.tile_of(ann, world.find(ann, "Wolf")).x < 14, ramp);
        assert_creatures_kept_the_rule(&world, bob, if ramp { 8 } else { 1 });
    }
}

#[test]
fn the_dead_wake_on_free_ground_whatever_the_height() {
    let mut map = cliff(100, "golem 30 30");
    map.set_terrain(START, Terrain::Water);
    let (mut world, ann) = with_ann(map);
    world.teleport(ann, 29, 30);
    world.wait(60.0);
    world.received(ann).assert_order("VictimNotification PlayerTeleport");
    assert_eq!((world.tile(ann).steps_to(START), seen_z(&world, ann, ann)), (1, 0.0));
}

/// ACE reads no echoed sequence, so a client may never have learnt to send them.
#[test]
fn a_client_that_echoes_no_forced_position_is_still_answered_and_forced_once() {
    let mut map = cliff(3, "");
    map.set_start(Point::new(13, 10));
    let (mut world, ann) = with_ann(map);
    let sequences = world[ann].sequences;
    for (x, ends_at) in [(14.0, 13), (12.0, 12), (14.0, 12)] {
        let position = world.position(x, 10.0);
        let received = world.send_action(ann, A::AutonomousPosition { position, sequences, on_ground: true });
        assert!(received.has("UpdatePosition"), "{x}");
        assert_eq!(world.tile(ann).x, ends_at);
        assert_eq!(world[ann].sequences.force_position, sequences.force_position + 1);
    }
}
