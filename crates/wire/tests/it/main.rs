//! Layouts against bytes written out by hand.

use arwic_wire::*;
use glam::{DVec3, Quat, Vec3};
use std::fmt::Debug;

fn both_ways<T: Wire + PartialEq + Debug>(value: T, bytes: &[u8]) {
    assert_eq!(value.to_bytes(), bytes);
    assert_eq!(T::from_bytes(bytes).unwrap(), value);
}

#[derive(Debug, PartialEq, Wire)]
struct Flagged {
    #[wire(word(flags: u8))]
    kind: u8,
    #[wire(bit(flags, 1))]
    open: bool,
    #[wire(bit(flags, 4), len = u8)]
    list: Option<Vec<u16>>,
    #[wire(when = *kind == 2, align)]
    extra: Option<u8>,
    #[wire(trailing)]
    tail: Option<u8>,
}

#[derive(Debug, PartialEq, Wire)]
struct Kept {
    flags: u8,
    #[wire(bit(flags, 2))]
    value: Option<u8>,
    #[wire(count = flags >> 4, pad = 1)]
    items: Vec<u8>,
}

#[derive(Debug, PartialEq, Wire)]
#[wire(tag = u8)]
enum Tree {
    #[wire(id = 0)]
    Leaf,
    #[wire(id = 1)]
    Node(Box<Tree>),
    #[wire(other)]
    Other(u8),
}

#[test]
fn flags_are_computed_from_the_fields_present() {
    let full = Flagged { kind: 2, open: true, list: Some(vec![0x0102]), extra: Some(9), tail: Some(7) };
    both_ways(full, &[5, 2, 1, 2, 1, 9, 0, 0, 7]);
    both_ways(Flagged { kind: 0, open: false, list: None, extra: None, tail: None }, &[0; 4]);
    assert_eq!(Flagged::from_bytes(&[2, 0, 0, 0]).unwrap_err().to_string(), "unknown flags 0x2 at offset 0");
    assert_eq!(Kept { flags: 0x11, value: Some(3), items: vec![4] }.to_bytes(), [0x13, 3, 4, 0]);
}

#[test]
fn claimed_counts_nesting_and_leftovers_are_refused() {
    let huge = Reader::new(&[0xFF; 8]).read_with::<List<u32>, Vec<u64>>().unwrap_err();
    assert_eq!(huge.kind(), &ErrorKind::Count(u32::MAX as usize));
    both_ways(Tree::Node(Box::new(Tree::Other(9))), &[1, 9]);
    assert_eq!(Tree::from_bytes(&[1; 100_000]).unwrap_err().kind(), &ErrorKind::TooDeep);
    assert_eq!(Tree::from_bytes(&[0, 0]).unwrap_err().to_string(), "1 bytes are left over at offset 1");
}

#[test]
fn strings_are_padded_windows_1252() {
    both_ways("Zoë’s".to_owned(), b"\x05\0Zo\xEB\x92s\0");
    assert_eq!(encode_text("a日é").as_ref(), b"a?\xE9");
    assert_eq!(String::from_bytes(&"x".repeat(70_000).to_bytes()).unwrap().len(), 70_000);
    assert_eq!(printable("a\x1b[2J\n\u{9b}"), "a\\u{1b}[2J\\n\\u{9b}");
}

#[test]
fn packed_numbers_have_their_three_lengths() {
    both_ways(Packed(0x7F), &[0x7F]);
    both_ways(Packed(0x1234), &[0x92, 0x34]);
    both_ways(Packed(0x0123_4567), &[0xC1, 0x23, 0x67, 0x45]);
    both_ways(PartSwap { part: 1, model: DataId(0x0101_2345) }, &[1, 0x01, 0x80, 0x45, 0x23]);
}

#[test]
fn obj_desc_stores_its_base_palette_only_with_ranges() {
    both_ways(ObjDesc::default(), &[0x11, 0, 0, 0]);
    let range = SubPalette { palette: DataId(0x0400_0002), offset: 0, length: 0 };
    let desc = ObjDesc { base_palette: DataId(0x0400_007E), sub_palettes: vec![range], ..ObjDesc::default() };
    both_ways(desc, &[0x11, 1, 0, 0, 0x7E, 0, 2, 0, 0, 0, 0, 0]);
    assert_eq!(range.colours(), 0..2048);
}

#[test]
fn ids_parse_in_either_case_and_print_one_way() {
    assert_eq!("a9b4".parse(), Ok(LandblockId::new(0xA9, 0xB4)));
    assert_eq!("0X7a9b4013".parse::<ObjectId>().unwrap().to_string(), "0x7A9B4013");
    assert!("A9B4FFFF".parse::<LandblockId>().is_err() && "+1".parse::<DataId>().is_err());
    assert_eq!(format!("{:?}", Password::from("secret")), "Password(hidden)");
}

#[test]
fn positions_know_their_cell_and_heading() {
    let spot =
        Position::outdoors(DVec3::new(169.0 * 192.0 + 84.0, 180.0 * 192.0 + 7.0, 94.0), Quat::IDENTITY);
    assert_eq!((spot.cell, spot.frame.origin), (CellId(0xA9B4_0019), Vec3::new(84.0, 7.0, 94.0)));
    let east = Frame::facing(Vec3::ZERO, 90.0);
    assert!((east.rotation * Vec3::Y).abs_diff_eq(Vec3::X, 1e-6) && (east.heading() - 90.0).abs() < 1e-3);
    assert_eq!(Quat::IDENTITY.to_bytes()[..4], 1f32.to_le_bytes());
}
