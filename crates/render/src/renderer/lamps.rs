//! A frame's lamps, sorted so that a pixel looks only at those that may reach it.
//!
//! The lit area is cut into strips from west to east, and again from south to north. Each strip has a bit for every
//! lamp that reaches into it, and a point is lit by the lamps that both of its strips have.

use crate::draw_list::DrawList;
use crate::view::{BEARINGS, Bounds, LitSpace};
use bytemuck::Zeroable;
use glam::{Vec3, Vec4};

/// The most lamps in a picture.
const MAX_LAMPS: usize = 128;
/// The strips along each axis.
const STRIPS: usize = 64;

/// `shaders/common.wgsl` declares the same layout.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Lamps {
    /// X and Y: the south-west corner of the lit area. Z and W: strips to the metre, eastwards and northwards.
    grid: Vec4,
    strips: [[[u32; MAX_LAMPS / 32]; STRIPS]; 2],
    lamps: [PackedLamp; MAX_LAMPS],
    /// Each lamp's [`LitSpace::walls`].
    walls: [[u8; BEARINGS]; MAX_LAMPS],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct PackedLamp {
    position: Vec3,
    reach: f32,
    colour: Vec3,
    /// The depth of its floor in the low half and the height of its ceiling in the high half, in centimetres.
    floor_and_ceiling: u32,
}

impl Lamps {
    /// The lamps whose light comes nearest to the camera, and how many they are.
    pub(super) fn of(list: &DrawList) -> (Self, usize) {
        let eye = list.relative(list.camera.eye());
        let spaces = list.lit_spaces.iter().chain(std::iter::repeat(&LitSpace::OPEN));
        let mut near: Vec<_> = (list.lamps.iter().zip(spaces))
            .map(|(lamp, space)| (list.relative(lamp.position), lamp.reach.max(0.1), lamp.colour, space))
            .collect();
        near.retain(|(position, reach, ..)| (*position + *reach).is_finite());
        let gap = |&(position, reach, ..): &(Vec3, f32, Vec3, &LitSpace)| position.distance(eye) - reach;
        near.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        near.truncate(MAX_LAMPS);

        let area = Bounds::around(
            near.iter().flat_map(|&(position, reach, ..)| [position - reach, position + reach]),
        );
        let per_metre = STRIPS as f32 / (area.max - area.min);
        let mut all = Self::zeroed();
        for (index, &(position, reach, colour, space)) in near.iter().enumerate() {
            let [floor, ceiling] =
                [space.floor, space.ceiling].map(|metres| u32::from((metres * 100.0) as u16));
            all.lamps[index] =
                PackedLamp { position, reach, colour, floor_and_ceiling: floor | ceiling << 16 };
            all.walls[index] = space.walls;
            for (axis, strips) in all.strips.iter_mut().enumerate() {
                let strip_at =
                    |metres: f32| (((metres - area.min[axis]) * per_metre[axis]) as usize).min(STRIPS - 1);
                for strip in &mut strips[strip_at(position[axis] - reach)..=strip_at(position[axis] + reach)]
                {
                    strip[index / 32] |= 1 << (index % 32);
                }
            }
        }
        all.grid = Vec4::new(area.min.x, area.min.y, per_metre.x, per_metre.y);
        (all, near.len())
    }
}
