//! How much of the player's surroundings each sort of ground makes up, and in which directions it lies.

use super::ground::{Patch, RANGE};
use fastrand::Rng;
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::ops::Range;

/// Ground within this many metres counts in full. Farther ground counts by the inverse square.
const FULL_WEIGHT: f32 = 20.0;
/// Ground within this many metres is all around the player, and its sounds come from [`CLOSE_BY`].
const UNDERFOOT: f32 = 14.14;
const CLOSE_BY: Range<f32> = 4.0..10.0;
/// The sounds of other ground come from up to this many metres nearer or farther than it is.
const SPREAD: f32 = 10.0;
const DIRECTIONS: usize = 8;
/// The radians from one direction to the next.
const SECTOR: f32 = TAU / DIRECTIONS as f32;

/// The ground that has one set of ambient sounds.
#[derive(Default)]
pub(super) struct Presence {
    /// Its part of all the ground in range, from 0 to 1.
    pub(super) share: f32,
    /// For each direction, counter-clockwise from east, the metres from which its sounds may come.
    bands: [Option<Range<f32>>; DIRECTIONS],
}

impl Presence {
    /// The presence of each set of sounds that some patch in range has.
    pub(super) fn of_each(patches: &[Patch]) -> BTreeMap<usize, Self> {
        let mut presences = BTreeMap::<usize, Self>::new();
        let mut total = 0.0;
        for patch in patches.iter().filter(|patch| patch.offset.length() <= RANGE) {
            let weight = (FULL_WEIGHT / patch.offset.length()).powi(2).min(1.0);
            let presence = presences.entry(patch.sounds).or_default();
            presence.share += weight;
            presence.reach_to(patch.offset);
            total += weight;
        }
        for presence in presences.values_mut() {
            presence.share /= total;
        }
        presences
    }

    fn reach_to(&mut self, offset: Vec3) {
        if offset.truncate().length() < UNDERFOOT {
            for direction in 0..DIRECTIONS {
                self.widen(direction, CLOSE_BY);
            }
        } else {
            let direction = (offset.truncate().to_angle() / SECTOR).round().rem_euclid(DIRECTIONS as f32);
            self.widen(direction as usize, offset.length() - SPREAD..offset.length() + SPREAD);
        }
    }

    fn widen(&mut self, direction: usize, metres: Range<f32>) {
        let band = self.bands[direction].get_or_insert(metres.clone());
        *band = band.start.min(metres.start)..band.end.max(metres.end);
    }

    /// A random place for one of its sounds, from the player. Nearer places are likelier.
    pub(super) fn random_offset(&self, rng: &mut Rng) -> Option<Vec3> {
        let bands = self.bands.iter().enumerate().filter_map(|(index, band)| Some((index, band.as_ref()?)));
        let (direction, band) = rng.choice(Vec::from_iter(bands))?;
        let angle = SECTOR * (direction as f32 + (rng.f32() - 0.5) / 2.0);
        let metres = band.start + (band.end - band.start) * rng.f32().powi(2);
        Some((Vec2::from_angle(angle) * metres).extend(0.0))
    }
}
