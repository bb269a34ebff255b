//! The Region's ambient sounds, on landblocks.

use crate::support::*;
use arwic_audio::Hour;
use arwic_dat::{
    AmbientSound, AmbientSounds, ArchiveWriter, EnvCell, LandBlock, Region, Role, SceneType, TerrainType,
    TerrainWord,
};
use arwic_protocol::Sound;
use arwic_wire::{LandblockId, Position};
use arwic_world::Place;

/// Land of the first terrain type, with the second from 96 m east of the middle on. Its first room is open to the sky,
/// and its second is not.
fn land(sounds: [Vec<AmbientSound>; 2]) -> Place {
    let mut region = Region::default();
    for (index, sounds) in sounds.into_iter().enumerate() {
        region.ambient_sounds.push(AmbientSounds { sound_table: TABLE, sounds });
        region.scene_types.push(SceneType { ambient_sounds: index as i32, scenes: Vec::new() });
        region.terrain_types.push(TerrainType { scene_types: vec![index as u32], ..TerrainType::default() });
    }
    let (mut portal, mut cell) = (portal_file(), ArchiveWriter::new(Role::Cell));
    portal.insert(Region::ID, &region);
    for (x, y) in (0x0F..=0x12).flat_map(|x| (0x0F..=0x11).map(move |y| (x, y))) {
        let terrain = [[TerrainWord::new(u8::from(x > LANDBLOCK.x()), 0, 0); 9]; 9];
        cell.insert(LandBlock::id(LandblockId::new(x, y)), &LandBlock { terrain, ..LandBlock::default() });
    }
    for (index, flags) in [(0x100, EnvCell::SEEN_OUTSIDE), (0x101, 0)] {
        let environment = arwic_wire::DataId(0x0D00_0001);
        cell.insert(
            EnvCell::id(LANDBLOCK.cell(index)),
            &EnvCell { flags, environment, ..EnvCell::default() },
        );
    }
    place_of([portal, cell])
}

fn ambient(chance: f32, min_rate: f32, max_rate: f32) -> Vec<AmbientSound> {
    vec![AmbientSound { sound: Sound::AMBIENT1.0, volume: 1.0, chance, min_rate, max_rate }]
}

pub(crate) fn stand(place: &Place, position: Position, hour: Hour, seconds: u32) -> Heard {
    let (mut ears, mut heard) = (Ears::new(place, position), Heard::default());
    ears.soundscape.set_hour(hour);
    for frame in 0..32 * seconds {
        ears.soundscape.play_ambience(f64::from(frame) / 32.0, &position);
        ears.soundscape.play_fixtures(f64::from(frame) / 32.0, &position);
        heard.0.extend(ears.listen(1.0 / 32.0).0);
    }
    heard
}

#[test]
fn a_constant_sound_is_centred_repeats_at_its_rate_and_grows_with_its_share_of_the_ground() {
    let place = land([Vec::new(), ambient(0.0, 1.0, 9.0)]);
    let level = |east| stand(&place, at(east, 0.0), Hour::default(), 1).decibels();
    // The border lies between the vertices at 72 m and 96 m, so each side has half of the weight at 84 m.
    assert_eq!([level(-10.0), level(84.0), level(220.0)], [None, Some([-6, -6]), Some([0, 0])]);
    let onsets = stand(&place, at(220.0, 0.0), Hour::default(), 3).onsets();
    assert_eq!(Vec::from_iter(onsets.iter().map(|seconds| (10.0 * seconds).round())), [0.0, 10.0, 20.0]);
}

#[test]
fn an_occasional_sound_comes_from_where_its_ground_lies_and_less_often_from_afar() {
    let place = land([Vec::new(), ambient(1.0, 0.6, 1.0)]);
    let within = stand(&place, at(220.0, 0.0), Hour::default(), 40).onsets();
    let gaps = Vec::from_iter(within.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gaps.iter().any(|&gap| gap < 0.7) && gaps.iter().all(|&gap| gap > 0.59), "{gaps:?}");

    let from_the_west = stand(&place, at(60.0, 0.0), Hour::default(), 40);
    assert!((2..within.len() / 2).contains(&from_the_west.onsets().len()), "{:?}", from_the_west.onsets());
    let [left, right] = from_the_west.peaks();
    assert!(right > 1.5 * left, "{left} and {right}");
}

#[test]
fn a_room_hears_the_land_only_if_it_can_be_seen_from_outside() {
    let place = land([ambient(0.0, 1.0, 1.0), Vec::new()]);
    let level = |room| {
        stand(&place, Position { cell: LANDBLOCK.cell(room), ..at(-90.0, 0.0) }, Hour::default(), 1)
            .decibels()
    };
    assert_eq!([level(0x100), level(0x101)], [Some([0, 0]), None]);
}

#[test]
fn rates_that_make_no_sense_do_not_flood_the_mix() {
    for rate in [0.0, -1.0, f32::NAN] {
        let place = land([ambient(0.0, rate, rate), ambient(f32::NAN, rate, f32::INFINITY)]);
        let [left, _] = stand(&place, at(60.0, 0.0), Hour::default(), 2).peaks();
        assert!((0.1..0.9).contains(&left), "{left}");
    }
}
