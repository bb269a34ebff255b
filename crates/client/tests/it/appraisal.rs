//! Appraisals in words, and items' names with their materials.

use crate::stage::*;
use arwic_client::{AppraisalMark, Command, Event, ParseError};
use arwic_protocol::{
    Appraisal, EquipMask, GameAction, GameEvent, PlayerDescription, PropertyInt as Int, WeaponProfile,
};

#[test]
fn an_item_is_found_with_its_material_or_without_and_keeps_its_plain_name() {
    let mut stage = Stage::by_the_chest();
    for (id, material) in [(SWORD, 61), (GEM, 64)] {
        let mut bag = item(id, "Salvage (100)", ME);
        bag.weenie.material = Some(material);
        stage.create(bag);
    }
    let session = &stage.session;
    assert_eq!(session.parse("drop steel salvage (100)"), Ok(Command::Drop { item: GEM, amount: None }));
    assert_eq!(session.parse("drop Salvage (100)"), Ok(Command::Drop { item: SWORD, amount: None }));
    assert!(matches!(session.parse("drop Oak Salvage (100)"), Err(ParseError::NotFound(_))));
    let entry = session.objects().item(SWORD);
    assert_eq!(
        (entry.name.unwrap(), entry.full_name.unwrap()),
        ("Salvage (100)".into(), "Iron Salvage (100)".into())
    );
}

#[test]
fn only_the_requirements_that_the_player_misses_are_marked() {
    let mut stage = Stage::by_the_chest();
    let ints = [(Int::LEVEL, 50), (Int::HERITAGE_GROUP, 3)].into_iter().collect();
    let description = PlayerDescription { ints, ..Default::default() };
    stage.event(GameEvent::PlayerDescription(description.into()));
    let ints = [
        (Int::WIELD_REQUIREMENTS, 7),
        (Int::WIELD_DIFFICULTY, 50),
        (Int::WIELD_REQUIREMENTS2, 12),
        (Int::WIELD_DIFFICULTY2, 1),
        (Int::USE_REQUIRES_LEVEL, 51),
        (Int::MAX_LEVEL, 49),
        (Int::PORTAL_BITMASK, 0x31),
        (Int::EQUIPMENT_SET_ID, 14),
    ];
    let details =
        Appraisal { id: CHEST, success: true, ints: ints.into_iter().collect(), ..Appraisal::default() };
    stage.event(GameEvent::Appraisal(details.into()));
    let lines = stage.session.appraisal().unwrap().sections.iter().flat_map(|section| &section.lines);
    let lines = lines.map(|line| (&*line.label, &*line.value, line.mark == Some(AppraisalMark::Unmet)));
    assert_eq!(
        Vec::from_iter(lines),
        [
            ("Set", "Adept's", false),
            ("Highest level", "49", true),
            ("Rules", "Cannot be summoned, Cannot be recalled to", false),
            ("Level", "50", false),
            ("Heritage", "Aluvian", true),
            ("Level", "51 (you have 50)", true),
        ]
    );
}

#[test]
fn any_number_in_any_property_is_put_into_words() {
    for value in [i32::MIN, -1, 0, 1, 9, i32::MAX] {
        let mut stage = Stage::by_the_chest();
        let ints = Int::ALL.iter().map(|key| (*key, value)).collect();
        let floats =
            arwic_protocol::PropertyFloat::ALL.iter().map(|key| (*key, 1.0 / f64::from(value))).collect();
        let (weapon, armor) = (Some(Default::default()), Some(Default::default()));
        let details = Appraisal { id: APPLES, ints, floats, weapon, armor, ..Appraisal::default() };
        stage.event(GameEvent::Appraisal(details.into()));
        assert_eq!(stage.session.appraisal().unwrap().sections[0].lines[0].value, value.to_string());
    }
}

#[test]
fn an_items_level_follows_from_its_experience_and_its_style() {
    use arwic_protocol::PropertyInt64 as Int64;
    let mut stage = Stage::by_the_chest();
    for (style, total, level) in
        [(1, 399, 3), (1, 900, 5), (2, 699, 2), (2, 700, 3), (3, 99, 0), (3, 299, 1), (3, 300, 2)]
    {
        let ints = [(Int::ITEM_MAX_LEVEL, 5), (Int::ITEM_XP_STYLE, style)].into_iter().collect();
        let int64s = [(Int64::ITEM_BASE_XP, 100), (Int64::ITEM_TOTAL_XP, total)].into_iter().collect();
        stage.event(GameEvent::Appraisal(
            Appraisal { id: APPLES, ints, int64s, ..Appraisal::default() }.into(),
        ));
        assert_eq!(stage.session.appraisal().unwrap().sections[0].lines[0].value, format!("{level} / 5"));
    }
}

#[test]
fn a_bow_and_a_thrown_weapon_reach_as_far_as_ace_lets_them() {
    for (ammo_type, max_velocity, range) in
        [(Some(1), 24.9, "69 yards"), (Some(1), 40.0, "85 yards"), (None, 15.0, "25 yards")]
    {
        let mut stage = Stage::by_the_chest();
        let mut weapon = item(SWORD, "Weapon", ME);
        (weapon.weenie.valid_locations, weapon.weenie.ammo_type) =
            (Some(EquipMask::MISSILE_WEAPON), ammo_type);
        stage.create(weapon);
        let weapon = Some(WeaponProfile { max_velocity, ..WeaponProfile::default() });
        stage.event(GameEvent::Appraisal(Appraisal { id: SWORD, weapon, ..Appraisal::default() }.into()));
        let mut lines = stage.session.appraisal().unwrap().sections.iter().flat_map(|section| &section.lines);
        assert_eq!(lines.find(|line| line.label == "Range").unwrap().value, range);
    }
}

#[test]
fn commands_that_overlap_each_get_their_own_appraisal() {
    let (dagger, sword) = (("Dagger", true), ("Sword", false));
    let cases = [
        (["compare Dagger", "compare Dagger"], [dagger, dagger]),
        (["compare Dagger", "compare Mace"], [dagger, ("Mace", true)]),
        (["compare Dagger", "appraise Sword"], [sword, dagger]),
    ];
    for (lines, expected) in cases {
        let mut stage = Stage::by_the_chest();
        for (id, name) in [(SWORD, "Sword"), (GEM, "Dagger"), (CORPSE, "Mace")] {
            let mut weapon = item(id, name, ME);
            weapon.weenie.valid_locations = Some(EquipMask::MELEE_WEAPON);
            stage.create(weapon);
        }
        stage.event(GameEvent::WieldItem { item: SWORD, location: EquipMask::MELEE_WEAPON });
        let commands = lines.map(|line| stage.give(line));
        for _ in 0..4 {
            for action in stage.sent() {
                let GameAction::Appraise { object: id } = action else { continue };
                stage.event(GameEvent::Appraisal(
                    Appraisal { id, success: true, ..Appraisal::default() }.into(),
                ));
            }
            stage.wait(0.1);
        }
        assert_eq!(commands.map(|id| stage.outcome(id)), [Some(Ok(())), Some(Ok(()))]);
        let mut told = Vec::from_iter(stage.events.iter().filter_map(|event| match event {
            Event::Appraised(it) => {
                Some((&*it.name, it.sections.iter().any(|it| it.title == "Against your Sword")))
            }
            _ => None,
        }));
        told.dedup_by(|one, other| *one == sword && *other == sword);
        assert_eq!(told, expected);
    }
}

#[test]
fn a_servers_endless_spell_bar_and_list_of_components_are_cut_short() {
    let mut stage = Stage::by_the_chest();
    let mut description = PlayerDescription::default();
    description.options.first_spell_bar = (1..2000).collect();
    description.options.desired_components = Some((1..2000).map(|class| (class, 1)).collect());
    stage.event(GameEvent::PlayerDescription(description.into()));
    assert_eq!((stage.session.player().spell_bar().len(), stage.session.components().len()), (512, 512));
}
