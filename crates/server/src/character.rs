//! Accounts and characters, as they are saved.

use arwic_protocol::Vital;
use arwic_terrain::Point;
use arwic_wire::ObjectId;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Account {
    /// In lower case.
    pub name: String,
    pub hash: String,
    pub game_master: bool,
    /// Seconds since 1970.
    pub banned_until: i64,
    pub ban_reason: String,
}

/// A place on the map. Whole numbers are the centres of tiles. Z is the map's, so it is never saved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub point: Vec2,
    /// Degrees clockwise from north.
    pub heading: f32,
}

impl Spot {
    pub(crate) fn on(tile: Point, heading: f32) -> Self {
        Self { point: tile.as_vec2(), heading }
    }

    pub(crate) fn tile(self) -> Point {
        Point::nearest(self.point)
    }

    /// Degrees, from 0 to 180, through which one must turn to face a point.
    pub(crate) fn angle_to(self, to: Vec2) -> f32 {
        180.0 - ((self.bearing(to) - self.heading).rem_euclid(360.0) - 180.0).abs()
    }

    /// The heading that faces another point. The map's y runs south.
    pub(crate) fn bearing(self, to: Vec2) -> f32 {
        let way = to - self.point;
        if way == Vec2::ZERO { self.heading } else { way.x.atan2(-way.y).to_degrees().rem_euclid(360.0) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Character {
    pub id: ObjectId,
    pub account: String,
    pub name: Arc<str>,
    pub spot: Spot,
    pub sheet: Sheet,
}

/// The rest of a character, saved as JSON. A field that an older save lacks takes its default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sheet {
    pub heritage: u32,
    pub gender: u32,
    /// Its place among the gender's styles.
    pub hair_style: u32,
    /// By attribute id less one: strength, endurance, quickness, coordination, focus, self.
    pub attributes: [Trait; 6],
    /// By [`Gauge`].
    pub vitals: [Pool; 3],
    pub skills: BTreeMap<u32, Learning>,
    pub skill_credits: u32,
    pub experience: u64,
    pub unspent_experience: u64,
    pub spells: BTreeSet<u32>,
    pub spell_bars: [Vec<u32>; 8],
    pub shortcuts: BTreeMap<u32, ObjectId>,
    /// The two words of option flags.
    pub options: [u32; 2],
    pub friends: BTreeSet<ObjectId>,
    pub patron: Option<ObjectId>,
    pub lifestone: Option<Spot>,
    pub deaths: u32,
    pub logins: u32,
    /// Seconds since 1970, as is `delete_at`.
    pub last_login: i64,
    /// When a deleted character can no longer be restored.
    pub delete_at: Option<i64>,
    /// Strength from a spell, which ends with the visit.
    #[serde(skip)]
    pub strength_bonus: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trait {
    pub start: u32,
    pub spent: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub current: u32,
    pub spent: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gauge {
    Health,
    Stamina,
    Mana,
}

impl Gauge {
    pub(crate) const ALL: [Self; 3] = [Self::Health, Self::Stamina, Self::Mana];

    pub(crate) fn maximum_key(self) -> Vital {
        [Vital::MAX_HEALTH, Vital::MAX_STAMINA, Vital::MAX_MANA][self as usize]
    }

    pub(crate) fn level_key(self) -> Vital {
        [Vital::HEALTH, Vital::STAMINA, Vital::MANA][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["health", "stamina", "mana"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Learning {
    pub grade: Grade,
    pub spent: u32,
}

/// The discriminants are the wire's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Grade {
    #[default]
    Untrained = 1,
    Trained = 2,
    Specialized = 3,
}
