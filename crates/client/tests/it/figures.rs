//! Attributes, vitals and skills come to what ACE makes of the same parts.

use crate::stage::*;
use arwic_client::{Event, Options, Stat};
use arwic_dat::{Archive, ArchiveWriter, Dats, Formula, Role, SkillTable, SpellTable};
use arwic_protocol::{
    Attribute, AttributeValue, Attributes, Enchantment, EnchantmentFlags as Flags, GameEvent, LayeredSpell,
    ObjectFlags, PlayerDescription, PropertyInt as Int, ServerMessage, Skill, SkillValue, Training, Vital,
    VitalValue,
};
use std::sync::Arc;

const STRENGTH: Stat = Stat::Attribute(Attribute::STRENGTH);
const FOCUS: Stat = Stat::Attribute(Attribute::FOCUS);
const HEALTH: Stat = Stat::Vital(Vital::MAX_HEALTH);
const MANA: Stat = Stat::Vital(Vital::MAX_MANA);
/// Trained, at 50 + 5.
const RUN: Stat = Stat::Skill(Skill::RUN);
/// Specialised, at 35 + 10.
const HEAVY: Stat = Stat::Skill(Skill::HEAVY_WEAPONS);
/// Untrained, at 35.
const DEFENSE: Stat = Stat::Skill(Skill::MELEE_DEFENSE);
/// Untrained, and so of no use.
const WAR: Stat = Stat::Skill(Skill::WAR_MAGIC);
/// Retired, and trained at 28 + 5.
const BOW: Stat = Stat::Skill(Skill::BOW);
const SET_SPELLS: [u16; 2] = [4730, 4731];

fn tables() -> Arc<Dats> {
    let skill = |skill: Skill, formula, min_level| {
        (skill.0, arwic_dat::Skill { formula, min_level, ..arwic_dat::Skill::default() })
    };
    let skills = [
        skill(Skill::RUN, Formula::new(3, 0, 1), 1),
        skill(Skill::HEAVY_WEAPONS, Formula::new(1, 4, 3), 1),
        skill(Skill::MELEE_DEFENSE, Formula::new(3, 4, 3), 1),
        skill(Skill::WAR_MAGIC, Formula::new(5, 6, 4), 2),
    ];
    let sets = vec![(1, vec![(2, SET_SPELLS.map(u32::from).to_vec())].into())].into();
    let mut portal = ArchiveWriter::new(Role::Portal);
    portal.insert(SkillTable::ID, &SkillTable { skills: skills.into_iter().collect() });
    portal.insert(SpellTable::ID, &SpellTable { sets, ..SpellTable::default() });
    Arc::new(Dats::from_archives([Archive::from_bytes("test", portal.finish()).unwrap()]))
}

/// Strength 50, endurance 61, quickness 50, coordination 55, focus 8 and self 4.
fn character(ints: &[(Int, i32)]) -> Stage {
    let attribute = |start| Some(AttributeValue { start, ..AttributeValue::default() });
    let skill = |training, initial| SkillValue { training, initial, ..SkillValue::default() };
    let skills = [
        (Skill::RUN, skill(Training::TRAINED, 5)),
        (Skill::HEAVY_WEAPONS, skill(Training::SPECIALIZED, 10)),
        (Skill::MELEE_DEFENSE, skill(Training::UNTRAINED, 0)),
        (Skill::WAR_MAGIC, skill(Training::UNTRAINED, 0)),
        (Skill::BOW, skill(Training::TRAINED, 5)),
    ];
    let description = PlayerDescription {
        ints: ints.iter().copied().collect(),
        attributes: Some(Attributes {
            strength: attribute(50),
            endurance: attribute(61),
            quickness: attribute(50),
            coordination: attribute(55),
            focus: attribute(8),
            self_: attribute(4),
            health: Some(VitalValue { current: 31, ..VitalValue::default() }),
            ..Attributes::default()
        }),
        skills: skills.into_iter().collect(),
        ..PlayerDescription::default()
    };
    let mut stage = Stage::new(Options { dats: Some(tables()), ..Options::new("ada") });
    stage.hear(ServerMessage::PlayerCreate { id: ME });
    stage.event(GameEvent::PlayerDescription(description.into()));
    stage.create(standing(ME, "Ada", ObjectFlags::PLAYER, at(5.0, 5.0)));
    stage.forget()
}

/// A spell of a category of its own.
fn spell(spell: u16, flags: Flags, key: u32, value: f32) -> Enchantment {
    Enchantment {
        spell,
        layer: 1,
        category: spell,
        duration: 60.0,
        flags,
        key,
        value,
        ..Enchantment::default()
    }
}

fn on(stat: Stat, number: u16, how: Flags, value: f32) -> Enchantment {
    let (kind, key) = match stat {
        Stat::Attribute(key) => (Flags::ATTRIBUTE, key.0),
        Stat::Vital(key) => (Flags::SECOND_ATT, key.0),
        Stat::Skill(key) => (Flags::SKILL, key.0),
    };
    spell(number, kind | Flags::SINGLE_STAT | how, key, value)
}

fn vitae(value: f32) -> Enchantment {
    Enchantment { layer: 0, duration: -1.0, ..spell(666, Flags::from_bits_retain(0x02A0_6012), 0, value) }
}

fn cast(stage: &mut Stage, enchantment: Enchantment) {
    stage.event(GameEvent::UpdateEnchantment(enchantment));
}

/// The base and the current value of each.
fn values<const N: usize>(stage: &Stage, stats: [Stat; N]) -> [(u32, u32); N] {
    stats.map(|stat| stage.session.stat(stat).map(|it| (it.base, it.current)).unwrap())
}

#[test]
fn each_augmentation_reaches_its_own_skills() {
    let cases = [
        (Int::LEVEL, [(55, 55), (45, 45), (35, 35), (0, 0), (33, 33)]),
        (Int::AUGMENTATION_JACK_OF_ALL_TRADES, [(55, 65), (45, 55), (35, 45), (0, 10), (33, 43)]),
        (Int::AUGMENTATION_SKILLED_MELEE, [(55, 55), (65, 65), (35, 35), (0, 0), (33, 33)]),
        (Int::AUGMENTATION_SKILLED_MISSILE, [(55, 55), (45, 45), (35, 35), (0, 0), (53, 53)]),
        (Int::AUGMENTATION_SKILLED_MAGIC, [(55, 55), (45, 45), (35, 35), (20, 20), (33, 33)]),
        (Int::LUM_AUG_ALL_SKILLS, [(57, 57), (47, 47), (37, 37), (2, 2), (35, 35)]),
        (Int::LUM_AUG_SKILLED_SPEC, [(55, 55), (45, 49), (35, 35), (0, 0), (33, 33)]),
        (Int::ENLIGHTENMENT, [(57, 57), (47, 47), (35, 35), (0, 0), (35, 35)]),
    ];
    for (key, expected) in cases {
        assert_eq!(values(&character(&[(key, 2)]), [RUN, HEAVY, DEFENSE, WAR, BOW]), expected, "{key:?}");
    }
}

#[test]
fn an_inactive_skill_gets_nothing_from_attributes() {
    let mut stage = character(&[]);
    let value = SkillValue { training: Training::INACTIVE, ..SkillValue::default() };
    stage.hear(ServerMessage::PrivateUpdateSkill { sequence: 0, key: Skill::RUN, value });
    assert_eq!(values(&stage, [RUN]), [(0, 0)]);
}

#[test]
fn health_follows_enlightenment_and_gear_however_they_are_told() {
    let mut stage = character(&[]);
    stage.hear(ServerMessage::PrivateUpdateInt { sequence: 0, key: Int::GEAR_MAX_HEALTH, value: 5 });
    stage.hear(ServerMessage::PublicUpdateInt { sequence: 0, id: ME, key: Int::ENLIGHTENMENT, value: 2 });
    assert_eq!(values(&stage, [HEALTH, MANA]), [(40, 40), (4, 4)]);
    let maximum =
        |event: &Event| if let Event::Vitals { health, .. } = event { Some(health.max) } else { None };
    assert_eq!(Vec::from_iter(stage.events.iter().filter_map(maximum)), [36, 40]);
}

#[test]
fn vitae_scales_the_base_and_spares_what_is_added() {
    let ints =
        [(Int::AUGMENTATION_JACK_OF_ALL_TRADES, 1), (Int::LUM_AUG_ALL_SKILLS, 5), (Int::GEAR_MAX_HEALTH, 9)];
    let mut stage = character(&ints);
    cast(&mut stage, vitae(0.5));
    cast(&mut stage, on(RUN, 1, Flags::ADDITIVE, 10.0));
    cast(&mut stage, on(HEALTH, 2, Flags::MULTIPLICATIVE, 1.1));
    assert_eq!(values(&stage, [RUN, HEALTH, STRENGTH]), [(60, 45), (40, 22), (50, 50)]);
    let health = stage.session.vitals().health;
    assert_eq!((health.current, health.max), (31, 22));
    stage.event(GameEvent::DispelEnchantment(LayeredSpell { spell: 666, layer: 1 }));
    assert_eq!(values(&stage, [RUN, HEALTH]), [(60, 75), (40, 44)]);
}

#[test]
fn debuffs_stop_at_the_minimums() {
    let mut stage = character(&[]);
    for (number, kind) in (1..).zip([Flags::ATTRIBUTE, Flags::SECOND_ATT, Flags::SKILL]) {
        cast(&mut stage, spell(number, kind | Flags::MULTIPLE_STAT | Flags::ADDITIVE, 0, -100.0));
    }
    assert_eq!(
        values(&stage, [STRENGTH, FOCUS, HEALTH, MANA, RUN]),
        [(50, 10), (8, 1), (31, 5), (4, 1), (55, 0)]
    );
    assert_eq!(stage.session.burden_capacity(), 1500);
}

#[test]
fn only_vitals_keep_the_fractions_of_what_is_added() {
    let mut stage = character(&[]);
    for (number, stat) in (1..).zip([STRENGTH, RUN, HEALTH].repeat(2)) {
        cast(&mut stage, on(stat, number, Flags::ADDITIVE, 1.75));
    }
    assert_eq!(values(&stage, [STRENGTH, RUN, HEALTH]), [(50, 52), (55, 57), (31, 35)]);
}

#[test]
fn dirty_fighting_lowers_a_whole_group() {
    let mut stage = character(&[]);
    let flags = Flags::SKILL | Flags::SINGLE_STAT | Flags::ADDITIVE;
    cast(&mut stage, spell(1, flags | Flags::ATTACK_SKILLS, 0, -10.0));
    cast(&mut stage, spell(2, flags | Flags::DEFENSE_SKILLS, 0, -20.0));
    assert_eq!(values(&stage, [HEAVY, BOW, DEFENSE, RUN]), [(45, 35), (33, 23), (35, 15), (55, 55)]);
}

#[test]
fn one_spell_of_a_category_counts() {
    let rival = |number, power, start, value| Enchantment {
        category: 1,
        power,
        start,
        ..on(STRENGTH, number, Flags::ADDITIVE, value)
    };
    let [early, late] = SET_SPELLS;
    let cases = [
        ("the stronger", rival(1, 2, -50.0, 1.0), 0.0, rival(2, 1, 0.0, 2.0), 51),
        ("the younger", rival(1, 1, 0.0, 1.0), 6.0, rival(2, 1, 0.0, 2.0), 52),
        ("the younger, though told first", rival(1, 1, -5.0, 1.0), 0.0, rival(2, 1, -10.0, 2.0), 51),
        ("the first of one age", rival(1, 1, 0.0, 1.0), 0.1, rival(2, 1, 0.0, 2.0), 51),
        ("a set's", rival(early, 1, 0.0, 1.0), 6.0, rival(5000, 1, 0.0, 2.0), 51),
        ("the later of a set", rival(late, 1, 0.0, 1.0), 6.0, rival(early, 1, 0.0, 2.0), 51),
    ];
    for (winner, first, seconds, second, expected) in cases {
        let mut stage = character(&[]);
        cast(&mut stage, first);
        stage.wait(seconds);
        cast(&mut stage, second);
        assert_eq!(values(&stage, [STRENGTH]), [(50, expected)], "{winner}");
    }
}

#[test]
fn a_multiplier_and_an_addition_of_one_category_both_count() {
    let mut stage = character(&[]);
    cast(&mut stage, Enchantment { category: 1, ..on(STRENGTH, 1, Flags::ADDITIVE, 5.0) });
    cast(&mut stage, Enchantment { category: 1, ..on(STRENGTH, 2, Flags::MULTIPLICATIVE, 2.0) });
    assert_eq!(values(&stage, [STRENGTH]), [(50, 105)]);
}

#[test]
fn death_spares_every_layer_of_a_spell_that_an_item_gives() {
    let mut stage = character(&[]);
    let buff = on(STRENGTH, 1, Flags::ADDITIVE, 5.0);
    for enchantment in
        [buff, Enchantment { layer: 2, duration: -1.0, ..buff }, on(STRENGTH, 2, Flags::ADDITIVE, 20.0)]
    {
        cast(&mut stage, enchantment);
    }
    stage.event(GameEvent::PurgeEnchantments);
    stage.event(GameEvent::DispelEnchantment(LayeredSpell { spell: 1, layer: 2 }));
    assert_eq!(values(&stage, [STRENGTH]), [(50, 55)]);
}

mod conformance {
    use super::*;
    use arwic_protocol::{Direction, Wire};
    use arwic_testkit::shared;

    /// In the recording ACE prints its own figures, in lines such as "ACE: Strength=70 Run=60".
    #[test]
    #[ignore = "needs the shared recordings of ACE"]
    fn figures_are_those_that_ace_printed() {
        let dats = Some(Arc::new(Dats::open(shared("ace/dats")).unwrap()));
        let mut stage = Stage::new(Options { dats, replay: true, ..Options::new("ann") });
        let mut compared = 0;
        for message in arwic_capture::read_session(shared("ace/play/skills-and-buffs.pcap")).unwrap() {
            if message.direction == Direction::ToServer {
                continue;
            }
            stage.hear_bytes(&message.bytes);
            let Ok(ServerMessage::SystemChat { text, .. }) = ServerMessage::from_bytes(&message.bytes) else {
                continue;
            };
            let figures = text.strip_prefix("ACE: ").unwrap_or_default().split(' ');
            for (name, value) in figures.filter_map(|pair| pair.split_once('=')) {
                let ours = stage.session.stat(Stat::named(name).unwrap()).unwrap().current;
                assert_eq!(ours.to_string(), value, "{name}");
                compared += 1;
            }
        }
        assert_eq!(compared, 4 * 17);
    }
}
