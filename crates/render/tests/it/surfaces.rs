use crate::{GPU, picture};
use arwic_render::*;
use glam::{Affine3A, DVec3, UVec2, Vec2, Vec3, dvec3, vec2, vec3};
use image::Rgba;

const SIZE: UVec2 = UVec2::splat(64);
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
const RED: Colour = [200, 0, 0, 255];

/// A level square two metres wide that faces up.
fn square(material: Material, colour: Colour, glow: f32) -> Mesh {
    let mut builder = MeshBuilder::default();
    builder.polygon(
        &material,
        &CORNERS.map(|at| Vertex::new(at.extend(0.0), Vec3::Z, at * 0.5 + 0.5, colour, glow)),
    );
    builder.build(&GPU).unwrap()
}

fn plain(blend: Blend, colour: Colour) -> Mesh {
    square(Material { texture: None, blend }, colour, 1.0)
}

/// A list that looks straight down on the origin, through clear air.
fn from_above() -> DrawList {
    let mut list = DrawList::default();
    list.begin(Camera::looking(dvec3(0.0, 0.0, 2.0), 0.0, -90.0), SIZE);
    list.sky = false;
    list
}

fn put(list: &mut DrawList, mesh: &Mesh, z: f64, look: impl Into<Look>) {
    list.mesh(mesh, &Affine3A::from_translation(list.relative(DVec3::Z * z)), look.into());
}

#[track_caller]
fn assert_colour(image: &RgbaImage, x: u32, expected: [u8; 3]) {
    let found = image.get_pixel(x, 32).0;
    assert!(
        (0..3).all(|i| found[i].abs_diff(expected[i]) <= 2) && found[3] == 255,
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn blends_mix_add_and_fade_whatever_the_order_given() {
    let half = Look { opacity: 0.5, ..Role::Outdoors.into() };
    for (blend, alpha, look, expected) in [
        (Blend::Opaque, 255, Role::Outdoors.into(), [0, 0, 100]),
        (Blend::Alpha, 128, Role::Outdoors.into(), [100, 0, 50]),
        (Blend::Additive, 255, Role::Outdoors.into(), [200, 0, 100]),
        (Blend::Opaque, 255, half, [100, 0, 50]),
    ] {
        let mut list = from_above();
        put(&mut list, &plain(blend, [0, 0, 100, alpha]), 0.5, look);
        put(&mut list, &plain(Blend::Opaque, RED), 0.0, Role::Outdoors);
        assert_colour(&picture(&list), 32, expected);
    }
}

#[test]
fn a_clip_map_has_holes_with_no_dark_fringe() {
    let image = RgbaImage::from_fn(512, 512, |x, _| Rgba(if x < 256 { [0; 4] } else { [0, 180, 0, 255] }));
    let material = Material { texture: Some((Texture::new(&GPU, image), Wrap::Clamp)), blend: Blend::Clip };
    let mut list = from_above();
    put(&mut list, &square(material, [255; 4], 1.0), 0.5, Role::Outdoors);
    put(&mut list, &plain(Blend::Opaque, RED), 0.0, Role::Outdoors);
    let image = picture(&list);
    assert_colour(&image, 20, [200, 0, 0]);
    assert_colour(&image, 33, [0, 180, 0]);
}

#[test]
fn mipmaps_turn_a_fine_check_grey() {
    let image = RgbaImage::from_fn(1024, 1024, |x, y| {
        Rgba(if (x + y) % 2 == 0 { [0, 0, 0, 255] } else { [200, 200, 200, 255] })
    });
    let material =
        Material { texture: Some((Texture::new(&GPU, image), Wrap::Repeat)), blend: Blend::Opaque };
    let mut list = from_above();
    put(&mut list, &square(material, [255; 4], 1.0), 0.0, Role::Outdoors);
    let image = picture(&list);
    for x in 10..54 {
        assert_colour(&image, x, [100; 3]);
    }
}

#[test]
fn a_thousand_instances_are_one_draw_call() {
    let mut list = from_above();
    let mesh = plain(Blend::Opaque, RED);
    for n in 0..1000 {
        put(&mut list, &mesh, -f64::from(n), Role::Outdoors);
    }
    assert_eq!(Renderer::new(&GPU).draw(&list, true), Drawn { calls: 1, triangles: 2000, instances: 1000 });
}

#[test]
fn shadows_darken_and_lamps_brighten() {
    let mut list = from_above();
    let floor = square(Material::default(), [128, 128, 128, 255], 0.0);
    put(&mut list, &floor, 0.0, Role::Outdoors);
    let mut renderer = Renderer::new(&GPU);
    let mut red = |list: &DrawList, roof: Option<f64>| {
        let mut casters = DrawList::default();
        casters.begin_shadows(list.atmosphere, DVec3::ZERO, 30.0);
        put(&mut casters, &floor, roof.unwrap_or(0.0), Role::Outdoors);
        renderer.cast_shadows(Some(&casters));
        renderer.draw(list, false);
        renderer.image().unwrap().get_pixel(32, 32)[0]
    };
    let sunny = red(&list, None);
    let shaded = red(&list, Some(0.6));
    list.lamps.push(Lamp { position: DVec3::Z, colour: Vec3::ONE * 0.5, reach: 5.0 });
    let lit = red(&list, Some(0.6));
    assert!(sunny > shaded + 40 && lit > shaded + 40, "{sunny} {shaded} {lit}");
}

#[test]
fn terrain_does_not_cover_a_cellar_seen_from_inside_or_through_its_door() {
    let textures =
        LandTextures::new(&GPU, vec![RgbaImage::from_pixel(4, 4, Rgba([0, 200, 0, 255]))], Vec::new());
    let base = [vec3(-9.0, -9.0, 0.0), vec3(0.0, 9.0, 0.0), vec3(9.0, -9.0, 0.0)]
        .map(|at| LandVertex::new(at, Vec3::Z, 0, Vec2::ZERO, false));
    let land = LandPatch::new(&GPU, &textures, &base, &[]);
    let cellar = plain(Blend::Opaque, RED);
    for (indoors, door, shows) in [(false, None, false), (true, None, true), (false, Some(0.5), true)] {
        let mut list = from_above();
        list.indoors = indoors;
        list.land(&land, list.relative(DVec3::ZERO));
        put(&mut list, &cellar, -1.0, Role::Room);
        door.inspect(|&z| put(&mut list, &cellar, z, Role::Doorway));
        assert_eq!(picture(&list).get_pixel(32, 32).0 == RED, shows, "{indoors} {door:?}");
    }
}

#[test]
fn the_outside_shows_in_its_rectangle_under_the_inside_and_a_doorway_hides_the_inside_behind_it() {
    const BLUE: Colour = [0, 0, 200, 255];
    let (outside, inside) = (plain(Blend::Opaque, RED), plain(Blend::Opaque, BLUE));
    for (doorway, antialias) in [(false, false), (true, false), (true, true)] {
        let mut list = from_above();
        let western_half = list.look_out(Vec2::NEG_ONE, Vec2::Y);
        let sees = |east| western_half.sees_ball(list.relative(DVec3::X * east), 0.1);
        assert!(sees(-0.5) && !sees(0.5));
        put(&mut list, &outside, 0.5, Role::Outdoors);
        list.set_side(Side::Inside);
        put(&mut list, &inside, 0.0, Role::Room);
        if doorway {
            put(&mut list, &inside, 0.2, Role::Doorway);
        }
        let mut renderer = Renderer::new(&GPU);
        renderer.draw(&list, antialias);
        let [west, east] = [28, 36].map(|x| renderer.image().unwrap().get_pixel(x, 32).0);
        assert_eq!((west, east == BLUE, east == RED), (if doorway { RED } else { BLUE }, !doorway, false));
    }
}

#[test]
fn a_ray_hits_only_the_front_of_a_mesh() {
    let mesh = plain(Blend::Opaque, RED);
    assert_eq!(mesh.hit(vec3(0.5, -0.7, 3.0), Vec3::NEG_Z), Some(3.0));
    assert_eq!(mesh.hit(vec3(0.5, -0.7, -3.0), Vec3::Z), None);
    assert_eq!(mesh.hit(vec3(1.5, 0.0, 3.0), Vec3::NEG_Z), None);
}
