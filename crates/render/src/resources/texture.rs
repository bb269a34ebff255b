//! Images on the GPU, with their mipmaps.

use super::dxt::Dxt;
use super::mipmaps::{DEFAULT_ALPHA_TEST, halved, mipmaps};
use crate::gpu::Gpu;
use image::RgbaImage;
use std::sync::Arc;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureViewDimension::D2;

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
pub struct Texture {
    /// One for each [`Wrap`].
    bindings: Arc<[wgpu::BindGroup; 2]>,
    /// The least alpha that shows under [`Blend::Clip`](super::Blend::Clip).
    pub(crate) alpha_test: u8,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bindings, &other.bindings)
    }
}

impl Texture {
    /// Uploads an image whose alpha is not premultiplied. One too large for the device is scaled down.
    pub fn new(gpu: &Gpu, image: RgbaImage) -> Self {
        TextureBuilder::new(image).build(gpu)
    }

    /// Whether another clone of it exists: if not, a cache may evict it.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.bindings) > 1
    }

    pub(crate) fn binding(&self, wrap: Wrap) -> &wgpu::BindGroup {
        &self.bindings[wrap as usize]
    }
}

/// Makes a [`Texture`] that is compressed, or has an alpha test of its own.
pub struct TextureBuilder<'a> {
    image: RgbaImage,
    blocks: Option<(Dxt, &'a [u8])>,
    alpha_test: u8,
}

impl<'a> TextureBuilder<'a> {
    /// Starts with an image whose alpha is not premultiplied.
    pub fn new(image: RgbaImage) -> Self {
        Self { image, blocks: None, alpha_test: DEFAULT_ALPHA_TEST }
    }

    /// Gives the blocks that the image was decoded from. They are uploaded in its place if the device has
    /// `TEXTURE_COMPRESSION_BC` and takes an image of that size.
    pub fn compressed(self, format: Dxt, blocks: &'a [u8]) -> Self {
        Self { blocks: Some((format, blocks)), ..self }
    }

    /// Sets the least alpha that shows under [`Blend::Clip`](super::Blend::Clip). It is 100 otherwise.
    pub fn alpha_test(self, least: u8) -> Self {
        Self { alpha_test: least, ..self }
    }

    /// Uploads the image and its mipmaps. One too large for the device is scaled down.
    pub fn build(self, gpu: &Gpu) -> Texture {
        let alpha_test = self.alpha_test;
        let view =
            self.upload_blocks(gpu).unwrap_or_else(|| upload_layers(gpu, vec![self.image], D2, alpha_test));
        let bind = |sampler| gpu.bind(&gpu.0.texture_layout, &[TextureView(&view), Sampler(sampler)]);
        Texture { bindings: Arc::new([bind(&gpu.0.repeat), bind(&gpu.0.clamp)]), alpha_test }
    }

    /// Returns `None` if the image must go uncompressed.
    fn upload_blocks(&self, gpu: &Gpu) -> Option<wgpu::TextureView> {
        let (format, blocks) = self.blocks?;
        let device = &gpu.0.device;
        let fits = |side: u32| {
            side.is_multiple_of(4) && (4..=device.limits().max_texture_dimension_2d).contains(&side)
        };
        let is_supported = device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC);
        if !(is_supported && fits(self.image.width()) && fits(self.image.height())) {
            return None;
        }
        let blocks = blocks.get(..format.size_of(&self.image))?;
        let texture = create(gpu, &self.image, 1, format.texture_format());
        write_level(gpu, &texture, 0, 0, blocks);
        for (level, image) in (1..).zip(mipmaps(&self.image, self.alpha_test)) {
            write_level(gpu, &texture, 0, level, &format.compress(image, self.alpha_test));
        }
        Some(texture.create_view(&Default::default()))
    }
}

/// Uploads images of one size as the layers of a texture.
pub(crate) fn upload(
    gpu: &Gpu,
    layers: Vec<RgbaImage>,
    dimension: wgpu::TextureViewDimension,
) -> wgpu::TextureView {
    upload_layers(gpu, layers, dimension, DEFAULT_ALPHA_TEST)
}

fn upload_layers(
    gpu: &Gpu,
    mut layers: Vec<RgbaImage>,
    dimension: wgpu::TextureViewDimension,
    alpha_test: u8,
) -> wgpu::TextureView {
    let limit = gpu.0.device.limits().max_texture_dimension_2d;
    if layers.first().is_none_or(|image| image.is_empty()) {
        layers = vec![RgbaImage::from_pixel(1, 1, image::Rgba([255; 4]))];
    }
    while layers[0].width().max(layers[0].height()) > limit {
        layers = layers.iter().map(halved).collect();
    }
    let texture = create(gpu, &layers[0], layers.len() as u32, wgpu::TextureFormat::Rgba8Unorm);
    for (layer, image) in (0..).zip(layers) {
        write_level(gpu, &texture, layer, 0, &image);
        for (level, image) in (1..).zip(mipmaps(&image, alpha_test)) {
            write_level(gpu, &texture, layer, level, &image);
        }
    }
    texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}

/// An empty texture of an image's size, with every mip level.
fn create(gpu: &Gpu, image: &RgbaImage, layers: u32, format: wgpu::TextureFormat) -> wgpu::Texture {
    let (width, height) = image.dimensions();
    gpu.0.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: width.max(height).ilog2() + 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

/// Fills one mip level of one layer, from rows of texels or of blocks.
fn write_level(gpu: &Gpu, texture: &wgpu::Texture, layer: u32, mip_level: u32, bytes: &[u8]) {
    let format = texture.format();
    let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2).physical_size(format);
    let rows = size.height / format.block_dimensions().1;
    gpu.0.queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
            ..texture.as_image_copy()
        },
        bytes,
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(bytes.len() as u32 / rows),
            rows_per_image: None,
        },
        wgpu::Extent3d { depth_or_array_layers: 1, ..size },
    );
}
