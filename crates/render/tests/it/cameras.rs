use arwic_render::{Bounds, Camera, DrawList};
use glam::{DVec3, UVec2, Vec2, Vec3, dvec3, vec2};

const SIZE: UVec2 = UVec2::new(800, 600);
const FAR_CORNER: DVec3 = dvec3(48_900.25, 48_700.5, 94.0);

#[test]
fn the_isometric_camera_is_the_maps_projection() {
    let camera = Camera::isometric(FAR_CORNER, 1.0);
    let pixel = |x: f64, y: f64, z: f64| camera.project(FAR_CORNER + dvec3(x, -y, z * 0.125), SIZE).unwrap();
    for (x, y, z) in
        [(0.0, 0.0, 0.0), (0.0, 0.0, 1.0), (1.0, 0.0, 0.0), (3.0, 7.0, -20.0), (23.0, 23.0, 255.0)]
    {
        let expected =
            dvec3(400.0 + 22.0 * (x - y), 300.0 + 22.0 * (x + y) - 4.0 * z, 0.0).truncate().as_vec2();
        assert!(pixel(x, y, z).distance(expected) < 0.001, "{x} {y} {z}");
    }
}

#[test]
fn a_pixels_ray_projects_back_onto_it() {
    let orbit = Camera::orbit(FAR_CORNER, 123.0, -35.0, 9.0);
    for camera in [orbit, Camera::looking(FAR_CORNER, 0.0, -90.0), Camera::isometric(FAR_CORNER, 0.7)] {
        for pixel in [Vec2::ZERO, vec2(400.0, 300.0), vec2(799.0, 17.0)] {
            let back = camera.project(camera.ray(pixel, SIZE).at(300.0), SIZE).unwrap();
            assert!(back.distance(pixel) < 0.02, "{camera:?} {pixel} {back}");
        }
    }
    assert!(orbit.project(FAR_CORNER, SIZE).unwrap().distance(vec2(400.0, 300.0)) < 0.01);
}

#[test]
fn facing_east_has_south_on_the_right_and_nothing_behind() {
    let camera = Camera::looking(DVec3::ZERO, 90.0, 0.0);
    let pixel = camera.project(dvec3(10.0, -1.0, 1.0), SIZE).unwrap();
    assert!(pixel.x > 400.0 && pixel.y < 300.0);
    assert_eq!(camera.project(dvec3(-10.0, 0.0, 0.0), SIZE), None);

    let mut list = DrawList::default();
    list.begin(camera, SIZE);
    let cube = Bounds::around([Vec3::NEG_ONE, Vec3::ONE]);
    let seen = [(10.0, 0.0), (10.0, 8.0), (10.0, 9.0), (-10.0, 0.0)]
        .map(|(x, y)| list.frustum().sees(&cube.moved(Vec3::new(x, y, 0.0))));
    assert_eq!(seen, [true, true, false, false]);
}
