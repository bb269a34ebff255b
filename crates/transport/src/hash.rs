//! The sum that checksums are made of.

/// The length shifted left by 16, plus each little-endian word, plus any leftover bytes from the top down.
#[inline]
pub fn hash32(bytes: &[u8]) -> u32 {
    // Sixteen independent sums are what the compiler turns into vector additions, on any target.
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut lanes = [0u32; 16];
    for block in blocks {
        for (lane, word) in lanes.iter_mut().zip(block.as_chunks().0) {
            *lane = lane.wrapping_add(u32::from_le_bytes(*word));
        }
    }
    let (words, leftover) = rest.as_chunks();
    let mut sum = lanes.into_iter().fold((bytes.len() as u32) << 16, u32::wrapping_add);
    for word in words {
        sum = sum.wrapping_add(u32::from_le_bytes(*word));
    }
    for (byte, shift) in leftover.iter().zip([24, 16, 8]) {
        sum = sum.wrapping_add(u32::from(*byte) << shift);
    }
    sum
}
