//! Properties of interface elements. A stored value has no type: the MasterProperty record gives it.

use arwic_wire::{
    ByteBool, Codec, Count, DataId, ErrorKind, ObjectId, Packed, Reader, Result, Text, Wire, Writer,
};
use glam::Vec3;
use serde::Serialize;

use super::Colour;
use crate::limits::read_list;
use crate::table::{Hashed, Table};

/// The name and type of every property.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct MasterProperty {
    pub base_enum_map: u32,
    pub numbering: u32,
    #[wire(with = Hashed<Text<Packed>>)]
    pub names: Table<u32, String>,
    #[wire(with = Hashed)]
    pub properties: Table<u32, PropertyDesc>,
}

impl MasterProperty {
    pub const ID: DataId = DataId(0x3900_0001);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PropertyDesc {
    pub name: u32,
    /// 1 boolean, 2 integer, 4 float, 5 vector, 6 colour, 8 string, 9 enum, 10 id, 12 object, 15 and 16 bits,
    /// 17 array, 18 structure.
    pub value_type: u32,
    pub group: u32,
    pub provider: u32,
    pub data: u32,
    pub patch_flags: u32,
    pub default: Option<Value>,
    pub max: Option<Value>,
    pub min: Option<Value>,
    pub prediction_timeout: f32,
    /// How the game's tools inherit, store and send it.
    pub options: [u8; 12],
    /// The properties that a structure or an array may hold.
    pub members: Table<u32, u32>,
}

impl Wire for PropertyDesc {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [name, value_type, group, provider, data, patch_flags] = reader.read()?;
        let mut optional = || {
            let present = ByteBool::read(reader)?;
            present.then(|| Value::read(reader, value_type, &MasterProperty::default())).transpose()
        };
        let default = optional()?;
        let max = optional()?;
        let min = optional()?;
        let (prediction_timeout, options) = reader.read()?;
        let members = reader.read_with::<Hashed, _>()?;
        Ok(Self {
            name,
            value_type,
            group,
            provider,
            data,
            patch_flags,
            default,
            max,
            min,
            prediction_timeout,
            options,
            members,
        })
    }

    fn write(&self, writer: &mut Writer) {
        writer.write(&[self.name, self.value_type, self.group, self.provider, self.data, self.patch_flags]);
        for value in [&self.default, &self.max, &self.min] {
            ByteBool::write(&value.is_some(), writer);
            if let Some(value) = value {
                value.write(writer);
            }
        }
        writer.write(&(self.prediction_timeout, self.options));
        writer.write_with::<Hashed, _>(&self.members);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Property {
    /// Its key in the MasterProperty record.
    pub key: u32,
    pub value: Value,
}

impl Property {
    pub(super) fn read(reader: &mut Reader<'_>, master: &MasterProperty) -> Result<Self> {
        let at = reader.position();
        let key = reader.read()?;
        let desc = master.properties.get(key).ok_or_else(|| reader.unknown(at, "property", key.into()))?;
        Ok(Self { key, value: reader.nested(|reader| Value::read(reader, desc.value_type, master))? })
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.write(&self.key);
        self.value.write(writer);
    }

    /// How many values it holds, itself included.
    pub(crate) fn value_count(&self) -> usize {
        1 + match &self.value {
            Value::Array(items) => items.iter().map(Self::value_count).sum(),
            Value::Structure(members) => members.values().map(Self::value_count).sum(),
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// A plain string, which stores nothing.
    Empty,
    Truth(bool),
    Integer(i32),
    Float(f32),
    Vector(Vec3),
    Colour(Colour),
    Text(StringInfo),
    Enum(u32),
    Id(DataId),
    Object(ObjectId),
    Bits32(u32),
    Bits64(u64),
    Array(Vec<Property>),
    Structure(Table<u32, Property>),
}

/// A string in a StringTable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct StringInfo {
    pub token: u8,
    pub string: u32,
    pub table: DataId,
    pub overridden: u8,
    pub english: u8,
    pub comment: u8,
}

impl Value {
    fn read(reader: &mut Reader<'_>, value_type: u32, master: &MasterProperty) -> Result<Self> {
        Ok(match value_type {
            1 => Self::Truth(ByteBool::read(reader)?),
            2 => Self::Integer(reader.read()?),
            4 => Self::Float(reader.read()?),
            5 => Self::Vector(reader.read()?),
            6 => Self::Colour(reader.read()?),
            7 => Self::Empty,
            8 => Self::Text(reader.read()?),
            9 => Self::Enum(reader.read()?),
            10 => Self::Id(reader.read()?),
            12 => Self::Object(reader.read()?),
            15 => Self::Bits32(reader.read()?),
            16 => Self::Bits64(reader.read()?),
            17 => {
                let count = reader.read::<u32>()?.to_len();
                Self::Array(read_list(reader, count, |reader| Property::read(reader, master))?)
            }
            18 => Self::Structure(Table::read_hashed(reader, |reader| Property::read(reader, master))?),
            other => return Err(reader.error(ErrorKind::Unknown("property type", other.into()))),
        })
    }

    fn write(&self, writer: &mut Writer) {
        match self {
            Self::Empty => {}
            Self::Truth(value) => ByteBool::write(value, writer),
            Self::Integer(value) => writer.write(value),
            Self::Float(value) => writer.write(value),
            Self::Vector(value) => writer.write(value),
            Self::Text(value) => writer.write(value),
            Self::Colour(Colour(value))
            | Self::Enum(value)
            | Self::Id(DataId(value))
            | Self::Object(ObjectId(value))
            | Self::Bits32(value) => writer.write(value),
            Self::Bits64(value) => writer.write(value),
            Self::Array(items) => {
                writer.write(&u32::from_len(items.len()));
                for item in items {
                    item.write(writer);
                }
            }
            Self::Structure(members) => members.write_hashed(writer, Property::write),
        }
    }
}
