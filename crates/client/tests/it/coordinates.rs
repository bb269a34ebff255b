//! A position in the words that players quote.

use arwic_client::Session;
use arwic_dat::{Archive, ArchiveWriter, Dats, LandBlock, LandBlockInfo, Region, Role};
use arwic_wire::{CellId, Frame, LandblockId, Position};
use glam::vec3;

#[test]
fn a_building_has_map_coordinates_and_a_dungeon_has_none() {
    let (mut portal, mut cells) = (ArchiveWriter::new(Role::Portal), ArchiveWriter::new(Role::Cell));
    portal.insert(Region::ID, &Region::default());
    for (id, height) in [(LandblockId(0xA9B4), 47), (LandblockId(0x01D9), 0)] {
        cells.insert(LandBlock::id(id), &LandBlock { heights: [[height; 9]; 9], ..LandBlock::default() });
        cells.insert(LandBlockInfo::id(id), &LandBlockInfo { cell_count: 1, ..LandBlockInfo::default() });
    }
    let archives = [portal, cells].map(|writer| Archive::from_bytes("test", writer.finish()).unwrap());
    let session = Session::offline(Dats::from_archives(archives).into());
    let frame = Frame::facing(vec3(84.0, 12.0, 94.0), 0.0);
    let said = [0xA9B4_0100, 0x01D9_0100, 0x8602_01AD]
        .map(|cell| session.coordinates(&Position { cell: CellId(cell), frame }));
    assert_eq!(said, ["42.1N, 33.6E", "In a dungeon", "Indoors"]);
}
