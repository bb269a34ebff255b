//! How much one address, and all of them together, may ask of a server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

/// The most addresses that are remembered. Past it, logins from new ones wait until old ones are idle.
const MAX_ADDRESSES: usize = 1 << 16;
/// So many seconds' worth of logins may come at once.
const LOGIN_BURST: Duration = Duration::from_secs(4);

/// A server's ceilings. Those on one address do not apply to loopback.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Connections in any state. 8,192.
    pub connections: u16,
    /// Connections whose handshake is not done. The oldest that is not waiting for its password check makes room. 1,024.
    pub half_open: usize,
    /// Connections from one address, in any state. 64.
    pub connections_per_address: u32,
    /// LoginRequests a second from one address; four seconds' worth may come at once. 4.
    pub logins_per_second: u32,
    /// Intact packets a second on one connection. 1,000.
    pub packets_per_second: u32,
    /// Bytes of messages that may wait for one client's acks. 16 MiB.
    pub backlog: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 8192,
            half_open: 1024,
            connections_per_address: 64,
            logins_per_second: 4,
            packets_per_second: 1000,
            backlog: 16 << 20,
        }
    }
}

/// A rate limit, kept as the time by which all that was let through will have been paid for.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Allowance(Duration);

impl Allowance {
    pub(super) fn is_spent(self, now: Duration, burst: Duration) -> bool {
        self.0 >= now + burst
    }

    pub(super) fn charge(&mut self, now: Duration, per_second: u32) {
        self.0 = self.0.max(now) + Duration::from_secs(1) / per_second.max(1);
    }
}

#[derive(Debug, Default)]
struct Usage {
    logins: Allowance,
    connections: u32,
}

pub(super) enum Admission {
    Yes,
    /// The address has all the connections that it may.
    Crowded,
    /// Not even worth an answer, which could be aimed at somebody else.
    TooFast,
}

#[derive(Debug, Default)]
pub(super) struct Addresses {
    usage: HashMap<IpAddr, Usage>,
    sweep_at: Duration,
}

/// What counts as one address: an IPv6 customer has a whole /64.
fn owner(address: IpAddr) -> Option<IpAddr> {
    match address.to_canonical() {
        address if address.is_loopback() => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

impl Addresses {
    pub(super) fn admit(&mut self, now: Duration, address: IpAddr, limits: &Limits) -> Admission {
        let Some(owner) = owner(address) else { return Admission::Yes };
        if now >= self.sweep_at {
            self.usage.retain(|_, usage| usage.connections > 0 || usage.logins.0 > now);
            self.sweep_at = now + LOGIN_BURST;
        }
        if self.usage.len() >= MAX_ADDRESSES && !self.usage.contains_key(&owner) {
            return Admission::TooFast;
        }
        let usage = self.usage.entry(owner).or_default();
        if usage.logins.is_spent(now, LOGIN_BURST) {
            return Admission::TooFast;
        }
        usage.logins.charge(now, limits.logins_per_second);
        if usage.connections >= limits.connections_per_address { Admission::Crowded } else { Admission::Yes }
    }

    /// Counts a connection that was admitted (1) or removed (-1).
    pub(super) fn count(&mut self, address: IpAddr, change: i32) {
        if let Some(usage) = owner(address).and_then(|owner| self.usage.get_mut(&owner)) {
            usage.connections = usage.connections.saturating_add_signed(change);
        }
    }
}
