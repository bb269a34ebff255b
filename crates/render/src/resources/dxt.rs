//! DXT, the block compression that graphics cards read directly.

use super::mipmaps::cut_at;
use image::RgbaImage;

/// A way to store each 4 x 4 texels in a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dxt {
    /// 8 bytes, with holes but no other alpha. It is also called BC1.
    Dxt1,
    /// 16 bytes, with explicit alpha: BC2.
    Dxt3,
    /// 16 bytes, with interpolated alpha: BC3.
    Dxt5,
}

impl Dxt {
    pub(super) fn texture_format(self) -> wgpu::TextureFormat {
        match self {
            Self::Dxt1 => wgpu::TextureFormat::Bc1RgbaUnorm,
            Self::Dxt3 => wgpu::TextureFormat::Bc2RgbaUnorm,
            Self::Dxt5 => wgpu::TextureFormat::Bc3RgbaUnorm,
        }
    }

    fn codec(self) -> texpresso::Format {
        match self {
            Self::Dxt1 => texpresso::Format::Bc1,
            Self::Dxt3 => texpresso::Format::Bc2,
            Self::Dxt5 => texpresso::Format::Bc3,
        }
    }

    /// The bytes that an image of this size takes.
    pub(super) fn size_of(self, image: &RgbaImage) -> usize {
        self.codec().compressed_size(image.width() as usize, image.height() as usize)
    }

    /// Compresses an image, favouring speed: only mipmaps go through here, while a world loads.
    pub(super) fn compress(self, mut image: RgbaImage, alpha_test: u8) -> Vec<u8> {
        // One bit of alpha must hold the result of the test. The encoder alone would cut at 128.
        if self == Self::Dxt1 {
            image = cut_at(image, alpha_test);
        }
        let params = texpresso::Params { algorithm: texpresso::Algorithm::RangeFit, ..Default::default() };
        let mut blocks = vec![0; self.size_of(&image)];
        self.codec().compress(&image, image.width() as usize, image.height() as usize, params, &mut blocks);
        blocks
    }
}
