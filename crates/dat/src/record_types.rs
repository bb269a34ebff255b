//! Which type of record an id stands for.

use arwic_wire::DataId;
use serde::Serialize;

use crate::error::Fault;
use crate::record::Record;
use crate::records::*;
use crate::role::Role;

macro_rules! records {
    ($($name:ident in $role:ident, id at $at:expr, $owns:expr;)*) => {
        $(impl Record for $name {
            const NAME: &'static str = stringify!($name);
            const ROLE: Role = Role::$role;
            const ID_AT: &'static [usize] = &$at;

            fn owns(id: DataId) -> bool {
                let owns: fn(DataId) -> bool = $owns;
                owns(id)
            }
        })*

        /// A record of whichever type its id has.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant is named after its type")]
        pub enum AnyRecord {
            $($name(Box<$name>),)*
            LayoutDesc(Box<LayoutDesc>),
        }

        impl AnyRecord {
            /// Decodes a record of any type but a layout to its last byte. `None` if the type is not supported.
            pub(crate) fn decode(role: Role, id: DataId, bytes: &[u8]) -> Option<Result<Self, Fault>> {
                $(if belongs::<$name>(role, id) {
                    return Some($name::decode(id, bytes).map(|record| Self::$name(Box::new(record))));
                })*
                None
            }

            /// The record's stored bytes.
            pub fn encode(&self, id: DataId) -> Vec<u8> {
                match self {
                    $(Self::$name(record) => record.encode(id),)*
                    Self::LayoutDesc(layout) => layout.encode(id),
                }
            }
        }

        fn supported_name(role: Role, id: DataId) -> Option<&'static str> {
            $(if belongs::<$name>(role, id) {
                return Some($name::NAME);
            })*
            None
        }
    };
}

records! {
    Iterations in Portal, id at [], |id| id == Iterations::ID;
    GfxObj in Portal, id at [0], |id| id.kind() == 0x01;
    Setup in Portal, id at [0], |id| id.kind() == 0x02;
    Animation in Portal, id at [0], |id| id.kind() == 0x03;
    Palette in Portal, id at [0], |id| id.kind() == 0x04;
    SurfaceTexture in Portal, id at [0], |id| id.kind() == 0x05;
    RenderSurface in Portal, id at [0], |id| matches!(id.kind(), 0x06 | 0x07);
    Surface in Portal, id at [], |id| id.kind() == 0x08;
    MotionTable in Portal, id at [0], |id| id.kind() == 0x09;
    Environment in Portal, id at [0], |id| id.kind() == 0x0D;
    CharGen in Portal, id at [0], |id| id == CharGen::ID;
    VitalTable in Portal, id at [0], |id| id == VitalTable::ID;
    SkillTable in Portal, id at [0], |id| id == SkillTable::ID;
    SpellTable in Portal, id at [0], |id| id == SpellTable::ID;
    XpTable in Portal, id at [0], |id| id == XpTable::ID;
    PalSet in Portal, id at [0], |id| id.kind() == 0x0F;
    DegradeInfo in Portal, id at [0], |id| id.kind() == 0x11;
    Scene in Portal, id at [0], |id| id.kind() == 0x12;
    Region in Portal, id at [0], |id| id.kind() == 0x13;
    ParticleEmitter in Portal, id at [0], |id| id.kind() == 0x32;
    PhysicsScript in Portal, id at [0], |id| id.kind() == 0x33;
    MasterProperty in Portal, id at [0], |id| id.kind() == 0x39;
    LandBlock in Cell, id at [0], |id| id.0 as u16 == 0xFFFF;
    LandBlockInfo in Cell, id at [0], |id| id.0 as u16 == 0xFFFE;
    EnvCell in Cell, id at [0, 8], |id| (0x100..0xFFFE).contains(&(id.0 as u16));
    IdMap in Portal, id at [0], |id| matches!(id.kind(), 0x25 | 0x27);
    SpellComponentTable in Portal, id at [0], |id| id == SpellComponentTable::ID;
    ClothingTable in Portal, id at [0], |id| id.kind() == 0x10;
    ContractTable in Portal, id at [0], |id| id == ContractTable::ID;
    EnumMapper in Portal, id at [0], |id| id.kind() == 0x22;
    StringTable in Language, id at [0], |id| id.kind() == 0x23;
    PhysicsScriptTable in Portal, id at [0], |id| id.kind() == 0x34;
    Wave in Portal, id at [0], |id| id.kind() == 0x0A;
    SoundTable in Portal, id at [0], |id| id.kind() == 0x20;
}

fn belongs<T: Record>(role: Role, id: DataId) -> bool {
    let role = if role == Role::HighRes { Role::Portal } else { role };
    T::owns(id) && (T::ROLE == role || id == Iterations::ID)
}

/// The name of the type that `id` has in a file of that role, whether or not it is supported.
pub fn type_name(role: Role, id: DataId) -> &'static str {
    supported_name(role, id).unwrap_or(match (role, id.kind()) {
        (Role::Cell, _) => "Unknown",
        (_, 0x0E) => "OtherTable",
        (_, 0x14) => "KeyMap",
        (_, 0x15..=0x18) => "Material",
        (_, 0x21) => "LayoutDesc",
        (_, 0x22) => "EnumMapper",
        (_, 0x23 | 0x24) => "StringTable",
        (_, 0x25 | 0x27) => "IdMap",
        (_, 0x26) => "ActionMap",
        (_, 0x30) => "CombatTable",
        (_, 0x31) => "String",
        (_, 0x40) => "Font",
        (_, 0x41) => "LanguageInfo",
        (_, 0x78..=0x7F) => "Properties",
        _ => "Unknown",
    })
}
