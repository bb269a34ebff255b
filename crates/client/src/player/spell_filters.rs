//! Which schools and levels the spell book lists. The server keeps the choice.

/// The empty set is stored as the bit of a ninth level, which no spell has, so that it is not taken for 0.
const STORED_EMPTY: u32 = 0x1000;

/// The least power of a spell of each level from II on.
const LEAST_POWERS: [u32; 7] = [50, 100, 150, 200, 250, 300, 400];

/// A set of schools and levels, as the server stores it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SpellFilters(u32);

impl SpellFilters {
    /// Each school, with its name.
    pub const SCHOOLS: [(&str, Self); 5] = [
        ("Creature", Self(0x1)),
        ("Item", Self(0x2)),
        ("Life", Self(0x4)),
        ("War", Self(0x8)),
        ("Void", Self(0x2000)),
    ];
    /// Each level, with its numeral.
    pub const LEVELS: [(&str, Self); 8] = [
        ("I", Self(0x10)),
        ("II", Self(0x20)),
        ("III", Self(0x40)),
        ("IV", Self(0x80)),
        ("V", Self(0x100)),
        ("VI", Self(0x200)),
        ("VII", Self(0x400)),
        ("VIII", Self(0x800)),
    ];
    /// Every school and level.
    pub(crate) const ALL: Self = Self(0x3FFF);

    /// A server may state 0 for a character that has never chosen, whose book should not look empty.
    pub(crate) fn stored(bits: Option<u32>) -> Self {
        match bits {
            None | Some(0) => Self::ALL,
            Some(STORED_EMPTY) => Self(0),
            Some(bits) => Self(bits),
        }
    }

    pub(crate) fn bits(self) -> u32 {
        if self.0 == 0 { STORED_EMPTY } else { self.0 }
    }

    /// Whether all of `other` is in the set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The set with `other` added or taken out.
    #[must_use]
    pub fn with(self, other: Self, on: bool) -> Self {
        Self(if on { self.0 | other.0 } else { self.0 & !other.0 })
    }

    /// Whether the book lists a spell.
    pub fn lists(self, details: &arwic_dat::Spell) -> bool {
        let level = Self::LEVELS[LEAST_POWERS.partition_point(|least| *least <= details.power)].1;
        // The spell table numbers the schools from war to creature, and then void.
        let school = match details.school {
            school @ 1..=4 => Self::SCHOOLS[4 - school as usize].1,
            5 => Self::SCHOOLS[4].1,
            _ => Self(0),
        };
        self.contains(level) && self.contains(school)
    }
}

impl Default for SpellFilters {
    fn default() -> Self {
        Self::ALL
    }
}
