//! Little-endian layouts, strings, ids and positions, as Asheron's Call stores them.
//!
//! `#[derive(Wire)]` reads and writes fields in order. `#[wire(...)]` on a field changes that:
//!
//! | Attribute | Meaning |
//! |---|---|
//! | `len = u32` | A `Vec` after a count of that type: any [`Count`], such as [`Packed`] |
//! | `count = EXPR` | A `Vec` of that many items. A count that is just a word's or field's name is computed on writing |
//! | `count_bits(NAME, SHIFT)` | A `Vec` counted by the bits of an earlier word from `SHIFT` up |
//! | `rest` | A `Vec` of items up to the end of the input |
//! | `word(NAME: u32)` | Before this field stands a count or flags word that the type does not keep. Bits that no field claims are an error |
//! | `word(NAME: u32 = EXPR)` | The same, written as the expression says |
//! | `bit(NAME, MASK)` | Present if that bit of an earlier word or integer field is set; the bit is computed on writing. A `bool` is the bit itself |
//! | `when = EXPR` | Present if the expression holds. It sees earlier fields and words as references |
//! | `trailing` | Present if any input is left |
//! | `with = TYPE` | The value, or each item, uses that [`Codec`] |
//! | `write = EXPR` | This is written in the field's place. It sees all fields as references |
//! | `dispensable` | [`Reader::salvage`] can do without this field and those after it |
//! | `pad = N`, `align` | Followed by N zero bytes; by padding to 4 from the start of the input |
//!
//! An absent field is `None` if it is an `Option`, else its default. An enum takes `#[wire(tag = u32)]`, and each
//! variant a discriminant or `#[wire(id = VALUE)]`; `#[wire(other)] Other(u32)` keeps any other tag. With
//! `#[wire(text = FORM)]` on the enum, strings inside it are read as that [`TextForm`].

extern crate self as arwic_wire;

mod codec;
mod error;
mod extension;
mod ids;
mod motion;
mod obj_desc;
mod password;
mod position;
mod primitives;
mod reader;
mod text;
mod writer;

pub use arwic_wire_derive::{Tagged, Wire};
pub use codec::{ByteBool, Codec, Count, KnownId, List, Packed, PackedU32, Plain};
pub use error::{Error, ErrorKind, Result};
pub use extension::{Digest, WorldOffer, WorldPiece, WorldRequest};
pub use ids::{CellId, DataId, LandblockId, ObjectId, ParseIdError};
pub use motion::Motion;
pub use obj_desc::{ObjDesc, PartSwap, SubPalette, TextureSwap};
pub use password::Password;
pub use position::{Frame, LANDBLOCK_SIZE, LANDCELL_SIZE, Position};
pub use reader::Reader;
pub use text::{Text, TextForm, decode_text, encode_text, printable};
pub use writer::Writer;

/// An enum that can list its variants and name them by their tags.
pub trait Tagged {
    /// Every variant's tag.
    const TAGS: &[u32];

    /// This variant's tag.
    fn tag(&self) -> u32;

    /// The name of the variant with that tag.
    fn name_of(tag: u32) -> Option<&'static str>;
}

/// A type with one binary layout.
pub trait Wire: Sized {
    /// Reads one value.
    fn read(reader: &mut Reader<'_>) -> Result<Self>;

    /// Appends this value.
    fn write(&self, writer: &mut Writer);

    /// Reads a value that must use up `bytes`.
    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let value = reader.read()?;
        reader.finish()?;
        Ok(value)
    }

    /// As [`Self::from_bytes`], with its strings in this form.
    fn from_bytes_with(bytes: &[u8], form: TextForm) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        reader.choose_text_form(form);
        let value = reader.read()?;
        reader.finish()?;
        Ok(value)
    }

    /// As [`Self::to_bytes`], with its strings in this form whatever the layout says.
    fn to_bytes_with(&self, form: TextForm) -> Vec<u8> {
        let mut writer = Writer::new();
        writer.choose_text_form(form);
        self.write(&mut writer);
        writer.into_bytes()
    }

    /// This value alone, as bytes.
    fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new();
        self.write(&mut writer);
        writer.into_bytes()
    }
}
