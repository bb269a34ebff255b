//! Taking pictures, and comparing them.

use arwic_scene::{Gpu, RgbaImage, Scene, Shot, Subject};
use glam::{DVec3, UVec2, Vec2};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub(crate) const SIZE: UVec2 = UVec2::new(400, 240);
/// By how much, out of 255, a channel may differ from a reference picture's.
const TOLERANCE: u8 = 16;
/// The share of pixels that may differ by more. Drivers filter textures and cover edges each in their own way.
const OUTLIERS: f32 = 0.02;

/// A scene that waits for what it draws.
pub(crate) fn scene() -> Scene {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().expect("a graphics driver"));
    let mut scene = Scene::new(&GPU);
    scene.settings.wait = true;
    scene.settings.antialias = false;
    scene.settings.hour = 10.0;
    scene.settings.detail_radius = 1;
    scene.settings.terrain_radius = 1;
    scene
}

pub(crate) struct Picture {
    pub(crate) image: RgbaImage,
    shot: Shot,
}

pub(crate) fn take(scene: &mut Scene, subject: Subject<'_>, shot: Shot) -> Picture {
    scene.draw(subject, &shot);
    Picture { image: scene.image().unwrap(), shot }
}

fn is_near(a: [u8; 4], b: [u8; 4], tolerance: u8) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= tolerance)
}

impl Picture {
    pub(crate) fn pixel(&self, point: DVec3) -> Vec2 {
        self.shot.camera.project(point, self.shot.size).expect("the point is in front of the camera")
    }

    pub(crate) fn colour(&self, point: DVec3) -> [u8; 4] {
        let pixel = self.pixel(point).as_uvec2();
        self.image.get_pixel(pixel.x, pixel.y).0
    }

    /// Whether a luminous colour is drawn at a point. A little haze may lie over it.
    pub(crate) fn shows(&self, point: DVec3, colour: [u8; 4]) -> bool {
        is_near(self.colour(point), colour, 20)
    }

    /// Whether another picture has a luminous colour on just the same pixels.
    pub(crate) fn shows_same(&self, other: &Self, colour: [u8; 4]) -> bool {
        self.image
            .pixels()
            .zip(other.image.pixels())
            .all(|(a, b)| is_near(a.0, colour, 20) == is_near(b.0, colour, 20))
    }

    pub(crate) fn count(&self, colour: [u8; 4]) -> usize {
        self.image.pixels().filter(|pixel| is_near(pixel.0, colour, 20)).count()
    }

    /// How many pixels have the placeholder's magenta, in any light.
    pub(crate) fn placeholders(&self) -> usize {
        let is_magenta = |[r, g, b, _]: [u16; 4]| r > 60 && r > 2 * g && b > 2 * g;
        self.image.pixels().filter(|pixel| is_magenta(pixel.0.map(u16::from))).count()
    }

    /// The pixels that differ from another picture's by more than `tolerance`.
    pub(crate) fn changes(&self, other: &RgbaImage, tolerance: u8) -> Vec<Vec2> {
        assert_eq!(self.image.dimensions(), other.dimensions());
        let differing = self
            .image
            .enumerate_pixels()
            .filter(|&(x, y, own)| !is_near(own.0, other.get_pixel(x, y).0, tolerance));
        differing.map(|(x, y, _)| Vec2::new(x as f32 + 0.5, y as f32 + 0.5)).collect()
    }

    /// Saves it under the build's folder, for a person to look at.
    pub(crate) fn keep(&self, name: &str) -> PathBuf {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        self.image.save(&path).unwrap();
        path
    }
}

/// Compares each with `tests/reference/NAME.png`. To accept a change, copy the kept picture over that.
#[track_caller]
pub(crate) fn assert_like(pictures: &[(&str, Picture)]) {
    let kept: Vec<_> = pictures.iter().map(|(name, picture)| picture.keep(name)).collect();
    for ((name, picture), kept) in pictures.iter().zip(kept) {
        let reference =
            image::open(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png")));
        let share = picture.changes(&reference.unwrap().to_rgba8(), TOLERANCE).len() as f32
            / picture.shot.size.element_product() as f32;
        assert!(share <= OUTLIERS, "{:.1}% of {} differs from the reference", share * 100.0, kept.display());
    }
}
