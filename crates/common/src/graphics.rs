//! What the environment says about graphics drivers.

/// Whether the user has told the Vulkan loader which driver to use, and has not chosen a backend.
///
/// If that driver does not load, they are to be told so, and not given OpenGL in silence.
pub fn insists_on_vulkan() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    (is_set("VK_DRIVER_FILES") || is_set("VK_ICD_FILENAMES")) && !is_set("WGPU_BACKEND")
}
