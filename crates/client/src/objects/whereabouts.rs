//! Where the server's physics messages have put an object.
//!
//! The item events say who holds it, and come in another queue. Each kind writes only its own record, and what the
//! object shows is worked out from both, so their order does not matter.

use arwic_protocol::{Attachment, PhysicsDesc};
use arwic_wire::Position;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Whereabouts {
    position: Option<Position>,
    parent: Option<Attachment>,
    /// Whether the position came after the parent.
    is_placed: bool,
}

impl Whereabouts {
    pub(super) fn of(physics: &PhysicsDesc) -> Self {
        Self { position: physics.position, parent: physics.parent, is_placed: false }
    }

    pub(super) fn place(&mut self, position: Position) {
        self.position = Some(position);
        self.is_placed = true;
    }

    pub(super) fn attach(&mut self, parent: Attachment) {
        self.parent = Some(parent);
        self.is_placed = false;
    }

    /// The server also places a wielded item, at its wielder. That does not take it out of the hand.
    pub(super) fn hand(self) -> Option<Attachment> {
        self.parent
    }

    /// The position and the parent of an object that nobody wields or contains.
    pub(super) fn when_free(self) -> (Option<Position>, Option<Attachment>) {
        (self.position, self.parent.filter(|_| !self.is_placed))
    }
}
