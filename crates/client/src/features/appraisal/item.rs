//! What an appraisal says of any item: its make, its magic and its peculiarities.

use super::combat::damage_types;
use super::sheet::{AppraisalSection as Section, Properties, bonus, named_bits, rounded};
use crate::player::Stat;
use crate::spell::Spell;
use crate::tables::Tables;
use crate::vocabulary;
use arwic_protocol::{
    Appraisal, PropertyBool as Bool, PropertyDataId, PropertyFloat as Float, PropertyInt as Int,
    PropertyInt64, PropertyString as Text, Vital, WeenieDesc,
};

/// Marks a spell of an appraisal's list as one that has been cast on the item.
pub(super) const ENCHANTMENT_BIT: u32 = 1 << 31;
/// More than any item bears.
const MAX_SPELLS: usize = 256;
/// The attack types that strike two or three times.
const MULTI_STRIKE: i32 = 0x79E0;
/// A resistance to magic from which no spell takes hold.
const UNENCHANTABLE: i32 = 9999;
const IMBUE_KEYS: [Int; 5] =
    [Int::IMBUED_EFFECT, Int::IMBUED_EFFECT2, Int::IMBUED_EFFECT3, Int::IMBUED_EFFECT4, Int::IMBUED_EFFECT5];
const IMBUES: [(u32, &str); 17] = [
    (0x1, "Critical Strike"),
    (0x2, "Crippling Blow"),
    (0x4, "Armor Rending"),
    (0x8, "Slash Rending"),
    (0x10, "Pierce Rending"),
    (0x20, "Bludgeon Rending"),
    (0x40, "Acid Rending"),
    (0x80, "Cold Rending"),
    (0x100, "Lightning Rending"),
    (0x200, "Fire Rending"),
    (0x400, "+1 Melee Defense"),
    (0x800, "+1 Missile Defense"),
    (0x1000, "+1 Magic Defense"),
    (0x4000, "Nether Rending"),
    (0x2000_0000, "Magic Absorbing"),
    (0x4000_0000, "Always Critical"),
    (0x8000_0000, "Ignores Armor"),
];
/// Each as a creature has it, and as an item gives it.
const RATINGS: [(&str, Int, Int); 13] = [
    ("Damage", Int::DAMAGE_RATING, Int::GEAR_DAMAGE),
    ("Damage resistance", Int::DAMAGE_RESIST_RATING, Int::GEAR_DAMAGE_RESIST),
    ("Critical", Int::CRIT_RATING, Int::GEAR_CRIT),
    ("Critical damage", Int::CRIT_DAMAGE_RATING, Int::GEAR_CRIT_DAMAGE),
    ("Critical resistance", Int::CRIT_RESIST_RATING, Int::GEAR_CRIT_RESIST),
    ("Critical damage resistance", Int::CRIT_DAMAGE_RESIST_RATING, Int::GEAR_CRIT_DAMAGE_RESIST),
    ("Healing boost", Int::HEALING_BOOST_RATING, Int::GEAR_HEALING_BOOST),
    ("Nether resistance", Int::NETHER_RESIST_RATING, Int::GEAR_NETHER_RESIST),
    ("Life resistance", Int::LIFE_RESIST_RATING, Int::GEAR_LIFE_RESIST),
    ("PK damage", Int::PK_DAMAGE_RATING, Int::GEAR_PK_DAMAGE_RATING),
    ("PK damage resistance", Int::PK_DAMAGE_RESIST_RATING, Int::GEAR_PK_DAMAGE_RESIST_RATING),
    ("Overpower", Int::OVERPOWER, Int::GEAR_OVERPOWER),
    ("Overpower resistance", Int::OVERPOWER_RESIST, Int::GEAR_OVERPOWER_RESIST),
];

/// A bag of salvage states the sum for all the items that went into it.
pub(super) fn workmanship(it: &Appraisal) -> Option<f64> {
    let items = it.positive(Int::NUM_ITEMS_IN_MATERIAL).unwrap_or(1);
    Some(rounded(f64::from(it.int(Int::ITEM_WORKMANSHIP)?) / f64::from(items)))
}

/// The level that an item's own experience has brought it to, in the one of ACE's three styles that it has.
fn level(it: &Appraisal) -> i64 {
    let experience = |key| it.int64s.get(key).copied().filter(|amount| *amount > 0);
    let earned = experience(PropertyInt64::ITEM_TOTAL_XP).zip(experience(PropertyInt64::ITEM_BASE_XP));
    match (it.int(Int::ITEM_XP_STYLE), earned.map_or(0, |(total, first_level)| total / first_level)) {
        (Some(1), steps) | (Some(3), steps @ ..=1) => steps,
        // Each level costs twice what the one before did.
        (Some(2), steps) => steps.saturating_add(1).ilog2().into(),
        (Some(3), steps) => steps - 1,
        _ => 0,
    }
}

fn out_of(some: Option<i32>, most: Option<i32>) -> Option<String> {
    Some(most.map_or(some?.to_string(), |most| format!("{} / {most}", some.unwrap_or(0))))
}

fn percent(share: f64) -> String {
    format!("{}%", rounded(share * 100.0))
}

pub(super) fn general(it: &Appraisal, weenie: &WeenieDesc, material: Option<&str>) -> Section {
    let mut section = Section::new("General");
    section.add("Value", it.int(Int::VALUE));
    section.add("Burden", it.int(Int::ENCUMBRANCE_VAL));
    section.add("Material", material);
    let in_words = |grade: f64| match vocabulary::workmanship(grade.round() as i32) {
        Some(words) => format!("{words} ({grade})"),
        None => grade.to_string(),
    };
    section.add("Workmanship", workmanship(it).map(in_words));
    let salvaged = it.positive(Int::NUM_ITEMS_IN_MATERIAL);
    section.add("Items salvaged", salvaged);
    let gems = it.int(Int::GEM_TYPE).and_then(vocabulary::material).zip(it.positive(Int::GEM_COUNT));
    section.add("Set with", gems.map(|(gem, count)| format!("{gem} ×{count}")));
    let by = |key| it.text(key).map_or(String::new(), |name| format!(", by {name}"));
    let times =
        |count| format!("{count} {}{}", if count == 1 { "time" } else { "times" }, by(Text::TINKER_NAME));
    section.add("Tinkered", it.positive(Int::NUM_TIMES_TINKERED).map(times));
    let imbues = IMBUE_KEYS.into_iter().filter_map(|key| it.int(key)).fold(0, |all, one| all | one);
    section.add_list("Imbued", named_bits(imbues.cast_unsigned(), &IMBUES));
    section.add("Imbued by", it.text(Text::IMBUER_NAME));
    section.add("Made by", it.text(Text::CRAFTSMAN_NAME));
    section.add("Set", it.positive(Int::EQUIPMENT_SET_ID).map(vocabulary::equipment_set));
    section.add(
        "Item level",
        it.positive(Int::ITEM_MAX_LEVEL).map(|most| format!("{} / {most}", level(it).min(most.into()))),
    );
    section.add("Item experience", it.int64s.get(PropertyInt64::ITEM_TOTAL_XP));
    section.add_list("Properties", peculiarities(it));
    let uses = it.int(Int::STRUCTURE).or(weenie.structure.map(i32::from));
    section.add(
        if salvaged.is_some() { "Units" } else { "Uses left" },
        out_of(uses, it.int(Int::MAX_STRUCTURE)),
    );
    add_uses(&mut section, it, weenie);
    section
}

/// The lines of food, kits, containers, books and locks.
fn add_uses(section: &mut Section, it: &Appraisal, weenie: &WeenieDesc) {
    let boost = it.int(Int::BOOST_VALUE).filter(|boost| *boost != 0);
    if let Some(factor) = it.float(Float::HEALKIT_MOD) {
        section.add("Healing skill", boost.map(|boost| format!("{boost:+}")));
        section.add("Restoration", bonus(factor));
    } else {
        let vital = it.positive(Int::BOOSTER_ENUM).map(|key| Stat::Vital(Vital(key.cast_unsigned())));
        let of_vital = vital.map_or(String::new(), |vital| format!(" {vital}"));
        section.add("Restores", boost.map(|boost| format!("{boost}{of_vital}")));
    }
    section.add("Cooldown", it.float(Float::COOLDOWN_DURATION).map(|seconds| format!("{seconds:.0} s")));
    section.add("Lasts", it.int(Int::REMAINING_LIFESPAN).map(|seconds| format!("{seconds} s more")));
    section.add("Most carried", it.positive(Int::UNIQUE));
    let items = |count| if count == 1 { "1 item".into() } else { format!("{count} items") };
    section.add("Holds", weenie.item_capacity.filter(|it| *it > 0).map(items));
    section.add("Pages", out_of(it.int(Int::APPRAISAL_PAGES), it.int(Int::APPRAISAL_MAX_PAGES)));
    section.add("Keys", it.int(Int::NUM_KEYS));
    section.add("Lock", it.bools.get(Bool::LOCKED).map(|locked| if *locked { "Locked" } else { "Unlocked" }));
    section.add("Lock's difficulty", it.positive(Int::RESIST_LOCKPICK));
    section.add("Chance to pick", it.int(Int::APPRAISAL_LOCKPICK_SUCCESS_PERCENT).map(|it| format!("{it}%")));
}

fn peculiarities(it: &Appraisal) -> Vec<String> {
    let has = |key| it.float(key).is_some();
    let bonded = it.int(Int::BONDED).unwrap_or(0);
    let plain = [
        ("Attuned", it.positive(Int::ATTUNED).is_some()),
        ("Bonded", bonded > 0),
        ("Dropped on Death", bonded == -1),
        ("Destroyed on Death", bonded == -2),
        ("Retained", it.is(Bool::RETAINED)),
        ("Multi-Strike", it.int(Int::ATTACK_TYPE).is_some_and(|kind| kind & MULTI_STRIKE != 0)),
        ("Crushing Blow", has(Float::CRITICAL_MULTIPLIER)),
        ("Biting Strike", has(Float::CRITICAL_FREQUENCY)),
        ("Armor Cleaving", has(Float::IGNORE_ARMOR)),
        ("Magic Absorbing", has(Float::ABSORB_MAGIC_DAMAGE)),
        ("Cast on Strike", it.data_ids.get(PropertyDataId::PROC_SPELL).is_some()),
        ("Unenchantable", it.int(Int::RESIST_MAGIC).is_some_and(|resistance| resistance >= UNENCHANTABLE)),
        ("Ivoryable", it.is(Bool::IVORYABLE)),
        ("Dyeable", it.is(Bool::DYABLE)),
        ("Unlimited Uses", it.is(Bool::UNLIMITED_USE)),
        ("Cannot Be Sold", it.bools.get(Bool::IS_SELLABLE) == Some(&false)),
    ];
    let slayer = it
        .positive(Int::SLAYER_CREATURE_TYPE)
        .map(|kind| format!("{} Slayer", vocabulary::creature_type(kind)));
    let cleaving = it
        .positive(Int::RESISTANCE_MODIFIER_TYPE)
        .map(|kind| format!("Resistance Cleaving: {}", damage_types(kind.cast_unsigned())));
    let plain = plain.into_iter().filter(|(_, applies)| *applies).map(|(word, _)| word.to_owned());
    plain.chain(slayer).chain(cleaving).collect()
}

pub(super) fn ratings(it: &Appraisal) -> Section {
    let mut section = Section::new("Ratings");
    for (label, own, given) in RATINGS {
        section
            .add(label, [own, given].into_iter().filter_map(|key| it.int(key)).find(|rating| *rating != 0));
    }
    section.add("Vitality", it.positive(Int::GEAR_MAX_HEALTH));
    section
}

pub(super) fn mana(it: &Appraisal) -> Section {
    let mut section = Section::new("Magic");
    section.add("Spellcraft", it.int(Int::ITEM_SPELLCRAFT));
    section.add("Mana", out_of(it.int(Int::ITEM_CUR_MANA), it.int(Int::ITEM_MAX_MANA)));
    let drain = it.float(Float::MANA_RATE).filter(|rate| *rate < 0.0);
    section.add("Uses", drain.map(|rate| format!("1 mana every {:.0} s", -1.0 / rate)));
    section.add("Mana for a cast", it.positive(Int::ITEM_MANA_COST));
    section.add("Efficiency", it.float(Float::ITEM_EFFICIENCY).map(percent));
    section.add("Chance to break", it.float(Float::MANA_STONE_DESTROY_CHANCE).map(percent));
    section
}

/// The item's own spells, and those that have been cast on it.
pub(super) fn spells(tables: &Tables, it: &Appraisal) -> [Section; 2] {
    let mut sections = ["Spells", "Enchantments"].map(Section::prose);
    for &id in it.spells.iter().flatten().take(MAX_SPELLS) {
        let Spell { name, details, .. } = Spell::numbered(tables, id & !ENCHANTMENT_BIT);
        let description = details.map(|it| it.description).unwrap_or_default();
        sections[usize::from(id & ENCHANTMENT_BIT != 0)].add(&name, Some(description));
    }
    sections
}

pub(super) fn inscription(it: &Appraisal) -> Section {
    let mut section = Section::prose("Inscription");
    section.add(it.text(Text::SCRIBE_NAME).unwrap_or("Unsigned"), it.text(Text::INSCRIPTION));
    section
}
