//! The smaller copies of an image that are drawn from afar.

use image::RgbaImage;

/// The alpha at which a [`Blend::Clip`](super::Blend::Clip) texture is cut, unless it is given another.
pub(super) const DEFAULT_ALPHA_TEST: u8 = 100;

/// The mip levels below an image, down to one texel.
///
/// Averaging lowers the alpha of fine foliage, so a strict `alpha_test` would leave nothing of it from afar. For such
/// a test, a texel is made to pass if as much of what it covers does as the default test would need.
pub(super) fn mipmaps(image: &RgbaImage, alpha_test: u8) -> impl Iterator<Item = RgbaImage> + use<> {
    let is_strict = alpha_test > DEFAULT_ALPHA_TEST;
    let first = if is_strict { halved(&cut_at(image.clone(), alpha_test)) } else { halved(image) };
    let raised = move |coverage: u8| {
        (u32::from(coverage) * u32::from(alpha_test) / u32::from(DEFAULT_ALPHA_TEST)).min(255) as u8
    };
    std::iter::successors(Some(first), |level| Some(halved(level)))
        .take(image.width().max(image.height()).ilog2() as usize)
        .map(move |level| if is_strict { with_alpha(level, raised) } else { level })
}

/// Makes each texel solid if it passes an alpha test, and otherwise a hole.
pub(super) fn cut_at(image: RgbaImage, alpha_test: u8) -> RgbaImage {
    with_alpha(image, |alpha| if alpha >= alpha_test { 255 } else { 0 })
}

fn with_alpha(mut image: RgbaImage, change: impl Fn(u8) -> u8) -> RgbaImage {
    for pixel in image.pixels_mut() {
        pixel[3] = change(pixel[3]);
    }
    image
}

/// The next mip level. Fully transparent texels are left out of the mean colour, or foliage would get dark fringes.
pub(super) fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let texels: &[[u8; 4]] = image.as_raw().as_chunks().0;
    let mut half = RgbaImage::new((image.width() / 2).max(1), (image.height() / 2).max(1));
    let half_width = half.width() as usize;
    for (y, row) in half.as_chunks_mut::<4>().0.chunks_mut(half_width).enumerate() {
        let upper = 2 * y * width;
        let lower = (2 * y + 1).min(height - 1) * width;
        for (x, texel) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let (mut sum, mut visible) = ([0; 4], 0);
            for at in [upper + left, upper + right, lower + left, lower + right] {
                let [r, g, b, a] = texels[at];
                if a > 0 {
                    sum = [sum[0] + r as u32, sum[1] + g as u32, sum[2] + b as u32, sum[3] + a as u32];
                    visible += 1;
                }
            }
            let mean = |sum: u32, count: u32| (sum + count / 2).checked_div(count).unwrap_or(0) as u8;
            *texel = [mean(sum[0], visible), mean(sum[1], visible), mean(sum[2], visible), mean(sum[3], 4)];
        }
    }
    half
}
