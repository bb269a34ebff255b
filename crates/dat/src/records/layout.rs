//! Interface layouts as they are stored. [`Layout`](crate::Layout) is one with its inheritance resolved.

use arwic_wire::{ByteBool, Codec, DataId, List, Packed, Reader, Result, Text, Wire, Writer};
use serde::Serialize;

use super::{MasterProperty, Property};
use crate::error::Fault;
use crate::limits::field_reader;
use crate::table::Table;

/// Trees of elements (ids 0x21, in the language file).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LayoutDesc {
    pub width: u32,
    pub height: u32,
    pub elements: Table<DataId, ElementDesc>,
}

impl LayoutDesc {
    /// Decodes a record to its last byte.
    pub fn decode(bytes: &[u8], master: &MasterProperty) -> std::result::Result<Self, Fault> {
        let mut reader = field_reader(bytes)?;
        let [_id, width, height] = reader.read()?;
        let elements = ElementDesc::read_table(&mut reader, master)?;
        reader.finish()?;
        Ok(Self { width, height, elements })
    }

    /// The record's stored bytes.
    pub fn encode(&self, id: DataId) -> Vec<u8> {
        let mut writer = Writer::new();
        writer.write(&[id.0, self.width, self.height]);
        self.elements.write_hashed(&mut writer, ElementDesc::write);
        writer.into_bytes()
    }
}

/// An element, with only what it stores itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ElementDesc {
    /// The properties and media that apply in every state.
    pub state: StateDesc,
    /// Its place among its siblings as authored.
    pub read_order: u32,
    pub id: DataId,
    /// Only an element of type 0 inherits from its base, whose type it then has.
    pub element_type: u32,
    pub base_element: DataId,
    pub base_layout: DataId,
    pub default_state: u32,
    /// X, y, width, height and z.
    pub bounds: [Option<i32>; 5],
    /// How the left, top, right and bottom edges follow the parent's.
    pub edges: [u32; 4],
    pub states: Table<u32, StateDesc>,
    pub children: Table<DataId, ElementDesc>,
}

/// The bit of a state's flags for each of an element's bounds.
const BOUND_BITS: [u32; 5] = [2, 4, 8, 0x10, 0x20];

impl ElementDesc {
    fn read_table(reader: &mut Reader<'_>, master: &MasterProperty) -> Result<Table<DataId, Self>> {
        // Each element counts as two levels of nesting, which keeps the deepest tree well within a small stack.
        reader.nested(|reader| {
            Table::read_hashed(reader, |reader| reader.nested(|reader| Self::read(reader, master)))
        })
    }

    fn read(reader: &mut Reader<'_>, master: &MasterProperty) -> Result<Self> {
        let state = StateDesc::read(reader, master)?;
        let (read_order, id, element_type) = reader.read()?;
        let (base_element, base_layout, default_state) = reader.read()?;
        let mut bounds = [None; 5];
        for (bound, bit) in bounds.iter_mut().zip(BOUND_BITS) {
            *bound = (state.flags & bit != 0).then(|| reader.read()).transpose()?;
        }
        let edges = reader.read()?;
        let states = Table::read_hashed(reader, |reader| StateDesc::read(reader, master))?;
        let children = Self::read_table(reader, master)?;
        Ok(Self {
            state,
            read_order,
            id,
            element_type,
            base_element,
            base_layout,
            default_state,
            bounds,
            edges,
            states,
            children,
        })
    }

    fn write(&self, writer: &mut Writer) {
        let flags = (self.bounds.iter().zip(BOUND_BITS)).fold(self.state.flags, |flags, (bound, bit)| {
            if bound.is_some() { flags | bit } else { flags & !bit }
        });
        self.state.write(writer, flags);
        writer.write(&(self.read_order, self.id, self.element_type));
        writer.write(&(self.base_element, self.base_layout, self.default_state));
        for bound in self.bounds.iter().flatten() {
            writer.write(bound);
        }
        writer.write(&self.edges);
        self.states.write_hashed(writer, |state, writer| state.write(writer, state.flags));
        self.children.write_hashed(writer, Self::write);
    }
}

/// How an element looks in one state.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct StateDesc {
    pub id: u32,
    pub pass_to_children: bool,
    /// Which bounds the element stores; computed on writing.
    pub flags: u32,
    pub properties: Table<u32, Property>,
    pub media: Vec<Media>,
}

impl StateDesc {
    pub const NORMAL: u32 = 1;
    pub const ROLLOVER: u32 = 2;
    pub const PRESSED: u32 = 3;
    pub const GHOSTED: u32 = 13;

    /// The RenderSurface that it shows when it is entered.
    pub fn image(&self) -> Option<DataId> {
        self.image_set().filter(|image| image.0 != 0)
    }

    /// The image that its media set, which is 0 if they clear it.
    ///
    /// Media run in order, so an image replaces the one before it unless a step between them takes time.
    pub(crate) fn image_set(&self) -> Option<DataId> {
        let mut shown = None;
        for media in &self.media {
            match media {
                Media::Image { image, .. } => shown = Some(*image),
                Media::Animation { frames, .. } if !frames.is_empty() => return Some(frames[0]),
                Media::Pause { .. } | Media::Fade { .. } | Media::Movie { .. } | Media::State { .. }
                    if shown.is_some() =>
                {
                    break;
                }
                _ => {}
            }
        }
        shown
    }

    fn read(reader: &mut Reader<'_>, master: &MasterProperty) -> Result<Self> {
        Ok(Self {
            id: reader.read()?,
            pass_to_children: ByteBool::read(reader)?,
            flags: reader.read()?,
            properties: Table::read_hashed(reader, |reader| Property::read(reader, master))?,
            media: reader.read_with::<List<Packed, TagTwice>, _>()?,
        })
    }

    fn write(&self, writer: &mut Writer, flags: u32) {
        writer.write(&(self.id, u8::from(self.pass_to_children), flags));
        self.properties.write_hashed(writer, Property::write);
        writer.write_with::<List<Packed, TagTwice>, _>(&self.media);
    }
}

/// One step of what a state shows or does.
#[derive(Clone, Debug, PartialEq, Serialize, Wire)]
#[wire(tag = u32)]
#[repr(u32)]
pub enum Media {
    Movie {
        #[wire(with = Text<Packed>)]
        file: String,
        #[wire(with = ByteBool)]
        full_screen: bool,
    } = 1,
    Alpha {
        image: DataId,
    } = 2,
    Animation {
        seconds: f32,
        draw_mode: u32,
        #[wire(len = u32)]
        frames: Vec<DataId>,
    } = 3,
    Cursor {
        image: DataId,
        hotspot: [u32; 2],
    } = 4,
    Image {
        image: DataId,
        draw_mode: u32,
    } = 5,
    Jump {
        index: u32,
        probability: f32,
    } = 6,
    Message {
        id: u32,
        probability: f32,
    } = 7,
    Pause {
        min_seconds: f32,
        max_seconds: f32,
    } = 8,
    Sound {
        file: DataId,
        sound: u32,
    } = 9,
    State {
        state: u32,
        probability: f32,
    } = 10,
    Fade {
        start: f32,
        end: f32,
        seconds: f32,
    } = 11,
    Stretch = 12,
}

/// A media item's type is stored twice.
struct TagTwice;

impl Codec<Media> for TagTwice {
    fn read(reader: &mut Reader<'_>) -> Result<Media> {
        reader.take(4)?;
        reader.read()
    }
    fn write(media: &Media, writer: &mut Writer) {
        let bytes = media.to_bytes();
        writer.bytes(&bytes[..4]);
        writer.bytes(&bytes);
    }
}
