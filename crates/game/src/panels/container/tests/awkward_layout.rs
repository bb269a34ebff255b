//! A strip in which neither shape nor order tells the parts of the scrollbar apart.

use arwic_dat::{
    Archive, ArchiveWriter, Dats, ElementDesc, Image, LayoutDesc, MasterProperty, Media, Property,
    PropertyDesc, RenderSurface, Role, StateDesc, Table, Value,
};
use arwic_wire::DataId;

const LAYOUT: DataId = DataId(0x2100_0008);
pub(super) const BACK: u32 = 0x500;
pub(super) const FORWARD: u32 = 0x501;
/// The colour of an arrow that would scroll the nested packs, which is to stay hidden.
pub(super) const HIDDEN: [u8; 4] = colour(9);

/// Each image is of one colour.
const fn colour(image: u8) -> [u8; 4] {
    [20 * image, 255 - 20 * image, 128, 255]
}

fn image_id(image: u8) -> DataId {
    DataId(0x0600_0000 | u32::from(image))
}

fn showing(image: u8) -> StateDesc {
    StateDesc { media: vec![Media::Image { image: image_id(image), draw_mode: 1 }], ..StateDesc::default() }
}

fn element(id: u32, [x, y, width, height]: [i32; 4], state: StateDesc) -> ElementDesc {
    let bounds = [x, y, width, height, 0].map(Some);
    ElementDesc { id: DataId(id), element_type: 3, bounds, state, ..ElementDesc::default() }
}

fn with(properties: &[(u32, Value)]) -> StateDesc {
    let properties = properties.iter().cloned().map(|(key, value)| (key, Property { key, value })).collect();
    StateDesc { properties, ..StateDesc::default() }
}

fn in_order<const N: usize>(elements: [ElementDesc; N]) -> Table<DataId, ElementDesc> {
    (0..)
        .zip(elements)
        .map(|(read_order, element)| (element.id, ElementDesc { read_order, ..element }))
        .collect()
}

/// The arrows are authored at the wrong ends, and one has more pieces than the thumb.
fn scrollbar() -> ElementDesc {
    let piece = |id, x, image| element(id, [x, 0, 4, 16], showing(image));
    let blank = |id| element(id, [0; 4], StateDesc::default());
    let forward = ElementDesc {
        children: in_order([20, 21, 22, 23].map(blank)),
        ..element(FORWARD, [0, 0, 16, 16], showing(2))
    };
    let thumb = ElementDesc {
        children: in_order([piece(10, 0, 4), piece(11, 4, 5), piece(12, 8, 6)]),
        ..element(1, [0, 0, 12, 16], StateDesc::default())
    };
    let state = with(&[(0x77, Value::Enum(BACK)), (0x78, Value::Enum(FORWARD)), (0x79, Value::Truth(true))]);
    let children = in_order([forward, thumb, element(BACK, [32, 0, 16, 16], showing(3))]);
    ElementDesc { element_type: 0xB, children, ..element(0x400, [0, 0, 48, 16], state) }
}

fn strip() -> ElementDesc {
    let inherits = |id, bounds| ElementDesc {
        element_type: 0,
        base_layout: LAYOUT,
        base_element: DataId(0x400),
        ..element(id, bounds, StateDesc::default())
    };
    let pack_scroller = ElementDesc {
        children: in_order([element(BACK, [0, 0, 16, 16], showing(9))]),
        ..inherits(0x601, [44, 5, 400, 36])
    };
    let close = ElementDesc {
        states: [(StateDesc::PRESSED, showing(8))].into_iter().collect(),
        ..element(0x1000_0068, [470, 5, 20, 20], showing(7))
    };
    // It is authored last, and would cover all the rest if its depth were ignored.
    let mut backdrop = element(0x602, [0, 1, 500, 109], showing(10));
    backdrop.bounds[4] = Some(100);
    let children = in_order([
        element(0x1000_0064, [5, 5, 36, 36], StateDesc::default()),
        pack_scroller,
        element(0x1000_0067, [67, 5, 380, 36], StateDesc::default()),
        close,
        element(0x1000_006A, [8, 47, 484, 32], with(&[(0x71, Value::Enum(0x600))])),
        inherits(0x600, [8, 81, 484, 16]),
        backdrop,
    ]);
    ElementDesc { children, ..element(0x1000_0063, [0, 0, 500, 110], showing(1)) }
}

pub(super) fn dats() -> Dats {
    let mut portal = ArchiveWriter::new(Role::Portal);
    for image in 1..=10 {
        portal.insert(image_id(image), &RenderSurface::from(&Image::from_fn(16, 16, |_, _| colour(image))));
    }
    let types = [(0x71, 9), (0x77, 9), (0x78, 9), (0x79, 1)];
    let properties =
        types.map(|(key, value_type)| (key, PropertyDesc { value_type, ..PropertyDesc::default() }));
    portal.insert(
        MasterProperty::ID,
        &MasterProperty { properties: Table::from_iter(properties), ..Default::default() },
    );
    let mut language = ArchiveWriter::new(Role::Language);
    let layout = LayoutDesc { width: 800, height: 600, elements: in_order([strip(), scrollbar()]) };
    language.insert_bytes(LAYOUT, layout.encode(LAYOUT));
    Dats::from_archives([portal, language].map(|file| Archive::from_bytes("test", file.finish()).unwrap()))
}
