//! How an object is described when it comes into view.

use crate::prelude::*;
use arwic_wire::{Codec, Count, KnownId, ObjDesc, PackedU32};

type Icon = KnownId<0x0600_0000>;

/// The whole of an object.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct CreateObject {
    pub id: ObjectId,
    pub looks: ObjDesc,
    pub physics: PhysicsDesc,
    pub weenie: WeenieDesc,
}

/// An object's body and place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct PhysicsDesc {
    #[wire(word(present: u32))]
    pub state: PhysicsState,
    #[wire(bit(present, 0x1_0000), with = Measured)]
    pub motion: Option<InitialMotion>,
    /// The pose of an object that has no `motion`. Only one of the two may be given.
    #[wire(bit(present, 0x2_0000))]
    pub placement: Option<Placement>,
    #[wire(bit(present, 0x8000))]
    pub position: Option<Position>,
    #[wire(bit(present, 0x2))]
    pub motion_table: Option<DataId>,
    #[wire(bit(present, 0x800))]
    pub sound_table: Option<DataId>,
    #[wire(bit(present, 0x1000))]
    pub effect_table: Option<DataId>,
    #[wire(bit(present, 0x1))]
    pub setup: Option<DataId>,
    #[wire(bit(present, 0x20))]
    pub parent: Option<Attachment>,
    #[wire(bit(present, 0x40), len = u32)]
    pub children: Option<Vec<Attachment>>,
    #[wire(bit(present, 0x80))]
    pub scale: Option<f32>,
    #[wire(bit(present, 0x100))]
    pub friction: Option<f32>,
    #[wire(bit(present, 0x200))]
    pub elasticity: Option<f32>,
    #[wire(bit(present, 0x4_0000))]
    pub translucency: Option<f32>,
    #[wire(bit(present, 0x4))]
    pub velocity: Option<Vec3>,
    #[wire(bit(present, 0x8))]
    pub acceleration: Option<Vec3>,
    #[wire(bit(present, 0x10))]
    pub omega: Option<Vec3>,
    #[wire(bit(present, 0x2000))]
    pub default_effect: Option<Effect>,
    #[wire(bit(present, 0x4000))]
    pub default_effect_intensity: Option<f32>,
    /// A flag with no data, which ACE never sets.
    #[wire(bit(present, 0x400))]
    #[serde(skip)]
    pub timestamps: bool,
    #[wire(align)]
    pub sequences: ObjectSequences,
}

impl PhysicsDesc {
    /// The scale at which the object is drawn and collides, from 0.01 to 100. It is 1 if the server gave none,
    /// or one that is not a positive number.
    pub fn valid_scale(&self) -> f32 {
        self.scale
            .filter(|scale| scale.is_normal() && *scale > 0.0)
            .map_or(1.0, |scale| scale.clamp(0.01, 100.0))
    }
}

/// What an object is doing when it is first seen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct InitialMotion {
    pub movement: Movement,
    pub autonomous: bool,
}

/// The movement's length in bytes comes first; 0 means that nothing follows.
struct Measured;

impl Codec<InitialMotion> for Measured {
    fn read(reader: &mut Reader<'_>) -> Result<InitialMotion> {
        if reader.read::<u32>()? == 0 { Ok(InitialMotion::default()) } else { reader.read() }
    }

    fn write(motion: &InitialMotion, writer: &mut Writer) {
        let movement = motion.movement.to_bytes();
        writer.write(&u32::from_len(movement.len()));
        writer.bytes(&movement);
        writer.write(&motion.autonomous);
    }
}

/// The other end of a hold: the holder or what is held, and where.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Wire)]
pub struct Attachment {
    pub id: ObjectId,
    pub location: ParentLocation,
}

/// The latest number of each kind of update. They wrap.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Wire)]
pub struct ObjectSequences {
    pub position: u16,
    pub movement: u16,
    pub state: u16,
    pub vector: u16,
    pub teleport: u16,
    pub server_control: u16,
    pub force_position: u16,
    pub looks: u16,
    pub instance: u16,
}

/// What the game's rules know of an object.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct WeenieDesc {
    #[wire(word(present: u32))]
    pub name: String,
    #[wire(with = PackedU32)]
    pub weenie_class: u32,
    #[wire(with = Icon)]
    pub icon: DataId,
    pub item_type: ItemType,
    #[wire(align, write = flags.with_second_header(
        icon_underlay.is_some() || cooldown.is_some() || cooldown_duration.is_some() || pet_owner.is_some()
    ))]
    pub flags: ObjectFlags,
    /// A second flags word. Leave it 0: it is computed on writing.
    #[wire(when = flags.contains(ObjectFlags::INCLUDES_SECOND_HEADER))]
    #[serde(skip)]
    pub second_header: u32,
    #[wire(bit(present, 0x1))]
    pub plural_name: Option<String>,
    #[wire(bit(present, 0x2))]
    pub item_capacity: Option<u8>,
    #[wire(bit(present, 0x4))]
    pub container_capacity: Option<u8>,
    #[wire(bit(present, 0x100))]
    pub ammo_type: Option<u16>,
    #[wire(bit(present, 0x8))]
    pub value: Option<i32>,
    #[wire(bit(present, 0x10))]
    pub usable: Option<Usable>,
    #[wire(bit(present, 0x20))]
    pub use_radius: Option<f32>,
    #[wire(bit(present, 0x8_0000))]
    pub target_type: Option<ItemType>,
    #[wire(bit(present, 0x80))]
    pub ui_effects: Option<u32>,
    #[wire(bit(present, 0x200))]
    pub combat_use: Option<CombatUse>,
    #[wire(bit(present, 0x400))]
    pub structure: Option<u16>,
    #[wire(bit(present, 0x800))]
    pub max_structure: Option<u16>,
    #[wire(bit(present, 0x1000))]
    pub stack_size: Option<u16>,
    #[wire(bit(present, 0x2000))]
    pub max_stack_size: Option<u16>,
    #[wire(bit(present, 0x4000))]
    pub container: Option<ObjectId>,
    #[wire(bit(present, 0x8000))]
    pub wielder: Option<ObjectId>,
    #[wire(bit(present, 0x1_0000))]
    pub valid_locations: Option<EquipMask>,
    #[wire(bit(present, 0x2_0000))]
    pub wielded_location: Option<EquipMask>,
    #[wire(bit(present, 0x4_0000))]
    pub clothing_priority: Option<u32>,
    #[wire(bit(present, 0x10_0000))]
    pub radar_color: Option<RadarColor>,
    #[wire(bit(present, 0x80_0000))]
    pub radar_behavior: Option<RadarBehavior>,
    #[wire(bit(present, 0x800_0000))]
    pub effect: Option<u16>,
    #[wire(bit(present, 0x100_0000))]
    pub workmanship: Option<f32>,
    #[wire(bit(present, 0x20_0000))]
    pub burden: Option<u16>,
    #[wire(bit(present, 0x40_0000))]
    pub spell: Option<u16>,
    #[wire(bit(present, 0x200_0000))]
    pub house_owner: Option<ObjectId>,
    #[wire(bit(present, 0x400_0000))]
    pub house_restrictions: Option<Restrictions>,
    #[wire(bit(present, 0x2000_0000))]
    pub hook_item_types: Option<ItemType>,
    #[wire(bit(present, 0x40))]
    pub monarch: Option<ObjectId>,
    #[wire(bit(present, 0x1000_0000))]
    pub hook_type: Option<u16>,
    #[wire(bit(present, 0x4000_0000), with = Icon)]
    pub icon_overlay: Option<DataId>,
    #[wire(bit(second_header, 0x1), with = Icon)]
    pub icon_underlay: Option<DataId>,
    #[wire(bit(present, 0x8000_0000))]
    pub material: Option<u32>,
    #[wire(bit(second_header, 0x2))]
    pub cooldown: Option<u32>,
    #[wire(bit(second_header, 0x4))]
    pub cooldown_duration: Option<f64>,
    #[wire(bit(second_header, 0x8), align)]
    pub pet_owner: Option<ObjectId>,
}
