//! What the game knows about retail's later heritages that their tables do not say.

use arwic_wire::DataId;

const UMBRAEN: u32 = 5;
const GEAR_KNIGHT: u32 = 6;
const EMPYREAN: u32 = 9;
const PENUMBRAEN: u32 = 10;
const UNDEAD: u32 = 11;
const OLTHOI: [u32; 2] = [12, 13];

/// Each a Setup that clothing tables list, and its variants that they may leave out.
const DRESSED_ALIKE: [(u32, &[u32]); 8] = [
    (0x0200_0001, &[0x0200_1AA3]),
    (0x0200_004E, &[0x0200_1AA4]),
    (0x0200_196D, &[0x0200_1A5C, 0x0200_1A71]),
    (0x0200_196E, &[0x0200_1971, 0x0200_1A5D, 0x0200_1A70]),
    (0x0200_196F, &[0x0200_1972, 0x0200_1A5F, 0x0200_1A6F]),
    (0x0200_1970, &[0x0200_1A5E]),
    (0x0200_1A0C, &[0x0200_1A0D, 0x0200_1A9F, 0x0200_1AA0, 0x0200_1AA1, 0x0200_1AA2]),
    (0x0200_1A0E, &[0x0200_1A0F, 0x0200_1A96, 0x0200_1A9C, 0x0200_1A9D, 0x0200_1A9E]),
];

/// Gear Knights and Olthoi start with no clothes, and their styles are not hair.
pub(crate) fn is_armoured(heritage: u32) -> bool {
    heritage == GEAR_KNIGHT || OLTHOI.contains(&heritage)
}

/// The Setup to look for in a clothing table that lacks this one.
pub(crate) fn dressed_as(setup: DataId) -> Option<u32> {
    DRESSED_ALIKE.iter().find(|(_, variants)| variants.contains(&setup.0)).map(|(listed, _)| *listed)
}

/// Pairs of Setups, with and without a crown or a flame. A barber accepts these besides those of the table.
pub(crate) fn setup_pairs(heritage: u32, gender: u32) -> &'static [[u32; 2]] {
    match (heritage, gender) {
        (UMBRAEN, 1) => &[[0x0200_196F, 0x0200_1A5F]],
        (UMBRAEN, 2) => &[[0x0200_1970, 0x0200_1A5E]],
        (PENUMBRAEN, 1) => &[[0x0200_196E, 0x0200_1A5D]],
        (PENUMBRAEN, 2) => &[[0x0200_196D, 0x0200_1A5C]],
        (UNDEAD, 1) => &[[0x0200_1A9C, 0x0200_1A9E], [0x0200_1A9D, 0x0200_1A96]],
        (UNDEAD, 2) => &[[0x0200_1AA0, 0x0200_1A9F], [0x0200_1AA1, 0x0200_1AA2]],
        _ => &[],
    }
}

/// Empyreans float, unless a barber's first option is 1.
pub(crate) fn floats(heritage: u32) -> bool {
    heritage == EMPYREAN
}

/// The name of what a barber can switch off for a heritage.
pub(crate) fn switch_name(heritage: u32) -> Option<&'static str> {
    match heritage {
        UMBRAEN | PENUMBRAEN => Some("crown"),
        UNDEAD => Some("flame"),
        EMPYREAN => Some("floating"),
        _ => None,
    }
}
