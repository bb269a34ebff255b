//! Images on the GPU, with their mipmaps.

use crate::gpu::Gpu;
use image::RgbaImage;
use std::sync::Arc;
use wgpu::BindingResource::{Sampler, TextureView};

/// What lies beyond an image's edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its last texel, so that the opposite edge does not bleed in.
    Clamp,
}

/// An image on the GPU. Clones share it, and the last one frees it.
#[derive(Debug, Clone)]
pub struct Texture(Arc<[wgpu::BindGroup; 2]>);

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Texture {
    /// Uploads an image whose alpha is not premultiplied. One too large for the device is scaled down.
    pub fn new(gpu: &Gpu, image: RgbaImage) -> Self {
        let view = upload(gpu, vec![image], wgpu::TextureViewDimension::D2);
        let bind = |sampler| gpu.bind(&gpu.0.texture_layout, &[TextureView(&view), Sampler(sampler)]);
        Self(Arc::new([bind(&gpu.0.repeat), bind(&gpu.0.clamp)]))
    }

    /// Whether another clone of it exists: if not, a cache may evict it.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(crate) fn binding(&self, wrap: Wrap) -> &wgpu::BindGroup {
        &self.0[wrap as usize]
    }
}

/// Uploads images of one size as the layers of a texture.
pub(crate) fn upload(
    gpu: &Gpu,
    mut layers: Vec<RgbaImage>,
    dimension: wgpu::TextureViewDimension,
) -> wgpu::TextureView {
    let limit = gpu.0.device.limits().max_texture_dimension_2d;
    if layers.first().is_none_or(|image| image.is_empty()) {
        layers = vec![RgbaImage::from_pixel(1, 1, image::Rgba([255; 4]))];
    }
    while layers[0].width().max(layers[0].height()) > limit {
        layers = layers.iter().map(halved).collect();
    }
    let (width, height) = layers[0].dimensions();
    let levels = width.max(height).ilog2() + 1;
    let texture = gpu.0.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers.len() as u32 },
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    for (z, mut image) in (0..).zip(layers) {
        for mip_level in 0..levels {
            let (width, height) = image.dimensions();
            gpu.0.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin: wgpu::Origin3d { x: 0, y: 0, z },
                    ..texture.as_image_copy()
                },
                &image,
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(4 * width),
                    rows_per_image: None,
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            image = halved(&image);
        }
    }
    texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}

/// The next mip level. Fully transparent texels are left out of the mean colour, or foliage would get dark fringes.
pub(super) fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let texels: &[[u8; 4]] = image.as_raw().as_chunks().0;
    let mut half = RgbaImage::new((image.width() / 2).max(1), (image.height() / 2).max(1));
    let half_width = half.width() as usize;
    for (y, row) in half.as_chunks_mut::<4>().0.chunks_mut(half_width).enumerate() {
        let upper = 2 * y * width;
        let lower = (2 * y + 1).min(height - 1) * width;
        for (x, texel) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let (mut sum, mut visible) = ([0; 4], 0);
            for at in [upper + left, upper + right, lower + left, lower + right] {
                let [r, g, b, a] = texels[at];
                if a > 0 {
                    sum = [sum[0] + r as u32, sum[1] + g as u32, sum[2] + b as u32, sum[3] + a as u32];
                    visible += 1;
                }
            }
            let mean = |sum: u32, count: u32| (sum + count / 2).checked_div(count).unwrap_or(0) as u8;
            *texel = [mean(sum[0], visible), mean(sum[1], visible), mean(sum[2], visible), mean(sum[3], 4)];
        }
    }
    half
}
