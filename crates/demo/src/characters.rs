//! The tables for character creation, skills, vitals and experience.

use arwic_dat::{CharGen, Formula, Heritage, Skill, SkillTable, StartArea, Template, VitalTable, XpTable};
use arwic_wire::DataId;

use crate::models::people::{Appearance, Hair, TRAVELLER};
use crate::procgen::DatBuilder;
use crate::wardrobe::gender;

/// The second starting town. The map's object of that `town` marks it.
pub(crate) const SHORE: &str = "The shore";

const STRENGTH: u32 = 1;
const ENDURANCE: u32 = 2;
const QUICKNESS: u32 = 3;
const COORDINATION: u32 = 4;
const FOCUS: u32 = 5;
const SELF: u32 = 6;

/// The numbers are those that the protocol gives these skills.
const MELEE_DEFENCE: u32 = 6;
const MISSILE_DEFENCE: u32 = 7;
const MAGIC_DEFENCE: u32 = 15;
const JUMP: u32 = 22;
const RUN: u32 = 24;
const WEAPON_TINKERING: u32 = 28;
const ARMOR_TINKERING: u32 = 29;
const CREATURE_MAGIC: u32 = 31;
const LIFE_MAGIC: u32 = 33;
const WAR_MAGIC: u32 = 34;
const COOKING: u32 = 39;
const SALVAGING: u32 = 40;
const HEAVY_WEAPONS: u32 = 44;
const MISSILE_WEAPONS: u32 = 47;

pub(crate) fn store(dat: &mut DatBuilder, motion_table: DataId) {
    let uplander = Appearance {
        skin: 0xA8724C,
        hair_colour: 0x241C1C,
        shirt: 0xC98A2E,
        trousers: 0x4A4450,
        cloak: Some(0x2F5F4A),
        ..TRAVELLER
    };
    let heritages = [(1, "Shorefolk", TRAVELLER), (2, "Uplander", uplander)];
    let heritages = heritages
        .into_iter()
        .map(|(key, name, looks)| (key, heritage(dat, name, looks, motion_table)))
        .collect();
    let start_areas =
        ["The village", SHORE].map(|name| StartArea { name: name.into(), locations: Vec::new() }).into();
    dat.put(CharGen::ID, &CharGen { data_id: CharGen::ID, start_areas, heritages });
    dat.put(SkillTable::ID, &skills());
    let health = Formula::new(ENDURANCE, 0, 2);
    let stamina = Formula::new(ENDURANCE, 0, 1);
    let mana = Formula::new(SELF, 0, 1);
    dat.put(VitalTable::ID, &VitalTable { health, stamina, mana });
    dat.put(XpTable::ID, &experience());
}

fn heritage(dat: &mut DatBuilder, name: &str, looks: Appearance, motion_table: DataId) -> Heritage {
    use Hair::*;
    let male = gender(dat, "Male", looks, &[Short, Bearded, Tail, Long, Curls, Crest, Fringe], motion_table);
    let female = Appearance { slender: true, hem: 0.36, ..looks };
    let female = gender(dat, "Female", female, &[Long, Tail, Short, Bun, Braids, Curls, Crest], motion_table);
    let template = |name: &str, attributes, trained: &[u32], specialized: &[u32]| Template {
        name: name.into(),
        attributes,
        trained_skills: trained.into(),
        specialized_skills: specialized.into(),
        ..Template::default()
    };
    Heritage {
        name: name.into(),
        icon: male.icon,
        setup: male.setup,
        attribute_credits: 330,
        skill_credits: 52,
        primary_start_areas: vec![0],
        secondary_start_areas: vec![1],
        templates: vec![
            template(
                "Wanderer",
                [60, 60, 55, 55, 50, 50],
                &[MELEE_DEFENCE, JUMP, RUN, LIFE_MAGIC, WAR_MAGIC, HEAVY_WEAPONS, MISSILE_WEAPONS],
                &[],
            ),
            template(
                "Soldier",
                [90, 80, 70, 50, 20, 20],
                &[MISSILE_DEFENCE, JUMP, RUN],
                &[HEAVY_WEAPONS, MELEE_DEFENCE],
            ),
            template(
                "Archer",
                [50, 60, 100, 80, 20, 20],
                &[MELEE_DEFENCE, MISSILE_DEFENCE, JUMP],
                &[MISSILE_WEAPONS, RUN],
            ),
            template(
                "Mage",
                [40, 50, 20, 40, 90, 90],
                &[JUMP, RUN, CREATURE_MAGIC, LIFE_MAGIC],
                &[WAR_MAGIC],
            ),
        ],
        genders: vec![(1, male), (2, female)].into(),
        ..Heritage::default()
    }
}

fn skills() -> SkillTable {
    let skills = [
        (
            MELEE_DEFENCE,
            "Melee Defense",
            "Dodges teeth and fists.",
            1,
            8,
            Formula::new(QUICKNESS, COORDINATION, 3),
        ),
        (
            MISSILE_DEFENCE,
            "Missile Defense",
            "Dodges what is shot or thrown.",
            1,
            4,
            Formula::new(QUICKNESS, COORDINATION, 5),
        ),
        (MAGIC_DEFENCE, "Magic Defense", "Shrugs off spells.", 3, 4, Formula::new(FOCUS, SELF, 7)),
        (JUMP, "Jump", "Takes you higher.", 2, 2, Formula::new(STRENGTH, COORDINATION, 2)),
        (RUN, "Run", "Takes you there sooner.", 2, 2, Formula::new(QUICKNESS, 0, 1)),
        (
            CREATURE_MAGIC,
            "Creature Enchantment",
            "Makes the body stronger for a while.",
            3,
            6,
            Formula::new(FOCUS, SELF, 4),
        ),
        (LIFE_MAGIC, "Life Magic", "Closes wounds.", 3, 8, Formula::new(FOCUS, SELF, 4)),
        (WAR_MAGIC, "War Magic", "Throws fire and frost.", 3, 10, Formula::new(FOCUS, SELF, 4)),
        (
            HEAVY_WEAPONS,
            "Heavy Weapons",
            "Lands blows with a sword.",
            1,
            6,
            Formula::new(STRENGTH, COORDINATION, 3),
        ),
        (MISSILE_WEAPONS, "Missile Weapons", "Lands arrows.", 1, 6, Formula::new(COORDINATION, 0, 2)),
        (
            SALVAGING,
            "Salvaging",
            "Gets more out of what you break down.",
            2,
            1,
            Formula::new(FOCUS, COORDINATION, 1),
        ),
        (
            ARMOR_TINKERING,
            "Armor Tinkering",
            "Works salvage into armour.",
            2,
            2,
            Formula::new(FOCUS, ENDURANCE, 1),
        ),
        (
            WEAPON_TINKERING,
            "Weapon Tinkering",
            "Works salvage into weapons.",
            2,
            2,
            Formula::new(FOCUS, STRENGTH, 1),
        ),
        (COOKING, "Cooking", "Turns flour and apples into pies.", 2, 2, Formula::new(FOCUS, COORDINATION, 1)),
    ];
    let skill = |(id, name, description, category, cost, formula): (u32, &str, &str, u32, i32, Formula)| {
        let (name, description) = (name.into(), description.into());
        (
            id,
            Skill {
                name,
                description,
                category,
                formula,
                trained_cost: cost,
                specialized_cost: 2 * cost,
                offered_at_creation: true,
                min_level: 1,
                ..Skill::default()
            },
        )
    };
    SkillTable { skills: skills.into_iter().map(skill).collect() }
}

/// The first ranks are cheap, so that the experience of one rabbit buys a rank.
fn experience() -> XpTable {
    let ranks = |first: u32| (0..=100).map(|rank| first * rank + first * rank * rank * rank / 20).collect();
    XpTable {
        attributes: ranks(50),
        vitals: ranks(30),
        trained_skills: ranks(25),
        specialized_skills: ranks(15),
        levels: (0..=50_u64)
            .map(|level| level.saturating_sub(1))
            .map(|past| 200 * past + 100 * past.pow(3))
            .collect(),
        skill_credits: (0..=50).map(|level| u32::from(level > 1) * 2).collect(),
    }
}
