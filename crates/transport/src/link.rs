//! A simulated network that loses, delays and damages datagrams, repeatably from a seed.

use std::collections::BTreeMap;
use std::time::Duration;

const BLACKOUT: Duration = Duration::from_secs(5);
/// One blackout falls somewhere in the first half of each such period.
const BLACKOUT_PERIOD: Duration = Duration::from_secs(40);

/// What a [`Link`] does to datagrams. The default does nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Conditions {
    /// The share that is lost, from 0 to 1.
    pub loss: f64,
    /// The share that arrives twice.
    pub duplicates: f64,
    /// The share that arrives with one byte changed.
    pub damage: f64,
    /// The least time on the way.
    pub delay: Duration,
    /// The most that is added to it at random, which reorders.
    pub jitter: Duration,
    /// Whether everything is lost for 5 s in every 40.
    pub blackouts: bool,
}

impl Conditions {
    /// Loses `loss` of the datagrams, doubles and damages a tenth as many, and delays by 1 to 1.5 times `delay`.
    pub fn bad(loss: f64, delay: Duration) -> Self {
        Self {
            loss,
            duplicates: loss / 10.0,
            damage: loss / 10.0,
            delay,
            jitter: delay / 2,
            blackouts: false,
        }
    }
}

/// Carries datagrams, each with a label such as its destination. The same seed does the same to the same traffic.
#[derive(Debug)]
pub struct Link<L> {
    conditions: Conditions,
    seed: u64,
    random: fastrand::Rng,
    sent: u64,
    in_flight: BTreeMap<(Duration, u64), (L, Vec<u8>)>,
}

impl<L: Clone> Link<L> {
    /// An empty link.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self { conditions, seed, random: fastrand::Rng::with_seed(seed), sent: 0, in_flight: BTreeMap::new() }
    }

    /// Changes what happens to later datagrams.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.conditions = conditions;
    }

    /// Puts a datagram on its way.
    pub fn send(&mut self, now: Duration, label: L, datagram: &[u8]) {
        let Conditions { loss, duplicates, damage, delay, jitter, blackouts } = self.conditions;
        if (blackouts && self.is_in_blackout(now)) || self.random.f64() < loss {
            return;
        }
        for _ in 0..=u8::from(self.random.f64() < duplicates) {
            let mut copy = datagram.to_vec();
            if self.random.f64() < damage && !copy.is_empty() {
                copy[self.random.usize(..datagram.len())] ^= self.random.u8(1..);
            }
            self.sent += 1;
            let arrival = now + delay + jitter.mul_f64(self.random.f64());
            self.in_flight.insert((arrival, self.sent), (label.clone(), copy));
        }
    }

    fn is_in_blackout(&self, now: Duration) -> bool {
        let period = now.as_secs() / BLACKOUT_PERIOD.as_secs();
        let share = fastrand::Rng::with_seed(self.seed ^ !period).f64() / 2.0;
        let start = BLACKOUT_PERIOD.mul_f64(period as f64 + share);
        (start..start + BLACKOUT).contains(&now)
    }

    /// The next datagram that has arrived by `now`.
    pub fn receive(&mut self, now: Duration) -> Option<(L, Vec<u8>)> {
        self.in_flight.first_entry().filter(|first| first.key().0 <= now).map(|first| first.remove())
    }

    /// When the next datagram arrives.
    pub fn deadline(&self) -> Option<Duration> {
        self.in_flight.keys().next().map(|key| key.0)
    }
}
