//! The client's side of the world extension.

use super::blob::Sort;
use super::sector::{self, Sectors};
use super::{Cache, PIECE, VERSION};
use crate::{Error, MapSpace, Pack, Place};
use arwic_terrain::{Map, Point, Rect, StepLimit};
use arwic_wire::{Digest, WorldOffer, WorldPiece, WorldRequest};
use std::sync::{Arc, Mutex, PoisonError};

/// The most requests without an answer. Their pieces keep the transport's own window full.
const WINDOW: usize = 12;

/// What has arrived of one world.
#[derive(Debug, Default)]
pub(super) struct Remote {
    /// There once the pack is.
    place: Option<Place>,
    /// The hash of each sector, until that sector is in the map. Empty until the index has come.
    missing: Vec<Option<Digest>>,
}

#[derive(Debug)]
struct Download {
    name: Digest,
    sort: Sort,
    /// Known from the first piece on.
    total: Option<usize>,
    asked: usize,
    compressed: Vec<u8>,
}

impl Download {
    fn unanswered(&self) -> usize {
        self.asked.saturating_sub(self.compressed.len()) / PIECE
    }
}

/// Fetches the models and the wanted parts of the map that a server has offered.
#[derive(Debug)]
pub struct Fetcher {
    offer: WorldOffer,
    step_limit: StepLimit,
    space: MapSpace,
    sectors: Sectors,
    cache: Cache,
    remote: Arc<Mutex<Remote>>,
    place: Option<Place>,
    /// Sectors, the most urgent first.
    wanted: Vec<usize>,
    downloads: Vec<Download>,
}

impl Fetcher {
    /// Takes up an offer, unless it is of another version or past the limits.
    pub fn new(offer: WorldOffer, cache: Cache) -> Result<Self, Error> {
        if offer.version != VERSION {
            return Err(Error::Version(offer.version));
        }
        let map = empty_map(&offer)?;
        Ok(Self {
            step_limit: StepLimit::new(offer.step_limit.try_into().unwrap_or(u16::MAX)),
            space: MapSpace::of(&map),
            sectors: Sectors::of(&map),
            remote: cache.world(&offer),
            offer,
            cache,
            place: None,
            wanted: Vec::new(),
            downloads: Vec::new(),
        })
    }

    /// Where the map lies in the world.
    pub fn space(&self) -> MapSpace {
        self.space
    }

    /// The world as far as it has arrived: none until the models have.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// Whether the models and all the map's tiles in an area have arrived.
    pub fn has(&self, area: Rect) -> bool {
        let Some(world) = self.place().and_then(Place::authored) else { return false };
        self.sectors.meeting(area).all(|number| world.has(self.sectors.area(number).min))
    }

    /// Whether a request is unanswered.
    pub fn is_waiting(&self) -> bool {
        self.downloads.iter().any(|download| download.unanswered() > 0)
    }

    /// Takes what it can of the models and of `areas` from the cache, and gives the requests for the rest.
    /// Sectors near the middle of the first area come first.
    pub fn want(&mut self, areas: &[Rect]) -> Result<Vec<WorldRequest>, Error> {
        let remote = self.remote.clone();
        let remote = &mut *remote.lock().unwrap_or_else(PoisonError::into_inner);
        if remote.place.is_none() {
            self.seek(remote, Sort::Pack, self.offer.pack)?;
        }
        if remote.missing.is_empty() {
            self.seek(remote, Sort::Index, self.offer.map)?;
        }
        self.wanted.clear();
        if remote.place.is_some() && !remote.missing.is_empty() {
            let sectors = self.sectors;
            let met = areas.iter().flat_map(|area| sectors.meeting(*area));
            self.wanted.extend(met.filter(|number| remote.missing[*number].is_some()));
            let centre = areas.first().map_or(Point::default(), |area| {
                Point::new(area.min.x.midpoint(area.max.x), area.min.y.midpoint(area.max.y))
            });
            self.wanted.sort_by_key(|number| sectors.area(*number).clamp(centre).steps_to(centre));
            for turn in 0..self.wanted.len() {
                if let Some(name) = remote.missing[self.wanted[turn]] {
                    self.seek(remote, Sort::Sector, name)?;
                }
            }
        }
        self.place.clone_from(&remote.place);
        Ok(self.requests())
    }

    fn seek(&mut self, remote: &mut Remote, sort: Sort, name: Digest) -> Result<(), Error> {
        if self.downloads.len() == WINDOW || self.downloads.iter().any(|download| download.name == name) {
            return Ok(());
        }
        if let Some(plain) = self.cache.read(sort, name) {
            return self.install(remote, sort, name, plain);
        }
        self.downloads.push(Download { name, sort, total: None, asked: 0, compressed: Vec::new() });
        Ok(())
    }

    fn requests(&mut self) -> Vec<WorldRequest> {
        let unanswered: usize = self.downloads.iter().map(Download::unanswered).sum();
        let mut requests = Vec::new();
        for download in &mut self.downloads {
            while unanswered + requests.len() < WINDOW && download.asked < download.total.unwrap_or(1) {
                requests.push(WorldRequest { blob: download.name, offset: download.asked as u32 });
                download.asked += PIECE;
            }
        }
        requests
    }

    /// Takes in a piece. One that was not asked for is ignored. Call [`Fetcher::want`] next, to ask for more.
    pub fn receive(&mut self, piece: &WorldPiece) -> Result<(), Error> {
        let due = |download: &Download| {
            download.name == piece.blob
                && download.unanswered() > 0
                && download.compressed.len() == piece.offset as usize
        };
        let Some(slot) = self.downloads.iter().position(due) else { return Ok(()) };
        let download = &mut self.downloads[slot];
        let total = *download.total.get_or_insert(piece.total as usize);
        download.sort.check(total)?;
        if total == 0 {
            return Err(download.sort.damaged("is not on the server"));
        }
        if total != piece.total as usize || piece.bytes.len() != PIECE.min(total - download.compressed.len())
        {
            return Err(download.sort.damaged("came in a piece of the wrong length"));
        }
        download.compressed.extend(&piece.bytes);
        if download.compressed.len() < total {
            return Ok(());
        }
        let Download { name, sort, compressed, .. } = self.downloads.remove(slot);
        let plain = sort.open(name, &compressed)?;
        self.install(&mut self.remote.lock().unwrap_or_else(PoisonError::into_inner), sort, name, plain)?;
        self.cache.write(name, &compressed);
        Ok(())
    }

    /// Another session may have been quicker, so each sort is taken only if it is still missing.
    fn install(&self, remote: &mut Remote, sort: Sort, name: Digest, plain: Vec<u8>) -> Result<(), Error> {
        match sort {
            Sort::Pack if remote.place.is_none() => {
                let pack = Pack::from_bytes(plain.into())?;
                remote.place = Some(Place::from_map(empty_map(&self.offer)?, pack, self.step_limit));
            }
            Sort::Index if remote.missing.is_empty() => match plain.as_chunks() {
                (names, []) if names.len() == self.sectors.count() => {
                    remote.missing = names.iter().map(|name| Some(Digest(*name))).collect();
                }
                _ => return Err(sort.damaged("is for a map of another size")),
            },
            Sort::Sector => {
                for &number in &self.wanted {
                    if remote.missing[number] == Some(name)
                        && let Some(world) = remote.place.as_mut().and_then(Place::authored_mut)
                    {
                        sector::install(world, self.sectors.area(number), &plain)?;
                        remote.missing[number] = None;
                    }
                }
            }
            Sort::Pack | Sort::Index => {}
        }
        Ok(())
    }
}

fn empty_map(offer: &WorldOffer) -> Result<Map, Error> {
    let [width, height] = [offer.width, offer.height].map(|side| side.try_into().unwrap_or(i32::MAX));
    Map::unloaded(width, height).map_err(|error| Error::Transfer(error.to_string()))
}
