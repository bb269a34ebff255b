//! How a model's images are shown: the alpha test, wrapping, dyes and DXT.

use crate::one_model::*;
use crate::pictures::Picture;
use crate::worlds::*;
use arwic_dat::*;
use arwic_scene::{Gpu, Scene};
use arwic_wire::{DataId, Frame, ObjDesc, SubPalette, TextureSwap};
use glam::{Vec2, Vec3, vec2, vec3};

/// Stores an image as the luminous Surface of that number, and returns its SurfaceTexture.
pub(crate) fn paint(file: &mut ArchiveWriter, number: u32, flags: u32, image: &RenderSurface) -> DataId {
    let texture = DataId(0x0500_0100 + number);
    file.insert(DataId(0x0600_0100 + number), image);
    file.insert(texture, &SurfaceTexture::of(DataId(0x0600_0100 + number)));
    file.insert(surface(number), &Surface { flags, texture, luminosity: 1.0, ..Surface::default() });
    texture
}

/// Upright squares in a row that face south, 2 m wide and from 0.5 m up. Each shows its Surface `repeats` times across.
pub(crate) fn cards(cards: &[(u32, f32)], repeats: f32) -> GfxObj {
    let mut builder = MeshBuilder::default();
    for &(number, east) in cards {
        let corners = [vec2(0.0, 1.0), Vec2::ONE, Vec2::X, Vec2::ZERO].map(|uv| Corner {
            position: vec3(east + 2.0 * uv.x - 1.0, 0.0, 2.5 - 2.0 * uv.y),
            normal: Vec3::NEG_Y,
            uv: uv * vec2(repeats, 1.0),
        });
        builder.polygon(surface(number), Sides::Front, &corners);
    }
    builder.into_model()
}

fn showing(flags: u32, image: &RenderSurface) -> Fixture {
    Fixture::of(|file| {
        paint(file, 10, flags, image);
        file.insert(PART, &cards(&[(10, 0.0)], 1.0));
    })
}

/// A square DXT image whose blocks are a function of their column and row.
pub(crate) fn dxt(format: PixelFormat, side: u32, block: impl Fn(u32, u32) -> Vec<u8>) -> RenderSurface {
    let across = side.div_ceil(4);
    let data = (0..across * across).flat_map(|index| block(index % across, index / across)).collect();
    RenderSurface { format, width: side, height: side, data, ..RenderSurface::default() }
}

/// The colour half of a DXT block that is all one 5:6:5 colour.
pub(crate) fn colour_block(colour: u16) -> Vec<u8> {
    [colour.to_le_bytes(), [0; 2], [0; 2], [0; 2]].concat()
}

const RED_565: u16 = 0xF800;
pub(crate) const BLUE_565: u16 = 0x001F;
const DXT1_HOLE: [u8; 8] = [0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF];

fn dxt5_block(colour: u16, alpha: u8) -> Vec<u8> {
    [vec![alpha, 0, 0, 0, 0, 0, 0, 0], colour_block(colour)].concat()
}

#[test]
fn black_is_no_hole_in_a_dxt_clip_map() {
    let image = dxt(PixelFormat::Dxt1, 8, |x, _| if x == 0 { colour_block(0) } else { DXT1_HOLE.into() });
    let picture = showing(Surface::CLIP_MAP, &image).from(0.0, 0.0);
    assert_eq!([-0.5, 0.5].map(|east| picture.shows(spot(east, 2.0), [0, 0, 0, 255])), [true, false]);
}

#[test]
fn a_clip_map_is_cut_at_an_alpha_of_100_if_it_has_a_palette_and_otherwise_at_200() {
    let shows = |picture: Picture| picture.shows(spot(0.0, 2.0), RED);
    // The larger image is seen through a mipmap.
    for (side, alpha) in [(4, 195), (4, 205), (256, 195), (256, 205)] {
        let image = dxt(PixelFormat::Dxt5, side, |_, _| dxt5_block(RED_565, alpha));
        assert_eq!(shows(showing(Surface::CLIP_MAP, &image).from(0.0, 0.0)), alpha >= 200, "{side} {alpha}");
    }
    for alpha in [99, 101] {
        let mut fixture = Fixture::of(|file| {
            file.insert(PALETTES[0], &Palette { colours: vec![Colour::from_rgba([250, 0, 0, alpha]); 256] });
            paint(file, 10, Surface::CLIP_MAP, &indexed(PALETTES[0]));
            file.insert(PART, &cards(&[(10, 0.0)], 1.0));
        });
        assert_eq!(shows(fixture.from(0.0, 0.0)), alpha >= 100, "{alpha}");
    }
}

#[test]
fn fine_foliage_does_not_vanish_in_its_mipmaps() {
    let leaves =
        dxt(PixelFormat::Dxt5, 1024, |x, y| dxt5_block(RED_565, if (x + y) % 2 == 0 { 255 } else { 0 }));
    assert!(showing(Surface::CLIP_MAP, &leaves).from(0.0, 0.0).shows(spot(0.0, 2.0), RED));
}

#[test]
fn a_polygons_stippling_says_whether_its_texture_repeats() {
    let halves = RenderSurface::from(&Image::from_fn(16, 16, |x, _| if x < 8 { RED } else { YELLOW }));
    for (sides, stippling, heading, repeats) in [
        (Sides::Front, 0, 0.0, false),
        (Sides::Front, 1, 0.0, true),
        (Sides::Both, 1, 180.0, true),
        (Sides::Distinct, 1, 180.0, false),
        (Sides::Distinct, 2, 180.0, false),
        (Sides::Distinct, 2, 0.0, true),
        (Sides::Front, Polygon::NO_BACK, 0.0, true),
    ] {
        let mut fixture = Fixture::of(|file| {
            let mut model = cards(&[(10, 0.0)], 2.0);
            model.surfaces.push(surface(11));
            let drawing = model.drawing.as_mut().unwrap();
            let front = drawing.polygons.get(0).unwrap().clone();
            let polygon = Polygon { sides, stippling, back_surface: 1, back_uvs: vec![0; 4], ..front };
            drawing.polygons = vec![(0, polygon)].into();
            paint(file, 10, Surface::IMAGE, &halves);
            paint(file, 11, Surface::IMAGE, &halves);
            file.insert(PART, &model);
        });
        let expected = if repeats { RED } else { YELLOW };
        assert!(
            fixture.from(heading, 0.0).shows(spot(0.25, 2.0), expected),
            "{sides:?} {stippling} {heading}"
        );
    }
}

/// An image that is all colour 9 of a palette.
pub(crate) fn indexed(palette: DataId) -> RenderSurface {
    RenderSurface { format: PixelFormat::P8, width: 4, height: 4, data: vec![9; 16], palette, category: 0 }
}

#[test]
fn a_dye_colours_every_indexed_image_of_the_parts_that_start_with_its_palette() {
    const RED_DYE: DataId = DataId(0x0400_0003);
    // Surface 10 has the blue palette, 11 the yellow one, and 3 is plain cyan.
    let colours = |surfaces: [u32; 3], base_palette, swapped: Option<u32>| {
        let mut fixture = Fixture::of(|file| {
            file.insert(RED_DYE, &Palette { colours: vec![Colour::from_rgba(RED); 256] });
            paint(file, 10, Surface::IMAGE, &indexed(PALETTES[0]));
            paint(file, 11, Surface::IMAGE, &indexed(PALETTES[1]));
            // What counts is the nearest degrade level, and not the GfxObj that the Setup names.
            let nearest = DataId(PART.0 + 1);
            file.insert(nearest, &cards(&[(surfaces[0], -2.0), (surfaces[1], 0.0), (surfaces[2], 2.0)], 1.0));
            degrading(file, PART, cards(&[(3, 0.0)], 1.0), &[(nearest, 1, 100.0)]);
            file.insert(MODEL, &setup(&[(PART, Frame::default())]));
        });
        let texture = |number: u32| DataId(0x0500_0100 + number);
        let looks = ObjDesc {
            base_palette,
            sub_palettes: vec![SubPalette { palette: RED_DYE, offset: 1, length: 1 }],
            texture_swaps: Vec::from_iter(swapped.map(|new| TextureSwap {
                part: 0,
                old: texture(10),
                new: texture(new),
            })),
            ..ObjDesc::default()
        };
        fixture.create(1, |object| object.looks = looks);
        let picture = fixture.from(0.0, 0.0);
        [-2.0, 0.0, 2.0].map(|east| {
            [RED, BLUE, YELLOW, CYAN]
                .into_iter()
                .find(|&colour| picture.shows(spot(east, 2.0), colour))
                .unwrap()
        })
    };
    assert_eq!(colours([3, 10, 11], PALETTES[0], None), [CYAN, RED, RED]);
    assert_eq!(colours([3, 11, 10], PALETTES[0], None), [CYAN, YELLOW, BLUE], "the part has another palette");
    assert_eq!(colours([3, 10, 3], PALETTES[0], Some(11)), [CYAN, RED, CYAN], "a swapped image is dyed too");
    assert_eq!(colours([3, 10, 11], DataId(0), None), [CYAN, BLUE, YELLOW], "no palette dyes nothing");
}

/// A scene on a device of its own with these features, and that device.
fn scene_with(required_features: wgpu::Features) -> (Scene, wgpu::Device) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let mut scene = Scene::new(&Gpu::new(device.clone(), queue, &adapter.get_info()));
    scene.settings = crate::pictures::scene().settings;
    (scene, device)
}

#[test]
fn sparse_foliage_is_no_denser_from_afar_when_it_stays_compressed() {
    for (leaves_in_four, shows) in [(1, false), (2, true)] {
        let is_leaf = |x, y| x % 2 + y % 2 * 2 < leaves_in_four;
        let leaves = dxt(PixelFormat::Dxt1, 1024, |x, y| {
            if is_leaf(x, y) { colour_block(RED_565) } else { DXT1_HOLE.into() }
        });
        for features in [wgpu::Features::empty(), wgpu::Features::TEXTURE_COMPRESSION_BC] {
            let mut fixture = showing(Surface::CLIP_MAP, &leaves);
            fixture.1 = scene_with(features).0;
            assert_eq!(
                fixture.from(0.0, 0.0).shows(spot(0.0, 2.0), RED),
                shows,
                "{leaves_in_four} {features}"
            );
        }
    }
}

#[test]
fn dxt_stays_compressed_on_a_device_that_can_and_looks_the_same_on_one_that_cannot() {
    let stripes = |x: u32, side: u32| if x * 8 < side { RED_565 } else { BLUE_565 };
    let dxt3_block = |colour| [vec![0xFF; 8], colour_block(colour)].concat();
    let images = [
        (dxt(PixelFormat::Dxt1, 512, |x, _| colour_block(stripes(x, 512))), 8),
        (dxt(PixelFormat::Dxt3, 512, |x, _| dxt3_block(stripes(x, 512))), 4),
        (dxt(PixelFormat::Dxt5, 520, |x, _| dxt5_block(stripes(x, 520), 255)), 4),
        // A device takes only whole blocks, so this one is decoded on any.
        (dxt(PixelFormat::Dxt1, 510, |x, _| colour_block(stripes(x, 510))), 1),
    ];
    let [plain, compressed] =
        [wgpu::Features::empty(), wgpu::Features::TEXTURE_COMPRESSION_BC].map(|features| {
            let (mut scene, device) = scene_with(features);
            let mut sizes = Vec::new();
            for (image, _) in &images {
                let mut fixture = showing(Surface::IMAGE, image);
                fixture.1 = scene;
                // The first picture has all but the model, and the last frees the buffers that its upload went through.
                let mut bytes_with = |setup| {
                    fixture.create(1, |object| object.physics.setup = Some(setup));
                    let picture = (0..3).map(|_| fixture.from(0.0, 0.0)).last().unwrap();
                    (
                        picture,
                        device.generate_allocator_report().expect("Vulkan or Direct3D").total_allocated_bytes,
                    )
                };
                let (_, before) = bytes_with(CUBES[0]);
                let (picture, after) = bytes_with(MODEL);
                assert!(
                    picture.shows(spot(-0.5, 2.0), RED) && picture.shows(spot(0.5, 2.0), BLUE),
                    "{:?}",
                    image.format
                );
                sizes.push((after - before) as f64);
                scene = fixture.1;
            }
            sizes
        });
    for (index, (image, ratio)) in images.iter().enumerate() {
        let found = plain[index] / compressed[index];
        assert!((found / f64::from(*ratio) - 1.0).abs() < 0.2, "{:?} is {found} times smaller", image.format);
    }
}
