//! Where the furniture of a landblock's rooms can be seen. A bridge or a stair is listed by one room, and may run
//! through many.

use super::room::Room;
use rustc_hash::FxHashMap;

/// The most rooms that one room's furniture is followed through.
const MAX_ROOMS: usize = 64;

/// For each room, and under `None` for the outdoors, the rooms whose furniture may show in it.
pub(super) struct FurnitureReach(FxHashMap<Option<u16>, Vec<u16>>);

impl FurnitureReach {
    pub(super) fn of(rooms: &FxHashMap<u16, Room>) -> Self {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for (&index, room) in rooms {
            // A neighbour's furniture always counts, because its lamps and its smoke come through the door.
            let neighbours = room.portals.iter().filter_map(|portal| portal.to);
            owners.entry(Some(index)).or_default().extend(neighbours.filter(|next| rooms.contains_key(next)));
            for place in reached_from(index, rooms) {
                owners.entry(place).or_default().push(index);
            }
        }
        Self(owners)
    }

    /// The rooms whose furniture may show in a room, or with `None` outdoors. One may be named twice.
    pub(super) fn owners(&self, place: Option<u16>) -> &[u16] {
        self.0.get(&place).map_or(&[], Vec::as_slice)
    }
}

/// A room, and every place that its furniture reaches by a chain of portals that it passes through.
fn reached_from(owner: u16, rooms: &FxHashMap<u16, Room>) -> Vec<Option<u16>> {
    let pieces: Vec<_> = rooms[&owner].furniture.boxes().collect();
    let mut reached = vec![Some(owner)];
    for next in 0..MAX_ROOMS {
        let Some(&place) = reached.get(next) else { break };
        for portal in place.and_then(|index| rooms.get(&index)).iter().flat_map(|room| &room.portals) {
            if !reached.contains(&portal.to) && pieces.iter().any(|piece| piece.overlaps(&portal.bounds)) {
                reached.push(portal.to);
            }
        }
    }
    reached
}
