//! Stored pixel formats, decoded to RGBA.

use std::io::Cursor;

use arwic_wire::DataId;

use crate::error::Fault;
use crate::records::{Palette, PixelFormat, RenderSurface};

/// The longest side of an image that is decoded.
pub(crate) const MAX_SIDE: u32 = 4096;
/// On a clip map, palette indices below this are holes.
const FIRST_OPAQUE_INDEX: usize = 8;

/// Decoded pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Red, green, blue and straight alpha, from the top left.
    pub rgba: Vec<u8>,
}

impl Image {
    /// An image whose pixels are a function of x and y.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(4 * width as usize * height as usize);
        for y in 0..height {
            for x in 0..width {
                rgba.extend_from_slice(&pixel(x, y));
            }
        }
        Self { width, height, rgba }
    }

    /// The pixel at x, y.
    ///
    /// # Panics
    /// If that is below the image.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// This image with another blended over it, top left on top left. The size stays.
    pub fn with_layer(&self, layer: &Self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let mut pixel = self.pixel(x, y);
            if x < layer.width && y < layer.height {
                blend(&mut pixel, layer.pixel(x, y));
            }
            pixel
        })
    }
}

pub(crate) fn blend(below: &mut [u8; 4], above: [u8; 4]) {
    let cover = u32::from(above[3]);
    let rest = u32::from(below[3]) * (255 - cover) / 255;
    for channel in 0..3 {
        let sum = u32::from(above[channel]) * cover + u32::from(below[channel]) * rest;
        below[channel] = (sum / (cover + rest).max(1)) as u8;
    }
    below[3] = (cover + rest) as u8;
}

impl From<&Image> for RenderSurface {
    fn from(image: &Image) -> Self {
        let mut data = image.rgba.clone();
        for pixel in data.as_chunks_mut::<4>().0.iter_mut() {
            pixel.swap(0, 2);
        }
        Self {
            category: 0,
            width: image.width,
            height: image.height,
            format: PixelFormat::A8R8G8B8,
            data,
            palette: DataId(0),
        }
    }
}

impl RenderSurface {
    /// Decodes the pixels. An indexed format needs `palette`; `clip` makes its first eight colours the holes of a
    /// clip map. Every other format keeps its own alpha.
    pub fn to_image(&self, palette: Option<&Palette>, clip: bool) -> Result<Image, Fault> {
        let indexed = |index: usize| {
            let is_hole = clip && index < FIRST_OPAQUE_INDEX;
            let colour = palette.and_then(|palette| palette.colours.get(index)).filter(|_| !is_hole);
            colour.map_or([0; 4], |colour| colour.rgba())
        };
        match self.format {
            format if format.is_indexed() && palette.is_none() => Err(Fault::NoPalette),
            PixelFormat::R8G8B8 => self.decode_pixels(|[b, g, r]| [r, g, b, 255]),
            PixelFormat::A8R8G8B8 => self.decode_pixels(|[b, g, r, a]| [r, g, b, a]),
            PixelFormat::LandscapeRgb => self.decode_pixels(|[r, g, b]| [r, g, b, 255]),
            PixelFormat::A8 | PixelFormat::LandscapeAlpha => {
                self.decode_pixels(|[grey]| [grey, grey, grey, 255])
            }
            PixelFormat::R5G6B5 => self.decode_pixels(|bytes| {
                let word = u16::from_le_bytes(bytes);
                let widen = |shift: u16, bits: u16| {
                    let high = (word >> shift << (8 - bits)) as u8;
                    high | high >> bits
                };
                [widen(11, 5), widen(5, 6), widen(0, 5), 255]
            }),
            PixelFormat::A4R4G4B4 => {
                self.decode_pixels(|[gb, ar]| [ar & 15, gb >> 4, gb & 15, ar >> 4].map(|n| n * 17))
            }
            PixelFormat::P8 => self.decode_pixels(|[index]| indexed(index.into())),
            PixelFormat::Index16 => self.decode_pixels(|bytes| indexed(u16::from_le_bytes(bytes).into())),
            PixelFormat::Dxt1 => self.decode_blocks(8, bcdec_rs::bc1),
            PixelFormat::Dxt3 => self.decode_blocks(16, bcdec_rs::bc2),
            PixelFormat::Dxt5 => self.decode_blocks(16, bcdec_rs::bc3),
            PixelFormat::Jpeg => jpeg(&self.data).map_err(|error| Fault::Jpeg(error.to_string())),
            PixelFormat::Other(code) => Err(Fault::PixelFormat(code)),
        }
    }

    /// The bytes that the image needs, in a format that stores each square of `side` x `side` pixels in `size` bytes.
    fn stored_bytes(&self, side: u32, size: usize) -> Result<&[u8], Fault> {
        if ![self.width, self.height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Fault::ImageSize(self.width, self.height));
        }
        let needed = (self.width.div_ceil(side) * self.height.div_ceil(side)) as usize * size;
        self.data.get(..needed).ok_or(Fault::PixelsShort { found: self.data.len(), needed })
    }

    fn decode_pixels<const N: usize>(&self, pixel: impl Fn([u8; N]) -> [u8; 4]) -> Result<Image, Fault> {
        let pixels: Vec<_> =
            self.stored_bytes(1, N)?.as_chunks().0.iter().map(|&bytes| pixel(bytes)).collect();
        Ok(Image { width: self.width, height: self.height, rgba: pixels.into_flattened() })
    }

    fn decode_blocks(&self, size: usize, decode: fn(&[u8], &mut [u8], usize)) -> Result<Image, Fault> {
        let stored = self.stored_bytes(4, size)?;
        let (width, height) = (self.width as usize, self.height as usize);
        let mut pixels = vec![[0; 4]; width * height];
        for (index, block) in stored.chunks_exact(size).enumerate() {
            let mut decoded = [[0; 4]; 16];
            decode(block, decoded.as_flattened_mut(), 16);
            let (x, y) = (index % width.div_ceil(4) * 4, index / width.div_ceil(4) * 4);
            let across = (width - x).min(4);
            for (row, y) in decoded.chunks_exact(4).zip(y..height) {
                pixels[y * width + x..][..across].copy_from_slice(&row[..across]);
            }
        }
        Ok(Image { width: self.width, height: self.height, rgba: pixels.into_flattened() })
    }
}

/// The size comes from the JPEG itself: the record's own fields may be 0.
fn jpeg(bytes: &[u8]) -> image::ImageResult<Image> {
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Jpeg);
    reader.limits(limits);
    let image = reader.decode()?.into_rgba8();
    Ok(Image { width: image.width(), height: image.height(), rgba: image.into_raw() })
}
