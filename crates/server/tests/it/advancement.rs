//! Experience, skills and settings.

use crate::world::*;

/// Level 2, with 600 experience to spend.
fn level_2_character() -> (World, ClientId) {
    let (mut world, ann) = World::with("wolf 10 2");
    world.slay(ann, "Wolf").assert_says("You are now level 2!");
    (world, ann)
}

fn come_back(world: &mut World, client: ClientId) -> PlayerDescription {
    world.leave(client);
    let client = world.enter("ann");
    world[client].description.clone().unwrap()
}

#[test]
fn experience_is_spent_once_and_only_on_what_can_be_raised() {
    let (mut world, ann) = level_2_character();
    let strength = |experience| A::RaiseAttribute { attribute: Attribute::STRENGTH, experience };
    let refused = [
        strength(0),
        strength(601),
        strength(u32::MAX),
        A::RaiseAttribute { attribute: Attribute(0), experience: 1 },
        A::RaiseAttribute { attribute: Attribute(7), experience: 1 },
        A::RaiseVital { vital: Vital::HEALTH, experience: 1 },
        A::RaiseSkill { skill: Skill(7), experience: 1 },
    ];
    for action in refused {
        assert!(matches!(world.send_action(ann, action).names()[..], ["SystemChat" | "WeenieError"]));
    }
    assert_eq!(
        world.send_action(ann, strength(51)).names(),
        ["PrivateUpdateInt64", "PrivateUpdateAttribute"]
    );
    world.send_action(ann, strength(1)).assert_says("strength is now 61");
    world
        .send_action(ann, A::RaiseVital { vital: Vital::MAX_HEALTH, experience: 31 })
        .assert_says("health is now 31");
    world.send_action(ann, A::RaiseSkill { skill: Skill::RUN, experience: 26 }).assert_says("Run is now 56");
    let description = come_back(&mut world, ann);
    assert_eq!(description.int64s.get(PropertyInt64::AVAILABLE_EXPERIENCE), Some(&491));
    assert_eq!(description.skills.get(Skill::RUN).unwrap().ranks, 1);
}

#[test]
fn a_skill_is_trained_once_at_its_own_price() {
    let (mut world, ann) = level_2_character();
    let mut train = |skill, credits| world.send_action(ann, A::TrainSkill { skill: Skill(skill), credits });
    for (skill, credits) in [(7, 0), (7, -4), (7, 5), (Skill::RUN.0, 2), (999, 4)] {
        assert_eq!(train(skill, credits).names(), ["SystemChat"]);
    }
    assert_eq!(train(7, 4).names(), ["PrivateUpdateSkill", "PrivateUpdateInt", "SystemChat"]);
    train(7, 4).assert_says("already");
    train(31, 6).assert_says("2 credits left");
    train(15, 4).assert_says("not have enough");
}

#[test]
fn options_shortcuts_and_spell_bars_are_kept_within_their_bounds() {
    let (mut world, ann) = World::with("");
    let object = world.own(ann, "Bread");
    world.set_option(ann, CharacterOption::AUTO_REPEAT_ATTACKS, false);
    world.set_option(ann, CharacterOption::APPEAR_OFFLINE, true);
    world.set_option(ann, CharacterOption(u32::MAX), true);
    for index in [3, 4, 18] {
        world.send_action(ann, A::AddShortcut(Shortcut { index, object, ..Shortcut::default() }));
    }
    world.send_action(ann, A::RemoveShortcut { index: 4 });
    for (spell, index, bar) in [(1, 99, 0), (2, 0, 0), (3, 0, 0), (4, 0, 0), (1, 0, 8)] {
        world.send_action(ann, A::AddSpellFavorite { spell, index, bar });
    }
    world.send_action(ann, A::RemoveSpellFavorite { spell: 3, bar: 0 });
    let kept = come_back(&mut world, ann).options;
    assert_eq!((kept.options, kept.options2), (0x50C4_A548, Some(0x0094_9700)));
    assert_eq!((kept.shortcuts.len(), kept.shortcuts[0].index, kept.first_spell_bar), (1, 3, vec![2, 1]));
}
