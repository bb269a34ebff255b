//! The ground: its footsteps, and its wind, water and wildlife by day and by night.

use arwic_dat::{AmbientSound, AmbientSounds, Region, SceneType, TerrainType};
use arwic_protocol::Sound;
use arwic_terrain::Terrain;

use super::{FAINT, SOFT};
use crate::procgen::layer::{Layer, bar, grains, noise, thud, tone, voice, whistle};
use crate::procgen::{DatBuilder, Recipe, SoundSet};

/// The floors that models have.
pub(crate) const BOARDS: SoundSet =
    &[&[step(&[bar(0.11, 170.0), noise(0.05, [900.0, 700.0, 600.0]).gain(0.6)])]];
pub(crate) const PAVING: SoundSet = &[&[STONE_STEP]];

/// Each has a heel and then a toe.
const GRASS_STEP: (Sound, Recipe) = step(&[
    noise(0.11, [3000.0, 2500.0, 2100.0]).rising(0.02).times(2, 0.055, 1.15),
    thud(0.07, 130.0).rising(0.008).gain(0.35),
]);
const DIRT_STEP: (Sound, Recipe) = step(&[
    noise(0.09, [750.0, 550.0, 450.0]).rising(0.008).times(2, 0.06, 1.3),
    thud(0.08, 140.0).gain(0.5),
]);
const SAND_STEP: (Sound, Recipe) = step(&[noise(0.2, [1000.0, 1500.0, 1900.0]).rising(0.05)]);
const GRAVEL_STEP: (Sound, Recipe) =
    step(&[grains(0.19, 2100.0, 260.0).rising(0.015), thud(0.07, 140.0).gain(0.25)]);
const STONE_STEP: (Sound, Recipe) = step(&[
    noise(0.035, [2000.0, 1500.0, 1300.0]).times(2, 0.055, 1.1),
    bar(0.04, 520.0).gain(0.5),
    thud(0.05, 190.0).gain(0.4),
]);

const fn step(layers: &'static [Layer]) -> (Sound, Recipe) {
    (Sound::FOOTSTEP1, Recipe::new(FAINT, layers).takes(3))
}

const WIND: Sound = Sound::AMBIENT1;
const SURF: Sound = Sound::AMBIENT2;
const SONGBIRD: Sound = Sound::AMBIENT3;
const GULL: Sound = Sound::AMBIENT4;
const CRICKET: Sound = Sound::AMBIENT5;
const OWL: Sound = Sound::AMBIENT6;

/// A bed starts again this many seconds after it began, and fades into itself in the second that it has left.
const WIND_SECONDS: f32 = 3.0;
const SURF_SECONDS: f32 = 4.5;

const GUST: Recipe = Recipe::bed(&[
    noise(WIND_SECONDS + 1.0, [260.0, 330.0, 260.0]).held(1.0, 1.0),
    whistle(WIND_SECONDS + 1.0, [430.0, 620.0, 470.0]).held(1.6, 1.6).wavering(0.4, 0.1).gain(0.4),
]);
const BREAKER: Recipe = Recipe::bed(&[
    noise(SURF_SECONDS + 1.0, [200.0, 260.0, 200.0]).held(1.0, 1.0).gain(0.55),
    noise(SURF_SECONDS + 0.5, [500.0, 1500.0, 2100.0]).rising(1.4).at(0.4),
]);

/// With the seconds from one start to the next.
pub(crate) const RAIN: (Recipe, f32) = (
    Recipe::new(
        SOFT,
        &[noise(3.3, [1700.0; 3]).held(0.6, 0.6), grains(3.3, 2200.0, 90.0).held(0.6, 0.6).gain(0.8)],
    ),
    2.7,
);

const WILDLIFE: &[(Sound, Recipe)] = &[
    (WIND, GUST.takes(2)),
    (SURF, BREAKER),
    (SONGBIRD, call(&[tone(0.07, [2900.0, 3900.0, 4300.0]).held(0.015, 0.04).times(4, 0.11, 0.97)])),
    (SONGBIRD, call(&[tone(0.22, [3150.0, 3050.0, 2950.0]).held(0.04, 0.1).times(2, 0.28, 0.82)])),
    (SONGBIRD, call(&[tone(0.5, [4200.0, 3800.0, 3000.0]).held(0.1, 0.25).wavering(22.0, 0.09)])),
    (SONGBIRD, call(&[tone(0.13, [2100.0, 3100.0, 2400.0]).held(0.03, 0.07).times(3, 0.17, 1.03)])),
    (GULL, call(&[voice(0.26, [780.0, 1050.0, 720.0], [1500.0, 2400.0], 0.05).times(3, 0.3, 0.96)])),
    (CRICKET, Recipe::new(FAINT, &[tone(0.03, [4300.0; 3]).held(0.01, 0.015).times(4, 0.042, 1.0)]).takes(2)),
    (OWL, call(&[tone(0.3, [370.0, 400.0, 350.0]).held(0.08, 0.18).times(2, 0.42, 0.95)])),
];

const fn call(layers: &'static [Layer]) -> Recipe {
    Recipe::new(SOFT, layers)
}

fn constant(sound: Sound, volume: f32, seconds: f32) -> AmbientSound {
    AmbientSound { sound: sound.0, volume, chance: 0.0, min_rate: seconds, max_rate: seconds }
}

/// A sound that is tried about once in so many seconds.
fn now_and_then(sound: Sound, volume: f32, seconds: f32) -> AmbientSound {
    AmbientSound { sound: sound.0, volume, chance: 1.0, min_rate: 0.4 * seconds, max_rate: 1.6 * seconds }
}

fn footstep(terrain: Terrain) -> (Sound, Recipe) {
    match terrain {
        Terrain::Grass => GRASS_STEP,
        Terrain::Dirt => DIRT_STEP,
        Terrain::Sand | Terrain::Water => SAND_STEP,
        Terrain::RockyGround => GRAVEL_STEP,
        Terrain::MountainRock => STONE_STEP,
    }
}

/// What is heard of a terrain by day, and by night.
fn ambience(terrain: Terrain) -> [Vec<AmbientSound>; 2] {
    let wind = |volume| constant(WIND, volume, WIND_SECONDS);
    let surf = constant(SURF, 0.32, SURF_SECONDS);
    match terrain {
        Terrain::Grass => [
            vec![wind(0.09), now_and_then(SONGBIRD, 0.8, 0.9)],
            vec![wind(0.07), now_and_then(CRICKET, 0.7, 0.3), now_and_then(OWL, 1.0, 7.0)],
        ],
        Terrain::Dirt | Terrain::Sand => [vec![wind(0.1)], vec![wind(0.1)]],
        Terrain::RockyGround | Terrain::MountainRock => [vec![wind(0.2)], vec![wind(0.2)]],
        Terrain::Water => [vec![surf, now_and_then(GULL, 1.0, 2.0)], vec![surf]],
    }
}

/// Gives the Region a terrain type for each of a map's terrains. Its first scene slot is the day, and its second the night.
pub(super) fn store(dat: &mut DatBuilder, region: &mut Region) {
    for terrain in Terrain::ALL {
        let sound_table = dat.sound_table(&[WILDLIFE, &[footstep(terrain)]]);
        let mut scene_types = Vec::new();
        for sounds in ambience(terrain) {
            scene_types.push(region.scene_types.len() as u32);
            let ambient_sounds = region.ambient_sounds.len() as i32;
            region.scene_types.push(SceneType { ambient_sounds, scenes: Vec::new() });
            region.ambient_sounds.push(AmbientSounds { sound_table, sounds });
        }
        region.terrain_types.push(TerrainType {
            name: terrain.name().into(),
            scene_types,
            ..TerrainType::default()
        });
    }
}
