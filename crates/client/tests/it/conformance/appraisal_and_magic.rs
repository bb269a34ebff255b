//! ACE's scenes of appraisal and magic. Our commands are given wherever the scripted client acted.

use crate::stage::*;
use arwic_capture::read_session;
use arwic_client::{ActiveKind, Appraisal, AppraisalMark, Choice, Event, Options, Session, SpellFilters};
use arwic_protocol::{ClientMessage, Direction, GameAction as A, Wire};
use arwic_testkit::shared;
use serde_json::{Value, json};
use std::sync::Arc;

/// What came of a line.
struct Given {
    recorded: A,
    sent: Vec<A>,
    outcome: Result<(), String>,
}

/// Plays a scene. `line_for` gives our line for a recorded action, and `watch` is called after every message.
fn play(
    scene: &str,
    line_for: impl Fn(&A) -> Option<String>,
    mut watch: impl FnMut(f32, &Session),
) -> (Stage, Vec<Given>) {
    let dats = Some(Arc::new(arwic_dat::Dats::open(shared("ace/dats")).unwrap()));
    let mut stage = Stage::new(Options { dats, character: Choice::Ask, ..Options::new("ada") });
    let mut started = Vec::new();
    for message in read_session(shared(&format!("ace/scenes/{scene}.pcap"))).unwrap() {
        stage.wait(message.time.saturating_sub(stage.session.now()).as_secs_f32());
        if message.direction == Direction::ToClient {
            stage.hear_bytes(&message.bytes);
        } else if let Ok(ClientMessage::Action { action, .. }) = ClientMessage::from_bytes(&message.bytes)
            && let Some(line) = line_for(&action)
        {
            stage.take_messages();
            let id = stage.session.parse(&line).map(|command| stage.command(command));
            started.push((action, stage.sent(), id));
        }
        watch(message.time.as_secs_f32(), &stage.session);
    }
    let given = started.into_iter().map(|(recorded, sent, id)| {
        let outcome = id.map_err(|error| error.to_string());
        let outcome =
            outcome.and_then(|id| stage.outcome(id).unwrap().map_err(|failure| failure.to_string()));
        Given { recorded, sent, outcome }
    });
    let given = given.collect();
    (stage, given)
}

/// The lines that failed or sent anything but the recorded action, each with what it sent and its reason.
fn departures(given: Vec<Given>) -> Vec<(Vec<A>, String)> {
    let departs = |it: &Given| it.outcome.is_err() || it.sent != [it.recorded.clone()];
    given.into_iter().filter(departs).map(|it| (it.sent, it.outcome.err().unwrap_or_default())).collect()
}

fn loot() -> (Stage, Vec<Given>, Vec<Appraisal>) {
    let line_for = |action: &A| match action {
        A::Appraise { object } => Some(format!("appraise {object}")),
        A::QueryItemMana { item } => Some(format!("item_mana {item}")),
        _ => None,
    };
    let (stage, given) = play("loot-1", line_for, |_, _| {});
    let appraisals = stage
        .events
        .iter()
        .filter_map(|it| if let Event::Appraised(it) = it { Some((**it).clone()) } else { None });
    let appraisals = appraisals.collect();
    (stage, given, appraisals)
}

/// Equal, but for how a number is written and for the digits that a 32-bit float lacks.
fn is_same(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(ours), Value::Number(theirs)) if ours.is_f64() => {
            (ours.as_f64().unwrap() - theirs.as_f64().unwrap()).abs() < 1e-6
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.len() == theirs.len()
                && ours.iter().all(|(key, it)| theirs.get(key).is_some_and(|own| is_same(it, own)))
        }
        _ => ours == theirs,
    }
}

/// Our names for the fields of the two profiles, and ACE's.
const PROFILE_FIELDS: &str = "speed WeaponTime damage Damage variance DamageVariance damage_modifier DamageMod \
    length WeaponLength max_velocity MaxVelocity offense WeaponOffense max_velocity_estimated MaxVelocityEstimated \
    slashing SlashingProtection piercing PiercingProtection bludgeoning BludgeoningProtection cold ColdProtection \
    fire FireProtection acid AcidProtection nether NetherProtection lightning LightningProtection";

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn all_the_loot_is_appraised_as_ace_has_it() {
    let (_, _, appraisals) = loot();
    let expected = std::fs::read(shared("ace/scenes/loot-1.expected.json")).unwrap();
    let expected: Vec<Value> = serde_json::from_slice(&expected).unwrap();
    assert!(expected.len() == 62 && appraisals.len() > 62);
    let mut described = Vec::new();
    play(
        "loot-1",
        |_| None,
        |_, session| {
            if session.inventory().count() > described.len() {
                described = session.inventory().cloned().collect();
            }
        },
    );
    for (appraisal, theirs) in appraisals.iter().zip(&expected) {
        let ours = serde_json::to_value(Event::Appraised(Box::new(appraisal.clone()))).unwrap();
        for key in ["id", "name", "ints", "int64s", "bools", "floats", "strings", "data_ids"] {
            assert!(is_same(&ours[key], &theirs[key]), "{key}: {} is not {}", ours[key], theirs[key]);
        }
        let cast_on_it =
            ours["enchantments"].as_array().unwrap().iter().map(|id| id.as_u64().unwrap() as u32 | 1 << 31);
        assert_eq!(
            json!(Vec::from_iter(appraisal.spells.iter().copied().chain(cast_on_it))),
            theirs["spells"]
        );
        assert_eq!(json!(appraisal.material.map(|name| name.replace(' ', ""))), theirs["material_name"]);
        for profile in ["weapon", "armor"] {
            assert_eq!(ours[profile].is_null(), theirs[profile].is_null());
            for names in Vec::from_iter(PROFILE_FIELDS.split(' ')).chunks(2) {
                assert!(
                    is_same(&ours[profile][names[0]], &theirs[profile][names[1]]),
                    "{names:?} of {theirs}"
                );
            }
        }
        let weapon = appraisal.details.weapon;
        assert_eq!(json!(weapon.map(|it| it.damage_type.0)), theirs["weapon"]["DamageType"]);
        assert_eq!(json!(weapon.map(|it| it.skill.0)), theirs["weapon"]["WeaponSkill"]);
        let weenie = &described.iter().find(|item| item.id == appraisal.id).unwrap().weenie;
        let created = json!({"weenie_class": weenie.weenie_class, "item_type": weenie.item_type.0,
            "material": weenie.material, "workmanship": weenie.workmanship});
        for (key, ours) in created.as_object().unwrap() {
            assert!(is_same(ours, &theirs[key]), "{key}: {ours} in {theirs}");
        }
    }
}

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn appraisals_are_put_into_words_and_ids_that_ace_would_not_answer_are_not_sent() {
    let (stage, given, appraisals) = loot();
    let unsent = departures(given);
    assert!(
        unsent.len() == 3
            && unsent.iter().all(|(sent, why)| sent.is_empty() && why.starts_with("Nothing called")),
        "{unsent:?}"
    );
    let manas = stage
        .events
        .iter()
        .filter_map(|it| if let Event::ItemMana { fraction, .. } = it { Some(*fraction) } else { None });
    assert_eq!(Vec::from_iter(manas), [Some(1.0), None]);

    let lines = |it: &Appraisal| Vec::from_iter(it.sections.iter().flat_map(|section| section.lines.clone()));
    let has = |index: usize, wanted: &[&str]| {
        let all =
            Vec::from_iter(lines(&appraisals[index]).iter().map(|it| format!("{}: {}", it.label, it.value)));
        for line in wanted {
            assert!(all.iter().any(|it| it.starts_with(line)), "{line} is not in {all:#?}");
        }
    };
    assert_eq!([0, 60].map(|index| &appraisals[index].full_name), ["Steel Lightning Ken", "Salvaged Steel"]);
    has(0, &["Skill: Heavy Weapons (Sword)", "Damage: 26.79 to 57", "Damage type: Electric", "Attack: +17%"]);
    has(0, &["Melee Defense: +13%", "Mana: 642 / 642", "Uses: 1 mana every 35 s", "Base Heavy Weapons: 400"]);
    has(60, &["Workmanship: Flawless (7.25)", "Items salvaged: 4"]);
    has(
        61,
        &["Imbued: Critical Strike", "Tinkered: 4 times, by Odo the Smith", "Properties: Bonded, Retained"],
    );
    has(61, &["Odo the Smith: Keep it dry.", "Set with: Fire Opal ×2", "Damage type: Slashing/Piercing"]);
    has(62, &["Kind: Drudge", "Level: 4", "Health: 20 / 20", "Coordination: 25"]);
    has(63, &["Heritage: Aluvian", "Born: 25 December 2026", "Damage: 10", "Head, chest, abdomen: 0, 20, 0"]);
    has(66, &["Kind: Rabbit", "Health: 5 / 5"]);
    assert!(!appraisals[66].success);
    let enchanted =
        appraisals.iter().find(|it| it.sections.iter().any(|it| it.title == "Enchantments")).unwrap();
    let armor_level = lines(enchanted).into_iter().find(|line| line.label == "Armor level").unwrap();
    assert_eq!(armor_level.mark, Some(AppraisalMark::Better));
}

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn spells_vitae_and_cooldowns_are_listed_through_expiry_relogs_and_death() {
    // The list as it stood after the last message before each of these moments.
    let moments = [10.0, 15.0, 23.8, 25.0, 34.0, 35.5, 41.0, 52.0, 70.0, 76.0, 90.0, 95.0];
    let mut seen = moments.map(|_| (Vec::new(), 0));
    let cast = |action: &A| match action {
        A::CastTargetedSpell { target, spell: spell @ (1332 | 1397 | 3) } => {
            Some(format!("cast {spell} {target}"))
        }
        _ => None,
    };
    // When the items of each cooldown id were last seen to be waiting.
    let mut waiting = std::collections::BTreeMap::new();
    let (_, given) = play("enchantments", cast, |time, session| {
        let cooling = session.inventory().filter(|item| session.cooldown(item).is_some());
        waiting.extend(cooling.map(|item| (item.weenie.cooldown.unwrap(), time)));
        for (_, seen) in moments.iter().zip(&mut seen).filter(|(moment, _)| time < **moment) {
            if session.player().is_described() {
                *seen = (session.enchantments(), session.player().vitae_penalty());
            }
        }
    });
    assert!(given.len() == 3 && departures(given).is_empty());
    let at = |moment: f32| &seen[moments.iter().position(|it| *it == moment).unwrap()];
    let find = |moment, spell| at(moment).0.iter().find(|it| it.spell == spell);
    let numbers = |moment| Vec::from_iter(at(moment).0.iter().map(|it| it.spell));

    assert_eq!([2, 1332].map(|spell| find(10.0, spell).unwrap().surpassed), [true, false]);
    assert_eq!(find(10.0, 1332).unwrap().name, "Strength Self VI");
    assert!((1796.0..1798.0).contains(&find(10.0, 1332).unwrap().seconds.unwrap()));
    assert!((8.0..11.1).contains(&find(15.0, 1397).unwrap().seconds.unwrap()));
    assert!(find(23.8, 1397).is_some() && find(25.0, 1397).is_none());
    assert_eq!([3, 25].map(|spell| find(34.0, spell).unwrap().kind), [ActiveKind::Harmful; 2]);
    assert!(find(34.0, 1354).unwrap().seconds.is_none() && find(35.5, 1354).is_none());
    for cooldown in [32775, 32776] {
        let cooldown = find(41.0, cooldown).unwrap();
        assert!(
            cooldown.kind == ActiveKind::Cooldown
                && !cooldown.surpassed
                && !cooldown.name.starts_with("Cooldown")
        );
    }
    assert_eq!(find(52.0, 32776), None);
    assert!(waiting.len() == 2 && waiting[&7] > 70.0 && waiting[&8] < 52.0, "{waiting:?}");
    assert!((255.0..300.0).contains(&find(70.0, 32775).unwrap().seconds.unwrap()));
    assert!(find(70.0, 2).unwrap().surpassed);
    for moment in [76.0, 90.0] {
        assert_eq!((numbers(moment), at(moment).1), (vec![666, 32775, 1354, 2583], 5));
    }
    assert_eq!((numbers(95.0), at(95.0).1), (vec![32775, 1354, 2583], 0));
}

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn bars_filters_and_components_are_as_ace_saved_them() {
    let line_for = |action: &A| {
        Some(match *action {
            // We would move a spell that is on the bar already, where ACE ignores it.
            A::AddSpellFavorite { spell: 2, index: 2, bar: 0 } => return None,
            A::AddSpellFavorite { spell, index, bar } => format!("bar_add {} {spell} {}", bar + 1, index + 1),
            A::RemoveSpellFavorite { spell, bar } => format!("bar_remove {} {spell}", bar + 1),
            A::RemoveSpell { spell } => format!("forget_spell {spell}"),
            A::SetDesiredComponentLevel { weenie_class, amount } => format!("want {weenie_class} {amount}"),
            A::UseWithTarget { target, .. } => format!("cast_wand {target}"),
            _ => return None,
        })
    };
    let (mut before, mut after, mut wand_mana) = (None, None, None);
    let (_, given) = play("spell-bars-wand-components", line_for, |time, session| {
        let player = session.player();
        if player.is_described() {
            let components =
                Vec::from_iter(session.components().into_iter().map(|it| (it.class, it.carried, it.wanted)));
            *(if time < 20.0 { &mut before } else { &mut after }) =
                Some(((player.spell_bars().to_vec(), components), player.spell_filters()));
            wand_mana = session.wand_spell().and_then(|(wand, _)| wand.mana).or(wand_mana);
        }
    });
    let ((before, _), (after, filters)) = (before.unwrap(), after.unwrap());
    assert_eq!(before, after);
    assert_eq!(json!(after.0), json!([[6, 2, 1349], [1328], [1332, 2], [1397], [], [24], [3], [6]]));
    assert!(
        after.1.contains(&(691, 10, 20)) && after.1.iter().filter(|it| it.2 > 0).count() == 1,
        "{after:?}"
    );
    let listed =
        SpellFilters::SCHOOLS.into_iter().chain(SpellFilters::LEVELS).filter(|(_, it)| filters.contains(*it));
    assert_eq!(Vec::from_iter(listed.map(|(name, _)| name)), ["Creature", "Item", "I", "II", "III", "IV"]);
    assert_eq!(wand_mana, Some(0.066_666_67));

    let (casts, settings): (Vec<_>, Vec<_>) =
        given.into_iter().partition(|it| matches!(it.recorded, A::UseWithTarget { .. }));
    let unsent = |why: &str| (Vec::new(), why.to_owned());
    assert_eq!(
        departures(settings),
        [
            unsent("You do not know spell 1161."),
            unsent("The spell bars are 1 to 8. Usage: bar_add BAR SPELL [PLACE]"),
            (vec![A::AddSpellFavorite { spell: 2, index: 1, bar: 2 }], String::new()),
            unsent("Class 258 is not a spell component."),
        ]
    );
    // In peace mode ACE would do nothing, so the mode is changed first.
    assert!(matches!(casts[0].sent[..], [A::ChangeCombatMode { .. }]));
}

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn a_filter_is_sent_and_a_wand_casts_until_its_mana_is_spent() {
    let is_in_peace = std::cell::Cell::new(true);
    let line_for = |action: &A| match action {
        A::UseWithTarget { target, .. } if !is_in_peace.replace(false) => Some(format!("cast_wand {target}")),
        A::SpellbookFilter { .. } => Some("spell_filter war off".into()),
        _ => None,
    };
    let (_, given) = play("spell-bars-wand-components", line_for, |_, _| {});
    assert_eq!(given[0].sent, [A::SpellbookFilter { filters: 0x3FFF & !0x8 }]);
    assert!(given[1..].iter().all(|it| it.sent == [it.recorded.clone()]));
    assert_eq!(given[1].outcome, Ok(()));
    assert!(
        given[2].outcome.as_ref().is_err_and(|why| why.to_lowercase().contains("mana")),
        "{:?}",
        given[2].outcome
    );
}
