//! Stored pixel formats, decoded to RGBA.

use std::io::Cursor;

use arwic_wire::{DataId, Wire};
use serde::Serialize;

use crate::{Colour, Fault, Palette, RenderSurface};

/// The longest side of an image that is decoded.
pub(crate) const MAX_SIDE: u32 = 4096;
/// On a clip map, palette indices below this are holes.
const FIRST_OPAQUE_INDEX: usize = 8;

/// How a [`RenderSurface`] stores its pixels. Rows run from the top and have no padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Wire)]
#[wire(tag = u32)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Bytes of blue, green and red.
    #[wire(id = 0x14)]
    R8G8B8,
    /// Bytes of blue, green, red and alpha.
    #[default]
    #[wire(id = 0x15)]
    A8R8G8B8,
    /// 16 bits, red highest.
    #[wire(id = 0x17)]
    R5G6B5,
    /// 16 bits, alpha highest.
    #[wire(id = 0x1A)]
    A4R4G4B4,
    /// One byte, decoded as grey.
    #[wire(id = 0x1C)]
    A8,
    /// An 8-bit index into a palette.
    #[wire(id = 0x29)]
    P8,
    /// A 16-bit index into a palette.
    #[wire(id = 0x65)]
    Index16,
    /// Bytes of red, green and blue.
    #[wire(id = 0xF3)]
    LandscapeRgb,
    /// One byte, decoded as grey.
    #[wire(id = 0xF4)]
    LandscapeAlpha,
    /// A whole JPEG file.
    #[wire(id = 0x1F4)]
    Jpeg,
    /// Blocks of 4 x 4 in 8 bytes.
    #[wire(id = 0x3154_5844)]
    Dxt1,
    /// Blocks of 4 x 4 in 16 bytes, with explicit alpha.
    #[wire(id = 0x3354_5844)]
    Dxt3,
    /// Blocks of 4 x 4 in 16 bytes, with interpolated alpha.
    #[wire(id = 0x3554_5844)]
    Dxt5,
    /// A format that the game's files are not known to use.
    #[wire(other)]
    Other(u32),
}

impl PixelFormat {
    /// Whether pixels are indices into a palette.
    pub const fn is_indexed(self) -> bool {
        matches!(self, Self::P8 | Self::Index16)
    }
}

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
}

impl From<&Image> for RenderSurface {
    fn from(image: &Image) -> Self {
        let mut data = image.rgba.clone();
        data.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        let (width, height) = (image.width, image.height);
        Self { category: 0, width, height, format: PixelFormat::A8R8G8B8, data, palette: DataId(0) }
    }
}

impl RenderSurface {
    /// Decodes the pixels. An indexed format needs `palette`; `clip` makes the holes of a clip map transparent.
    pub fn to_image(&self, palette: Option<&Palette>, clip: bool) -> Result<Image, Fault> {
        let indexed = |index: usize| match clip && index < FIRST_OPAQUE_INDEX {
            true => [0; 4],
            false => {
                palette.and_then(|palette| palette.colours.get(index)).map_or([0; 4], |c| Colour::rgba(*c))
            }
        };
        match self.format {
            format if format.is_indexed() && palette.is_none() => Err(Fault::NoPalette),
            PixelFormat::R8G8B8 => self.each(|[b, g, r]| [r, g, b, 255]),
            PixelFormat::A8R8G8B8 => self.each(|[b, g, r, a]| [r, g, b, a]),
            PixelFormat::LandscapeRgb => self.each(|[r, g, b]| [r, g, b, 255]),
            PixelFormat::A8 | PixelFormat::LandscapeAlpha => self.each(|[grey]| [grey, grey, grey, 255]),
            PixelFormat::R5G6B5 => self.each(|bytes| {
                let word = u16::from_le_bytes(bytes);
                let widen = |shift: u16, bits: u16| {
                    let high = (word >> shift << (8 - bits)) as u8;
                    high | high >> bits
                };
                [widen(11, 5), widen(5, 6), widen(0, 5), 255]
            }),
            PixelFormat::A4R4G4B4 => {
                self.each(|[gb, ar]| [ar & 15, gb >> 4, gb & 15, ar >> 4].map(|n| n * 17))
            }
            PixelFormat::P8 => self.each(|[index]| indexed(index.into())),
            PixelFormat::Index16 => self.each(|bytes| indexed(u16::from_le_bytes(bytes).into())),
            PixelFormat::Dxt1 => self.blocks(8, bcdec_rs::bc1, clip),
            PixelFormat::Dxt3 => self.blocks(16, bcdec_rs::bc2, clip),
            PixelFormat::Dxt5 => self.blocks(16, bcdec_rs::bc3, clip),
            PixelFormat::Jpeg => jpeg(&self.data).map_err(|error| Fault::Jpeg(error.to_string())),
            PixelFormat::Other(code) => Err(Fault::PixelFormat(code)),
        }
    }

    /// The stored bytes, for units of `side` x `side` pixels in `size` bytes each.
    fn units(&self, side: u32, size: usize) -> Result<&[u8], Fault> {
        if ![self.width, self.height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Fault::ImageSize(self.width, self.height));
        }
        let needed = (self.width.div_ceil(side) * self.height.div_ceil(side)) as usize * size;
        self.data.get(..needed).ok_or(Fault::PixelsShort { found: self.data.len(), needed })
    }

    fn each<const N: usize>(&self, pixel: impl Fn([u8; N]) -> [u8; 4]) -> Result<Image, Fault> {
        let pixels: Vec<_> = self.units(1, N)?.as_chunks().0.iter().map(|&bytes| pixel(bytes)).collect();
        Ok(Image { width: self.width, height: self.height, rgba: pixels.into_flattened() })
    }

    fn blocks(&self, size: usize, decode: fn(&[u8], &mut [u8], usize), clip: bool) -> Result<Image, Fault> {
        let stored = self.units(4, size)?;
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
        if clip {
            pixels.iter_mut().filter(|pixel| pixel[..3] == [0; 3]).for_each(|pixel| pixel[3] = 0);
        }
        Ok(Image { width: self.width, height: self.height, rgba: pixels.into_flattened() })
    }
}

/// The size comes from the JPEG itself: the record's own fields may be 0.
fn jpeg(bytes: &[u8]) -> image::ImageResult<Image> {
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Jpeg);
    reader.limits(limits);
    let image = reader.decode()?.into_rgba8();
    Ok(Image { width: image.width(), height: image.height(), rgba: image.into_raw() })
}
