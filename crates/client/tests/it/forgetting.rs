//! Forgetting what ACE forgets, and letting go of the selection.

use crate::stage::*;
use arwic_client::Options;
use arwic_dat::{Archive, ArchiveWriter, Dats, EnvCell, LandBlock, LandBlockInfo, Region, Role};
use arwic_protocol::{ClientMessage, GameAction, ItemType, ObjectFlags, PositionUpdate, ServerMessage};
use arwic_wire::{CellId, ObjectId, Position};

const RAT: ObjectId = ObjectId(0x8000_0300);
const OUTDOORS: u32 = 0xA9B4_0001;
const NEXT_LANDBLOCK: u32 = 0xAAB5_0001;
const TWO_LANDBLOCKS_OFF: u32 = 0xABB4_0001;
/// A cottage that is seen from outdoors, the stairs to its cellar, and the cellar. Each sees the next.
const COTTAGE: u32 = 0xA9B4_0100;
const STAIRS: u32 = 0xA9B4_0101;
const CELLAR: u32 = 0xA9B4_0102;

fn dats() -> Dats {
    let (mut portal, mut cells) = (ArchiveWriter::new(Role::Portal), ArchiveWriter::new(Role::Cell));
    let block = CellId(OUTDOORS).landblock();
    portal.insert(Region::ID, &Region::default());
    cells.insert(LandBlock::id(block), &LandBlock::default());
    cells.insert(LandBlockInfo::id(block), &LandBlockInfo { cell_count: 3, ..LandBlockInfo::default() });
    for (cell, flags, visible_cells) in [
        (COTTAGE, EnvCell::SEEN_OUTSIDE, vec![0x101]),
        (STAIRS, 0, vec![0x100, 0x102]),
        (CELLAR, 0, vec![0x101]),
    ] {
        cells.insert(EnvCell::id(CellId(cell)), &EnvCell { flags, visible_cells, ..EnvCell::default() });
    }
    Dats::from_archives([portal, cells].map(|writer| Archive::from_bytes("test", writer.finish()).unwrap()))
}

fn within(cell: u32) -> Position {
    Position { cell: CellId(cell), ..at(10.0, 10.0) }
}

/// The player and a rat, in one cell.
fn with_rat(options: Options, cell: u32) -> Stage {
    let mut stage = Stage::new(options);
    stage.hear(ServerMessage::PlayerCreate { id: ME });
    stage.create(standing(ME, "Ada", ObjectFlags::PLAYER, within(cell)));
    create_rat(&mut stage, cell);
    stage.forget()
}

fn in_town(cell: u32) -> Stage {
    with_rat(Options { dats: Some(dats().into()), ..Options::new("ada") }, cell)
}

fn create_rat(stage: &mut Stage, cell: u32) {
    let mut rat = standing(RAT, "Rat", ObjectFlags::ATTACKABLE, within(cell));
    rat.weenie.item_type = ItemType::CREATURE;
    stage.create(rat);
}

fn put(stage: &mut Stage, id: ObjectId, position: Position) {
    let known = stage.session.objects().get(id).unwrap().physics.sequences;
    let mut update = PositionUpdate { position, on_ground: true, ..PositionUpdate::default() };
    update.sequences.position = known.position + 1;
    update.sequences.teleport = known.teleport + 1;
    stage.hear(ServerMessage::UpdatePosition { id, update });
}

#[test]
fn what_is_out_of_the_visible_cells_is_forgotten_after_25_seconds() {
    let cases = [
        (OUTDOORS, NEXT_LANDBLOCK, true),
        (OUTDOORS, TWO_LANDBLOCKS_OFF, false),
        (OUTDOORS, COTTAGE, true),
        (OUTDOORS, STAIRS, false),
        (COTTAGE, NEXT_LANDBLOCK, true),
        (COTTAGE, STAIRS, true),
        (COTTAGE, CELLAR, false),
        (STAIRS, COTTAGE, true),
        (STAIRS, OUTDOORS, false),
        (CELLAR, STAIRS, true),
        (CELLAR, COTTAGE, false),
    ];
    for (rat, player, is_seen) in cases {
        let mut stage = in_town(rat);
        put(&mut stage, ME, within(player));
        stage.wait(25.0);
        assert!(stage.has(RAT), "never before ACE does: {rat:08X} from {player:08X}");
        stage.wait(1.0);
        assert_eq!(stage.has(RAT), is_seen, "{rat:08X} from {player:08X}");
    }
}

#[test]
fn a_trip_counts_only_if_it_lasts_25_seconds_at_one_stretch() {
    for (options, away) in [(None, TWO_LANDBLOCKS_OFF), (Some(dats().into()), CELLAR)] {
        let mut stage = with_rat(Options { dats: options, ..Options::new("ada") }, OUTDOORS);
        for (seconds, is_kept) in [(24.0, true), (24.0, true), (26.0, false)] {
            put(&mut stage, ME, within(away));
            stage.wait(seconds);
            put(&mut stage, ME, within(OUTDOORS));
            stage.wait(5.0);
            assert_eq!(stage.has(RAT), is_kept, "{seconds} s in {away:08X}");
        }
        create_rat(&mut stage, OUTDOORS);
        stage.wait(60.0);
        assert!(stage.has(RAT), "the server has created it again");
    }
}

#[test]
fn what_walks_out_of_sight_is_forgotten_with_what_it_holds() {
    let mut stage = in_town(OUTDOORS);
    let mut sword = item(SWORD, "Sword", RAT);
    sword.weenie.wielder = sword.weenie.container.take();
    stage.create(sword);
    put(&mut stage, RAT, within(CELLAR));
    stage.wait(20.0);
    put(&mut stage, RAT, within(STAIRS));
    assert!(stage.has(RAT) && stage.has(SWORD));
    stage.wait(6.0);
    assert!(!stage.has(RAT) && !stage.has(SWORD));
}

/// Back in the cellar with a rat, a gem and a sword, after long enough away to have forgotten them.
fn back_in_the_cellar() -> Stage {
    let mut stage = in_town(CELLAR);
    for (id, name) in [(GEM, "Gem"), (SWORD, "Sword")] {
        stage.create(standing(id, name, ObjectFlags::empty(), within(CELLAR)));
    }
    put(&mut stage, ME, within(COTTAGE));
    stage.wait(26.0);
    stage.hear(rats_step());
    assert!(!stage.has(RAT), "word of it while it is out of sight proves nothing");
    stage.wait(5.0);
    put(&mut stage, ME, within(CELLAR));
    stage.forget()
}

fn rats_step() -> ServerMessage {
    let mut update = PositionUpdate { position: within(STAIRS), ..PositionUpdate::default() };
    update.sequences.position = 9;
    ServerMessage::UpdatePosition { id: RAT, update }
}

fn questions(stage: &mut Stage) -> Vec<ObjectId> {
    let id = |message| if let ClientMessage::ForceObjectDescSend { id } = message { Some(id) } else { None };
    stage.take_messages().into_iter().filter_map(id).collect()
}

#[test]
fn what_ace_turns_out_not_to_have_forgotten_comes_back() {
    let mut stage = back_in_the_cellar();
    stage.wait(2.1);
    assert_eq!(questions(&mut stage), [SWORD, GEM]);
    let looks = Default::default();
    stage.hear(ServerMessage::ObjDescEvent { id: GEM, looks, instance_sequence: 0, looks_sequence: 1 });
    stage.hear(rats_step());
    stage.wait(60.0);
    assert_eq!([RAT, GEM, SWORD].map(|id| stage.has(id)), [true, true, false]);
    assert_eq!(stage.session.objects().get(RAT).unwrap().position(), Some(within(STAIRS)));
    assert_eq!(questions(&mut stage), []);
}

#[test]
fn nothing_is_asked_about_what_ace_creates_again_or_deletes() {
    let mut stage = back_in_the_cellar();
    stage.create(standing(GEM, "Gem", ObjectFlags::empty(), within(CELLAR)));
    stage.hear(ServerMessage::DeleteObject { id: SWORD, instance_sequence: 0 });
    stage.wait(5.0);
    assert_eq!(questions(&mut stage), []);
}

#[test]
fn a_name_does_not_mean_what_was_left_behind() {
    let mut stage = with_rat(Options::new("ada"), OUTDOORS);
    assert_eq!(stage.session.find("Rat"), Some(RAT));
    put(&mut stage, ME, within(TWO_LANDBLOCKS_OFF));
    stage.wait(0.05);
    assert_eq!((stage.session.find("Rat"), stage.has(RAT)), (None, true));
}

#[test]
fn rooms_that_the_dat_files_lack_hide_nothing() {
    let mut stage = with_rat(Options::new("ada"), COTTAGE);
    put(&mut stage, ME, within(CELLAR));
    stage.wait(60.0);
    assert!(stage.has(RAT));
}

#[test]
fn an_item_that_another_has_picked_up_is_let_go_at_once_and_forgotten_later() {
    let mut stage = Stage::by_the_chest();
    stage.create(standing(GEM, "Gem", ObjectFlags::empty(), at(12.0, 12.0)));
    stage.give("select Gem");
    stage.hear(ServerMessage::PickupEvent { id: GEM, instance_sequence: 0, position_sequence: 1 });
    stage.wait(1.0);
    assert!(stage.session.selection().is_none() && stage.has(GEM));
    stage.give("select Apple");
    stage.wait(31.0);
    assert_eq!((stage.has(GEM), stage.session.selection().map(|it| it.id)), (false, Some(APPLES)));
}

#[test]
fn the_selection_ends_at_75_metres_or_a_little_beyond_where_it_was_made() {
    for (start, kept, lost) in [(1.0, 74.0, 76.0), (100.0, 104.0, 106.0)] {
        let mut stage = with_rat(Options::new("ada"), OUTDOORS);
        let east = |metres: f32| Position::outdoors(at(10.0 + metres, 10.0).global(), Default::default());
        put(&mut stage, ME, east(start));
        stage.give("select Rat");
        put(&mut stage, ME, east(kept));
        stage.wait(1.0);
        assert_eq!(stage.sent(), [GameAction::QueryHealth { object: RAT }]);
        assert!(stage.session.selection().is_some());
        put(&mut stage, ME, east(lost));
        stage.wait(0.1);
        assert_eq!(stage.sent(), [GameAction::QueryHealth { object: ObjectId(0) }]);
        assert!(stage.session.selection().is_none() && stage.has(RAT));
    }
}
