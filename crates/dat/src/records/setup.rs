//! Models made of several meshes.

use arwic_wire::{Count, DataId, Frame, List, Plain, Reader, Result, Wire, Writer};
use glam::{Affine3A, Vec3};
use serde::Serialize;

use super::{Colour, Pose, Sphere};
use crate::table::{Counted, Table};

/// A model: parts, the poses they rest in, and its shape for collision (ids 0x02).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Setup {
    /// The bits for `parents` and `scales` are computed on writing; 8 means that parts have collision meshes.
    pub flags: u32,
    /// GfxObj ids.
    pub parts: Vec<DataId>,
    /// Empty, or each part's parent. Poses are in object space already and are never chained through these.
    pub parents: Vec<i32>,
    /// Empty, or each part's scale.
    pub scales: Vec<Vec3>,
    /// Where it holds other objects, by a server's parent location (1 right hand, 2 left hand, 3 shield).
    pub holding_locations: Table<u32, Location>,
    pub connection_points: Table<u32, Location>,
    /// Poses by a server's placement number.
    pub placements: Table<u32, Pose>,
    pub cylinders: Vec<Cylinder>,
    pub spheres: Vec<Sphere>,
    pub height: f32,
    pub radius: f32,
    pub step_up: f32,
    pub step_down: f32,
    pub sorting_sphere: Sphere,
    pub selection_sphere: Sphere,
    pub lights: Table<u32, Light>,
    pub default_animation: DataId,
    pub default_script: DataId,
    pub motion_table: DataId,
    pub sound_table: DataId,
    pub script_table: DataId,
}

/// A frame on a part, or on the object itself if `part` is -1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Location {
    pub part: i32,
    pub frame: Frame,
}

/// An upright cylinder; `origin` is the middle of its base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Cylinder {
    pub origin: Vec3,
    pub radius: f32,
    pub height: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Light {
    pub frame: Frame,
    pub colour: Colour,
    pub intensity: f32,
    /// Its reach in metres.
    pub falloff: f32,
    /// Often uninitialised.
    pub cone_angle: f32,
}

const HAS_PARENTS: u32 = 1;
const HAS_SCALES: u32 = 2;

impl Setup {
    /// The placement of an object that lies or stands in the world.
    pub const RESTING: u32 = 101;
    /// The flag that says that the parts' own polygons are collided with.
    pub const HAS_PHYSICS_MESH: u32 = 8;

    /// The pose for a placement: that one, else placement 0, else any.
    pub fn pose(&self, placement: u32) -> Option<&Pose> {
        self.placements.get(placement).or(self.placements.get(0)).or(self.placements.values().next())
    }

    /// From a part's own space to the object's, with the part at `frame`.
    #[inline]
    pub fn part_transform(&self, part: usize, frame: &Frame) -> Affine3A {
        let scale = self.scales.get(part).copied().unwrap_or(Vec3::ONE);
        Affine3A::from_scale_rotation_translation(scale, frame.unit_rotation(), frame.origin)
    }

    /// Each part's GfxObj and its transform in a placement.
    pub fn placed_parts(&self, placement: u32) -> impl Iterator<Item = (DataId, Affine3A)> {
        let frames = self.pose(placement).map_or(&[][..], |pose| &pose.parts);
        self.parts.iter().enumerate().map(move |(index, &part)| {
            (part, self.part_transform(index, &frames.get(index).copied().unwrap_or_default()))
        })
    }
}

impl Wire for Setup {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let flags: u32 = reader.read()?;
        let parts: Vec<DataId> = reader.read_with::<List<u32>, _>()?;
        let count = |bit| if flags & bit == 0 { 0 } else { parts.len() };
        Ok(Self {
            flags,
            parents: reader.items::<Plain, _>(count(HAS_PARENTS))?,
            scales: reader.items::<Plain, _>(count(HAS_SCALES))?,
            holding_locations: reader.read_with::<Counted, _>()?,
            connection_points: reader.read_with::<Counted, _>()?,
            placements: {
                let count = reader.read::<u32>()?.to_len();
                Table::read_entries(reader, count, |reader| Pose::read(reader, parts.len()))?
            },
            parts,
            cylinders: reader.read_with::<List<u32>, _>()?,
            spheres: reader.read_with::<List<u32>, _>()?,
            height: reader.read()?,
            radius: reader.read()?,
            step_up: reader.read()?,
            step_down: reader.read()?,
            sorting_sphere: reader.read()?,
            selection_sphere: reader.read()?,
            lights: reader.read_with::<Counted, _>()?,
            default_animation: reader.read()?,
            default_script: reader.read()?,
            motion_table: reader.read()?,
            sound_table: reader.read()?,
            script_table: reader.read()?,
        })
    }

    fn write(&self, writer: &mut Writer) {
        let mut flags = self.flags;
        for (bit, len) in [(HAS_PARENTS, self.parents.len()), (HAS_SCALES, self.scales.len())] {
            if !self.parts.is_empty() {
                flags = if len == 0 { flags & !bit } else { flags | bit };
            }
        }
        writer.write(&flags);
        writer.write_with::<List<u32>, _>(&self.parts);
        writer.items::<Plain, _>(&self.parents);
        writer.items::<Plain, _>(&self.scales);
        writer.write_with::<Counted, _>(&self.holding_locations);
        writer.write_with::<Counted, _>(&self.connection_points);
        writer.write(&u32::from_len(self.placements.len()));
        self.placements.write_entries(writer, |pose, writer| pose.write(writer, self.parts.len()));
        writer.write_with::<List<u32>, _>(&self.cylinders);
        writer.write_with::<List<u32>, _>(&self.spheres);
        writer.write(&[self.height, self.radius, self.step_up, self.step_down]);
        writer.write(&[self.sorting_sphere, self.selection_sphere]);
        writer.write_with::<Counted, _>(&self.lights);
        writer.write(&[self.default_animation, self.default_script, self.motion_table]);
        writer.write(&[self.sound_table, self.script_table]);
    }
}
