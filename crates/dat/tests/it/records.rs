//! Records that the sample files lack, built field by field from `records.txt` with none of our codec.

use crate::archive;
use arwic_dat::*;
use arwic_testkit::{Shaped, shaped};
use arwic_wire::{DataId, Motion, PartSwap, Wire};
use proptest::prelude::*;

fn samples() -> Vec<Shaped> {
    shaped(include_str!("records.txt"))
}

fn role(sample: &Shaped) -> Role {
    if sample.kind == "cell" { Role::Cell } else { Role::Portal }
}

fn sample<T: Record>(id: u32) -> T {
    T::decode(DataId(id), &samples().into_iter().find(|sample| sample.id == id).unwrap().bytes).unwrap()
}

/// The record's bytes when it is read from an archive and written again.
fn rewritten(sample: &Shaped) -> Result<Vec<u8>> {
    let id = DataId(sample.id);
    let mut writer = ArchiveWriter::new(role(sample));
    writer.insert_bytes(id, sample.bytes.clone());
    let archive = archive(writer);
    Ok(Dats::default().decode(&archive, &archive.entry(id)?.unwrap())?.unwrap().encode(id))
}

/// The files are left in `target/tmp`, for other readers to be tried on.
#[test]
fn every_record_decodes_to_its_last_byte_and_encodes_back() {
    for own in [Role::Portal, Role::Cell] {
        let mut writer = ArchiveWriter::new(own);
        for sample in samples().into_iter().filter(|sample| role(sample) == own) {
            assert_eq!(rewritten(&sample).unwrap(), sample.bytes, "{:08X}", sample.id);
            writer.insert_bytes(DataId(sample.id), sample.bytes);
        }
        std::fs::write(
            std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(own.file_name()),
            writer.finish(),
        )
        .unwrap();
    }
}

#[test]
fn the_animation_has_a_hook_of_every_type() {
    let hooks = sample::<Animation>(0x0300_0001).frames.remove(0).hooks;
    assert!(hooks.iter().map(|hook| hook.to_bytes()[0]).eq(1..=26));
    assert_eq!(Hook::from_bytes(&[0; 8]), Ok(Hook::Nothing { direction: 0 }));
}

#[test]
fn a_part_swap_is_padded_whichever_length_its_id_has() {
    for (model, stored) in
        [(0x0100_0BB4, &[7, 0xB4, 0x0B, 0][..]), (0x0101_0002, &[7, 1, 0x80, 2, 0, 0, 0, 0])]
    {
        let hook = Hook::ReplaceObject { direction: 1, swap: PartSwap { part: 7, model: DataId(model) } };
        assert_eq!(Hook::from_bytes(&[&[5, 0, 0, 0, 1, 0, 0, 0], stored].concat()), Ok(hook));
    }
}

#[test]
fn a_sound_table_gives_the_entries_of_a_sound() {
    let table = sample::<SoundTable>(0x2000_0001);
    let [first, _] = table.sounds.get(0x37).unwrap().entries[..] else { panic!("{table:?}") };
    // Each float of the sample is its own offset.
    assert_eq!([first.priority, first.probability, first.volume], [72.0, 76.0, 80.0]);
    assert_eq!(table.sounds.get(0), None);
}

#[test]
fn a_new_sound_table_has_the_words_of_dereths_example() {
    let table = SoundTable::from_iter([(66, vec![SoundEntry::new(DataId(0x0A00_0001))])]);
    let one = 1.0_f32.to_bits();
    // The retail client reads the number of sounds as a whole word, with no count of buckets in it.
    let words = [0, 1, 0, 0, one, one, 1, 66, 1, 0x0A00_0001, 0, one, one, 0];
    assert_eq!(arwic_wire::Wire::to_bytes(&table), words.map(u32::to_le_bytes).concat());
}

#[test]
fn a_wave_becomes_a_wav_file_with_its_own_format_and_data() {
    let wave = Wave::pcm8(1, 11_025, vec![1, 2, 3]);
    assert_eq!(wave.format, sample::<Wave>(0x0A00_0001).format);
    let format = b"fmt \x10\0\0\0\x01\0\x01\0\x11\x2B\0\0\x11\x2B\0\0\x01\0\x08\0";
    assert_eq!(wave.to_wav(), [&b"RIFF\x28\0\0\0WAVE"[..], format, b"data\x03\0\0\0\x01\x02\x03\0"].concat());

    let mp3 = sample::<Wave>(0x0A00_0002);
    let file = mp3.to_wav();
    assert_eq!(file[16..22], [30, 0, 0, 0, 0x55, 0]);
    assert_eq!(file[50..], [&b"data\x04\0\0\0"[..], &mp3.data].concat());
}

#[test]
fn a_partly_patched_file_has_runs_and_single_iterations() {
    for stored in [&[2072, -2072, 1][..], &[9, -4, 1, -5, 7], &[6, -4, 1, 7, 9], &[2, 1, 2], &[0]] {
        let bytes = Vec::from_iter(stored.iter().flat_map(|word: &i32| word.to_le_bytes()));
        assert_eq!(Iterations::decode(Iterations::ID, &bytes).unwrap().total as i32, stored[0]);
    }
}

#[test]
fn motions_are_found_by_their_low_half_and_fall_back_to_the_default_stance() {
    let data = MotionData { bits: 1, ..MotionData::default() };
    let table = MotionTable {
        default_stance: Motion::NON_COMBAT,
        cycles: vec![(0x003D_0007, data.clone())].into(),
        links: vec![(0x003D_0000, vec![(Motion::WAVE, data.clone())].into())].into(),
        ..MotionTable::default()
    };
    assert_eq!(table.cycle(Motion::MAGIC, Motion(7)), Some(&data));
    assert_eq!(table.link(Motion(0x3D), Motion::READY, Motion(0x87)), Some(&data));
    assert_eq!(table.cycle(Motion::NON_COMBAT, Motion::DEAD), None);
}

#[test]
fn an_effect_takes_the_first_script_whose_threshold_is_not_below_its_intensity() {
    let table: PhysicsScriptTable = sample(0x3400_0001);
    let scripts =
        [0.0, 0.5, 0.51, 1.0, 1.01, f32::NAN].map(|intensity| Some(table.script(5, intensity)?.0 & 15));
    assert_eq!(scripts, [Some(2), Some(2), Some(3), Some(3), None, None]);
    assert_eq!(table.script(6, 0.0), None);
}

#[test]
fn a_tree_of_any_depth_is_read_without_recursion() {
    let cell_tree = BspTree::convex(std::iter::repeat_n(Plane::default(), 50_000));
    let rooms = Environment { structures: vec![(0, Structure { cell_tree, ..Structure::default() })].into() };
    let id = DataId(0x0D00_0001);
    assert_eq!(Environment::decode(id, &rooms.encode(id)).unwrap(), rooms);
}

#[test]
fn a_claimed_count_is_refused_before_anything_is_made() {
    let frames = [0x0300_0001, 0, 0, u32::MAX].to_bytes();
    let error = Animation::decode(DataId(0x0300_0001), &frames).unwrap_err();
    assert!(error.to_string().contains("a count of 4294967295"), "{error}");
}

#[test]
fn only_an_image_may_be_over_eight_mebibytes() {
    let (data, image) = (vec![0; (8 << 20) + 1], DataId(0x0600_0001));
    assert!(matches!(Palette::decode(DataId(0x0400_0001), &data), Err(Fault::TooLarge { .. })));
    assert!(
        RenderSurface::decode(image, &RenderSurface { data, ..RenderSurface::default() }.encode(image))
            .is_ok()
    );
}

proptest! {
    #![proptest_config(arwic_testkit::seeded(1500))]

    #[test]
    fn a_damaged_record_is_named_or_settles_when_written_again(
        mut sample in proptest::sample::select(samples()),
        changes in proptest::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        for (at, byte) in changes {
            *at.get_mut(&mut sample.bytes) = byte;
        }
        match rewritten(&sample) {
            Ok(bytes) => prop_assert_eq!(&rewritten(&Shaped { bytes: bytes.clone(), ..sample }).unwrap(), &bytes),
            Err(error) => prop_assert!(error.to_string().contains(&DataId(sample.id).to_string())),
        }
    }
}

/// The bytes follow ACE's reader. The keys are those that another project's tests give for the retail files.
#[test]
fn a_title_is_found_by_the_hash_of_its_name() {
    assert_eq!(StringTable::key("ID_CharacterTitle_Archer"), 0x0F85_DF52);
    let name = b"ID_CharacterTitle_Adventurer";
    let mapper = [&[0x41, 0, 0, 0x22, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 28][..], name].concat();
    let mapper = EnumMapper::decode(EnumMapper::TITLES, &mapper).unwrap();
    let head = [0x0E, 0, 0, 0x23, 1, 0, 0, 0, 1, 1];
    let entry = [0x42, 0xBE, 0xC4, 0x0B, 0, 0, 0, 0, 1, 0, 0, 0, 2, b'A', 0, 0xE9, 0, 0, 0, 0, 0, 0];
    let texts = StringTable::decode(StringTable::TITLES, &[&head[..], &entry].concat()).unwrap();
    let key = StringTable::key(mapper.names.get(1).unwrap());
    assert_eq!(texts.entries.get(key).unwrap().pieces, ["A\u{e9}"]);
}
