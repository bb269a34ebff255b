//! Meshes, textures and a camera to pixels, on screen or off.
