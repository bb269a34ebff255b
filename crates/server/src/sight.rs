//! Who sees what. The map is cut into sectors, and a player watches the square of them around its own, so the cost
//! of telling others grows with the players nearby and with nothing else.

use crate::{ClientId, Gateway};
use arwic_terrain::Point;
use arwic_wire::ObjectId;
use glam::{IVec2, Vec2};

/// A sector's side, in tiles.
const SIDE: f32 = 32.0;
/// How many sectors a player sees beyond its own, each way.
const REACH: i32 = 2;
/// How far a body strays outside its sector before it changes, so that pacing on a border costs nothing.
const SLACK: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct SectorId(IVec2);

impl SectorId {
    pub(crate) fn sees(self, other: Self) -> bool {
        (self.0 - other.0).abs().max_element() <= REACH
    }

    /// Whether a body of this sector may stay in it at `point`.
    pub(crate) fn keeps(self, point: Vec2) -> bool {
        (point - (self.0.as_vec2() + 0.5) * SIDE).abs().max_element() <= SIDE / 2.0 + SLACK
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Watcher {
    pub player: ObjectId,
    pub client: ClientId,
    pub gateway: Gateway,
}

#[derive(Default)]
pub(crate) struct Sector {
    pub bodies: Vec<ObjectId>,
    pub watchers: Vec<Watcher>,
    /// Where each portal is, and where it leads.
    pub portals: Vec<(Vec2, Point)>,
}

pub(crate) struct Sight {
    size: IVec2,
    sectors: Vec<Sector>,
}

impl Sight {
    pub(crate) fn new(tiles: Vec2) -> Self {
        let size = (tiles / SIDE).ceil().as_ivec2().max(IVec2::ONE);
        Self { size, sectors: (0..size.x * size.y).map(|_| Sector::default()).collect() }
    }

    pub(crate) fn sector_at(&self, point: Vec2) -> SectorId {
        SectorId((point / SIDE).as_ivec2().clamp(IVec2::ZERO, self.size - 1))
    }

    /// The sectors that are seen from `centre`, which are also those that it is seen from.
    pub(crate) fn around(&self, centre: SectorId) -> impl Iterator<Item = SectorId> + use<> {
        self.square(centre.0 - REACH, centre.0 + REACH)
    }

    /// Every player within `radius` of a point, and some more.
    pub(crate) fn watchers_near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = Watcher> {
        let corner = |sign: f32| self.sector_at(point + sign * (radius + SLACK)).0;
        self.square(corner(-1.0), corner(1.0)).flat_map(|sector| self[sector].watchers.iter().copied())
    }

    pub(crate) fn portals_near(&self, SectorId(centre): SectorId) -> impl Iterator<Item = (Vec2, Point)> {
        self.square(centre - 1, centre + 1).flat_map(|sector| self[sector].portals.iter().copied())
    }

    /// Nobody sees anything from now on.
    pub(crate) fn blind(&mut self) {
        self.sectors.iter_mut().for_each(|sector| sector.watchers.clear());
    }

    pub(crate) fn watchers(&self, of: SectorId) -> impl Iterator<Item = &Watcher> {
        self.around(of).flat_map(|sector| &self[sector].watchers)
    }

    fn square(&self, least: IVec2, most: IVec2) -> impl Iterator<Item = SectorId> + use<> {
        let (least, most) = (least.max(IVec2::ZERO), most.min(self.size - 1));
        (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| SectorId(IVec2::new(x, y))))
    }
}

impl std::ops::Index<SectorId> for Sight {
    type Output = Sector;

    fn index(&self, SectorId(at): SectorId) -> &Sector {
        &self.sectors[(at.y * self.size.x + at.x) as usize]
    }
}

impl std::ops::IndexMut<SectorId> for Sight {
    fn index_mut(&mut self, SectorId(at): SectorId) -> &mut Sector {
        &mut self.sectors[(at.y * self.size.x + at.x) as usize]
    }
}
