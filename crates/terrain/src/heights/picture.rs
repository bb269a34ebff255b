//! Heights as shades of grey.

use crate::{Map, MapError, Z};
use image::codecs::{bmp::BmpEncoder, png::PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader};
use std::io::{self, BufRead, Seek, Write};

const SPAN: i32 = Z::MAX.get() - Z::MIN.get();
const WHITE: i32 = u16::MAX as i32;
/// The 8-bit grey of Z 0.
const MIDDLE: i32 = 128;

pub(super) fn read(input: impl BufRead + Seek) -> Result<Map, MapError> {
    let damaged = |error| MapError::Invalid(format!("it is not a whole PNG or BMP picture ({error})"));
    let decoder = ImageReader::new(input).with_guessed_format()?.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let (width, height) = Map::check_size(width.into(), height.into())?;
    let channels = usize::from(decoder.color_type().channel_count());
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let map = Map::new(width, height)?;
    match image.as_flat_samples_u16() {
        Some(deep) => {
            fill(map, deep.samples, channels, |grey| Z::MIN.get() + (grey * SPAN + WHITE / 2) / WHITE)
        }
        None => fill(map, image.as_bytes(), channels, |grey| grey - MIDDLE),
    }
}

fn fill<T: Copy + PartialEq + Into<i32>>(
    mut map: Map,
    samples: &[T],
    channels: usize,
    z: impl Fn(i32) -> i32,
) -> Result<Map, MapError> {
    for (y, row) in samples.chunks(map.width() as usize * channels).enumerate() {
        let coloured = |pixel: &[T]| matches!(pixel, [r, g, b, ..] if r != g || g != b);
        if let Some(x) = row.chunks(channels).position(coloured) {
            return Err(MapError::Invalid(format!(
                "pixel {x},{y} has a colour: save the picture as greyscale"
            )));
        }
        let heights: Vec<_> = row.chunks(channels).map(|pixel| Z::clamped(z(pixel[0].into()))).collect();
        map.load_heights(y as i32, &heights);
    }
    Ok(map)
}

/// A 16-bit PNG.
pub(super) fn write_png16(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let grey = |z: i32| (((z - Z::MIN.get()) * WHITE + SPAN / 2) / SPAN) as u16;
    let bytes: Vec<_> = all_heights(map)?.flat_map(|z| grey(z).to_ne_bytes()).collect();
    encode(PngEncoder::new(out), map, &bytes, ExtendedColorType::L16)
}

/// An 8-bit BMP. Counts the points that did not fit.
pub(super) fn write_bmp8(map: &Map, mut out: &mut dyn Write) -> io::Result<usize> {
    let bytes: Vec<_> = all_heights(map)?.map(|z| (z + MIDDLE).clamp(0, 255) as u8).collect();
    encode(BmpEncoder::new(&mut out), map, &bytes, ExtendedColorType::L8)?;
    Ok(all_heights(map)?.filter(|z| u8::try_from(z + MIDDLE).is_err()).count())
}

fn all_heights(map: &Map) -> io::Result<impl Iterator<Item = i32>> {
    map.check_loaded().map_err(io::Error::other)?;
    Ok((0..map.height()).flat_map(|y| map.heights(y)).map(Z::get))
}

fn encode(encoder: impl ImageEncoder, map: &Map, bytes: &[u8], colour: ExtendedColorType) -> io::Result<()> {
    encoder.write_image(bytes, map.width() as u32, map.height() as u32, colour).map_err(io::Error::other)
}
