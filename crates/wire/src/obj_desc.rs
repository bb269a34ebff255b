//! Changes to a model's appearance, as servers send them and character tables store them.

use crate::{DataId, KnownId, Wire};
use serde::Serialize;

type PaletteId = KnownId<0x0400_0000>;
type TextureId = KnownId<0x0500_0000>;
type PartId = KnownId<0x0100_0000>;

/// Swapped colours, textures and parts.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Wire)]
pub struct ObjDesc {
    /// Always 0x11.
    pub marker: u8,
    /// The palette that the ranges are copied onto; stored only if there are any.
    #[wire(word(palettes: u8), word(textures: u8), word(parts: u8), when = *palettes > 0, with = PaletteId)]
    pub base_palette: DataId,
    /// Ranges of colours, applied in order.
    #[wire(count = palettes)]
    pub sub_palettes: Vec<SubPalette>,
    /// Textures replaced on single parts.
    #[wire(count = textures)]
    pub texture_swaps: Vec<TextureSwap>,
    /// Parts replaced.
    #[wire(count = parts, align)]
    pub part_swaps: Vec<PartSwap>,
}

impl Default for ObjDesc {
    fn default() -> Self {
        Self {
            marker: 0x11,
            base_palette: DataId(0),
            sub_palettes: Vec::new(),
            texture_swaps: Vec::new(),
            part_swaps: Vec::new(),
        }
    }
}

/// A range of colours taken from another palette.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Wire)]
pub struct SubPalette {
    /// Where the colours come from.
    #[wire(with = PaletteId)]
    pub palette: DataId,
    /// The first group of 8 colours.
    pub offset: u8,
    /// How many groups; 0 means 256.
    pub length: u8,
}

impl SubPalette {
    /// The indices of the colours that it replaces.
    pub fn colours(self) -> std::ops::Range<usize> {
        let groups = if self.length == 0 { 256 } else { usize::from(self.length) };
        8 * usize::from(self.offset)..8 * (usize::from(self.offset) + groups)
    }
}

/// One SurfaceTexture in place of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Wire)]
pub struct TextureSwap {
    /// The part's index in the Setup.
    pub part: u8,
    /// The texture to replace.
    #[wire(with = TextureId)]
    pub old: DataId,
    /// Its replacement.
    #[wire(with = TextureId)]
    pub new: DataId,
}

/// One GfxObj in place of a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Wire)]
pub struct PartSwap {
    /// The part's index in the Setup.
    pub part: u8,
    /// Its replacement.
    #[wire(with = PartId)]
    pub model: DataId,
}
