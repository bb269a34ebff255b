//! What a face is made of. Colours are sRGB, written 0xRRGGBB.

use super::{Colours, Pattern, Texture};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Material {
    Plain(u32),
    /// Thin enough to be bright from either side.
    Cloth(u32),
    /// Emissive: as bright in the dark as by day.
    Glowing(u32),
    /// Emissive and translucent.
    Crystal(u32),
    Textured(Texture),
    /// An indexed image, whose own palette has these colours.
    Dyed(Colours, Pattern),
}

impl From<u32> for Material {
    fn from(colour: u32) -> Self {
        Self::Plain(colour)
    }
}

impl From<Texture> for Material {
    fn from(texture: Texture) -> Self {
        Self::Textured(texture)
    }
}

/// A colour made lighter or darker. The factor moves in steps, which keeps images small once compressed.
pub(crate) fn shade(colour: u32, factor: f32) -> [u8; 4] {
    let factor = (factor * 32.0) as i32 as f32 / 32.0;
    let channel = |shift: u32| ((colour >> shift & 255) as f32 * factor) as u8;
    [channel(16), channel(8), channel(0), 255]
}

/// The colour that is `share` of the way from one to another.
pub(crate) fn mix(from: u32, to: u32, share: f32) -> u32 {
    let share = (share.clamp(0.0, 1.0) * 16.0) as u32;
    let channel =
        |shift: u32| (((from >> shift & 255) * (16 - share) + (to >> shift & 255) * share) / 16) << shift;
    channel(16) | channel(8) | channel(0)
}
