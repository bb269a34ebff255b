//! Small tables in the shape of retail's, with the awkward cases.

use arwic_dat::*;
use arwic_looks::Wardrobe;
use arwic_wire::{DataId, ObjDesc, PartSwap, TextureSwap};
use std::sync::Arc;

pub(crate) const SETUP: DataId = DataId(0x0200_0001);
const HEAD: u8 = 16;

fn texture(number: u32) -> DataId {
    DataId(0x0500_7000 + number)
}

fn model(number: u32) -> DataId {
    DataId(0x0100_7000 + number)
}

fn on_head(head: Option<u32>, textures: &[[u32; 2]]) -> ObjDesc {
    let swap = |&[old, new]: &[u32; 2]| TextureSwap { part: HEAD, old: texture(old), new: texture(new) };
    ObjDesc {
        part_swaps: Vec::from_iter(head.map(|it| PartSwap { part: HEAD, model: model(it) })),
        texture_swaps: textures.iter().map(swap).collect(),
        ..ObjDesc::default()
    }
}

/// Stores set `number`, whose palettes end in that number and their index.
fn pal_set(file: &mut ArchiveWriter, number: u32, count: u32) -> DataId {
    let id = DataId(0x0F00_7000 + number);
    let palettes = (0..count).map(|index| DataId(0x0400_7000 + 16 * number + index)).collect();
    file.insert(id, &PalSet { palettes });
    id
}

/// A garment that covers some parts. Its colours are 9 and then 4, and it lacks the gender's 5.
fn gear(file: &mut ArchiveWriter, weenie: u32, table: u32, number: u32, parts: &[u32]) -> Vec<Gear> {
    let covered = |&part: &u32| ClothingPart {
        part,
        model: model(0x100 * number + part),
        textures: vec![[texture(0x100), texture(0x100 + number)]],
    };
    let mut colour = |set| {
        let first = 320 + 64 * number;
        let main = ClothingDye { ranges: vec![[first, 32], [first + 48, 8]], shades: pal_set(file, set, 4) };
        let trim = ClothingDye { ranges: vec![[first + 32, 16]], shades: pal_set(file, 15, 2) };
        ClothingColour { icon: DataId(0), dyes: vec![main, trim] }
    };
    let colours = vec![(9, colour(2 + 2 * number)), (4, colour(3 + 2 * number))].into();
    let fits = vec![(SETUP.0, ClothingFit { parts: parts.iter().map(covered).collect() })].into();
    file.insert(DataId(table), &ClothingTable { fits, colours });
    vec![Gear { name: format!("Garment {number}"), clothing_table: DataId(table), weenie }]
}

/// Hair style 1 is bald. Style 2 has the head of style 0, with another texture. Style 3 has two textures.
pub(crate) fn gender(file: &mut ArchiveWriter) -> Gender {
    let style = |head, textures: &[[u32; 2]]| HairStyle {
        bald: head == 1,
        looks: on_head(Some(head), textures),
        ..HairStyle::default()
    };
    let eyes = |new| EyeStyle {
        looks: on_head(None, &[[0x20, new]]),
        bald_looks: on_head(None, &[[0x28, new + 8]]),
        ..EyeStyle::default()
    };
    let strip = |old, new| FaceStyle { looks: on_head(None, &[[old, new]]), ..FaceStyle::default() };
    Gender {
        name: "Male".into(),
        scale: 100,
        setup: SETUP,
        base_palette: DataId(0x0400_0100),
        skin_colours: pal_set(file, 1, 5),
        hair_colours: vec![pal_set(file, 2, 3), pal_set(file, 3, 4)],
        hair_styles: vec![
            style(0, &[[0x10, 0x11]]),
            style(1, &[[0x10, 0x12]]),
            style(0, &[[0x10, 0x13]]),
            style(2, &[[0x10, 0x14], [0x15, 0x16]]),
        ],
        eye_colours: vec![DataId(0x0400_7001), DataId(0x0400_7002)],
        eyes: vec![eyes(0x21), eyes(0x22)],
        noses: vec![strip(0x30, 0x31), strip(0x30, 0x32)],
        mouths: vec![strip(0x40, 0x41), strip(0x40, 0x42)],
        headgear: gear(file, 118, 0x1000_0009, 1, &[16]),
        shirts: gear(file, 130, 0x1000_0001, 2, &[0, 9]),
        trousers: gear(file, 127, 0x1000_0002, 3, &[0, 1, 2]),
        footwear: gear(file, 132, 0x1000_001F, 4, &[2, 3]),
        clothing_colours: vec![4, 5, 9],
        ..Gender::default()
    }
}

pub(crate) fn wardrobe_of(heritage: u32, change: impl FnOnce(&mut Gender)) -> Wardrobe {
    let mut file = ArchiveWriter::new(Role::Portal);
    let mut gender = gender(&mut file);
    change(&mut gender);
    let dats = Dats::from_archives([Archive::from_bytes("portal", file.finish()).unwrap()]);
    Wardrobe::load(&Arc::new(dats), heritage, 1, &gender)
}

pub(crate) fn wardrobe() -> Wardrobe {
    wardrobe_of(1, |_| {})
}
