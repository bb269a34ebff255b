//! The sequence numbers by which clients put the updates of each object in order.

use arwic_protocol::ObjectSequences;
use arwic_wire::ObjectId;
use rustc_hash::FxHashMap;

/// Which property an update is about. Each has a sequence of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequence {
    Int(u32),
    Int64(u32),
    Bool(u32),
    InstanceId(u32),
    Attribute(u32),
    Vital(u32),
    Skill(u32),
    StackSize,
    LastDeath,
}

#[derive(Debug, Default)]
struct Entry {
    physics: ObjectSequences,
    properties: Vec<(Sequence, u8)>,
}

#[derive(Debug, Default)]
pub(crate) struct Sequences {
    by_object: FxHashMap<ObjectId, Entry>,
}

/// Increments one of an object's physics sequences, and returns the new number.
pub(crate) fn increment(sequence: &mut u16) -> u16 {
    *sequence = sequence.wrapping_add(1);
    *sequence
}

impl Sequences {
    pub(crate) fn physics(&self, id: ObjectId) -> ObjectSequences {
        self.by_object.get(&id).map(|entry| entry.physics).unwrap_or_default()
    }

    pub(crate) fn physics_mut(&mut self, id: ObjectId) -> &mut ObjectSequences {
        &mut self.by_object.entry(id).or_default().physics
    }

    /// The number for the next update of a property. The first is 0.
    pub(crate) fn next(&mut self, id: ObjectId, sequence: Sequence) -> u8 {
        let properties = &mut self.by_object.entry(id).or_default().properties;
        if let Some((_, number)) = properties.iter_mut().find(|(known, _)| *known == sequence) {
            *number = number.wrapping_add(1);
            return *number;
        }
        properties.push((sequence, 0));
        0
    }

    /// Forgets an object that no client knows any more.
    pub(crate) fn remove(&mut self, id: ObjectId) {
        self.by_object.remove(&id);
    }
}
