//! The client's side of the world extension.

use super::blob::{BlobKind, PIECE_SIZE};
use super::cache::Cache;
use super::received::ReceivedWorld;
use super::sector::{self, Sectors};
use crate::error::Error;
use crate::limits::EXTENSION_VERSION;
use crate::map::{MapSpace, Pack};
use crate::place::Place;
use arwic_terrain::{Map, Point, Rect, StepLimit};
use arwic_wire::{Digest, WorldOffer, WorldPiece, WorldRequest};
use std::sync::{Arc, Mutex, PoisonError};

/// The most requests that wait for an answer. It is enough to keep the transport's own window full.
const MAX_IN_FLIGHT: usize = 12;

#[derive(Debug)]
struct Download {
    name: Digest,
    kind: BlobKind,
    /// The compressed size, which the first piece gives.
    total: Option<usize>,
    bytes_requested: usize,
    compressed: Vec<u8>,
}

impl Download {
    fn unanswered(&self) -> usize {
        self.bytes_requested.saturating_sub(self.compressed.len()) / PIECE_SIZE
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
    received: Arc<Mutex<ReceivedWorld>>,
    place: Option<Place>,
    /// The indices of the sectors to fetch, the most urgent first.
    wanted: Vec<usize>,
    downloads: Vec<Download>,
}

impl Fetcher {
    /// Accepts an offer, unless it is of another version or past the limits.
    pub fn new(offer: WorldOffer, cache: Cache) -> Result<Self, Error> {
        if offer.version != EXTENSION_VERSION {
            return Err(Error::Version(offer.version));
        }
        let map = empty_map(&offer)?;
        Ok(Self {
            step_limit: StepLimit::new(offer.step_limit.try_into().unwrap_or(u16::MAX)),
            space: MapSpace::of(&map),
            sectors: Sectors::of(&map),
            received: cache.world(&offer),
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
        self.sectors.overlapping(area).all(|sector_index| world.has(self.sectors.area(sector_index).min))
    }

    /// Whether a request is unanswered.
    pub fn is_waiting(&self) -> bool {
        self.downloads.iter().any(|download| download.unanswered() > 0)
    }

    /// Takes what it can of the models and of `areas` from the cache, and returns the requests for the rest.
    /// Sectors near the middle of the first area come first.
    pub fn want(&mut self, areas: &[Rect]) -> Result<Vec<WorldRequest>, Error> {
        let received = self.received.clone();
        let received = &mut *received.lock().unwrap_or_else(PoisonError::into_inner);
        if received.place.is_none() {
            self.load_or_download(received, BlobKind::Pack, self.offer.pack)?;
        }
        if received.missing.is_empty() {
            self.load_or_download(received, BlobKind::Index, self.offer.map)?;
        }
        self.wanted.clear();
        if received.place.is_some() && !received.missing.is_empty() {
            let sectors = self.sectors;
            let overlapping = areas.iter().flat_map(|area| sectors.overlapping(*area));
            self.wanted.extend(overlapping.filter(|sector_index| received.missing[*sector_index].is_some()));
            let centre = areas.first().map_or(Point::default(), |area| {
                Point::new(area.min.x.midpoint(area.max.x), area.min.y.midpoint(area.max.y))
            });
            self.wanted
                .sort_by_key(|sector_index| sectors.area(*sector_index).clamp(centre).steps_to(centre));
            for index in 0..self.wanted.len() {
                if let Some(name) = received.missing[self.wanted[index]] {
                    self.load_or_download(received, BlobKind::Sector, name)?;
                }
            }
        }
        self.place.clone_from(&received.place);
        Ok(self.requests())
    }

    fn load_or_download(
        &mut self,
        received: &mut ReceivedWorld,
        kind: BlobKind,
        name: Digest,
    ) -> Result<(), Error> {
        if self.downloads.len() == MAX_IN_FLIGHT
            || self.downloads.iter().any(|download| download.name == name)
        {
            return Ok(());
        }
        if let Some(plain) = self.cache.read(kind, name) {
            return self.install(received, kind, name, plain);
        }
        self.downloads.push(Download { name, kind, total: None, bytes_requested: 0, compressed: Vec::new() });
        Ok(())
    }

    fn requests(&mut self) -> Vec<WorldRequest> {
        let unanswered: usize = self.downloads.iter().map(Download::unanswered).sum();
        let mut requests = Vec::new();
        for download in &mut self.downloads {
            while unanswered + requests.len() < MAX_IN_FLIGHT
                && download.bytes_requested < download.total.unwrap_or(1)
            {
                requests.push(WorldRequest { blob: download.name, offset: download.bytes_requested as u32 });
                download.bytes_requested += PIECE_SIZE;
            }
        }
        requests
    }

    /// Receives a piece. One that was not asked for is ignored. Call [`Fetcher::want`] next, to ask for more.
    pub fn receive(&mut self, piece: &WorldPiece) -> Result<(), Error> {
        let is_expected = |download: &Download| {
            download.name == piece.blob
                && download.unanswered() > 0
                && download.compressed.len() == piece.offset as usize
        };
        let Some(index) = self.downloads.iter().position(is_expected) else { return Ok(()) };
        let download = &mut self.downloads[index];
        let total = *download.total.get_or_insert(piece.total as usize);
        download.kind.check_size(total)?;
        if total == 0 {
            return Err(download.kind.damaged("is not on the server"));
        }
        if total != piece.total as usize
            || piece.bytes.len() != PIECE_SIZE.min(total - download.compressed.len())
        {
            return Err(download.kind.damaged("came in a piece of the wrong length"));
        }
        download.compressed.extend(&piece.bytes);
        if download.compressed.len() < total {
            return Ok(());
        }
        let Download { name, kind, compressed, .. } = self.downloads.remove(index);
        let plain = kind.decompress(name, &compressed)?;
        self.install(&mut self.received.lock().unwrap_or_else(PoisonError::into_inner), kind, name, plain)?;
        self.cache.write(name, &compressed);
        Ok(())
    }

    /// Another session may have been quicker, so a blob is installed only if it is still missing.
    fn install(
        &self,
        received: &mut ReceivedWorld,
        kind: BlobKind,
        name: Digest,
        plain: Vec<u8>,
    ) -> Result<(), Error> {
        match kind {
            BlobKind::Pack if received.place.is_none() => {
                let pack = Pack::from_bytes(plain.into())?;
                received.place = Some(Place::from_map(empty_map(&self.offer)?, pack, self.step_limit));
            }
            BlobKind::Index if received.missing.is_empty() => match plain.as_chunks() {
                (names, []) if names.len() == self.sectors.count() => {
                    received.missing = names.iter().map(|name| Some(Digest(*name))).collect();
                }
                _ => return Err(kind.damaged("is for a map of another size")),
            },
            BlobKind::Sector => {
                for &sector_index in &self.wanted {
                    if received.missing[sector_index] == Some(name)
                        && let Some(world) = received.place.as_mut().and_then(Place::authored_mut)
                    {
                        sector::install(world, self.sectors.area(sector_index), &plain)?;
                        received.missing[sector_index] = None;
                    }
                }
            }
            BlobKind::Pack | BlobKind::Index => {}
        }
        Ok(())
    }
}

fn empty_map(offer: &WorldOffer) -> Result<Map, Error> {
    let [width, height] = [offer.width, offer.height].map(|side| side.try_into().unwrap_or(i32::MAX));
    Map::unloaded(width, height).map_err(|error| Error::Transfer(error.to_string()))
}
