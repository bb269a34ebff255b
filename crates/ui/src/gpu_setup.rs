//! What is asked of the graphics device that a window draws on.

use egui_wgpu::{WgpuConfiguration, WgpuSetup};
use std::sync::Arc;

/// egui's own choices, and compressed textures where the adapter has them.
pub(crate) fn configuration() -> WgpuConfiguration {
    let mut configuration = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut configuration.wgpu_setup {
        if arwic_common::graphics::insists_on_vulkan() {
            setup.instance_descriptor.backends.remove(wgpu::Backends::GL);
        }
        let describe = setup.device_descriptor.clone();
        setup.device_descriptor = Arc::new(move |adapter| {
            let mut descriptor = describe(adapter);
            descriptor.required_features |= adapter.features() & wgpu::Features::TEXTURE_COMPRESSION_BC;
            descriptor
        });
    }
    configuration
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_device_reads_compressed_textures() {
        let window = crate::Offscreen::new([1, 1]).unwrap();
        assert!(window.gpu().device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC));
    }
}
