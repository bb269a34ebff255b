//! The formats in which images are stored.

use arwic_wire::Wire;
use serde::Serialize;

/// How a [`RenderSurface`](super::RenderSurface) stores its pixels. Rows run from the top and have no padding.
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
