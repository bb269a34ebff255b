//! What a swarm measured.

use arwic_client::{Cause, Ending};
use arwic_net::LinkStats;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

const ACE_LIMIT: usize = 128;
const FULL_HINT: &str = "The server is full. On arwic serve, see --max-players and, from another sandbox, \
    --max-per-address. ACE admits 128 connections by default: see MaximumAllowedSessions in its Config.js.";
const ACE_HINT: &str = "The server filled up at about 128 connections, which is ACE's default limit. \
    Raise MaximumAllowedSessions in its Config.js (on arwic serve, --max-players).";

/// The spread of some times, in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Latencies {
    /// How many were measured.
    pub count: usize,
    /// The median.
    pub p50: f64,
    /// Nine in ten took no longer.
    pub p90: f64,
    /// Ninety-nine in a hundred took no longer.
    pub p99: f64,
    /// The longest.
    pub max: f64,
}

impl Latencies {
    fn of(mut times: Vec<Duration>) -> Option<Self> {
        times.sort_unstable();
        let at = |percent: usize| {
            Some(times.get((times.len() * percent).div_ceil(100).checked_sub(1)?)?.as_micros() as f64 / 1e3)
        };
        Some(Self { count: times.len(), p50: at(50)?, p90: at(90)?, p99: at(99)?, max: at(100)? })
    }
}

/// The outcome of a run. It prints as a table, and serialises as `arwic swarm --json`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Bots asked for.
    pub count: u32,
    /// Bots that entered the world.
    pub in_world: usize,
    /// Bots that could not.
    pub failed: u32,
    /// Bots that entered and then lost their connection.
    pub dropped: u32,
    /// How many failed for each reason.
    pub failures: BTreeMap<String, u32>,
    /// How many were dropped for each reason.
    pub drops: BTreeMap<String, u32>,
    /// From LoginRequest to standing in the world.
    pub login_ms: Option<Latencies>,
    /// From a command to the server's answer.
    pub action_ms: Option<Latencies>,
    /// Each connection's last echo.
    pub round_trip_ms: Option<Latencies>,
    /// Commands that were refused or not answered.
    pub failed_actions: u64,
    /// Datagrams that the bots sent.
    pub datagrams_sent: u64,
    /// Datagrams that they received intact.
    pub datagrams_received: u64,
    /// Packets that they sent again.
    pub resends: u64,
    /// Packets that they asked for again.
    pub resends_requested: u64,
    /// The length of the whole run.
    pub seconds: f64,
    /// The swarm's own CPU time. If it nears `seconds` for each core, the latencies are the swarm's own.
    pub cpu_seconds: f64,
    /// What to do about a full server.
    pub hint: Option<&'static str>,
    /// Why the first bot failed.
    #[serde(skip)]
    pub first_failure: Option<Ending>,
}

#[derive(Default)]
pub(super) struct Measurements {
    pub(super) logins: Vec<Duration>,
    pub(super) actions: Vec<Duration>,
    pub(super) failed_actions: u64,
    links: Vec<LinkStats>,
    failures: Vec<Ending>,
    drops: Vec<Ending>,
}

fn by_reason(endings: &[Ending]) -> BTreeMap<String, u32> {
    let mut counts = BTreeMap::new();
    for ending in endings {
        *counts.entry(ending.reason.clone()).or_default() += 1;
    }
    counts
}

impl Measurements {
    pub(super) fn fail(&mut self, ending: &Ending) {
        self.failures.push(ending.clone());
    }

    pub(super) fn drop_out(&mut self, ending: &Ending) {
        self.drops.push(ending.clone());
    }

    pub(super) fn add_link(&mut self, stats: LinkStats) {
        self.links.push(stats);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.logins.extend(other.logins);
        self.actions.extend(other.actions);
        self.failed_actions += other.failed_actions;
        self.links.extend(other.links);
        self.failures.extend(other.failures);
        self.drops.extend(other.drops);
        self
    }

    pub(super) fn report(self, count: u32, time: Duration, cpu: Duration) -> Report {
        let total = |count: fn(&LinkStats) -> u64| self.links.iter().map(count).sum();
        let full = self.failures.iter().any(|ending| ending.cause == Cause::ServerFull);
        let near_ace_limit = (ACE_LIMIT - 8..=ACE_LIMIT).contains(&self.logins.len());
        Report {
            count,
            in_world: self.logins.len(),
            failed: self.failures.len() as u32,
            dropped: self.drops.len() as u32,
            failures: by_reason(&self.failures),
            drops: by_reason(&self.drops),
            round_trip_ms: Latencies::of(self.links.iter().filter_map(|link| link.round_trip).collect()),
            failed_actions: self.failed_actions,
            datagrams_sent: total(|link| link.sent),
            datagrams_received: total(|link| link.received),
            resends: total(|link| link.resent),
            resends_requested: total(|link| link.requested),
            seconds: time.as_millis() as f64 / 1e3,
            cpu_seconds: cpu.as_millis() as f64 / 1e3,
            hint: full.then_some(if near_ace_limit { ACE_HINT } else { FULL_HINT }),
            login_ms: Latencies::of(self.logins),
            action_ms: Latencies::of(self.actions),
            first_failure: self.failures.into_iter().next(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, in_world, failed, dropped, seconds, cpu_seconds, .. } = self;
        writeln!(
            f,
            "{in_world} of {count} bots entered the world, {failed} failed and {dropped} were dropped"
        )?;
        for (what, reasons) in [("failed", &self.failures), ("dropped", &self.drops)] {
            for (reason, count) in reasons {
                writeln!(f, "  {count} {what}: {}", arwic_wire::printable(reason))?;
            }
        }
        writeln!(f, "\n{:<12}{:>8}{:>10}{:>10}{:>10}{:>10}", "ms", "count", "p50", "p90", "p99", "max")?;
        for (name, row) in
            [("login", self.login_ms), ("action", self.action_ms), ("round trip", self.round_trip_ms)]
        {
            if let Some(Latencies { count, p50, p90, p99, max }) = row {
                writeln!(f, "{name:<12}{count:>8}{p50:>10.1}{p90:>10.1}{p99:>10.1}{max:>10.1}")?;
            }
        }
        writeln!(f, "\nactions refused or unanswered: {}", self.failed_actions)?;
        let Self {
            datagrams_sent: sent,
            datagrams_received: received,
            resends,
            resends_requested: asked,
            ..
        } = self;
        writeln!(
            f,
            "datagrams: {sent} sent, {received} received, {resends} resent, {asked} asked for again"
        )?;
        let share = 100.0 * cpu_seconds / seconds.max(1e-3);
        writeln!(f, "the swarm's own CPU: {cpu_seconds:.1} s in {seconds:.1} s, {share:.0}% of one core")?;
        self.hint.iter().try_for_each(|hint| writeln!(f, "\n{hint}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = Latencies::of((1..=200).rev().map(Duration::from_millis).collect());
        assert_eq!(spread, Some(Latencies { count: 200, p50: 100.0, p90: 180.0, p99: 198.0, max: 200.0 }));
        assert_eq!(Latencies::of(Vec::new()), None);
    }

    #[test]
    fn a_server_that_fills_at_128_is_explained() {
        let mut measurements = Measurements { logins: vec![Duration::ZERO; 128], ..Measurements::default() };
        measurements.fail(&Ending { cause: Cause::ServerFull, reason: "Full.".into() });
        assert!(
            measurements
                .report(129, Duration::ZERO, Duration::ZERO)
                .to_string()
                .contains("ACE's default limit")
        );
    }
}
