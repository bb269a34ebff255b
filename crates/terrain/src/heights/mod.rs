//! Heights alone, in and out of other programs' files.
//!
//! | File | A point is |
//! |---|---|
//! | `.png` | 16-bit grey, from black at the lowest Z to white at the highest |
//! | `.csv` | Its Z, one row a line |
//! | `.bmp`, and an 8-bit `.png` on the way in | 8-bit grey of Z + 128, as CentrED# has it |
//! | `.mul`, in only | A land tile's height in Ultima Online's `map*.mul` |

mod mul;
mod picture;
mod table;

use crate::file::read_file;
use crate::{Canvas, Map, MapError, Overwrite, Tile, write_atomically};
use std::path::Path;

/// Reads a file, by its extension, as a map of grass.
///
/// A `.mul` file does not state its size: `size` gives it, where it is not one of Ultima Online's own maps.
pub fn import(path: &Path, size: Option<(i32, i32)>) -> Result<Map, MapError> {
    read_file(path, |input| match extension(path).as_str() {
        "png" | "bmp" => picture::read(input),
        "csv" | "tsv" => table::read(input),
        "mul" => mul::read(input, path, size),
        "uop" => Err(MapError::Invalid("unpack the .uop to a map*.mul first".into())),
        _ => Err(MapError::Invalid("heights come from a .png, .csv, .bmp or .mul file".into())),
    })
}

/// Writes a file, by its extension, and counts the points that it had to clip. Only a `.bmp` clips.
pub fn export(map: &Map, path: &Path, overwrite: Overwrite) -> Result<usize, MapError> {
    let mut clipped = 0;
    write_atomically(path, overwrite, |out| match extension(path).as_str() {
        "png" => picture::write_png16(map, out),
        "bmp" => picture::write_bmp8(map, out).map(|count| clipped = count),
        "csv" => table::write(map, out),
        _ => Err(std::io::Error::other("heights go to a .png, .csv or .bmp file")),
    })?;
    Ok(clipped)
}

/// Gives `canvas` the heights of `source`, which must be of its size, and keeps its terrain.
pub fn copy(source: &Map, canvas: &mut impl Canvas) -> Result<(), MapError> {
    let bounds = canvas.bounds();
    if source.bounds() != bounds {
        let (from, into) = ((source.width(), source.height()), (bounds.width(), bounds.height()));
        return Err(MapError::Invalid(format!(
            "the heights are {} x {} but the map is {} x {}: import them into a new map",
            from.0, from.1, into.0, into.1
        )));
    }
    for point in bounds.points() {
        if let Some((z, old)) = source.z(point).zip(canvas.tile(point)).filter(|(z, old)| *z != old.z) {
            canvas.set(point, Tile { z, ..old });
        }
    }
    Ok(())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
