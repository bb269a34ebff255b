//! The tables of spells and of components. The server holds what each spell does.

use arwic_dat::{IdMap, Image, Spell, SpellComponent, SpellComponentTable, SpellTable, Table};
use arwic_wire::DataId;
use glam::Vec2;

use crate::procgen::{DatBuilder, mix, shade};

/// The item type of a creature.
const CREATURE: u32 = 0x10;
/// The weenie class of the server's template for an ember.
const EMBER_CLASS: u32 = 1014;
const RESISTABLE_PROJECTILE: u32 = 0x101;

/// The symbol on a spell's icon, as a signed distance function in pixels.
type Symbol = fn(Vec2) -> f32;

pub(crate) fn store(dat: &mut DatBuilder) {
    let blessing = Spell { flags: Spell::BENEFICIAL | Spell::SELF_TARGETED, ..Spell::default() };
    let bolt = Spell {
        school: 1,
        spell_type: 2,
        flags: RESISTABLE_PROJECTILE,
        range: 30.0,
        target_type: CREATURE,
        ..Spell::default()
    };
    let spells: [(&str, &str, u32, Symbol, Spell); 4] = [
        (
            "Heal Self",
            "Restores some of your health.",
            0x2FA85A,
            cross,
            Spell { school: 2, spell_type: 3, mana: 10, ..blessing.clone() },
        ),
        ("Flame Bolt", "Throws fire at a creature.", 0xE05A1C, comet, Spell { mana: 6, ..bolt.clone() }),
        (
            "Strength Self",
            "Raises your strength for ten minutes.",
            0xC9982A,
            chevrons,
            Spell { school: 4, spell_type: 1, mana: 12, duration: 600.0, ..blessing },
        ),
        ("Frost Bolt", "Throws ice at a creature.", 0x2F86D8, snowflake, Spell { mana: 10, ..bolt }),
    ];
    let spells = (1..).zip(spells).map(|(id, (name, description, colour, symbol, spell))| {
        let (name, description, icon) = (name.into(), description.into(), dat.image(&badge(colour, symbol)));
        (
            id,
            Spell {
                name,
                description,
                icon,
                category: id,
                power: 1,
                meta_spell: id,
                display_order: id,
                ..spell
            },
        )
    });
    let table = SpellTable { spells: spells.collect(), sets: Table::default() };
    dat.put(SpellTable::ID, &table);
    store_components(dat);
}

fn store_components(dat: &mut DatBuilder) {
    let (mut ember, mut table, mut classes) =
        (SpellComponent::default(), SpellComponentTable::default(), IdMap::default());
    (ember.name, ember.icon) = ("Ember".into(), dat.image(&badge(0xA8321C, |at| at.length() - 5.0)));
    table.components = [(1, ember)].into_iter().collect();
    classes.ids = [(1, DataId(EMBER_CLASS))].into_iter().collect();
    dat.put(SpellComponentTable::ID, &table);
    dat.put(SpellComponentTable::CLASSES, &classes);
}

/// A pale symbol that glows on a coloured tile. `symbol` gives the distance outside it, in pixels.
fn badge(colour: u32, symbol: fn(Vec2) -> f32) -> Image {
    Image::from_fn(32, 32, |x, y| {
        let at = Vec2::new(x as f32, y as f32) - 15.5;
        let (distance, rim) = (symbol(at), at.abs().max_element() > 14.6);
        let glow = if rim { 1.0 } else { 0.35 + 0.75 * (1.0 - distance / 8.0).clamp(0.0, 1.0) };
        shade(mix(colour, 0xF4F0DC, 0.5 - distance), glow)
    })
}

fn cross(at: Vec2) -> f32 {
    (at.abs().min_element() - 3.0).max(at.abs().max_element() - 10.0)
}

fn comet(at: Vec2) -> f32 {
    let (head, tail) = (Vec2::new(4.0, -4.0), Vec2::new(-15.0, 15.0));
    let along = ((at - head).dot(tail) / tail.length_squared()).clamp(0.0, 1.0);
    at.distance(head + tail * along) - 6.0 * (1.0 - along).powi(2)
}

fn chevrons(at: Vec2) -> f32 {
    (((at.y - at.x.abs() + 4.0).abs() - 4.5).abs() * 0.7 - 1.7).max(at.x.abs() - 9.0)
}

fn snowflake(at: Vec2) -> f32 {
    let sector = 60_f32.to_radians();
    let arm = Vec2::from_angle((at.to_angle().rem_euclid(sector) - sector / 2.0).abs()) * at.length();
    (arm.y - 1.0).max(arm.x - 12.0).min(((arm.x - arm.y - 6.0).abs() * 0.7 - 0.7).max(arm.y - 3.0))
}
