//! One character with no world around it, for choosing its looks.

use crate::assets::{Assets, Model, Rules};
use arwic_dat::{Dats, Setup};
use arwic_looks::Figure;
use arwic_motion::{Animator, MotionInput, Sampling};
use arwic_render::{Atmosphere, Bounds, Camera, DrawList, Gpu, GpuError, Renderer, RgbaImage, Role};
use arwic_wire::{Frame, Motion, ObjDesc};
use glam::{Affine3A, DVec3, FloatExt, UVec2, Vec2, Vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

/// The camera looks this way, and so has the morning sun behind it.
const CAMERA_HEADING: f32 = -30.0;
const HOUR: f32 = 9.0;
/// The middle of the picture and the camera's distance, in heights of the model: for the whole body, then the face.
const FRAMING: [(f32, f32); 2] = [(0.53, 1.3), (0.9, 0.36)];
/// The camera's least distance for those two, in radii of the model. It keeps a squat one in the picture.
const CLEARANCE: [f32; 2] = [4.5, 1.5];
const FLOOR_SIDES: u8 = 32;

/// How one picture of a [`Turntable`] is taken.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct TurntableShot {
    /// In pixels.
    pub size: UVec2,
    /// Degrees that the character is turned to its left. At 0 it faces the camera.
    pub turn: f32,
    /// From 0, which shows the whole body, to 1, which shows the face.
    pub closeness: f32,
    /// The seconds since the last picture, for the animation.
    pub elapsed: f32,
    /// Whether the files are the pack of an authored world, and not the game's own.
    pub is_pack: bool,
}

/// Draws a character at rest. Keep it from frame to frame.
pub struct Turntable {
    renderer: Renderer,
    list: DrawList,
    assets: Assets,
    shown: Option<Shown>,
}

struct Shown {
    figure: Figure,
    model: Arc<Model>,
    /// That of its Setup's own parts at rest, so that a hat does not move the camera.
    height: f32,
    /// How far those parts reach from the axis that it turns about.
    radius: f32,
    animator: Option<Animator>,
    pose: Vec<Frame>,
}

impl Turntable {
    /// A turntable with nothing loaded.
    pub fn new(gpu: &Gpu) -> Self {
        let assets = Assets::new(gpu, Arc::default(), Rules::Retail);
        Self { renderer: Renderer::new(gpu), list: DrawList::default(), assets, shown: None }
    }

    /// Draws a picture, as [`Scene::draw`](crate::Scene::draw) does. It waits for the model to load.
    pub fn draw(&mut self, dats: &Arc<Dats>, figure: &Figure, shot: &TurntableShot) -> wgpu::TextureView {
        let rules = if shot.is_pack { Rules::Pack } else { Rules::Retail };
        if !Arc::ptr_eq(dats, self.assets.records().dats()) || rules != self.assets.records().rules() {
            self.assets = Assets::new(self.assets.gpu(), dats.clone(), rules);
            self.shown = None;
        }
        let shown = match self.shown.take() {
            Some(shown) if shown.figure == *figure => shown,
            last => Shown::load(&self.assets, figure, last),
        };
        let shown = self.shown.insert(shown);
        shown.animate(&self.assets, shot.elapsed);

        let [far, near] = FRAMING;
        let middle = DVec3::Z * f64::from(shown.height * far.0.lerp(near.0, shot.closeness));
        let clearance = shown.radius * CLEARANCE[0].lerp(CLEARANCE[1], shot.closeness);
        let distance = clearance.max(shown.height * far.1.lerp(near.1, shot.closeness));
        let list = &mut self.list;
        list.begin(Camera::orbit(middle, CAMERA_HEADING, -4.0, distance), shot.size);
        list.sky = false;
        list.atmosphere = Atmosphere::at(HOUR, 1000.0);
        let feet = list.relative(DVec3::ZERO);
        draw_floor(list, feet, 0.36 * shown.height);
        let facing = Affine3A::from_rotation_z((180.0 - CAMERA_HEADING + shot.turn).to_radians());
        let body = Affine3A::from_translation(feet) * facing;
        for (index, (part, frame)) in shown.model.parts.iter().zip(&shown.pose).enumerate() {
            if let Some(mesh) = &part.lod(0.0).mesh {
                list.mesh(
                    mesh,
                    &(body * shown.model.setup.part_transform(index, frame)),
                    Role::Outdoors.into(),
                );
            }
        }
        self.renderer.draw(list, true);
        self.renderer.picture().clone()
    }

    /// Waits for the last picture and copies it from the GPU.
    pub fn image(&self) -> Result<RgbaImage, GpuError> {
        self.renderer.image()
    }
}

impl Shown {
    /// If `last` has the same body, its animation goes on.
    fn load(assets: &Assets, figure: &Figure, last: Option<Self>) -> Self {
        let model = assets.model(figure.setup, figure.looks.clone());
        assets.evict_unused();
        let body = |figure: &Figure| (figure.setup, figure.motion_table);
        if let Some(last) = last.filter(|last| body(&last.figure) == body(figure)) {
            return Self { figure: figure.clone(), model, ..last };
        }
        let id = if figure.motion_table.0 == 0 { model.setup.motion_table } else { figure.motion_table };
        let table = if model.is_placeholder { None } else { assets.animations().motion_table(id) };
        let mut pose = model.setup.pose(Setup::RESTING).map(|pose| pose.parts.clone()).unwrap_or_default();
        pose.resize(model.parts.len(), Frame::default());
        let animator = table.map(Animator::new);
        let mut shown = Self { figure: figure.clone(), model, height: 0.0, radius: 0.0, animator, pose };
        shown.animate(assets, 0.0);
        let bare = assets.model(figure.setup, ObjDesc::default());
        let posed = bare.parts.iter().zip(&shown.pose).enumerate();
        let boxes = posed.map(|(index, (part, frame))| {
            part.bounds().transformed(&bare.setup.part_transform(index, frame))
        });
        let bounds = boxes.fold(Bounds::EMPTY, Bounds::union).union(Bounds::around([Vec3::ZERO]));
        shown.height = bounds.max.z.clamp(0.3, 10.0);
        shown.radius = bounds.max.max(-bounds.min).truncate().length().min(10.0);
        shown
    }

    fn animate(&mut self, assets: &Assets, seconds: f32) {
        let Some(animator) = &mut self.animator else { return };
        animator.set_input(MotionInput::new(Motion::NON_COMBAT), &self.pose, |id| {
            assets.animations().animation(id)
        });
        animator.advance_in_place(seconds, &self.pose, |_| {});
        animator.pose(Sampling::Interpolated, &mut self.pose);
    }
}

/// A pool of light to stand in.
fn draw_floor(list: &mut DrawList, centre: Vec3, radius: f32) {
    let rim = |side: u8| {
        let direction = Vec2::from_angle(TAU * f32::from(side) / f32::from(FLOOR_SIDES));
        (centre + direction.extend(0.0) * radius, [128, 102, 58, 0])
    };
    for side in 0..FLOOR_SIDES {
        list.triangle([(centre, [160, 130, 80, 230]), rim(side), rim(side + 1)]);
    }
}
