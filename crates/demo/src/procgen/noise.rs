//! Repeatable randomness.

/// A pseudo-random number from 0 up to 1 that depends only on a grid point and a seed.
pub(crate) fn hash_noise(x: i32, y: i32, seed: u32) -> f32 {
    let mut hash = (x as u32).wrapping_mul(0x9E37_79B1)
        ^ (y as u32).wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_mul(0xC2B2_AE3D);
    hash = (hash ^ hash >> 15).wrapping_mul(0x2C1B_3C6D);
    hash = (hash ^ hash >> 12).wrapping_mul(0x297A_2D39);
    ((hash ^ hash >> 15) >> 8) as f32 / (1 << 24) as f32
}

/// 0 at `from`, 1 at `to`, and eased between.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Smooth noise from 0 to 1 that repeats with period 1, with that many bumps across and down.
pub(super) fn tiled(u: f32, v: f32, across: i32, down: i32, seed: u32) -> f32 {
    let (x, y) = (u * across as f32, v * down as f32);
    let (column, row) = (x as i32, y as i32);
    let (s, t) = (x - column as f32, y - row as f32);
    let (s, t) = (s * s * (3.0 - 2.0 * s), t * t * (3.0 - 2.0 * t));
    let along = |row: i32| {
        let left = hash_noise(column % across, row % down, seed);
        left + (hash_noise((column + 1) % across, row % down, seed) - left) * s
    };
    let top = along(row);
    top + (along(row + 1) - top) * t
}

/// Smooth noise from 0 to 1 with bumps `size` apart, for coordinates that are not negative.
pub(crate) fn noise(x: f32, y: f32, size: f32, seed: u32) -> f32 {
    tiled(x / size / 1024.0, y / size / 1024.0, 1024, 1024, seed)
}

/// Two octaves of [`noise`].
pub(crate) fn fractal(x: f32, y: f32, size: f32, seed: u32) -> f32 {
    0.7 * noise(x, y, size, seed) + 0.3 * noise(x, y, size / 2.7, seed + 1)
}
