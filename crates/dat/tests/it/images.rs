//! Pixel formats and palettes that the sample files lack.

use crate::archive;
use arwic_dat::*;
use arwic_wire::DataId;

fn stored(format: PixelFormat, width: u32, height: u32, data: &[u8]) -> RenderSurface {
    RenderSurface { format, width, height, data: data.into(), ..RenderSurface::default() }
}

/// The two files are 24 x 16, red above blue, as Pillow writes them.
#[test]
fn a_jpeg_gives_its_own_size_whether_baseline_or_progressive() {
    for file in [&include_bytes!("baseline.jpg")[..], include_bytes!("progressive.jpg")] {
        let image = stored(PixelFormat::Jpeg, 0, 0, file).to_image(None, false).unwrap();
        assert_eq!((image.width, image.height), (24, 16));
        for (y, colour) in [(2, [200, 30, 30, 255]), (13, [30, 30, 200, 255])] {
            assert!(image.pixel(12, y).iter().zip(colour).all(|(own, wanted)| own.abs_diff(wanted) < 6));
        }
    }
}

#[test]
fn only_an_indexed_clip_map_is_given_holes() {
    let palette = Palette { colours: vec![Colour(0xFF10_2030); 9] };
    let indexed = stored(PixelFormat::Index16, 2, 1, &[7, 0, 8, 0]);
    let white_then_black = stored(PixelFormat::Dxt1, 2, 1, &[0xFF, 0xFF, 0, 0, 0b0100, 0, 0, 0]);
    for (image, clipped) in [(indexed, [0, 255]), (white_then_black, [255, 255])] {
        let alphas = |clip| [0, 1].map(|x| image.to_image(Some(&palette), clip).unwrap().pixel(x, 0)[3]);
        assert_eq!((alphas(false), alphas(true)), ([255, 255], clipped));
    }
}

#[test]
fn an_image_that_cannot_be_decoded_says_why() {
    for (image, words) in [
        (stored(PixelFormat::A8, 4097, 1, &[0; 4097]), "4097 x 1"),
        (stored(PixelFormat::Dxt5, u32::MAX, u32::MAX, &[]), "over the limit"),
        (stored(PixelFormat::R8G8B8, 2, 2, &[0; 11]), "11 bytes of pixels where 12"),
        (stored(PixelFormat::P8, 1, 1, &[0]), "no palette"),
        (stored(PixelFormat::Jpeg, 0, 0, b"\xFF\xD8"), "JPEG"),
        (stored(PixelFormat::Other(99), 1, 1, &[0]), "0x63"),
    ] {
        let error = image.to_image(None, false).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_texture_falls_back_when_the_high_res_file_is_missing() {
    let [texture, large, small] = [0x0500_0001, 0x0600_0001, 0x0600_0002].map(DataId);
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut high_res = ArchiveWriter::new(Role::HighRes);
    portal.insert(texture, &SurfaceTexture { images: vec![large, small], ..SurfaceTexture::of(small) });
    portal.insert(small, &RenderSurface::default());
    high_res.insert(large, &RenderSurface::default());
    let found = |files: &[ArchiveWriter], detail| {
        Dats::from_archives(files.iter().cloned().map(archive)).texture(texture, detail).unwrap().0
    };
    let both = [portal, high_res];
    assert_eq!(
        [found(&both, Detail::Highest), found(&both, Detail::Lowest), found(&both[..1], Detail::Highest)],
        [large, small, small]
    );
}
