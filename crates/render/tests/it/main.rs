//! The renderer's tests. Those that draw need a Vulkan, Metal or Direct3D driver: lavapipe will do.

mod cameras;
mod ground;
mod surfaces;

use arwic_render::{DrawList, Gpu, Renderer, RgbaImage};
use std::sync::LazyLock;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("a graphics driver"));

fn picture(list: &DrawList) -> RgbaImage {
    let mut renderer = Renderer::new(&GPU);
    renderer.draw(list, false);
    renderer.image().unwrap()
}
