//! How an icon is put together from its layers.
//!
//! Retail icons are stored with an outline of pure white. The game never shows that: it takes each such pixel from the
//! same place in another image, which is black for a plain item and coloured for a magic one.

use arwic_dat::{Dats, IdMap, Image, Role};
use arwic_protocol::WeenieDesc;
use arwic_wire::DataId;
use egui::Color32;

/// The key in the master IdMap of the backgrounds, one for each bit of an item's type.
const BACKGROUNDS: u32 = 0x1000_0004;
/// The key there of the outlines, one for each bit of `ui_effects`.
const OUTLINES: u32 = 0x1000_0005;
/// In either map, the key of the image for no bit, or for one that has none of its own.
const DEFAULT_KEY: u32 = 33;
const STORED_OUTLINE: [u8; 4] = [255; 4];

/// Our own colour for each bit of `ui_effects`, for DAT files that lack the outlines.
const EFFECT_COLOURS: [Color32; 13] = [
    Color32::from_rgb(84, 132, 255),  // Magical
    Color32::from_rgb(72, 176, 64),   // Poisoned
    Color32::from_rgb(228, 60, 56),   // Boosts health
    Color32::from_rgb(84, 132, 255),  // Boosts mana
    Color32::from_rgb(236, 208, 64),  // Boosts stamina
    Color32::from_rgb(255, 128, 32),  // Fire
    Color32::from_rgb(196, 108, 255), // Lightning
    Color32::from_rgb(160, 228, 255), // Frost
    Color32::from_rgb(150, 236, 56),  // Acid
    Color32::from_rgb(176, 168, 156), // Bludgeoning
    Color32::from_rgb(176, 168, 156), // Slashing
    Color32::from_rgb(176, 168, 156), // Piercing
    Color32::from_rgb(128, 64, 168),  // Nether
];

/// All that decides how an icon looks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Icon {
    image: DataId,
    underlay: Option<DataId>,
    overlay: Option<DataId>,
    /// The bits of an item's type. A spell has none, and no background.
    item_type: Option<u32>,
    ui_effects: u32,
}

impl Icon {
    pub(crate) fn of_item(weenie: &WeenieDesc) -> Self {
        Self {
            image: weenie.icon,
            underlay: weenie.icon_underlay,
            overlay: weenie.icon_overlay,
            item_type: Some(weenie.item_type.bits()),
            ui_effects: weenie.ui_effects.unwrap_or(0),
        }
    }

    pub(crate) fn of_spell(image: DataId) -> Self {
        Self { image, ..Self::default() }
    }

    /// Our own colour for the item's magic, if it has any.
    pub(crate) fn effect_colour(&self) -> Option<Color32> {
        let colour = EFFECT_COLOURS.get(self.ui_effects.trailing_zeros() as usize);
        (self.ui_effects != 0).then(|| *colour.unwrap_or(&EFFECT_COLOURS[0]))
    }

    /// From the back: the background of the item's type, the underlay, and the image with its overlay and outline.
    pub(super) fn compose(&self, dats: &Dats) -> Option<Image> {
        let load = |id: Option<DataId>| dats.report(dats.image(id.filter(|id| id.0 != 0)?));
        let mut front = load(Some(self.image))?;
        if let Some(overlay) = load(self.overlay) {
            front = front.with_layer(&overlay);
        }
        let outline = load(image_for_bits(dats, OUTLINES, self.ui_effects));
        // The icons of a server's own world, which is told apart by having no cell file, keep their white.
        if outline.is_some() || dats.archive(Role::Cell).is_some() {
            let plain = self.effect_colour().unwrap_or(Color32::BLACK).to_array();
            front = Image::from_fn(front.width, front.height, |x, y| match (front.pixel(x, y), &outline) {
                (STORED_OUTLINE, Some(outline)) => outline.pixel(x % outline.width, y % outline.height),
                (STORED_OUTLINE, None) => plain,
                (other, _) => other,
            });
        }
        let background = self.item_type.and_then(|bits| image_for_bits(dats, BACKGROUNDS, bits));
        let behind = [self.underlay, background].into_iter().filter_map(load);
        Some(behind.fold(front, |front, behind| behind.with_layer(&front)))
    }
}

/// Whether the DATs have the images that outline icons.
pub(super) fn has_outlines(dats: &Dats) -> bool {
    image_for_bits(dats, OUTLINES, 0).is_some_and(|id| dats.image(id).is_ok())
}

/// The image that one of the master's maps has for the lowest bit that is set. Its keys count the bits from 1.
fn image_for_bits(dats: &Dats, map: u32, bits: u32) -> Option<DataId> {
    let find = |id| dats.report(dats.find::<IdMap>(id)).flatten();
    let map = find(*find(IdMap::MASTER)?.ids.get(map)?)?;
    [bits.trailing_zeros() + 1, DEFAULT_KEY]
        .into_iter()
        .filter_map(|key| map.ids.get(key).copied())
        .find(|id| id.0 != 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_dat::{Archive, ArchiveWriter, RenderSurface};

    const CLEAR: [u8; 4] = [0; 4];
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    const NEARLY_WHITE: [u8; 4] = [255, 255, 254, 255];
    const MAGICAL: u32 = 0x1;
    const FIRE: u32 = 0x20;
    const FROST: u32 = 0x80;
    const NETHER: u32 = 0x1000;

    fn id(number: u8) -> DataId {
        DataId(0x0600_0000 | u32::from(number))
    }

    /// A pixel that tells which image it came from, and from where in it.
    fn from_image(number: u8, x: u8) -> [u8; 4] {
        [number, x, 0, 255]
    }

    /// An IdMap as ACE reads it: its id, then four tables, each a byte, a count and its entries.
    fn id_map(id: u32, entries: &[(u32, DataId)]) -> Vec<u8> {
        let mut bytes = [&id.to_le_bytes()[..], &[0, entries.len() as u8]].concat();
        for (key, id) in entries {
            bytes.extend([key.to_le_bytes(), id.0.to_le_bytes()].concat());
        }
        bytes.extend(b"\0\x01\x21\0\0\0\x07Default\0\0\0\0");
        bytes
    }

    fn dats(has_maps: bool, has_cell_file: bool) -> Dats {
        let mut portal = ArchiveWriter::new(Role::Portal);
        let mut put = |number, pixels: [[u8; 4]; 4]| {
            portal.insert(
                id(number),
                &RenderSurface::from(&Image { width: 4, height: 1, rgba: pixels.concat() }),
            );
        };
        put(1, [STORED_OUTLINE, NEARLY_WHITE, CLEAR, CLEAR]);
        put(2, [CLEAR, STORED_OUTLINE, CLEAR, CLEAR]);
        put(3, [BLACK, BLACK, STORED_OUTLINE, CLEAR]);
        for number in [10, 11, 12, 20, 21] {
            put(number, [0, 1, 2, 3].map(|x| from_image(number, x)));
        }
        if has_maps {
            let master = [(BACKGROUNDS, DataId(0x2500_0008)), (OUTLINES, DataId(0x2500_0009))];
            for (map, entries) in [
                (0x2500_0000, &master[..]),
                (0x2500_0008, &[(2, id(20)), (33, id(21))]),
                (0x2500_0009, &[(0, DataId(0)), (1, id(10)), (6, id(11)), (33, id(12))]),
            ] {
                portal.insert_bytes(DataId(map), id_map(map, entries));
            }
        }
        let files = [Some(portal), has_cell_file.then(|| ArchiveWriter::new(Role::Cell))];
        Dats::from_archives(
            files.into_iter().flatten().map(|file| Archive::from_bytes("test", file.finish()).unwrap()),
        )
    }

    fn pixels(icon: Icon, dats: &Dats) -> Vec<[u8; 4]> {
        icon.compose(dats).unwrap().rgba.as_chunks().0.to_vec()
    }

    #[test]
    fn the_outline_comes_from_the_image_of_the_lowest_effect() {
        let dats = dats(true, true);
        assert!(has_outlines(&dats));
        for (ui_effects, image) in
            [(MAGICAL, 10), (FIRE, 11), (FIRE | FROST, 11), (FIRE | MAGICAL, 10), (0, 12), (NETHER, 12)]
        {
            let icon = Icon { ui_effects, ..Icon::of_spell(id(1)) };
            assert_eq!(
                pixels(icon, &dats),
                [from_image(image, 0), NEARLY_WHITE, CLEAR, CLEAR],
                "{ui_effects:#x}"
            );
        }
    }

    #[test]
    fn an_overlay_is_outlined_too_and_the_underlay_and_background_are_not() {
        let dats = dats(true, true);
        for (item_type, background) in [(0x2, 20), (0x4, 21), (0, 21)] {
            let icon = Icon {
                image: id(1),
                overlay: Some(id(2)),
                underlay: Some(id(3)),
                item_type: Some(item_type),
                ui_effects: FIRE,
            };
            let wanted = [from_image(11, 0), from_image(11, 1), STORED_OUTLINE, from_image(background, 3)];
            assert_eq!(pixels(icon, &dats), wanted);
        }
    }

    #[test]
    fn without_the_maps_the_outline_is_black_or_our_own_colour_and_a_servers_art_stays_white() {
        let outline = |ui_effects, dats: &Dats| pixels(Icon { ui_effects, ..Icon::of_spell(id(1)) }, dats)[0];
        let retail = dats(false, true);
        assert!(!has_outlines(&retail));
        assert_eq!(outline(0, &retail), BLACK);
        assert_eq!(outline(FIRE | FROST, &retail), [255, 128, 32, 255]);
        assert_eq!(outline(1 << 31, &retail), outline(MAGICAL, &retail));
        assert_eq!(outline(0, &dats(false, false)), STORED_OUTLINE);
    }
}
