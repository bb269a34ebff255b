//! Ultima Online's `map*.mul`: blocks of 8 x 8 tiles, column by column.

use crate::{Map, MapError, Point};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

const SIDE: i32 = 8;
const HEADER: usize = 4;
/// A tile's id, then its height.
const CELL: usize = 3;
const BLOCK: usize = HEADER + CELL * (SIDE * SIDE) as usize;

/// The maps that the game ships. `map3` and `map5` are of one length, so only their names tell them apart.
const KNOWN: [(&str, (i32, i32)); 6] = [
    ("map0", (7168, 4096)),
    ("map0", (6144, 4096)),
    ("map2", (2304, 1600)),
    ("map3", (2560, 2048)),
    ("map4", (1448, 1448)),
    ("map5", (1280, 4096)),
];

pub(super) fn read(
    mut input: impl Read + Seek,
    path: &Path,
    size: Option<(i32, i32)>,
) -> Result<Map, MapError> {
    let length = input.seek(SeekFrom::End(0))?;
    input.rewind()?;
    let (width, height) = size_of(length, path, size).map_err(MapError::Invalid)?;
    let (mut map, mut block) = (Map::new(width, height)?, [0; BLOCK]);
    for west in (0..width).step_by(SIDE as usize) {
        for north in (0..height).step_by(SIDE as usize) {
            input.read_exact(&mut block)?;
            for (cell, index) in block[HEADER..].chunks(CELL).zip(0..) {
                map.set_z(
                    Point::new(west + index % SIDE, north + index / SIDE),
                    cell[2].cast_signed().into(),
                );
            }
        }
    }
    Ok(map)
}

fn size_of(length: u64, path: &Path, given: Option<(i32, i32)>) -> Result<(i32, i32), String> {
    let blocks = length / BLOCK as u64;
    if blocks == 0 || !length.is_multiple_of(BLOCK as u64) {
        return Err(format!("{length} bytes are not whole blocks of {BLOCK}: is it cut, or not a map*.mul?"));
    }
    let fits = |(width, height): (i32, i32)| {
        width % SIDE == 0
            && height % SIDE == 0
            && i64::from(width / SIDE) * i64::from(height / SIDE) == blocks as i64
    };
    if let Some(size @ (width, height)) = given {
        let wrong = || format!("its {blocks} blocks of 8 x 8 tiles do not make a map of {width} x {height}");
        return fits(size).then_some(size).ok_or_else(wrong);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match KNOWN.into_iter().filter(|known| fits(known.1)).collect::<Vec<_>>()[..] {
        [(_, size)] => Ok(size),
        [] if blocks == 1 => Ok((SIDE, SIDE)),
        ref several => several.iter().find(|known| name.starts_with(known.0)).map(|known| known.1).ok_or_else(|| {
            format!("a .mul does not state its size, and its {blocks} blocks do not settle it: give --size WxH")
        }),
    }
}
