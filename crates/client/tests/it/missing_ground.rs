//! A landblock or a room that the DAT files lack is named, with its file.

use crate::stage::{ME, Stage, at, standing};
use arwic_client::{Event, Options};
use arwic_dat::{Archive, ArchiveWriter, Dats, LandBlock, Role};
use arwic_protocol::{ObjectFlags, ServerMessage};
use arwic_wire::{CellId, DataId, LandblockId, Position};
use std::sync::Arc;

/// Enters the world in `cell`, with files that have landblock A9B4 with no rooms, and a damaged A9B5.
fn entered(cell: u32) -> Stage {
    let mut file = ArchiveWriter::new(Role::Cell);
    file.insert(LandBlock::id(LandblockId(0xA9B4)), &LandBlock::default());
    file.insert_bytes(DataId(0xA9B5_FFFF), vec![0; 9]);
    let dats = Dats::from_archives([Archive::from_bytes("Client_Cell_1.DAT", file.finish()).unwrap()]);
    let mut stage = Stage::new(Options { dats: Some(Arc::new(dats)), ..Options::new("ada") });
    stage.hear(ServerMessage::PlayerCreate { id: ME });
    stage.create(standing(ME, "Ada", ObjectFlags::PLAYER, Position { cell: CellId(cell), ..at(10.0, 10.0) }));
    stage.wait(2.0);
    stage
}

fn chat(stage: &Stage) -> Vec<&str> {
    let lines =
        stage.events.iter().filter_map(|event| if let Event::Chat(line) = event { Some(line) } else { None });
    lines.map(|line| line.text.as_str()).collect()
}

#[test]
fn what_is_missing_is_said_once() {
    for (cell, words) in [
        (0x0909_0001, "Client_Cell_1.DAT has no landblock 0x0909."),
        (0x8602_01AD, "Client_Cell_1.DAT has no landblock 0x8602."),
        (0xA9B4_0100, "Client_Cell_1.DAT has no room 0xA9B40100 in landblock 0xA9B4."),
        (0xA9B5_0001, "Client_Cell_1.DAT: record 0xA9B5FFFF is damaged"),
    ] {
        let stage = entered(cell);
        let complaint = stage.session.missing_ground().unwrap();
        assert!(complaint.starts_with(words), "{complaint}");
        assert_eq!(chat(&stage), [complaint]);
    }
}

#[test]
fn nothing_is_said_of_a_landblock_that_is_there_or_without_dat_files() {
    let mut without_dats = Stage::entered(ME, at(10.0, 10.0));
    without_dats.wait(2.0);
    for stage in [entered(0xA9B4_0001), without_dats] {
        assert_eq!((stage.session.missing_ground(), chat(&stage)), (None, Vec::new()));
    }
}
