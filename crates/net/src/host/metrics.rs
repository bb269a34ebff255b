//! A host's metrics and health, in Prometheus's text format.

use arwic_server::Stats;
use arwic_transport::ServerStats;
use std::fmt::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The histograms' upper bounds, in seconds.
const BUCKETS: [f64; 11] = [0.000_5, 0.001, 0.002, 0.004, 0.008, 0.012, 0.016, 0.02, 0.05, 0.25, 1.0];
/// A server that has not ticked for this long is not healthy.
const STALL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Default, Clone, Copy)]
struct Histogram {
    buckets: [u64; BUCKETS.len()],
    count: u64,
    sum: f64,
}

impl Histogram {
    fn add(&mut self, time: Duration) {
        let seconds = time.as_secs_f64();
        for (count, bound) in self.buckets.iter_mut().zip(BUCKETS) {
            *count += u64::from(seconds <= bound);
        }
        self.count += 1;
        self.sum += seconds;
    }

    fn render(&self, text: &mut String, name: &str, help: &str) -> std::fmt::Result {
        writeln!(text, "# HELP arwic_{name} {help}\n# TYPE arwic_{name} histogram")?;
        for (count, bound) in self.buckets.iter().zip(BUCKETS) {
            writeln!(text, "arwic_{name}_bucket{{le=\"{bound}\"}} {count}")?;
        }
        let Self { count, sum, .. } = self;
        writeln!(
            text,
            "arwic_{name}_bucket{{le=\"+Inf\"}} {count}\narwic_{name}_sum {sum}\narwic_{name}_count {count}"
        )
    }
}

#[derive(Debug, Default, Clone, Copy)]
struct Snapshot {
    last_tick: Option<Instant>,
    wall: Histogram,
    cpu: Histogram,
    game: Stats,
    udp: ServerStats,
    websockets: usize,
}

/// The server's thread writes these after each tick, and any thread may read them.
#[derive(Debug, Default)]
pub(super) struct Metrics(Mutex<Snapshot>);

impl Metrics {
    fn lock(&self) -> MutexGuard<'_, Snapshot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn record_tick(
        &self,
        wall: Duration,
        cpu: Duration,
        game: Stats,
        udp: ServerStats,
        websockets: usize,
    ) {
        let mut snapshot = self.lock();
        snapshot.wall.add(wall);
        snapshot.cpu.add(cpu);
        snapshot.websockets = websockets;
        snapshot.last_tick = Some(Instant::now());
        snapshot.game = game;
        snapshot.udp = udp;
    }

    /// Why the server is not healthy, or `None` if it is.
    pub(super) fn health_problem(&self) -> Option<&'static str> {
        let snapshot = self.lock();
        if snapshot.last_tick.is_some_and(|tick| tick.elapsed() > STALL_TIMEOUT) {
            return Some("the simulation has not ticked for 5 s");
        }
        snapshot.game.save_failing.then_some("the last save failed")
    }

    pub(super) fn render(&self) -> String {
        let Snapshot { wall, cpu, game, udp, websockets, .. } = *self.lock();
        let values = [
            (
                "connections",
                "Connections that the game knows, over UDP and WebSocket.",
                game.connections as u64,
            ),
            ("udp_connections", "UDP connections in any state.", udp.connections as u64),
            ("websocket_connections", "WebSocket connections in any state.", websockets as u64),
            ("half_open_connections", "UDP connections whose handshake is not done.", udp.half_open as u64),
            ("players", "Characters in the world.", game.players as u64),
            ("objects", "Things with a position, players included.", game.objects as u64),
            ("awake_creatures", "Creatures near enough to a player to act.", game.awake_creatures as u64),
            ("pending_saves", "Saves that are not on disk yet.", game.pending_saves as u64),
            ("save_failing", "1 if the last save failed.", game.save_failing.into()),
            ("logins_total", "LoginRequests that were given a slot.", udp.logins),
            ("logins_turned_away_total", "LoginRequests that found no slot.", udp.turned_away),
            ("datagrams_received_total", "Datagrams received.", udp.received),
            (
                "datagrams_dropped_total",
                "Datagrams that were junk, damaged, doubled, forged or limited.",
                udp.dropped,
            ),
            ("datagrams_rate_limited_total", "Datagrams dropped by a rate limit.", udp.rate_limited),
            ("datagrams_sent_total", "Datagrams sent.", udp.sent),
            ("datagrams_resent_total", "Datagrams sent again.", udp.resent),
            ("positions_refused_total", "Reported positions that were forced back.", game.refused_positions),
            (
                "messages_ignored_total",
                "Messages that were malformed, out of place or for a feature that the server lacks.",
                game.ignored_messages,
            ),
        ];
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = wall.render(
            &mut text,
            "tick_seconds",
            "Time at work in each tick: reading, simulating and sending.",
        );
        let _ =
            cpu.render(&mut text, "tick_cpu_seconds", "CPU time of the server's thread from tick to tick.");
        for (name, help, value) in values {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            let _ = writeln!(
                text,
                "# HELP arwic_{name} {help}\n# TYPE arwic_{name} {kind}\narwic_{name} {value}"
            );
        }
        text
    }
}
