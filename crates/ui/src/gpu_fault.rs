//! Makes the graphics device fail on demand, for a script that drives the real window. A release build lacks it.

use egui::{Context, Key, Ui};

/// With `ARWIC_GPU_FAULT=lose`, F9 destroys the device. With `exhaust`, it asks for more memory than any device has.
pub(crate) fn install_if_requested(context: &Context, device: &wgpu::Device) {
    let cause = match std::env::var("ARWIC_GPU_FAULT").as_deref() {
        Ok("lose") => lose,
        Ok("exhaust") => exhaust,
        Ok(other) => return tracing::warn!("ARWIC_GPU_FAULT is {other:?}, and not lose or exhaust"),
        Err(_) => return,
    };
    context.add_plugin(GpuFault { device: device.clone(), cause });
}

struct GpuFault {
    device: wgpu::Device,
    cause: fn(&wgpu::Device),
}

impl egui::Plugin for GpuFault {
    fn debug_name(&self) -> &'static str {
        "GPU fault"
    }

    /// The frame is laid out and not yet drawn, which is the worst moment.
    fn on_end_pass(&mut self, ui: &mut Ui) {
        if ui.input(|input| input.key_pressed(Key::F9)) {
            (self.cause)(&self.device);
            ui.request_repaint();
        }
    }
}

fn lose(device: &wgpu::Device) {
    device.destroy();
    // A driver reports its loss at once, but a destroyed device only when it is polled.
    let _ = device.poll(wgpu::PollType::wait_indefinitely());
}

fn exhaust(device: &wgpu::Device) {
    let limits = device.limits();
    let _ = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("too large"),
        size: wgpu::Extent3d {
            width: limits.max_texture_dimension_2d,
            height: limits.max_texture_dimension_2d,
            depth_or_array_layers: limits.max_texture_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
}
