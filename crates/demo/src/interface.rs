//! The strip that shows an open chest: an original layout under the ids that the game gives its own.

use arwic_dat::{
    ArchiveWriter, ElementDesc, Image, LayoutDesc, MasterProperty, Media, Property, PropertyDesc, Role,
    StateDesc, Table, Value,
};
use arwic_wire::DataId;

use crate::procgen::{DatBuilder, mix, shade};

const CONTAINER_STRIP: DataId = DataId(0x2100_0008);
const WIDGETS: DataId = DataId(0x2100_003E);
const SCROLLBAR: u32 = 0x1000_7100;

/// The game's id for a scrollbar's thumb, and its properties that name the two arrows.
const THUMB: u32 = 1;
const ARROWS: [u32; 2] = [0x77, 0x78];
const ENUM_PROPERTY: u32 = 9;

const BUTTON: u32 = 1;
const FIELD: u32 = 3;
const SCROLLER: u32 = 11;
const ITEM_LIST: u32 = 0x1000_0031;

const SLATE: u32 = 0x232A33;
const BRASS: u32 = 0xB8934E;
const INK: u32 = 0x1A1610;

/// The language file; its sprites go into `dat`.
pub(crate) fn language_file(dat: &mut DatBuilder) -> ArchiveWriter {
    let properties =
        ARROWS.map(|key| (key, PropertyDesc { value_type: ENUM_PROPERTY, ..PropertyDesc::default() }));
    dat.put(
        MasterProperty::ID,
        &MasterProperty { properties: Table::from_iter(properties), ..Default::default() },
    );
    let mut file = ArchiveWriter::new(Role::Language);
    for (id, root) in [(CONTAINER_STRIP, strip(dat)), (WIDGETS, scrollbar(dat))] {
        file.insert_bytes(id, LayoutDesc { width: 800, height: 600, elements: ordered([root]) }.encode(id));
    }
    file
}

fn strip(dat: &mut DatBuilder) -> ElementDesc {
    let (width, height) = (520, 116);
    let scrollbar = ElementDesc {
        base_element: DataId(SCROLLBAR),
        base_layout: WIDGETS,
        ..element(0x1000_006B, 0, [12, 90, width - 24, 16])
    };
    let children = ordered([
        element(0x1000_0064, ITEM_LIST, [12, 9, 36, 36]),
        element(0x1000_0067, ITEM_LIST, [60, 9, width - 104, 36]),
        button(dat, 0x1000_0068, [width - 32, 10, 22, 22], |x, y| {
            (x.abs() - y.abs()).abs() < 1.5 && x.abs() < 5.0
        }),
        element(0x1000_006A, ITEM_LIST, [12, 54, width - 24, 32]),
        scrollbar,
    ]);
    let ground = Image::from_fn(width as u32, height as u32, |x, y| {
        let (x, y) = (x as i32, y as i32);
        match x.min(y).min(width - 1 - x).min(height - 1 - y) {
            0 | 3 => shade(INK, 1.0),
            1 | 2 => shade(BRASS, 1.1 - 0.4 * y as f32 / height as f32),
            8.. if y == 49 => shade(BRASS, 0.55),
            _ => shade(SLATE, 1.25 - 0.45 * y as f32 / height as f32),
        }
    });
    ElementDesc { children, ..picture(dat, 0x1000_0063, [140, 600 - height, width, height], &ground) }
}

fn scrollbar(dat: &mut DatBuilder) -> ElementDesc {
    let thumb = |dat: &mut DatBuilder, id, x, width: i32, edge: Option<u32>| {
        let sprite = Image::from_fn(width.min(8) as u32, 16, |column, row| match row {
            0 | 1 | 14 | 15 => [0; 4],
            _ if edge == Some(column) => shade(BRASS, 0.55),
            _ => shade(BRASS, 1.25 - 0.04 * row as f32),
        });
        picture(dat, SCROLLBAR + id, [x, 0, width, 16], &sprite)
    };
    let pieces =
        ordered([thumb(dat, 4, 0, 4, Some(0)), thumb(dat, 5, 4, 40, None), thumb(dat, 6, 44, 4, Some(3))]);
    let children = ordered([
        button(dat, SCROLLBAR + 1, [0, 0, 16, 16], |x, y| x < 3.0 && y.abs() < 0.8 * (x + 4.0)),
        button(dat, SCROLLBAR + 2, [480, 0, 16, 16], |x, y| x > -3.0 && y.abs() < 0.8 * (4.0 - x)),
        ElementDesc { children: pieces, ..element(THUMB, FIELD, [16, 0, 48, 16]) },
    ]);
    let track = Image::from_fn(16, 16, |_, row| {
        shade(SLATE, if row == 15 { 1.5 } else { 0.45 + 0.015 * row as f32 })
    });
    let mut bar =
        ElementDesc { element_type: SCROLLER, children, ..picture(dat, SCROLLBAR, [0, 0, 496, 16], &track) };
    let arrows = ARROWS.into_iter().zip(SCROLLBAR + 1..);
    bar.state.properties = arrows.map(|(key, id)| (key, Property { key, value: Value::Enum(id) })).collect();
    bar
}

fn ordered<const N: usize>(elements: [ElementDesc; N]) -> Table<DataId, ElementDesc> {
    (0..)
        .zip(elements)
        .map(|(read_order, element)| (element.id, ElementDesc { read_order, ..element }))
        .collect()
}

fn element(id: u32, element_type: u32, [x, y, width, height]: [i32; 4]) -> ElementDesc {
    ElementDesc {
        id: DataId(id),
        element_type,
        bounds: [Some(x), Some(y), Some(width), Some(height), None],
        ..ElementDesc::default()
    }
}

fn showing(dat: &mut DatBuilder, id: u32, sprite: &Image) -> StateDesc {
    StateDesc {
        id,
        media: vec![Media::Image { image: dat.image(sprite), draw_mode: 1 }],
        ..StateDesc::default()
    }
}

fn picture(dat: &mut DatBuilder, id: u32, bounds: [i32; 4], sprite: &Image) -> ElementDesc {
    ElementDesc { state: showing(dat, 0, sprite), ..element(id, FIELD, bounds) }
}

/// A square brass button. `symbol` says which points, measured from its middle, are its mark.
fn button(dat: &mut DatBuilder, id: u32, bounds: [i32; 4], symbol: fn(f32, f32) -> bool) -> ElementDesc {
    let side = bounds[2] as u32;
    let state = |(state, light): (u32, f32)| {
        let sprite = Image::from_fn(side, side, |x, y| {
            let half = (side - 1) as f32 / 2.0;
            let (x, y) = (x as f32 - half, y as f32 - half);
            let dark = symbol(x, y) || x.abs().max(y.abs()) >= half;
            shade(mix(BRASS, INK, f32::from(u8::from(dark))), 0.85 + 0.15 * light - 0.2 * light * y / half)
        });
        (state, showing(dat, state, &sprite))
    };
    let states = [(StateDesc::NORMAL, 1.0), (StateDesc::PRESSED, -1.0)].into_iter().map(state).collect();
    ElementDesc { states, default_state: StateDesc::NORMAL, ..element(id, BUTTON, bounds) }
}
