//! The game's names for the numbers in an appraisal. Each list is in the order of those numbers.

const MATERIALS: &str = "\
    Ceramic, Porcelain, Cloth, Linen, Satin, Silk, Velvet, Wool, Gem, Agate, Amber, Amethyst, Aquamarine, \
    Azurite, Black Garnet, Black Opal, Bloodstone, Carnelian, Citrine, Diamond, Emerald, Fire Opal, \
    Green Garnet, Green Jade, Hematite, Imperial Topaz, Jet, Lapis Lazuli, Lavender Jade, Malachite, \
    Moonstone, Onyx, Opal, Peridot, Red Garnet, Red Jade, Rose Quartz, Ruby, Sapphire, Smoky Quartz, \
    Sunstone, Tiger Eye, Tourmaline, Turquoise, White Jade, White Quartz, White Sapphire, Yellow Garnet, \
    Yellow Topaz, Zircon, Ivory, Leather, Armoredillo Hide, Gromnie Hide, Reedshark Hide, Metal, Brass, \
    Bronze, Copper, Gold, Iron, Pyreal, Silver, Steel, Stone, Alabaster, Granite, Marble, Obsidian, \
    Sandstone, Serpentine, Wood, Ebony, Mahogany, Oak, Pine, Teak";
const CREATURE_TYPES: &str = "\
    Olthoi, Banderling, Drudge, Mosswart, Lugian, Tumerok, Mite, Tusker, Phyntos Wasp, Rat, Auroch, Cow, \
    Golem, Undead, Gromnie, Reedshark, Armoredillo, Fae, Virindi, Wisp, Knathtead, Shadow, Mattekar, \
    Mumiyah, Rabbit, Sclavus, Shallows Shark, Monouga, Zefir, Skeleton, Human, Shreth, Chittick, Moarsman, \
    Olthoi Larvae, Slithis, Deru, Fire Elemental, Snowman, Unknown, Bunny, Lightning Elemental, Rockslide, \
    Grievver, Niffis, Ursuin, Crystal, Hollow Minion, Scarecrow, Idol, Empyrean, Hopeslayer, Doll, \
    Marionette, Carenzi, Siraluun, Aun Tumerok, Hea Tumerok, Simulacrum, Acid Elemental, Frost Elemental, \
    Elemental, Statue, Wall, Altered Human, Device, Harbinger, Dark Sarcophagus, Chicken, Gotrok Lugian, \
    Margul, Bleached Rabbit, Nasty Rabbit, Grimacing Rabbit, Burun, Target, Ghost, Fiun, Eater, Penguin, \
    Ruschk, Thrungus, Viamontian Knight, Remoran, Swarm, Moar, Enchanted Arms, Sleech, Mukkir, Merwart, \
    Food, Paradox Olthoi, Harvest, Energy, Apparition, Aerbax, Touched, Blighted Moarsman, Gear Knight, \
    Gurog, A'nekshay";
/// These start at 4.
const EQUIPMENT_SETS: &str = "\
    Carraida's Benediction, Noble Relic, Ancient Relic, Alduressa Relic, Ninja, Empyrean Rings, \
    Arm Mind Heart, Armor Perfect Light, Armor Perfect Light 2, Soldier's, Adept's, Archer's, Defender's, \
    Tinker's, Crafter's, Hearty, Dexterous, Wise, Swift, Hardened, Reinforced, Interlocking, Flameproof, \
    Acidproof, Coldproof, Lightningproof, Society Armor, Colosseum Clothing, Graveyard Clothing, \
    Olthoi Clothing, Noobie Armor, Aetheria Defense, Aetheria Destruction, Aetheria Fury, Aetheria Growth, \
    Aetheria Vigor, Rare Damage Resistance, Rare Damage Boost, Olthoi Armor DRed, Olthoi Armor CRat, \
    Olthoi Armor CRed, Olthoi Armor DRat, Alduressa Relic Upgrade, Ancient Relic Upgrade, \
    Noble Relic Upgrade, Cloak Alchemy, Cloak Arcane Lore, Cloak Armor Tinkering, Cloak Assess Person, \
    Cloak Light Weapons, Cloak Missile Weapons, Cloak Cooking, Cloak Creature Enchantment, Cloak Crossbow, \
    Cloak Finesse Weapons, Cloak Deception, Cloak Fletching, Cloak Healing, Cloak Item Enchantment, \
    Cloak Item Tinkering, Cloak Leadership, Cloak Life Magic, Cloak Loyalty, Cloak Mace, \
    Cloak Magic Defense, Cloak Magic Item Tinkering, Cloak Mana Conversion, Cloak Melee Defense, \
    Cloak Missile Defense, Cloak Salvaging, Cloak Spear, Cloak Staff, Cloak Heavy Weapons, \
    Cloak Thrown Weapon, Cloak Two Handed Combat, Cloak Unarmed Combat, Cloak Void Magic, Cloak War Magic, \
    Cloak Weapon Tinkering, Cloak Assess Creature, Cloak Dirty Fighting, Cloak Dual Wield, \
    Cloak Recklessness, Cloak Shield, Cloak Sneak Attack, Ninja, Cloak Summoning, Shrouded Soul, \
    Darkened Mind, Clouded Spirit, Minor Stinging Shrouded Soul, Minor Sparking Shrouded Soul, \
    Minor Smoldering Shrouded Soul, Minor Shivering Shrouded Soul, Minor Stinging Darkened Mind, \
    Minor Sparking Darkened Mind, Minor Smoldering Darkened Mind, Minor Shivering Darkened Mind, \
    Minor Stinging Clouded Spirit, Minor Sparking Clouded Spirit, Minor Smoldering Clouded Spirit, \
    Minor Shivering Clouded Spirit, Major Stinging Shrouded Soul, Major Sparking Shrouded Soul, \
    Major Smoldering Shrouded Soul, Major Shivering Shrouded Soul, Major Stinging Darkened Mind, \
    Major Sparking Darkened Mind, Major Smoldering Darkened Mind, Major Shivering Darkened Mind, \
    Major Stinging Clouded Spirit, Major Sparking Clouded Spirit, Major Smoldering Clouded Spirit, \
    Major Shivering Clouded Spirit, Blackfire Stinging Shrouded Soul, Blackfire Sparking Shrouded Soul, \
    Blackfire Smoldering Shrouded Soul, Blackfire Shivering Shrouded Soul, Blackfire Stinging Darkened Mind, \
    Blackfire Sparking Darkened Mind, Blackfire Smoldering Darkened Mind, \
    Blackfire Shivering Darkened Mind, Blackfire Stinging Clouded Spirit, Blackfire Sparking Clouded Spirit, \
    Blackfire Smoldering Clouded Spirit, Blackfire Shivering Clouded Spirit, Shimmering Shadows, \
    Brown Society Locket, Yellow Society Locket, Red Society Band, Green Society Band, Purple Society Band, \
    Blue Society Band, Gauntlet Garb";
const HERITAGES: &str = "\
    Aluvian, Gharu'ndim, Sho, Viamontian, Umbraen, Gear Knight, Tumerok, Lugian, Empyrean, Penumbraen, \
    Undead, Olthoi, Olthoi";
const WEAPON_TYPES: &str =
    "Unarmed, Sword, Axe, Mace, Spear, Dagger, Staff, Bow, Crossbow, Thrown, Two Handed, Magic";
const WORKMANSHIPS: &str = "\
    Poorly crafted, Well-crafted, Finely crafted, Exquisitely crafted, Magnificent, Nearly flawless, \
    Flawless, Utterly flawless, Incomparable, Priceless";

/// The name at a place in a list, counting from 1.
fn nth(list: &'static str, number: i32) -> Option<&'static str> {
    list.split(", ").nth(usize::try_from(number).ok()?.checked_sub(1)?)
}

fn nth_or_number(list: &'static str, number: i32) -> String {
    nth(list, number).map_or_else(|| format!("Number {number}"), str::to_owned)
}

pub(crate) fn material(number: i32) -> Option<&'static str> {
    nth(MATERIALS, number)
}

pub(crate) fn creature_type(number: i32) -> String {
    nth_or_number(CREATURE_TYPES, number)
}

pub(crate) fn equipment_set(number: i32) -> String {
    nth(EQUIPMENT_SETS, number.saturating_sub(3)).map_or_else(|| format!("Number {number}"), str::to_owned)
}

pub(crate) fn heritage(number: i32) -> String {
    nth_or_number(HERITAGES, number)
}

pub(crate) fn weapon_type(number: i32) -> Option<&'static str> {
    nth(WEAPON_TYPES, number)
}

pub(crate) fn workmanship(number: i32) -> Option<&'static str> {
    nth(WORKMANSHIPS, number)
}

/// How well armour stops a kind of damage, from what multiplies its level.
pub(crate) fn protection(factor: f32) -> &'static str {
    match factor {
        ..0.0002 => "None",
        ..0.4 => "Poor",
        ..0.8 => "Below Average",
        ..1.2 => "Average",
        ..1.6 => "Above Average",
        ..2.0 => "Excellent",
        _ => "Unparalleled",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_list_ends_on_its_number() {
        assert_eq!(
            [0, 1, 61, 77, 78].map(material),
            [None, Some("Ceramic"), Some("Iron"), Some("Teak"), None]
        );
        assert_eq!([3, 31, 101, -1].map(creature_type), ["Drudge", "Human", "A'nekshay", "Number -1"]);
        assert_eq!([3, 13, 137].map(equipment_set), ["Number 3", "Soldier's", "Gauntlet Garb"]);
    }
}
