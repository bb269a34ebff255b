//! Moving through a world of DAT files, written for the purpose: speeds, fixed steps, doors and edges.

use super::rig::{OTHER, PLAYER, Rig, assert_near, at};
use arwic_client::{Goal, MoveCommand, Options};
use arwic_dat::{
    Animation, Archive, ArchiveWriter, Clip, Dats, LandBlock, LandBlockInfo, MeshBuilder, MotionData,
    MotionTable, Pose, Region, Role, Setup,
};
use arwic_protocol::{
    CreateObject, GameEvent, ItemType, MotionState, MovementKind, ObjectFlags, PropertyInstanceId,
    Restrictions, ServerMessage,
};
use arwic_wire::{CellId, DataId, Frame, LandblockId, Motion, ObjectId, Position};
use glam::{Vec3, vec3};
use std::time::Duration;

const HUMAN: DataId = DataId(0x0200_0001);
const RABBIT: DataId = DataId(0x0200_0002);
const DOOR: DataId = DataId(0x0200_0003);
/// One leaf of the door, 2 m wide from its hinge.
const LEAF: DataId = DataId(0x0100_0001);
const HOUSE: ObjectId = ObjectId(0x7A9B_4030);
const GUARDED: CellId = CellId(0xA9B4_0022);

/// Gives a Setup a motion table with a cycle for each animation. It rests in the first.
fn add_model(portal: &mut ArchiveWriter, id: DataId, setup: Setup, cycles: Vec<(Motion, Animation)>) {
    let number = u32::from(id.0 as u8);
    let stance_defaults = vec![(Motion::NON_COMBAT, cycles[0].0)].into();
    let mut entries = Vec::new();
    for ((motion, frames), index) in cycles.into_iter().zip(0..) {
        let animation = DataId(0x0300_0000 | number << 4 | index);
        portal.insert(animation, &frames);
        let clips = vec![Clip { animation, low_frame: 0, high_frame: -1, frame_rate: 30.0 }];
        entries.push((
            MotionTable::key(Motion::NON_COMBAT, motion),
            MotionData { clips, ..MotionData::default() },
        ));
    }
    let table = MotionTable {
        default_stance: Motion::NON_COMBAT,
        stance_defaults,
        cycles: entries.into(),
        ..MotionTable::default()
    };
    let motion_table = DataId(0x0900_0000 | number);
    portal.insert(motion_table, &table);
    portal.insert(id, &Setup { motion_table, ..setup });
}

/// Level land at a height of 94 m. The speeds are those of retail's human and rabbit.
fn dats() -> Dats {
    let (mut portal, mut cells) = (ArchiveWriter::new(Role::Portal), ArchiveWriter::new(Role::Cell));
    portal.insert(Region::ID, &Region::default());
    cells.insert(
        LandBlock::id(LandblockId(0xA9B4)),
        &LandBlock { heights: [[47; 9]; 9], ..LandBlock::default() },
    );
    let info =
        LandBlockInfo { restrictions: Some(vec![(GUARDED, HOUSE)].into()), ..LandBlockInfo::default() };
    cells.insert(LandBlockInfo::id(LandblockId(0xA9B4)), &info);
    let going = |speed: f32| Animation {
        frames: vec![Pose::default(); 20],
        root_motion: vec![Frame::facing(Vec3::Y * speed / 30.0, 0.0); 20],
        ..Animation::default()
    };
    for (id, walk, run) in [(HUMAN, 2.602, 4.0), (RABBIT, 1.461, 2.922)] {
        let speeds = [(Motion::READY, 0.0), (Motion::WALK_FORWARD, walk), (Motion::RUN_FORWARD, run)];
        add_model(
            &mut portal,
            id,
            Setup::default(),
            speeds.map(|(motion, speed)| (motion, going(speed))).into(),
        );
    }
    let mut leaf = MeshBuilder::default();
    leaf.solid(&[Vec3::ZERO, Vec3::X * 2.0, vec3(2.0, 0.0, 3.0), Vec3::Z * 3.0]);
    portal.insert(LEAF, &leaf.into_model());
    let open_by = |degrees: f32| Pose {
        parts: vec![Frame::facing(Vec3::X * -2.0, -degrees), Frame::facing(Vec3::X * 2.0, 180.0 + degrees)],
        hooks: Vec::new(),
    };
    let held = |degrees| Animation { part_count: 2, frames: vec![open_by(degrees)], ..Animation::default() };
    // Like retail's doors, it is ajar in its placement.
    let door = Setup {
        parts: vec![LEAF; 2],
        placements: vec![(Setup::RESTING, open_by(30.0))].into(),
        ..Setup::default()
    };
    add_model(&mut portal, DOOR, door, vec![(Motion::OFF, held(0.0)), (Motion::ON, held(90.0))]);
    Dats::from_archives([portal, cells].map(|writer| Archive::from_bytes("test", writer.finish()).unwrap()))
}

fn create(rig: &mut Rig, id: ObjectId, model: DataId, scale: f32, position: Position) {
    let mut object = CreateObject { id, ..CreateObject::default() };
    object.weenie.flags = if id == PLAYER { ObjectFlags::PLAYER } else { ObjectFlags::empty() };
    object.weenie.item_type = if model == DOOR { ItemType::empty() } else { ItemType::CREATURE };
    object.physics.setup = Some(model);
    object.physics.scale = Some(scale);
    object.physics.position = Some(position);
    rig.numbers(id).instance += 1;
    object.physics.sequences = *rig.numbers(id);
    rig.hear(ServerMessage::CreateObject(object.into()));
}

fn human(scale: f32) -> Rig {
    let mut rig =
        Rig::entering(Options { dats: Some(dats().into()), ..Options::new("ada") }, at(100.0, 20.0));
    create(&mut rig, PLAYER, HUMAN, scale, at(100.0, 20.0));
    rig
}

fn lasting(motion: Motion) -> MovementKind {
    MovementKind::State(MotionState { forward: Some(motion.number()), ..MotionState::default() })
}

/// The metres that an object is shown to cover in a second.
fn speed(rig: &mut Rig, id: ObjectId) -> f32 {
    rig.session.pose(id);
    rig.run_for(0.5);
    let before = rig.session.pose(id).unwrap().position;
    rig.run_for(1.0);
    rig.session.pose(id).unwrap().position.distance(&before)
}

#[test]
fn the_player_goes_at_the_speed_of_its_root_motion_times_its_scale() {
    // The table has no side step, which keeps its nominal speed.
    for (keys, scale, expected) in
        [("forward walk", 1.0, 2.602), ("forward", 1.0, 4.0), ("forward", 1.2, 4.8), ("left", 1.0, 1.56)]
    {
        let mut rig = human(scale);
        rig.hold(keys);
        assert_near(speed(&mut rig, PLAYER), expected, 0.002);
    }
}

#[test]
fn another_creature_goes_at_the_speed_of_its_root_motion_times_its_scale() {
    for (motion, scale, expected) in [(Motion::WALK_FORWARD, 1.0, 1.461), (Motion::RUN_FORWARD, 0.5, 1.461)] {
        let mut rig = human(1.0);
        create(&mut rig, OTHER, RABBIT, scale, at(110.0, 20.0));
        rig.motion(OTHER, 0x3D, lasting(motion));
        assert_near(speed(&mut rig, OTHER), expected, 0.002);
    }
}

#[test]
fn a_run_along_a_door_ends_at_the_same_point_at_any_frame_rate_and_is_shown_smoothly() {
    let ends = [3, 16, 250].map(|milliseconds| {
        let mut rig = human(1.0);
        create(&mut rig, OTHER, DOOR, 1.0, at(100.0, 22.0));
        rig.command(MoveCommand::Face { heading: 20.0 });
        rig.hold("forward");
        let mut shown = rig.position();
        while rig.now < Duration::from_secs(3) {
            rig.now = Duration::from_secs(3).min(rig.now + Duration::from_millis(milliseconds));
            rig.session.tick(rig.now);
            let next = rig.session.pose(PLAYER).unwrap().position;
            assert!(next.distance(&shown) < 0.0041 * milliseconds as f32, "at {:?}", rig.now);
            shown = next;
        }
        rig.position()
    });
    assert!(ends[0].frame.origin.x > 102.0 && ends.iter().all(|end| *end == ends[0]), "{ends:?}");
}

#[test]
fn each_leaf_of_a_door_blocks_where_its_present_pose_has_it() {
    for (motion, x, stops) in
        [(Motion::OFF, 99.5, true), (Motion::OFF, 100.5, true), (Motion::ON, 100.5, false)]
    {
        let mut rig = human(1.0);
        create(&mut rig, OTHER, DOOR, 1.0, at(200.0 - x, 22.0));
        rig.motion(OTHER, 0x3D, lasting(motion));
        rig.hold("forward");
        rig.run_for(2.0);
        // Eleven strides of 4/30 m, since a twelfth would touch the door.
        let expected = if stops { 20.0 + 11.0 * 4.0 / 30.0 } else { 28.0 };
        assert_near(rig.position().frame.origin.y, expected, 0.01);
    }
}

#[test]
fn goto_goes_round_a_door_and_waits_for_the_skid_after_a_jump() {
    let mut rig = human(1.0);
    create(&mut rig, OTHER, DOOR, 1.0, at(100.0, 30.0));
    rig.hold("forward");
    let jump = rig.command(MoveCommand::Jump { extent: Some(0.5) });
    assert_eq!(rig.finish(jump), Ok(()));
    let goto = rig.command(MoveCommand::Goto(Goal::Point(at(100.0, 33.0))));
    assert_eq!(rig.finish(goto), Ok(()));
    rig.run_for(1.0);
    assert_near(rig.session.pose(PLAYER).unwrap().position.distance(&at(100.0, 33.0)), 0.0, 0.1);
}

/// Someone else's house, which guards the cell that starts 4 m north of the player.
fn beside_a_house(restrictions: Restrictions) -> Rig {
    let mut rig = human(1.0);
    let mut house = CreateObject { id: HOUSE, ..CreateObject::default() };
    house.physics.position = Some(at(108.0, 36.0));
    house.weenie.house_owner = Some(OTHER);
    house.weenie.house_restrictions = Some(restrictions);
    rig.hear(ServerMessage::CreateObject(house.into()));
    rig
}

fn gets_in(rig: &mut Rig) -> bool {
    rig.hold("forward");
    rig.run_for(3.0);
    rig.position().cell == GUARDED
}

#[test]
fn a_houses_barrier_stops_all_but_those_whom_it_lets_in() {
    let closed = Restrictions::default();
    let mut with_guest = closed.clone();
    with_guest.guests.insert(PLAYER, 0);
    let for_allegiance = Restrictions { monarch: OTHER, ..closed.clone() };
    let set = |id, key, value| ServerMessage::PublicUpdateInstanceId { sequence: 0, id, key, value };
    let update = |restrictions| {
        let event = GameEvent::HouseRestrictions { restriction_sequence: 0, house: HOUSE, restrictions };
        ServerMessage::Event { player: PLAYER, sequence: 0, event }
    };
    let changes = [
        update(Restrictions { open: true, ..closed }),
        update(with_guest),
        set(PLAYER, PropertyInstanceId::MONARCH, OTHER),
        set(HOUSE, PropertyInstanceId::HOUSE_OWNER, PLAYER),
        set(HOUSE, PropertyInstanceId::HOUSE_OWNER, ObjectId(0)),
    ];
    for change in changes {
        let mut rig = beside_a_house(for_allegiance.clone());
        assert!(!gets_in(&mut rig));
        assert_near(rig.position().frame.origin.y, 23.45, 0.1);
        rig.hold("");
        rig.run_for(6.0);
        rig.hear(change.clone());
        assert!(gets_in(&mut rig), "{change:?}");
        assert_eq!(
            rig.session.chat().filter(|line| line.text.contains("A barrier keeps you out")).count(),
            1
        );
    }
}

#[test]
fn the_player_slides_along_a_barrier_and_cannot_jump_over_it() {
    let mut rig = beside_a_house(Restrictions::default());
    assert!(!gets_in(&mut rig));
    rig.command(MoveCommand::Jump { extent: Some(1.0) });
    assert!(!gets_in(&mut rig));
    assert_near(rig.position().frame.origin.z, 94.0, 0.05);
    rig.hold("forward right");
    rig.run_for(3.0);
    assert!(rig.position().frame.origin.x > 103.0 && rig.position().cell != GUARDED, "{:?}", rig.position());
    assert_eq!(rig.session.chat().filter(|line| line.text.contains("A barrier keeps you out")).count(), 1);
}
