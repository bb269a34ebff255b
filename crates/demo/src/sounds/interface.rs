//! The interface's sounds.

use arwic_dat::IdMap;
use arwic_protocol::Sound;

use super::{FAINT, PLAIN, SOFT, magic};
use crate::procgen::layer::{bar, chime, noise, thud, tone, whistle};
use crate::procgen::{DatBuilder, Recipe};

const TICK: Recipe = Recipe::new(FAINT, &[bar(0.05, 880.0)]);
const COINS: Recipe = Recipe::new(
    SOFT,
    &[bar(0.16, 2500.0).times(3, 0.075, 1.07), bar(0.2, 2950.0).at(0.03).times(2, 0.16, 0.93).gain(0.7)],
);
const ENTER_PORTAL: Recipe = Recipe::new(
    PLAIN,
    &[
        whistle(1.1, [220.0, 700.0, 2000.0]).held(0.35, 0.6),
        tone(1.1, [110.0, 200.0, 440.0]).held(0.3, 0.6).wavering(9.0, 0.04).gain(0.35),
    ],
);
const EXIT_PORTAL: Recipe = Recipe::new(
    PLAIN,
    &[
        whistle(0.9, [1900.0, 700.0, 260.0]).held(0.12, 0.7),
        tone(0.9, [440.0, 220.0, 147.0]).held(0.1, 0.7).wavering(9.0, 0.04).gain(0.35),
    ],
);

const SOUNDS: &[(Sound, Recipe)] = &[
    (Sound::UI_ENTER_PORTAL, ENTER_PORTAL),
    (Sound::UI_EXIT_PORTAL, EXIT_PORTAL),
    (Sound::UI_GENERAL_QUERY, magic::QUESTION),
    (Sound::UI_GENERAL_ERROR, Recipe::new(SOFT, &[chime(0.13, 233.0).rising(0.01).times(2, 0.1, 0.84)])),
    (Sound::UI_ICON_PICK_UP, Recipe::new(FAINT, &[noise(0.08, [900.0, 1400.0, 2000.0]).rising(0.025)])),
    (
        Sound::UI_ICON_SUCCESSFUL_DROP,
        Recipe::new(FAINT, &[thud(0.08, 300.0), noise(0.05, [1100.0; 3]).gain(0.5)]),
    ),
    (Sound::UI_BUTTON_PRESS, TICK),
    (Sound::UI_NEW_TARGET_SELECTED, Recipe::new(FAINT, &[chime(0.09, 740.0)])),
    // Retail's interface has no such entry. The game plays it when the player's coins change.
    (Sound::RECEIVE_ITEM, COINS),
];

/// Stores the table, and the maps through which a client finds it.
pub(super) fn store(dat: &mut DatBuilder) {
    let map_of = |key, id| {
        let mut map = IdMap::default();
        map.ids = vec![(key, id)].into();
        map
    };
    let table = dat.sound_table(&[SOUNDS]);
    let assets = dat.add(0x25, &map_of(IdMap::INTERFACE_SOUND_TABLE, table));
    dat.put(IdMap::MASTER, &map_of(IdMap::INTERFACE_ASSETS, assets));
}
