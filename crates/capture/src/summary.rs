//! Counting a capture's messages.

use crate::print::UNKNOWN;
use crate::{ByDirection, Message, Traffic};
use arwic_protocol::{Direction, Opcode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// Damaged traffic can hold any number of opcodes. Unknown ones beyond this many are counted under 0xFFFFFFFF.
const MAX_KINDS: usize = 4096;

/// Counts of messages. Each is decoded in full as it is added.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    by_opcode: FxHashMap<(Direction, Opcode), u64>,
    multi_fragment: u64,
    undecoded: u64,
}

impl Summary {
    /// Decodes and counts a message.
    pub fn add(&mut self, message: &Message<'_>) {
        let mut kind = (message.direction, message.opcode());
        if self.by_opcode.len() >= MAX_KINDS
            && message.name().is_none()
            && !self.by_opcode.contains_key(&kind)
        {
            kind.1 = Opcode::plain(u32::MAX);
        }
        *self.by_opcode.entry(kind).or_default() += 1;
        self.multi_fragment += u64::from(message.parts > 1);
        self.undecoded += u64::from(message.decode().1.is_some());
    }

    fn rows(&self) -> (Vec<(Direction, Opcode, u64)>, ByDirection) {
        let mut rows: Vec<_> =
            self.by_opcode.iter().map(|(&(direction, opcode), &n)| (direction, opcode, n)).collect();
        rows.sort_unstable();
        let mut messages = ByDirection::default();
        for &(direction, _, count) in &rows {
            messages.add(direction, count);
        }
        (rows, messages)
    }

    /// These counts and the capture's, for programs.
    pub fn to_json(&self, traffic: &Traffic) -> Value {
        let (rows, messages) = self.rows();
        let mut all = json!(traffic);
        all["messages"] = json!(messages);
        all["messages"]["multi_fragment"] = self.multi_fragment.into();
        all["undecoded"] = self.undecoded.into();
        all["by_opcode"] = json!({ "c2s": {}, "s2c": {} });
        for (direction, opcode, count) in rows {
            all["by_opcode"][direction.abbreviation()][opcode.to_string()] = count.into();
        }
        all
    }

    /// These counts and the capture's, as lines for people.
    pub fn to_lines(&self, traffic: &Traffic) -> Vec<String> {
        let (rows, messages) = self.rows();
        let both = |count: ByDirection| format!("{} ({} c2s, {} s2c)", count.total, count.c2s, count.s2c);
        let sums = traffic.checksums;
        let mut lines = vec![
            format!("connections  {}", traffic.connections),
            format!("datagrams    {}, and {} other frames", both(traffic.datagrams), traffic.other_frames),
            format!(
                "checksums    {} plain and {} keyed are right, {} unverifiable, {} bad",
                sums.plain_ok, sums.encrypted_ok, sums.encrypted_unverifiable, sums.bad
            ),
            format!("messages     {}, {} in several fragments", both(messages), self.multi_fragment),
            format!("undecoded    {}", self.undecoded),
            String::new(),
        ];
        lines.extend(rows.into_iter().map(|(direction, opcode, count)| {
            let name = opcode.name(direction).unwrap_or(UNKNOWN);
            format!("{count:9} {} {:13} {name}", direction.abbreviation(), opcode.to_string())
        }));
        lines
    }
}
