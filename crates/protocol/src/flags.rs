//! Sets of bits. Bits with no name are kept.

use crate::prelude::*;

/// Declares a 32-bit set that serialises as hexadecimal.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($known:ident = $value:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Wire)]
        pub struct $name(pub u32);

        bitflags::bitflags! {
            impl $name: u32 { $(const $known = $value;)* }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                bitflags::parser::to_writer(self, f)
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                DataId(self.0).serialize(serializer)
            }
        }
    };
}

flags! {
    /// How an object collides and whether it is drawn.
    PhysicsState {
        STATIC = 0x1, UNUSED1 = 0x2, ETHEREAL = 0x4, REPORT_COLLISIONS = 0x8, IGNORE_COLLISIONS = 0x10,
        NO_DRAW = 0x20, MISSILE = 0x40, PUSHABLE = 0x80, ALIGN_PATH = 0x100, PATH_CLIPPED = 0x200,
        GRAVITY = 0x400, LIGHTING_ON = 0x800, PARTICLE_EMITTER = 0x1000, UNUSED2 = 0x2000, HIDDEN = 0x4000,
        SCRIPTED_COLLISION = 0x8000, HAS_PHYSICS_BSP = 0x1_0000, INELASTIC = 0x2_0000,
        HAS_DEFAULT_ANIM = 0x4_0000, HAS_DEFAULT_SCRIPT = 0x8_0000, CLOAKED = 0x10_0000,
        REPORT_COLLISIONS_AS_ENVIRONMENT = 0x20_0000, EDGE_SLIDE = 0x40_0000, SLEDDING = 0x80_0000,
        FROZEN = 0x100_0000,
    }
}

flags! {
    /// What an object is and allows.
    ObjectFlags {
        OPENABLE = 0x1, INSCRIBABLE = 0x2, STUCK = 0x4, PLAYER = 0x8, ATTACKABLE = 0x10, PLAYER_KILLER = 0x20,
        HIDDEN_ADMIN = 0x40, UI_HIDDEN = 0x80, BOOK = 0x100, VENDOR = 0x200, PK_SWITCH = 0x400,
        NPK_SWITCH = 0x800, DOOR = 0x1000, CORPSE = 0x2000, LIFE_STONE = 0x4000, FOOD = 0x8000,
        HEALER = 0x1_0000, LOCKPICK = 0x2_0000, PORTAL = 0x4_0000, ADMIN = 0x10_0000, FREE_PK_STATUS = 0x20_0000,
        IMMUNE_CELL_RESTRICTIONS = 0x40_0000, REQUIRES_PACK_SLOT = 0x80_0000, RETAINED = 0x100_0000,
        PK_LITE_STATUS = 0x200_0000, INCLUDES_SECOND_HEADER = 0x400_0000, BIND_STONE = 0x800_0000,
        VOLATILE_RARE = 0x1000_0000, WIELD_ON_USE = 0x2000_0000, WIELD_LEFT = 0x4000_0000,
    }
}

flags! {
    /// The kinds that an object belongs to.
    ItemType {
        MELEE_WEAPON = 0x1, ARMOR = 0x2, CLOTHING = 0x4, JEWELRY = 0x8, CREATURE = 0x10, FOOD = 0x20,
        MONEY = 0x40, MISC = 0x80, MISSILE_WEAPON = 0x100, CONTAINER = 0x200, USELESS = 0x400, GEM = 0x800,
        SPELL_COMPONENTS = 0x1000, WRITABLE = 0x2000, KEY = 0x4000, CASTER = 0x8000, PORTAL = 0x1_0000,
        LOCKABLE = 0x2_0000, PROMISSORY_NOTE = 0x4_0000, MANA_STONE = 0x8_0000, SERVICE = 0x10_0000,
        MAGIC_WIELDABLE = 0x20_0000, CRAFT_COOKING_BASE = 0x40_0000, CRAFT_ALCHEMY_BASE = 0x80_0000,
        CRAFT_FLETCHING_BASE = 0x200_0000, CRAFT_ALCHEMY_INTERMEDIATE = 0x400_0000,
        CRAFT_FLETCHING_INTERMEDIATE = 0x800_0000, LIFE_STONE = 0x1000_0000, TINKERING_TOOL = 0x2000_0000,
        TINKERING_MATERIAL = 0x4000_0000, GAMEBOARD = 0x8000_0000,
    }
}

flags! {
    /// Places on the body.
    EquipMask {
        HEAD_WEAR = 0x1, CHEST_WEAR = 0x2, ABDOMEN_WEAR = 0x4, UPPER_ARM_WEAR = 0x8, LOWER_ARM_WEAR = 0x10,
        HAND_WEAR = 0x20, UPPER_LEG_WEAR = 0x40, LOWER_LEG_WEAR = 0x80, FOOT_WEAR = 0x100,
        CHEST_ARMOR = 0x200, ABDOMEN_ARMOR = 0x400, UPPER_ARM_ARMOR = 0x800, LOWER_ARM_ARMOR = 0x1000,
        UPPER_LEG_ARMOR = 0x2000, LOWER_LEG_ARMOR = 0x4000, NECK_WEAR = 0x8000, WRIST_WEAR_LEFT = 0x1_0000,
        WRIST_WEAR_RIGHT = 0x2_0000, FINGER_WEAR_LEFT = 0x4_0000, FINGER_WEAR_RIGHT = 0x8_0000,
        MELEE_WEAPON = 0x10_0000, SHIELD = 0x20_0000, MISSILE_WEAPON = 0x40_0000, MISSILE_AMMO = 0x80_0000,
        HELD = 0x100_0000, TWO_HANDED = 0x200_0000, TRINKET_ONE = 0x400_0000, CLOAK = 0x800_0000,
        SIGIL_ONE = 0x1000_0000, SIGIL_TWO = 0x2000_0000, SIGIL_THREE = 0x4000_0000,
    }
}

flags! {
    /// Where an object must be to be used. The high half says the same of its target.
    Usable {
        NO = 0x1, SELF = 0x2, WIELDED = 0x4, CONTAINED = 0x8, VIEWED = 0x10, REMOTE = 0x20, NEVER_WALK = 0x40,
        OBJ_SELF = 0x80,
    }
}

flags! {
    /// Kinds of damage.
    DamageType {
        SLASH = 0x1, PIERCE = 0x2, BLUDGEON = 0x4, COLD = 0x8, FIRE = 0x10, ACID = 0x20, ELECTRIC = 0x40,
        HEALTH = 0x80, STAMINA = 0x100, MANA = 0x200, NETHER = 0x400, BASE = 0x1000_0000,
    }
}

flags! {
    /// How a mover may reach its goal.
    MoveFlags {
        CAN_WALK = 0x1, CAN_RUN = 0x2, CAN_SIDE_STEP = 0x4, CAN_WALK_BACKWARDS = 0x8, CAN_CHARGE = 0x10,
        FAIL_WALK = 0x20, USE_FINAL_HEADING = 0x40, STICKY = 0x80, MOVE_AWAY = 0x100, MOVE_TOWARDS = 0x200,
        USE_SPHERES = 0x400, SET_HOLD_KEY = 0x800, AUTONOMOUS = 0x1000, MODIFY_RAW_STATE = 0x2000,
        MODIFY_INTERPRETED_STATE = 0x4000, CANCEL_MOVE_TO = 0x8000, STOP_COMPLETELY = 0x1_0000,
        DISABLE_JUMP_DURING_LINK = 0x2_0000,
    }
}

flags! {
    /// What an enchantment changes, and how.
    EnchantmentFlags {
        ATTRIBUTE = 0x1, SECOND_ATT = 0x2, INT = 0x4, FLOAT = 0x8, SKILL = 0x10, BODY_DAMAGE_VALUE = 0x20,
        BODY_DAMAGE_VARIANCE = 0x40, BODY_ARMOR_VALUE = 0x80, SINGLE_STAT = 0x1000, MULTIPLE_STAT = 0x2000,
        MULTIPLICATIVE = 0x4000, ADDITIVE = 0x8000, ATTACK_SKILLS = 0x1_0000, DEFENSE_SKILLS = 0x2_0000,
        MULTIPLICATIVE_DEGRADE = 0x10_0000, ADDITIVE_DEGRADE = 0x20_0000, VITAE = 0x80_0000,
        COOLDOWN = 0x100_0000, BENEFICIAL = 0x200_0000,
    }
}

impl ObjectFlags {
    pub(crate) fn with_second_header(self, needed: bool) -> Self {
        if needed { self | Self::INCLUDES_SECOND_HEADER } else { self }
    }
}

impl Usable {
    /// Where the target must be; empty if the object takes none.
    pub fn target(self) -> Self {
        Self(self.0 >> 16)
    }

    /// These places for the object, and those for its target.
    pub fn with_target(self, target: Self) -> Self {
        Self(self.0 | target.0 << 16)
    }
}

impl MoveFlags {
    /// What ACE sends unless it has a reason not to.
    pub const USUAL: Self = Self(0x1_EE0F);
}
