//! The textures that a picture is drawn into, and reading one back.

use super::pipelines::{COLOUR_FORMAT, DEPTH_FORMAT};
use crate::gpu::{Gpu, GpuError};
use glam::UVec2;
use image::RgbaImage;
use wgpu::{TextureUsages, TextureView};

pub(super) struct Target {
    pub(super) size: UVec2,
    pub(super) samples: u32,
    pub(super) picture: TextureView,
    /// Where an antialiased picture is drawn before its samples are averaged.
    pub(super) multisampled: Option<TextureView>,
    pub(super) depth: TextureView,
}

pub(super) fn attachment(
    gpu: &Gpu,
    size: UVec2,
    sample_count: u32,
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> TextureView {
    let texture = gpu.0.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

impl Target {
    pub(super) fn new(gpu: &Gpu, size: UVec2, samples: u32) -> Self {
        let internal = |format| attachment(gpu, size, samples, format, TextureUsages::empty());
        Self {
            size,
            samples,
            picture: attachment(
                gpu,
                size,
                1,
                COLOUR_FORMAT,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
            multisampled: (samples > 1).then(|| internal(COLOUR_FORMAT)),
            depth: internal(DEPTH_FORMAT),
        }
    }
}

/// Waits for an 8-bit RGBA texture with the `COPY_SRC` usage to be drawn, and copies it from the device.
pub fn read_image(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<RgbaImage, GpuError> {
    let failed = |error: &dyn std::fmt::Display| GpuError::Readback(error.to_string());
    let (width, height) = (texture.width(), texture.height());
    let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride) * u64::from(height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
    mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
    let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
    let mut image = RgbaImage::new(width, height);
    for (row, padded) in image.chunks_mut(4 * width as usize).zip(bytes.chunks(stride as usize)) {
        row.copy_from_slice(&padded[..row.len()]);
    }
    Ok(image)
}
