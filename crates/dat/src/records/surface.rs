//! Materials, images and palettes.

use arwic_wire::{Codec, Count, DataId, Reader, Result, Wire, Writer};
use serde::{Serialize, Serializer};

use super::PixelFormat;

/// Alpha, red, green and blue, from the top byte down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Wire)]
pub struct Colour(pub u32);

impl Colour {
    pub const fn from_rgba([r, g, b, a]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([a, r, g, b]))
    }

    pub const fn rgba(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:#010X}", self.0))
    }
}

/// A material: a texture or one colour (ids 0x08).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Surface {
    pub flags: u32,
    /// A SurfaceTexture, if [`Self::is_textured`].
    #[wire(when = *flags & Self::TEXTURED != 0)]
    pub texture: DataId,
    /// Replaces an indexed image's own palette.
    #[wire(when = *flags & Self::TEXTURED != 0)]
    pub palette: DataId,
    #[wire(when = *flags & Self::TEXTURED == 0)]
    pub colour: Colour,
    /// 0 is opaque.
    pub translucency: f32,
    /// How much it glows with no light on it, from 0 to 1.
    pub luminosity: f32,
    pub diffuse: f32,
}

impl Surface {
    pub const SOLID: u32 = 1;
    pub const IMAGE: u32 = 2;
    /// An image with holes.
    pub const CLIP_MAP: u32 = 4;
    pub const TRANSLUCENT: u32 = 0x10;
    /// Blended by the image's alpha.
    pub const ALPHA: u32 = 0x100;
    pub const INVERSE_ALPHA: u32 = 0x200;
    pub const ADDITIVE: u32 = 0x1_0000;
    const TEXTURED: u32 = Self::IMAGE | Self::CLIP_MAP;

    pub const fn is_textured(&self) -> bool {
        self.has(Self::TEXTURED)
    }

    /// Whether any of `flags` is set.
    pub const fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// One picture at several sizes (ids 0x05).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SurfaceTexture {
    pub category: u32,
    /// 2 for a flat image.
    pub texture_type: u8,
    /// RenderSurface ids, the most detailed first.
    #[wire(len = u32)]
    pub images: Vec<DataId>,
}

impl SurfaceTexture {
    /// A flat texture of one image.
    pub fn of(image: DataId) -> Self {
        Self { category: 0, texture_type: 2, images: vec![image] }
    }
}

/// An image as it is stored (ids 0x06 and 0x07).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct RenderSurface {
    pub category: u32,
    pub width: u32,
    pub height: u32,
    pub format: PixelFormat,
    #[wire(with = Bytes)]
    #[serde(rename = "data_length", serialize_with = "length")]
    pub data: Vec<u8>,
    /// For an indexed format.
    #[wire(when = format.is_indexed())]
    pub palette: DataId,
}

pub(super) fn length<S: Serializer>(bytes: &[u8], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    bytes.len().serialize(serializer)
}

/// A 32-bit length and that many bytes, copied at once.
struct Bytes;

impl Codec<Vec<u8>> for Bytes {
    fn read(reader: &mut Reader<'_>) -> Result<Vec<u8>> {
        let length = reader.read::<u32>()?.to_len();
        reader.take(length).map(Vec::from)
    }
    fn write(bytes: &Vec<u8>, writer: &mut Writer) {
        writer.write(&u32::from_len(bytes.len()));
        writer.bytes(bytes);
    }
}

/// The colours of indexed images (ids 0x04).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Palette {
    #[wire(len = u32)]
    pub colours: Vec<Colour>,
}

impl Palette {
    /// Takes a range of colours from `other`, cut to the length of the shorter palette.
    pub fn copy_range(&mut self, other: &Self, range: std::ops::Range<usize>) {
        for (own, new) in self.colours.iter_mut().zip(&other.colours).take(range.end).skip(range.start) {
            *own = *new;
        }
    }
}

/// Shades of one colour (ids 0x0F).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct PalSet {
    #[wire(len = u32)]
    pub palettes: Vec<DataId>,
}
