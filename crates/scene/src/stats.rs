//! Counts and timings of one picture.

use std::time::Duration;

/// What the last picture held and cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls, without those for shadows.
    pub draw_calls: usize,
    /// Triangles sent to the GPU.
    pub triangles: usize,
    /// Instances of meshes, and pieces of terrain.
    pub instances: usize,
    /// Landblocks loaded.
    pub landblocks: usize,
    /// Trees, bushes and rocks that grow on them.
    pub scenery: usize,
    /// Objects placed outdoors on them, or on the nearby chunks of a map.
    pub statics: usize,
    /// Buildings on them.
    pub buildings: usize,
    /// Rooms loaded.
    pub interiors: usize,
    /// Objects placed in those rooms.
    pub furniture: usize,
    /// Rooms that the camera sees.
    pub rooms_seen: usize,
    /// The session's objects that stand nearby.
    pub objects: usize,
    /// Chunks of a map that were meshed for this picture.
    pub meshed: usize,
    /// Models and parts of the world that the picture lacks because they are still loading.
    pub loading: usize,
    /// Time spent on requesting, receiving and dropping parts of the world.
    pub streaming: Duration,
    /// Time spent before the driver was called, streaming included.
    pub preparing: Duration,
}
