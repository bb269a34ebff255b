//! What has arrived of one world. All the sessions of a process that are in that world share it.

use crate::place::Place;
use arwic_wire::Digest;

#[derive(Debug, Default)]
pub(super) struct ReceivedWorld {
    /// `None` until the pack has arrived.
    pub(super) place: Option<Place>,
    /// The hash of each sector, or `None` once that sector is in the map. Empty until the index has arrived.
    pub(super) missing: Vec<Option<Digest>>,
}
