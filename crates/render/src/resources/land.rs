//! The terrain of landblocks: a tiled base texture, with others blended over it through alpha masks.

use super::mipmaps::halved;
use super::texture::upload;
use super::vertex::packed;
use crate::gpu::Gpu;
use crate::view::Bounds;
use glam::{Vec2, Vec3};
use image::RgbaImage;
use std::sync::Arc;
use wgpu::BindingResource::{Sampler, TextureView};

/// The largest side of a ground image or mask on the GPU.
const MAX_SIDE: u32 = 512;

/// The ground images and masks that [`LandVertex`] names by their index.
#[derive(Debug, Clone)]
pub struct LandTextures(pub(crate) wgpu::BindGroup);

impl LandTextures {
    /// Uploads at most 256 of each, of any sizes. A mask's red is 0 where its layer shows and 255 where it does not.
    pub fn new(gpu: &Gpu, images: Vec<RgbaImage>, masks: Vec<RgbaImage>) -> Self {
        let [images, masks] = [images, masks]
            .map(|layers| upload(gpu, resized_alike(layers), wgpu::TextureViewDimension::D2Array));
        Self(
            gpu.bind(
                &gpu.0.land_layout,
                &[TextureView(&images), TextureView(&masks), Sampler(&gpu.0.repeat)],
            ),
        )
    }
}

fn resized_alike(layers: Vec<RgbaImage>) -> Vec<RgbaImage> {
    let side = layers.iter().map(|image| image.width().max(image.height())).max().unwrap_or(1);
    let side = side.clamp(1, MAX_SIDE);
    let fit = |mut image: RgbaImage| {
        while image.width().min(image.height()) >= 2 * side {
            image = halved(&image);
        }
        if image.dimensions() == (side, side) {
            image
        } else {
            image::imageops::resize(&image, side, side, image::imageops::FilterType::Triangle)
        }
    };
    let mut layers: Vec<_> = layers.into_iter().take(256).map(fit).collect();
    // On OpenGL, wgpu takes one layer for a plain texture and any multiple of six for a cube map.
    while layers.len() == 1 || layers.len().is_multiple_of(6) {
        layers.push(RgbaImage::new(side, side));
    }
    layers
}

/// A corner of one layer of a land triangle.
#[repr(C)]
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct LandVertex {
    position: Vec3,
    normal_and_water: [i8; 4],
    uv: Vec2,
    /// The mask's U and V, then the image's and the mask's numbers.
    layers: [u8; 4],
}

impl LandVertex {
    /// A vertex that shows image number `image` at `uv`. Water drifts and glitters.
    pub fn new(position: Vec3, normal: Vec3, image: u8, uv: Vec2, water: bool) -> Self {
        Self { position, normal_and_water: packed(normal, water.into()), uv, layers: [0, 0, image, 0] }
    }

    /// The same vertex at one corner of mask number `mask`: U and V are 0 or 1.
    pub fn masked(self, mask: u8, [u, v]: [u8; 2]) -> Self {
        Self { layers: [u, v, self.layers[2], mask], ..self }
    }
}

/// A piece of layered terrain on the GPU.
#[derive(Debug, Clone)]
pub struct LandPatch(pub(crate) Arc<LandData>);

#[derive(Debug)]
pub(crate) struct LandData {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) base_count: u32,
    /// The base's vertices and then those of the layers.
    pub(crate) total_count: u32,
    pub(crate) textures: LandTextures,
    bounds: Bounds,
}

impl LandPatch {
    /// Uploads two lists of triangles: the base, and the masked layers over it in painting order.
    pub fn new(gpu: &Gpu, textures: &LandTextures, base: &[LandVertex], layers: &[LandVertex]) -> Self {
        Self(Arc::new(LandData {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, &[base, layers].concat()),
            base_count: base.len() as u32,
            total_count: (base.len() + layers.len()) as u32,
            textures: textures.clone(),
            bounds: Bounds::around(base.iter().map(|vertex| vertex.position)),
        }))
    }

    /// The box around it.
    pub fn bounds(&self) -> &Bounds {
        &self.0.bounds
    }
}
