//! What a running ACE made of these choices, with the tables of `tables.rs` written into its portal file.

use crate::tables::wardrobe;
use arwic_protocol::{Appearance, Barber};
use arwic_wire::{DataId, ObjDesc};

fn chosen() -> Appearance {
    Appearance {
        eyes: 1,
        nose: 1,
        mouth: 0,
        hair_color: 1,
        eye_color: 1,
        hair_style: 1,
        headgear_style: 0,
        headgear_color: 4,
        shirt_style: 0,
        shirt_color: 9,
        pants_style: 0,
        pants_color: 4,
        footwear_style: 0,
        footwear_color: 9,
        skin_shade: 0.4,
        hair_shade: 0.6,
        headgear_shade: 1.0,
        shirt_shade: 0.25,
        pants_shade: 0.5,
        footwear_shade: 0.76,
    }
}

/// The ranges, the textures and the parts, each id by its last three hex digits.
fn in_short(looks: &ObjDesc) -> [String; 3] {
    let short = |id: DataId| format!("{:03X}", id.0 & 0xFFF);
    let ranges =
        looks.sub_palettes.iter().map(|it| format!("{}@{}+{}", short(it.palette), it.offset, it.length));
    let textures =
        looks.texture_swaps.iter().map(|it| format!("{}:{}>{}", it.part, short(it.old), short(it.new)));
    let parts = looks.part_swaps.iter().map(|it| format!("{}:{}", it.part, short(it.model)));
    [Vec::from_iter(ranges), Vec::from_iter(textures), Vec::from_iter(parts)].map(|list| list.join(" "))
}

/// The face that ACE's barber first told.
fn told() -> Barber {
    Barber {
        base_palette: DataId(0x0400_0100),
        head: DataId(0x0100_7001),
        hair: DataId(0x0500_7012),
        default_hair: DataId(0x0500_7010),
        eyes: DataId(0x0500_702A),
        default_eyes: DataId(0x0500_7028),
        nose: DataId(0x0500_7032),
        default_nose: DataId(0x0500_7030),
        mouth: DataId(0x0500_7041),
        default_mouth: DataId(0x0500_7040),
        skin_palette: DataId(0x0400_7011),
        hair_palette: DataId(0x0400_7032),
        eyes_palette: DataId(0x0400_7002),
        setup: DataId(0x0200_0001),
        options: [0, 0],
    }
}

const CLOTHES: [&str; 3] = [
    "091@64+4 091@70+1 0F0@68+2 060@56+4 060@62+1 0F0@60+2 053@48+4 053@54+1 0F1@52+2 0A3@72+4 0A3@78+1 0F1@76+2",
    "0:100>103 1:100>103 2:100>103 0:100>102 9:100>102 16:100>101 2:100>104 3:100>104",
    "0:300 1:301 2:302 0:200 9:209 16:110 2:402 3:403",
];

fn dressed(face: [&str; 3]) -> [String; 3] {
    [0, 1, 2].map(|list| format!("{} {}", face[list], CLOTHES[list]))
}

#[test]
fn the_preview_of_a_new_character_is_what_ace_described() {
    let face = ["032@24+8 011@0+24 002@32+8", "16:010>012 16:028>02A 16:030>032 16:040>041", "16:001"];
    assert_eq!(in_short(&wardrobe().figure(&chosen()).looks), dressed(face));
    assert_eq!(wardrobe().face(&chosen()), told());
}

#[test]
fn a_change_at_the_barber_comes_to_what_ace_described() {
    let wardrobe = wardrobe();
    let present = wardrobe.with_face(chosen(), &told());
    let features =
        Appearance { hair_style: 3, hair_color: 0, eyes: 0, eye_color: 0, nose: 0, mouth: 1, ..present };
    let wanted = Appearance { hair_shade: 1.0, skin_shade: 1.0, ..features };
    let request = wardrobe.request(&told(), &wanted, None).unwrap();
    let looks = wardrobe.figure(&wardrobe.with_face(chosen(), &request)).looks;
    let face = ["022@24+8 014@0+24 001@32+8", "16:010>014 16:020>021 16:030>031 16:040>042", "16:002"];
    assert_eq!(in_short(&looks), dressed(face));
    assert!(wardrobe.shows(&looks, &request) && !wardrobe.shows(&looks, &told()));
}
